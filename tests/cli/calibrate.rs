//! `match3 calibrate`

use match3::{Bot, Game, Level, Record, SkilledBot, Status};
use serde_json::{Value, json};

use crate::examples::{folder_of, with_goals};
use crate::run::{Folder, piped};

const LEVEL: &str = r#"{"rows": 6, "cols": 6, "colors": 4, "move_limit": 6, "goals": [{"kind": "color", "color": "R", "count": 22}]}"#;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// A line of JSON, and whether it was won.
fn played(level: &Level, skill: f64, seed: &str, meta: Value) -> (String, bool) {
    let (mut game, mut record) =
        (Game::new(level, seed).unwrap(), Record::new(level, seed).unwrap());
    let mut bot = SkilledBot::new(skill, seed);
    while game.status() == Status::Playing {
        let chosen = bot.choose(game.view()).unwrap();
        game.play(chosen.clone()).unwrap();
        record.push(chosen);
    }
    let mut record: Value = serde_json::from_str(&record.to_json()).unwrap();
    record["meta"] = meta;
    (format!("{record}\n"), game.status() == Status::Won)
}

#[test]
fn from_bots_of_hidden_skills_on_ten_levels_it_predicts_ten_others_within_5_points() {
    let examples = with_goals();
    let level = |(_, text): &(String, String)| Level::from_json(text).unwrap();
    let (known, new) = (examples.iter().step_by(2), examples.iter().skip(1).step_by(2));
    // Two crowds, neither of them at a skill that is measured.
    let skills = Vec::from_iter(
        (0..120)
            .map(|player| if player % 4 == 0 { 0.58 } else { 0.08 + f64::from(player) / 400.0 }),
    );
    let games = |level: &Level| {
        let game = |(player, &skill): (usize, &f64)| {
            played(
                level,
                skill,
                &format!("{}/{player}", level.hash()),
                json!({"reference": format!("p{player}")}),
            )
        };
        Vec::from_iter(skills.iter().enumerate().map(game))
    };
    let records =
        String::from_iter(known.map(level).flat_map(|level| games(&level)).map(|game| game.0));
    let folder = folder_of(new.clone()).with("records", records);
    let report = folder
        .run("calibrate records --predict levels --games 150 --json")
        .ok()
        .json_lines()
        .remove(0);
    assert_eq!([&report["players"], &report["games"]], [120, 1200]);

    let error = |(level, predicted): (Level, &Value)| {
        assert_eq!(predicted["level_hash"], level.hash());
        let wins = games(&level).iter().filter(|game| game.1).count();
        (wins as f64 / 120.0 - number(&predicted["win_rate"])).abs()
    };
    let errors =
        Vec::from_iter(new.map(level).zip(report["predictions"].as_array().unwrap()).map(error));
    assert!(errors.len() == 10 && errors.iter().sum::<f64>() / 10.0 <= 0.05, "{errors:?}");
    let spread = &report["skills"];
    assert!(number(&spread["p10"]) <= 0.2 && number(&spread["p90"]) >= 0.45, "{spread}");
}

#[test]
fn by_player_gives_each_a_skill_with_an_interval_that_holds_the_true_one() {
    let level = Level::from_json(LEVEL).unwrap();
    let games = |(name, skill): (&'static str, f64)| {
        let level = &level;
        (0..400).map(move |game| {
            played(level, skill, &format!("{name}{game}"), json!({"reference": name})).0
        })
    };
    let records = String::from_iter([("strong", 0.5), ("weak", 0.1)].into_iter().flat_map(games));
    let players = piped("calibrate - --by-player --games 500", records).ok().json_lines();
    assert_eq!(
        Vec::from_iter(players.iter().map(|player| &player["reference"])),
        ["strong", "weak"]
    );
    for (player, skill) in players.iter().zip([0.5, 0.1]) {
        let (low, high) = (number(&player["low"]), number(&player["high"]));
        assert!(
            player["games"] == 400 && (low..=high).contains(&skill) && high - low < 0.4,
            "{player}"
        );
    }
}

