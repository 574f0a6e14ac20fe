//! The files in examples/levels, and the levels in the docs.

use std::fs;

use match3::{Game, GreedyBot, Level, Status, lint, simulate};
use serde_json::json;

use crate::table::{accepted, parse};

const PAGE: &str = include_str!("../../docs/levels.md");
const GUIDE: &str = include_str!("../../docs/pieces.md");

/// Enough that a level may be made hard for a player who always takes the first hint.
const SEEDS: u32 = 300;

fn examples() -> Vec<(String, Level)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/levels")).unwrap();
    let read = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().unwrap();
        match Level::from_json(fs::read(entry.path()).unwrap()) {
            Ok(level) => (name, level),
            Err(error) => panic!("{name} was refused: {error}"),
        }
    };
    let examples: Vec<_> = folder.map(Result::unwrap).map(read).collect();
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
fn the_level_on_the_designers_page_can_be_won() {
    let (_, rest) = PAGE.split_once("```json").unwrap();
    let level = accepted(&parse(rest.split_once("```").unwrap().0));
    assert!((0..SEEDS).any(|seed| play_first_hints(&level, seed) == Status::Won));
}

#[test]
fn each_level_in_the_guide_to_blockers_gets_no_advice_and_can_be_won_if_it_has_goals() {
    let blocks: Vec<_> = GUIDE.split("```json").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let mut json = parse(block.split_once("```").unwrap().0);
        json["move_limit"] = json!(100);
        let level = accepted(&json);
        assert!(lint(&level).is_empty(), "{json}");
        let wins = simulate(&level, 3, "0", GreedyBot::new).wins;
        assert_eq!(wins > 0, json.get("goals").is_some(), "{json}");
    }
}
