//! `match3 simulate`

use serde_json::{Value, json};

use crate::run::{Folder, piped, utf16};
use crate::support::Server;

/// Hard enough that both bots win some games and lose some.
const LEVEL: &str = r#"{
  "rows": 7, "cols": 7, "colors": 5, "move_limit": 12, "allow_specials": ["line", "bomb"],
  "goals": [{"kind": "color", "color": "R", "count": 22}, {"kind": "score", "count": 60}],
  "stars": [1000, 3000]
}"#;

/// Its one move scores 60, whatever the seed.
const CERTAIN: &str = r#"{"shape": ["RRGR"], "refills": "BBY", "move_limit": 1,
  "goals": [{"kind": "score", "count": 60}], "stars": [60, 100]}"#;

/// The JSON, less the time taken.
fn simulate(level: impl AsRef<[u8]>, options: &str) -> Value {
    let mut run = piped(&format!("simulate - --json {options}"), level).ok().json_lines().remove(0);
    assert!(run.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
    run
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[tokio::test]
async fn a_level_with_one_outcome_gives_exact_figures() {
    let mut run = simulate(CERTAIN, "--games 100 --bot random --seed s");
    // Wilson's interval for 100 wins of 100.
    assert!((number(&run["win_rate_low"].take()) - 0.963).abs() < 0.001);
    assert!((number(&run["win_rate_high"].take()) - 1.0).abs() < 1e-9);
    let (_, game) = Server::start().create(&serde_json::from_str(CERTAIN).unwrap()).await;
    let expected = json!({
        "level": "standard input", "level_hash": game["level_hash"], "bot": "random", "seed": "s",
        "games": 100, "turns": 100, "move_limit": 1, "wins": 100, "win_rate": 1.0,
        "score": {"mean": 60.0, "p10": 60, "p25": 60, "p50": 60, "p75": 60, "p90": 60, "p99": 60},
        "stars": [0.0, 1.0, 0.0], "no_moves_rate": 0.0,
        "goals": [{"kind": "score", "count": 60, "miss_rate": 0.0}],
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&run[field], value, "{field}");
    }
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    for bot in ["random", "greedy"] {
        let run = |seed, threads| {
            simulate(LEVEL, &format!("--games 333 --bot {bot} --seed {seed} --threads {threads}"))
        };
        let alone = run("a", 1);
        assert_eq!(alone["games"], 333);
        assert_eq!(run("a", 2), alone);
        assert_eq!(run("a", 7), alone);
        assert_ne!(run("b", 1)["score"], alone["score"]);
    }
}

#[test]
fn greedy_beats_random() {
    let [random, greedy] =
        ["random", "greedy"].map(|bot| simulate(LEVEL, &format!("--games 500 --bot {bot}")));
    assert!(number(&greedy["win_rate_low"]) > number(&random["win_rate_high"]));
    assert_eq!(random["hardest_goal"], 0);
}

#[test]
fn the_chart_gives_the_win_rate_that_each_limit_would() {
    let run = simulate(LEVEL, "--games 300");
    let chart = run["win_rate_by_move_limit"].as_array().unwrap();
    let at = |limit| &chart.iter().find(|point| point["move_limit"] == limit).unwrap()["win_rate"];
    assert!((1..300).contains(&run["wins"].as_u64().unwrap()));
    assert_eq!(at(12), &run["win_rate"]);
    for limit in [9, 16] {
        let other = LEVEL.replace(r#""move_limit": 12"#, &format!(r#""move_limit": {limit}"#));
        assert_eq!(at(limit), &simulate(other, "--games 300")["win_rate"]);
    }
}

#[test]
fn the_report_shows_the_figures_of_the_json() {
    let run = simulate(LEVEL, "--games 200");
    let rate = format!("{:.1}%", 100.0 * number(&run["win_rate"]));
    let report = piped("simulate - --games 200", LEVEL).ok().out;
    let line = |part| report.lines().find(|line| line.contains(part)).unwrap();
    assert!(line("95% confidence").starts_with(&format!("Win rate   {rate} ")), "{report}");
    assert!(line("← move_limit").starts_with(&format!("   12  {rate:>6} █")), "{report}");
    assert!(line("(fails most)").starts_with("Goal       22 x R: "), "{report}");
}

#[test]
fn several_files_give_one_table_or_a_line_of_json_each() {
    let plain = r#"{"shape": ["RRGR"], "refills": "BBYB", "move_limit": 1}"#;
    let folder = Folder::new().with("certain.json", CERTAIN).with("plain.json", plain);
    let table = folder.run("simulate certain.json plain.json --games 100").ok().out;
    let rows: Vec<_> = table.lines().collect();
    assert_eq!(rows.len(), 3);
    assert!(
        rows[0].starts_with("Level         Moves  Win rate   95% confidence  Median score  Stars")
    );
    assert!(
        rows[1].starts_with("certain.json      1    100.0%  96.3% to 100.0%            60   1.00")
    );
    assert!(
        rows[2].starts_with("plain.json        1         -                -            60      -")
    );

    let runs = folder.run("simulate plain.json certain.json --games 1 --json").ok().json_lines();
    assert_eq!(
        runs.iter().map(|run| &run["level"]).collect::<Vec<_>>(),
        ["plain.json", "certain.json"]
    );
}

#[test]
fn a_level_saved_on_windows_is_the_same_level() {
    let saved = utf16(&LEVEL.replace('\n', "\r\n"));
    assert_eq!(simulate(saved, "--games 20"), simulate(LEVEL, "--games 20"));
}

#[test]
fn a_bad_level_stops_everything_and_is_named() {
    for (level, cause) in [
        ("", "the file is empty"),
        ("{\n\"colors\": 5,\n]", "line 3"),
        (r#"{"colours": 5}"#, "unknown field `colours`"),
        (r#"{"colors": 9}"#, "colors"),
        (r#"{"rules": 99}"#, "rules"),
        (r#"{"shape": ["RRRG"]}"#, "match"),
    ] {
        let folder = Folder::new().with("good", LEVEL).with("bad", level);
        let message = folder.run("simulate good bad").failure();
        assert!(message.starts_with("error: bad: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_bad_option_is_named() {
    for (option, value) in [("--games", "0"), ("--threads", "0"), ("--bot", "clever")] {
        assert!(piped(&format!("simulate - {option} {value}"), LEVEL).failure().contains(option));
    }
}

#[test]
fn a_timed_level_is_played_for_the_moves_that_fit() {
    let timed = r#"{"time_limit": 30, "pace_ms": 500, "move_limit": 40}"#;
    for (option, fit, played) in
        [("", 15, 15), ("--seconds-per-move 1.5", 20, 20), ("--seconds-per-move 0.1", 60, 40)]
    {
        let run = simulate(timed, &format!("--games 10 {option}"));
        assert_eq!((&run["moves_in_time"], &run["turns"]), (&json!(fit), &json!(10 * played)));
    }
    let by_time =
        simulate(LEVEL.replace(r#""move_limit": 12"#, r#""time_limit": 24"#), "--games 200");
    let by_moves = simulate(LEVEL.replace(r#""rows""#, r#""rules": 2, "rows""#), "--games 200");
    assert_eq!((&by_time["wins"], &by_time["score"]), (&by_moves["wins"], &by_moves["score"]));
    assert!(piped("simulate - --games 1", timed).ok().out.contains("15 moves fit"));
    for bad in ["0", "NaN", "soon", "1e9"] {
        let refusal = piped(&format!("simulate - --seconds-per-move {bad}"), timed).failure();
        assert!(refusal.contains("from 0.001 to 86400"), "{refusal}");
    }
}