#[test]
fn a_game_that_ran_out_of_moves_is_a_loss_even_if_a_continue_then_won_it() {
    let level = json!({"shape": ["RRGR"], "refills": "GGR", "move_limit": 1, "continues": 1, "goals": [{"kind": "score", "count": 60}]});
    let mut longer = level.clone();
    longer["goals"][0]["count"] = json!(120);
    let swap = json!({"kind": "swap", "from": {"row": 0, "col": 2}, "to": {"row": 0, "col": 3}});
    let grant = json!({"kind": "grant", "grant_id": "a", "moves": 1});
    let record = |level: &Value, moves: Value| {
        format!(
            "{}\n",
            json!({"level": level, "seed": "s", "moves": moves, "meta": {"level_name": "row"}})
        )
    };
    let records = [
        record(&level, json!([swap])),
        record(&level, json!([swap])),
        record(&longer, json!([swap, grant, swap])),
        record(&level, json!([])),
        record(&json!({"shape": ["RRGR"], "refills": "BBY", "move_limit": 1}), json!([swap])),
        record(&level, json!([swap, swap])),
    ];
    let verdict = piped("verify -", &records[2]).ok().json_lines().remove(0);
    assert_eq!(verdict["status"], "won");

    let ran = piped("calibrate - --games 10 --json", records.concat());
    assert!(
        ran.code == 1
            && ran.err.contains("5 valid, 1 invalid")
            && ran.err.contains("no goals: 1")
            && ran.err.contains("no swap, tap or boost: 1"),
        "{ran:?}"
    );
    let report = ran.json_lines().remove(0);
    let fit = |index: usize| {
        ["level_name", "games", "win_rate"].map(|field| report["levels"][index][field].clone())
    };
    assert_eq!(
        json!([report["players"], fit(0), fit(1)]),
        json!([3, ["row", 2, 1.0], ["row", 1, 0.0]])
    );
    assert!(
        piped("calibrate - --games 10", records.concat()).out.contains("wins as often as they do")
    );
}

fn trophy_games() -> Vec<(Value, bool)> {
    let level = Level::from_json(include_str!("../../examples/levels/11-trophy.json")).unwrap();
    let game = |number| {
        let meta = json!({"reference": format!("p{}", number % 30)});
        let (line, won) = played(&level, 0.25, &format!("trophy {number}"), meta);
        (serde_json::from_str(&line).unwrap(), won)
    };
    (0..150).map(game).collect()
}

/// The report, and the notes.
fn calibrated(records: impl IntoIterator<Item = Value>) -> (Value, String) {
    let lines = String::from_iter(records.into_iter().map(|record| format!("{record}\n")));
    let ran = piped("calibrate - --games 5 --json", lines).ok();
    (ran.json_lines().remove(0), ran.err)
}

#[test]
fn losers_count_however_they_leave() {
    let games = trophy_games();
    let wins = games.iter().filter(|(_, won)| *won).count();
    assert!((1..75).contains(&wins), "most must be losers: {wins} won");
    let (all, _) = calibrated(games.iter().map(|(record, _)| record.clone()));
    assert_eq!(all["levels"][0]["win_rate"], wins as f64 / 150.0);

    let leaving = games.into_iter().zip(0..).map(|((mut record, won), number)| {
        let moves = record["moves"].as_array_mut().unwrap();
        match number % 5 {
            _ if won => {}
            0 => record["status"] = json!("out_of_moves"),
            1 => {
                (record["status"], record["meta"]["end_reason"]) = (json!("lost"), json!("expired"))
            }
            2 => moves.push(json!({"kind": "grant", "grant_id": "continue", "moves": 5})),
            3 => moves.truncate(1),
            _ => moves.truncate(3),
        }
        record
    });
    assert_eq!(calibrated(leaving).0, all);
}

#[test]
fn aided_unplayed_and_void_games_are_left_out_and_counted() {
    let games = Vec::from_iter(trophy_games().into_iter().map(|(record, _)| record));
    let grant = json!({"kind": "grant", "grant_id": "gift", "boosters": {"hammer": 1}});
    let others = games[..9].iter().cloned().zip(0..).map(|(mut record, number)| {
        let moves = record["moves"].as_array_mut().unwrap();
        match number {
            0..4 => moves.insert(number, grant.clone()),
            4 => *moves = vec![grant.clone()],
            5..7 => (record["moves"], record["status"]) = (json!([]), json!("lost")),
            _ => record["meta"]["end_reason"] = json!("void"),
        }
        record
    });
    let (report, notes) = calibrated(others.chain(games.clone()));
    assert_eq!(report, calibrated(games).0);
    for note in ["aided by a grant: 4", "no swap, tap or boost: 3", "void: 2"] {
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn it_says_when_there_is_nothing_to_go_by_or_nothing_to_predict() {
    let folder =
        Folder::new().with("none", r#"{"level": {}, "seed": "s"}"#).with("free.json", "{}");
    assert!(
        folder.run("calibrate none").failure().contains("no valid record of a game with goals")
    );
    assert!(
        folder
            .run("calibrate none --predict free.json")
            .failure()
            .contains("free.json: the level has no goals")
    );
    assert!(folder.run("calibrate missing").failure().contains("missing"));
}
