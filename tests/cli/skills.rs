//! `match3 simulate`: its players, and what `--explain` and `--html` add.

use match3::{Bot, Game, Level, Move, Pos, SkilledBot, Status};
use serde_json::{Value, json};

use crate::examples::{all_with_goals, folder_of, with_goals};
use crate::run::{Folder, piped};

fn simulate(level: &Value, options: &str) -> Value {
    let ran = piped(&format!("simulate - --json {options}"), level.to_string());
    let mut report = ran.ok().json_lines().remove(0);
    report["seconds"].take();
    report
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn reds() -> Value {
    json!({"rows": 6, "cols": 6, "colors": 4, "move_limit": 5, "goals": [{"kind": "color", "color": "R", "count": 20}]})
}

#[test]
fn win_rates_rise_with_skill_and_the_planner_loses_under_a_quarter_as_often_as_the_greedy_bot() {
    let folder = folder_of(&with_goals());
    let losses = |(skill, games): (f64, u32)| {
        let ran = folder.run(&format!("simulate levels --json --skill {skill} --games {games}"));
        ran.ok().json_lines().iter().map(|report| 1.0 - number(&report["win_rate"])).sum::<f64>()
    };
    let ladder =
        [(0.0, 100), (0.12, 100), (0.25, 100), (0.37, 100), (0.5, 100), (0.75, 15), (1.0, 15)];
    let losses = ladder.map(losses);
    assert!(losses.is_sorted_by(|weaker, stronger| weaker > stronger), "{losses:?}");
    assert!(losses[6] <= losses[4] / 4.0, "{losses:?}");
}

#[test]
fn a_bot_of_any_skill_chooses_the_same_whatever_the_games_stream_and_secrets_hold() {
    for (name, text) in all_with_goals() {
        let level = Level::from_json(text).unwrap();
        for skill in [0.25, 0.5, 1.0] {
            let mut game = Game::new(&level, "true").unwrap();
            let mut bot = SkilledBot::new(skill, "true");
            for _ in 0..4 {
                let on_another_stream = bot.clone().choose(game.fork("other").view());
                let chosen = bot.choose(game.view());
                assert_eq!(chosen, on_another_stream, "{name}, skill {skill}");
                game.play(chosen.unwrap()).unwrap();
                if game.status() != Status::Playing {
                    break;
                }
            }
        }
    }
}

#[test]
fn the_planner_taps() {
    // No swap matches, so only the bomb can clear the jelly.
    let level = json!({
        "shape": ["RGB", "Y#O", "BGR"], "power_ups": true, "allow_specials": ["bomb"], "move_limit": 1,
        "specials": [{"row": 1, "col": 1, "kind": "bomb"}],
        "jelly": ["111", "111", "111"], "goals": [{"kind": "jelly"}],
    });
    let level = Level::from_json(level.to_string()).unwrap();
    let mut game = Game::new(&level, "s").unwrap();
    let chosen = SkilledBot::new(1.0, "s").choose(game.view()).unwrap();
    game.play(chosen.clone()).unwrap();
    assert_eq!((game.status(), chosen), (Status::Won, Move::tap(Pos::new(1, 1))));
}

#[test]
fn each_named_bot_is_a_skill_and_no_result_depends_on_threads_or_on_explaining() {
    for (bot, skill) in [("random", 0.0), ("greedy", 0.5), ("planner", 1.0)] {
        let named = simulate(&reds(), &format!("--games 70 --bot {bot} --threads 1"));
        assert_eq!((&named["bot"], &named["skill"]), (&json!(bot), &json!(skill)));
        let explained =
            simulate(&reds(), &format!("--games 70 --skill {skill} --threads 3 --explain"));
        for (field, value) in named.as_object().unwrap() {
            assert_eq!(&explained[field], value, "{bot}: {field}");
        }
    }
}

#[test]
fn the_maps_show_the_cells_that_lose_a_level_and_those_that_nothing_touches() {
    // No match can reach the two cells of the island.
    let level = json!({
        "shape": ["#####.#", "#####.#", "#####..", "#####.."], "colors": 4, "move_limit": 60, "boosters": {"hammer": 1},
        "jelly": ["0000001", "0000000", "0010000", "0000000"], "goals": [{"kind": "jelly"}],
    });
    let report = simulate(&level, "--games 40 --explain");
    let cells = report["trouble"]["cells"].as_array().unwrap();
    let those = |field: &str, share: f64| {
        let having = cells.iter().filter(|cell| cell[field] == share);
        Vec::from_iter(having.map(|cell| [&cell["row"], &cell["col"]]))
    };
    assert_eq!((cells.len(), those("remains_at_loss", 0.0).len()), (22, 21));
    assert_eq!(those("remains_at_loss", 1.0), [[0, 6]]);
    assert_eq!(those("never_touched", 1.0), [[0, 6], [1, 6]]);
    assert_eq!(those("never_touched", 0.0).len(), 20);
    let text = piped("simulate - --games 40 --explain", level.to_string()).ok().out;
    assert!(
        text.contains("losses\n   .   .   .   .   .     100\n   .   .   .   .   .       .\n"),
        "{text}"
    );
    // A hammer reaches what no move can.
    let adds = |name: &str| {
        let aids = report["trouble"]["aids"].as_array().unwrap();
        number(&aids.iter().find(|aid| aid["aid"] == name).unwrap()["adds"])
    };
    assert_eq!([adds("hammer"), adds("continue"), adds("shuffle")], [1.0, 0.0, 0.0]);
    assert_eq!(report["skill_gap"], 0.0);
}

#[test]
fn near_misses_and_a_continue_are_what_a_higher_limit_gives() {
    let report = simulate(&reds(), "--games 300 --explain");
    let wins_with = |more: u64| {
        let mut level = reds();
        level["move_limit"] = json!(5 + more);
        number(&simulate(&level, "--games 300")["wins"])
    };
    let (wins, trouble) = (number(&report["wins"]), &report["trouble"]);
    assert!(wins + 30.0 < wins_with(1) && wins_with(1) < wins_with(5));
    for (miss, more) in trouble["near_misses"].as_array().unwrap().iter().zip(1..) {
        assert_eq!(miss["moves"], more);
        assert_eq!((number(&miss["share"]) * (300.0 - wins)).round(), wins_with(more) - wins);
    }
    assert_eq!(trouble["aids"][0]["aid"], "continue");
    assert_eq!((number(&trouble["aids"][0]["win_rate"]) * 300.0).round(), wins_with(5));

    let text = piped("simulate - --games 300 --explain", reds().to_string()).ok().out;
    for title in ["Skill  Win rate", "skill is worth", "Never touched", "+5 ", "hammer"] {
        assert!(text.contains(title), "{title}: {text}");
    }
}

#[test]
fn a_folder_is_played_in_the_order_of_its_numbers_and_gives_one_page() {
    let level = reds().to_string();
    let names = ["levels/2.json", "levels/10.json", "levels/<!--.JSON"];
    let folder = names.iter().fold(Folder::new(), |folder, name| folder.with(name, &level));
    let folder = folder.with("levels/._2.json", "junk").with("levels/notes.txt", "junk");
    let reports =
        folder.run("simulate levels --games 5 --json --html report.html").ok().json_lines();
    assert_eq!(Vec::from_iter(reports.iter().map(|report| &report["level"])), names);
    let page = folder.read("report.html");
    let data = page.split("type=\"application/json\">").nth(1).unwrap().split('<').next().unwrap();
    assert_eq!(serde_json::from_str::<Vec<Value>>(data).unwrap(), reports);
}

#[test]
fn a_bad_player_or_page_is_refused_before_any_game() {
    let folder = Folder::new().with("a.json", "{}").with("empty/notes.txt", "");
    for (options, cause) in [
        ("--skill 1.5", "from 0 to 1"),
        ("--skill -0.1", "from 0 to 1"),
        ("--skill NaN", "from 0 to 1"),
        ("--skill 1 --bot random", "cannot be used with"),
        ("--bot clever", "random, greedy, planner"),
        ("--html a.json", "such as report.html"),
        ("--html nowhere/report.html", "nowhere/report.html: cannot be written"),
        ("--html empty", "is a folder"),
        ("empty", "empty: has no .json file"),
    ] {
        let error = folder.run(&format!("simulate a.json --games 1000000000 {options}")).failure();
        assert!(error.contains(cause), "{options}: {error}");
    }
    assert_eq!(folder.read("a.json"), "{}");
}

#[test]
fn a_budget_cuts_the_games_short_alike_on_any_number_of_threads_and_says_so() {
    let games = |threads| {
        let options = format!("simulate - --json --games 1000000 --budget 1 --threads {threads}");
        let ran =
            piped(&options, json!({"rows": 32, "cols": 32, "move_limit": 20}).to_string()).ok();
        let games = ran.json_lines()[0]["games"].as_u64().unwrap();
        assert!(ran.err.contains(&format!("{games} of 1000000 games fit")), "{}", ran.err);
        games
    };
    assert!(games(1) == games(3) && (4..10_000).contains(&games(1)));
    let endless = piped("simulate - --budget 1", r#"{"rows": 32, "cols": 32}"#).failure();
    assert!(endless.contains("raise --budget"), "{endless}");
}
