//! The engine and the twin agree on every turn, game, hint and refusal, in levels that have only the
//! fields of rules 1.
//!
//! The engine changes its representation where a board's longest side passes 8, and again at 11.

use std::ops::RangeInclusive;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::coverage::{Coverage, MECHANICS, REFUSALS};
use crate::support::levels::{Case, cases, classic, pick, under, with_mechanics};
use crate::support::lockstep::play_randomly;

type Generator = fn(&mut Rng, RangeInclusive<usize>) -> Value;

/// For each range of longest sides, plays that many games. Half are of rules 1.
fn agree(name: &str, level: Generator, plan: &[(RangeInclusive<usize>, usize)]) -> Coverage {
    let mut coverage = Coverage::default();
    for (longest, games) in plan {
        let name = format!("{name}-{}", longest.end());
        let played =
            cases(&name, |rng| under(pick(rng, &[1, 1, 2, 3]), level(rng, longest.clone())))
                .take(20 * games)
                .map(|case| play_randomly(case, 10, &mut coverage))
                .filter(|&accepted| accepted);
        assert_eq!(played.take(*games).count(), *games, "too few levels of {name} were accepted");
    }
    coverage
}

#[test]
fn classic_games_agree_on_boards_of_every_size() {
    let plan = [
        (3..=7, 200),
        (8..=8, 40),
        (9..=9, 30),
        (10..=11, 30),
        (12..=12, 20),
        (13..=31, 15),
        (32..=32, 8),
    ];
    agree("classic", classic, &plan).assert_has(
        "deal: FreshColors Search
        shuffle: SameTiles
        end: move_limit player
        refusal: game_over off_board not_adjacent hole no_match no_booster invalid_request",
    );
}

#[test]
fn games_with_every_mechanic_agree_on_boards_up_to_8() {
    let coverage = agree("small", with_mechanics, &[(3..=5, 500), (6..=7, 200), (8..=8, 100)]);
    coverage.assert_has(MECHANICS);
    coverage.assert_has(REFUSALS);
}

const ON_EVERY_WIDTH: &str = "\
    blast: row column bomb seeker rainbow hammer line_line line_bomb bomb_bomb line_seeker
    blast: bomb_seeker seeker_seeker line_rainbow bomb_rainbow seeker_rainbow rainbow_rainbow
    created: row column bomb seeker rainbow
    hit: jelly lock crate
    collected: drop
    shuffle: SameTiles";

#[test]
fn games_with_every_mechanic_agree_on_boards_from_9_to_11() {
    agree("medium", with_mechanics, &[(9..=9, 50), (10..=10, 10), (11..=11, 50)])
        .assert_has(ON_EVERY_WIDTH);
}

#[test]
fn games_with_every_mechanic_agree_on_boards_from_12_to_32() {
    agree("large", with_mechanics, &[(12..=12, 90), (13..=31, 10), (32..=32, 5)])
        .assert_has(ON_EVERY_WIDTH);
}

#[test]
fn the_fullest_board_of_each_width_agrees() {
    for side in [8, 9, 11, 12, 32] {
        let sorts = ["line", "bomb", "rainbow", "seeker"];
        let level = json!({"rows": side, "cols": side, "colors": 6, "allow_specials": sorts});
        assert!(play_randomly(Case::new(level, "full"), 4, &mut Coverage::default()));
    }
}

#[test]
fn a_seed_is_read_as_utf_8_whatever_its_length() {
    for seed in ["0", " ", "sèmè 🎲", &"🎲".repeat(128)] {
        assert!(play_randomly(Case::new(json!({}), seed), 2, &mut Coverage::default()));
    }
}
