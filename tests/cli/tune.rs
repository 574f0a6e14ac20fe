//! `match3 tune`

use match3::{Bot, Game, GreedyBot, Level, Status};
use serde_json::{Value, json};

use crate::examples::{folder_of, with_goals};
use crate::run::{Folder, piped, utf16};

const LEVEL: &str = r#"{
  // Reds, and nothing else.
  "rows": 7, "cols": 7, "colors": 5,
  "move_limit": 3, /* a guess */
  "goals": [{"kind": "color", "color": "R", "count": 60}],
}
"#;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_tuned_level_is_within_5_points_under_another_seed_or_is_said_to_be_out_of_reach() {
    let mut reached = 0;
    for (first, who, curve) in [(0, "--bot greedy", "0.8,0.2"), (1, "--skill 0.3", "0.4")] {
        let folder = folder_of(with_goals().iter().skip(first).step_by(2));
        let tuning = folder
            .run(&format!("tune levels --win-rate {curve} {who} --replace --out tuned --json"));
        let again =
            folder.run(&format!("simulate tuned {who} --games 5000 --seed another --json")).ok();
        for (report, again) in tuning.json_lines().iter().zip(again.json_lines()) {
            assert_eq!(report["level_hash"], again["level_hash"]);
            let (tuned, level) = (&report["tuned"], report["level"].as_str().unwrap());
            let is_missed = tuned.get("out_of_reach").is_some();
            assert_eq!(
                tuning.err.contains(&format!("{level}: the rate is out of reach")),
                is_missed
            );
            let expected = number(&tuned[if is_missed { "win_rate" } else { "asked" }]);
            assert!(
                (number(&again["win_rate"]) - expected).abs() <= 0.05,
                "{who}, {level}: {tuned}, {}",
                again["win_rate"]
            );
            reached += u32::from(!is_missed);
        }
    }
    assert!(reached >= 17, "{reached} of 20");
}

#[test]
fn it_prints_the_level_with_its_comments_and_winners_share_the_stars() {
    let ran = piped("tune - --win-rate 0.6 --games 1000", LEVEL).ok();
    let measured = piped("simulate - --games 1000 --json", &ran.out).ok().json_lines().remove(0);
    let (limit, stars) = (&measured["move_limit"], ran.out.lines().nth(2).unwrap());
    assert!(stars.starts_with("  \"stars\": [") && ran.err.contains("60.0%"), "{ran:?}");
    let expected = LEVEL.replace(": 3,", &format!(": {limit},")).replacen(
        '\n',
        &format!("\n  \"meta\": {{\"win_rate\": 0.6}},\n{stars}\n"),
        1,
    );
    assert_eq!(ran.out, expected);

    let plain = ran
        .out
        .replace("// Reds, and nothing else.", "")
        .replace("/* a guess */", "")
        .replace(",\n}", "}");
    let (level, mut winners) = (Level::from_json(plain).unwrap(), [0.0; 4]);
    for seed in (0..1000).map(|number| format!("{number}")) {
        let (mut game, mut bot) = (Game::new(&level, &seed).unwrap(), GreedyBot::new(&seed));
        while game.status() == Status::Playing {
            game.advance(bot.choose(game.view()).unwrap()).unwrap();
        }
        winners[usize::from(game.view().stars().unwrap())] +=
            f64::from(game.status() == Status::Won);
    }
    let shares = winners.map(|count| count / winners.iter().sum::<f64>());
    assert!(
        shares[0] < 0.03 && shares[1..].iter().all(|share| (share - 0.33).abs() < 0.07),
        "{shares:?}"
    );

    // Its JSON is what simulate says of the tuned level.
    let report =
        piped("tune - --win-rate 0.6 --games 1000 --json", LEVEL).ok().json_lines().remove(0);
    for (field, value) in
        measured.as_object().unwrap().iter().filter(|(field, _)| *field != "seconds")
    {
        assert_eq!(&report[field], value, "{field}");
    }
    for saved in [utf16(LEVEL), format!("\u{feff}{LEVEL}").into()] {
        assert_eq!(piped("tune - --win-rate 0.6 --games 1000", saved).ok().out, expected);
    }
}

#[test]
fn the_planner_is_given_fewer_moves() {
    let limit = |bot| {
        let ran = piped(&format!("tune - --win-rate 0.5 --games 48 --json --bot {bot}"), LEVEL);
        number(&ran.json_lines()[0]["tuned"]["move_limit"])
    };
    let limits = ["planner", "greedy", "random"].map(limit);
    assert!(limits[0] < limits[1] && limits[1] < limits[2], "{limits:?}");
}

