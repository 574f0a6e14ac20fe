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
        (0..150).map(move |game| {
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
            player["games"] == 150 && (low..=high).contains(&skill) && high - low < 0.4,
            "{player}"
        );
    }
}

#[test]
fn it_counts_only_games_that_were_decided_and_a_win_after_a_continue_is_a_loss() {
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
            && ran.err.contains("no end yet: 2"),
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
