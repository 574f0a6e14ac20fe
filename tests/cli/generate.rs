//! `match3 generate`

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::examples::{folder_of, with_goals};
use crate::run::Folder;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn pieces_of(level: &Value) -> BTreeSet<String> {
    let own =
        level["pieces"].as_array().into_iter().flatten().map(|kind| kind["name"].as_str().unwrap());
    let built_in =
        ["jelly", "locks", "crates", "drops"].into_iter().filter(|it| level.get(it).is_some());
    own.chain(built_in).map(String::from).collect()
}

fn written(folder: &Folder, count: usize) -> Vec<Value> {
    let read =
        |number| serde_json::from_str(&folder.read(&format!("new/{number:03}.json"))).unwrap();
    (1..=count).map(read).collect()
}

/// The data that a page is drawn from. It ends at the first `<`, so it can hold no markup.
fn cards_of(page: &str) -> Vec<Value> {
    let data = page.split("type=\"application/json\">").nth(1).unwrap();
    serde_json::from_str(data.split('<').next().unwrap()).unwrap()
}

#[test]
fn new_levels_are_on_their_curve_under_another_seed_get_no_advice_and_teach_one_piece_at_a_time() {
    let folder = folder_of(&with_goals()[6..9]);
    let options = "--count 4 --win-rate 0.8,0.5 --moves 12..18 --pieces jelly,crates";
    folder.run(&format!("generate --like levels --out new {options} --html new.html")).ok();
    folder.run("lint new").ok();
    let measured = |who: &str| {
        folder.run(&format!("simulate new --seed another --json {who}")).ok().json_lines()
    };
    let [greedy, random, planner] =
        ["--games 2000", "--games 200 --bot random", "--games 20 --bot planner"].map(measured);
    let (levels, mut known) = (written(&folder, 4), BTreeSet::new());
    for (index, level) in levels.iter().enumerate() {
        let target = [0.8, 0.7, 0.6, 0.5][index];
        assert_eq!(level["meta"]["win_rate"], target);
        assert!((number(&greedy[index]["win_rate"]) - target).abs() <= 0.05, "{}", greedy[index]);
        assert!(
            number(&planner[index]["win_rate"]) - number(&random[index]["win_rate"]) >= 0.3,
            "{level}"
        );
        assert!((12.0..=18.0).contains(&number(&level["move_limit"])), "{level}");
        for row in level["shape"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()) {
            assert_eq!(row, String::from_iter(row.chars().rev()), "the examples are symmetric");
        }
        let pieces = pieces_of(level);
        assert!(pieces.len() == 1 || pieces.is_subset(&known), "{level}");
        known.extend(pieces);
    }
    assert!(known.iter().all(|name| name == "jelly" || name == "crates"), "{known:?}");
    let cards = cards_of(&folder.read("new.html"));
    assert!(cards.iter().map(|card| &card["level"]).eq(&levels));
}

#[test]
fn one_level_gives_variations_with_its_pieces_the_same_for_a_seed_and_names_stay_text() {
    let level = json!({
        "rows": 7, "cols": 7, "allow_specials": ["line", "bomb"],
        "jelly": ["0000000", "0000000", "0000000", "0111110", "0111110", "0011100", "0000000"],
        "pieces": [{"name": "rock", "slot": "body", "hit_by": ["beside"], "at": [{"row": 5, "col": 0}, {"row": 5, "col": 6}]}],
        "goals": [{"kind": "jelly"}, {"kind": "color", "color": "R", "count": 20}],
    });
    let generate = |more: &str| {
        let folder = Folder::new().with("a.json", level.to_string());
        let options = "--count 2 --win-rate 0.5 --moves 8..14 --games 600";
        folder.run(&format!("generate --like a.json {options} {more}")).ok();
        folder
    };
    let levels = written(&generate("--out new --threads 1"), 2);
    assert!(levels.iter().all(|new| pieces_of(new) == pieces_of(&level)), "{levels:?}");
    assert!(levels[0]["jelly"] != levels[1]["jelly"] || levels[0]["shape"] != levels[1]["shape"]);
    assert_eq!(written(&generate("--out new --threads 3"), 2), levels);
    let page = generate("--out <b> --html page.html --seed 1").read("page.html");
    assert_eq!(cards_of(&page)[0]["name"], "<b>/001.json");
}

#[test]
fn bad_input_is_refused_with_its_cause_and_no_level_is_written_over() {
    let folder = folder_of(&with_goals()).with("old/002.json", "mine").with("free.json", "{}");
    for (arguments, cause) in [
        ("--like levels --out old", "002.json: is there already"),
        ("--like free.json --out new", "no level with goals"),
        ("--like levels --out new --pieces jam", "no example has \"jam\"; they have: "),
        ("--like levels --out new --pieces fountain", "fountain also needs mould"),
        ("--like levels --out new --moves 9..3", "such as 20..30"),
        ("--like levels --out new --win-rate 0,4", "such as 0.4 for 40%"),
        ("--like levels --out new --count 0", "--count"),
        ("--like levels --out free.json", "free.json: "),
        ("--like levels --out new --html free.json", "such as report.html"),
    ] {
        let error = folder.run(&format!("generate {arguments}")).failure();
        assert!(error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!(folder.read("old/002.json"), "mine");
}