#[test]
fn a_level_with_no_goals_is_tuned_by_its_first_star() {
    let ran =
        piped("tune - --win-rate 0.3 --games 2000", r#"{"move_limit": 10, "stars": [1, 2]}"#).ok();
    let measured = piped("simulate - --games 2000 --seed another --json", &ran.out)
        .ok()
        .json_lines()
        .remove(0);
    assert_eq!(
        (&measured["move_limit"], measured["stars"].as_array().unwrap().len()),
        (&json!(10), 3)
    );
    assert!((number(&measured["stars"][0]) - 0.7).abs() < 0.05, "{measured}");
}

#[test]
fn a_rate_that_is_out_of_reach_is_named_with_its_cause() {
    let goal = |count| json!([{"kind": "score", "count": count}]);
    for (level, cause) in [
        (json!({"goals": goal(10)}), "even one move wins 100%"),
        (
            json!({"shape": ["RRGR"], "refills": "GGRYBY", "goals": goal(120)}),
            "a limit of 1 gives 0% and one of 2 gives 100%",
        ),
        (
            json!({"goals": goal(100_000_000), "move_limit": 7}),
            "no limit up to 300 gives more than 0%",
        ),
        (json!({"goals": goal(100_000), "time_limit": 10}), "a longer time_limit"),
        (
            json!({"shape": ["RRGR"], "colors": 8, "gravity": "stop", "spawners": [{"row": 0, "col": 3}], "goals": goal(1000)}),
            "no move possible",
        ),
        (json!({"shape": ["RRGR"], "refills": "BBY", "move_limit": 1}), "the same score"),
    ] {
        let ran = piped("tune - --win-rate 0.5 --games 100", level.to_string());
        assert!(ran.code == 1 && ran.err.contains(cause), "{level}: {ran:?}");
        piped("simulate - --games 1", ran.out).ok();
    }
}

#[test]
fn a_folder_follows_its_curve_and_only_out_writes() {
    let names = ["levels/1.json", "levels/2.json", "levels/10.json"];
    let folder = names.iter().fold(Folder::new(), |folder, name| folder.with(name, LEVEL));
    let tune = |more| folder.run(&format!("tune levels --win-rate 0.9,0.1 --games 300 {more}"));
    let shown = tune("");
    assert!(
        shown.err.contains("no file was changed") && shown.out.contains("levels/2.json   50.0%"),
        "{shown:?}"
    );
    assert_eq!(names.map(|name| folder.read(name)), [LEVEL; 3]);

    assert_eq!(tune("--out levels").out, shown.out);
    let reports = folder.run("simulate levels --games 1 --json").ok().json_lines();
    let limits = Vec::from_iter(reports.iter().map(|report| number(&report["move_limit"])));
    assert!(limits.len() == 3 && limits[0] > limits[1] && limits[1] > limits[2], "{limits:?}");
}

#[test]
fn bad_input_is_refused_with_its_cause_and_nothing_is_written() {
    let folder =
        Folder::new().with("a.json", LEVEL).with("more/a.json", LEVEL).with("endless.json", "{}");
    for (arguments, cause) in [
        ("a.json", "--win-rate"),
        ("a.json --win-rate 0.4 --moves 30..20", "such as 20..30"),
        ("a.json --win-rate 0.4 --moves 0..20", "such as 20..30"),
        ("a.json --win-rate 40", "such as 0.4 for 40%"),
        ("a.json --win-rate 40%", "such as 0.4 for 40%"),
        ("a.json --win-rate 1", "below 1"),
        ("a.json --win-rate NaN", "above 0"),
        ("a.json --win-rate 0.4,0.5", "more rates (2) than there are levels (1)"),
        ("a.json endless.json --win-rate 0.4 --out .", "endless.json: goals:"),
        ("a.json more --win-rate 0.4 --out .", "another level has this name"),
        ("a.json --win-rate 0.4 --out a.json", "a.json: "),
    ] {
        let error = folder.run(&format!("tune {arguments}")).failure();
        assert!(error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!(folder.read("a.json"), LEVEL);
    assert!(piped("tune - --win-rate 0.4 --out .", LEVEL).failure().contains("leave out --out"));
}

#[test]
fn levels_in_subfolders_are_written_to_the_same_subfolders() {
    let level =
        |count| format!(r#"{{"move_limit": 3, "goals": [{{"kind": "score", "count": {count}}}]}}"#);
    let folder =
        Folder::new().with("levels/a/1.json", level(300)).with("levels/b/2.json", level(400));
    folder.run("tune levels --win-rate 0.5 --games 20 --out tuned");
    for (file, count) in [("tuned/a/1.json", "300"), ("tuned/b/2.json", "400")] {
        let tuned = folder.read(file);
        assert!(
            tuned.contains("stars") && tuned.contains(&format!("\"count\": {count}")),
            "{tuned}"
        );
    }
}

#[test]
fn within_a_range_of_moves_it_changes_counts_or_layers_says_so_and_keeps_the_comments() {
    let iced = r#"{
  "rows": 6, "cols": 6, "move_limit": 5, // too few
  "pieces": [{"name": "ice", "slot": "floor", "hit_by": ["match"], /* thin */
    "at": [{"row": 2, "col": 2}, {"row": 2, "col": 3}, {"row": 3, "col": 2}, {"row": 3, "col": 3}]}],
  "goals": [{"kind": "piece", "name": "ice"}]
}"#;
    for (level, change, comment) in [
        (LEVEL, "goals[0].count from 60 to", "/* a guess */"),
        (iced, "ice from 4 layers to", "/* thin */"),
    ] {
        let ran = piped("tune - --win-rate 0.6 --moves 6..10 --games 2000", level).ok();
        assert!(
            ran.err.contains(change) && !ran.err.contains("colors") && ran.out.contains(comment),
            "{ran:?}"
        );
        let again = piped("simulate - --games 2000 --seed another --json", &ran.out)
            .ok()
            .json_lines()
            .remove(0);
        assert!((6.0..=10.0).contains(&number(&again["move_limit"])), "{again}");
        assert!((number(&again["win_rate"]) - 0.6).abs() < 0.05, "{again}");
        // A level that is in range already is left as it is.
        assert_eq!(piped("tune - --moves 6..10 --games 2000", &ran.out).ok().out, ran.out);
    }
    let ran = piped(
        "tune - --win-rate 0.5 --moves 200..210 --games 50",
        r#"{"goals": [{"kind": "score", "count": 60}]}"#,
    );
    assert!(ran.code == 1 && ran.err.contains("in 200 to 210 moves"), "{ran:?}");
}

#[test]
fn layers_change_where_they_are_written_and_every_other_byte_stays() {
    let grid = "{\r\n\t\"rows\": 5, \"cols\": 5, \"colors\": 4, \"move_limit\": 5, \"stars\": [1], \"meta\": {\"win_rate\": 0.6},\r\n\t\"jelly\": [\".....\", // dry\r\n\t\t\".....\", \".111.\", /* wet */ \".121.\", \".....\",],\r\n\t\"goals\": [{\"kind\": \"jelly\"}]\r\n}\n";
    let ran = piped("tune - --moves 9..14 --games 500", grid).ok();
    assert!(ran.err.contains("jelly from 7 layers to"), "{ran:?}");
    let without_digits = |text: &str| text.replace(|letter: char| letter.is_ascii_digit(), "");
    assert_eq!(without_digits(&ran.out), without_digits(grid));
}

#[test]
fn a_levels_own_rate_is_its_target_so_a_new_level_retunes_no_other() {
    let own = LEVEL.replacen('{', r#"{"$schema": "s.json", "meta": {"title": "Reds"},"#, 1);
    let folder = Folder::new().with("levels/1.json", &own).with("levels/2.json", LEVEL);
    let tune = "tune levels --win-rate 0.8,0.3 --games 300 --out levels";
    folder.run(tune);
    let before = ["levels/1.json", "levels/2.json"].map(|name| folder.read(name));
    assert!(
        before[0].contains(r#""$schema": "s.json", "meta": {"win_rate": 0.8, "title": "Reds"}"#),
        "{}",
        before[0]
    );

    let folder = folder.with("levels/3.json", LEVEL);
    assert!(folder.run(tune).err.contains("keep their meta.win_rate: 2"));
    assert_eq!(["levels/1.json", "levels/2.json"].map(|name| folder.read(name)), before);
    folder.run(&format!("{tune} --replace"));
    assert!(folder.read("levels/2.json").contains(r#""win_rate": 0.55"#));

    let typed = LEVEL.replacen('{', r#"{"meta": {"win_rate": 40},"#, 1);
    assert!(piped("tune -", typed).failure().contains("meta.win_rate: must be"));
}
