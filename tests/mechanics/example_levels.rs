//! The files in examples/levels, and the levels in the docs.

use std::fs;

use match3::{Game, GreedyBot, Level, Status, lint, simulate};
use serde_json::json;

use crate::drawing::{list, text};
use crate::table::{accepted, parse};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/levels");
const PAGE: &str = include_str!("../../docs/levels.md");
const GUIDE: &str = include_str!("../../docs/pieces.md");

/// Enough that a level may be made hard for a player who always takes the first hint.
const SEEDS: u32 = 300;

/// The fenced blocks of a page that are in one language.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

pub fn examples() -> Vec<(String, Level)> {
    let folder = fs::read_dir(FOLDER).unwrap();
    let read = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().unwrap();
        match Level::from_json(fs::read(entry.path()).unwrap()) {
            Ok(level) => (name, level),
            Err(error) => panic!("{name} was refused: {error}"),
        }
    };
    let is_a_level =
        |entry: &fs::DirEntry| entry.path().extension().is_some_and(|end| end == "json");
    let examples: Vec<_> = folder.map(Result::unwrap).filter(is_a_level).map(read).collect();
    assert!(!examples.is_empty());
    examples
}

fn play_first_hints(level: &Level, seed: u32) -> Status {
    let mut game = Game::new(level, &seed.to_string()).unwrap();
    while let Some(&swap) = game.hints().first() {
        game.advance(swap).unwrap();
    }
    game.status()
}

#[test]
fn every_example_can_be_won_or_if_it_has_no_goals_finished() {
    for (name, level) in examples() {
        let has_goals = parse(&level.to_json()).get("goals").is_some();
        let wanted = if has_goals { Status::Won } else { Status::Finished };
        assert!((0..SEEDS).any(|seed| play_first_hints(&level, seed) == wanted), "{name}");
    }
}

#[test]
fn lint_has_no_advice_on_any_example() {
    for (name, level) in examples() {
        assert_eq!(Vec::from_iter(lint(&level).iter().map(ToString::to_string)), [""; 0], "{name}");
    }
}

#[test]
fn the_designers_page_lists_every_example() {
    for (name, _) in examples() {
        assert!(PAGE.contains(&name), "{name}");
    }
}

#[test]
fn every_example_plays_by_the_newest_rules() {
    let rules = |level: &Level| parse(&level.to_json())["rules"].clone();
    let newest = rules(&accepted(&json!({})));
    for (name, level) in examples() {
        assert_eq!(rules(&level), newest, "{name}");
    }
}

#[test]
fn an_example_with_help_has_it_only_for_its_own_pieces() {
    let mut helped = 0;
    for (name, _) in examples() {
        let level = parse(&fs::read_to_string(format!("{FOLDER}/{name}")).unwrap());
        let kinds: Vec<_> = list(&level["pieces"]).iter().map(|kind| text(&kind["name"])).collect();
        for piece in level["meta"]["help"].as_object().into_iter().flat_map(|help| help.keys()) {
            assert!(kinds.contains(&piece.as_str()), "{name}: {piece}");
            helped += 1;
        }
    }
    assert!(helped > 0);
}

#[test]
fn each_level_in_the_docs_gets_no_advice_and_can_be_won_if_it_has_goals() {
    for page in [PAGE, GUIDE] {
        let levels = blocks(page, "json");
        assert!(!levels.is_empty());
        for level in levels {
            let mut json = parse(level);
            accepted(&json);
            json["move_limit"] = json!(100);
            let level = accepted(&json);
            assert!(lint(&level).is_empty(), "{json}");
            let wins = simulate(&level, 3, "0", GreedyBot::new).wins;
            assert_eq!(wins > 0, json.get("goals").is_some(), "{json}");
        }
    }
}
