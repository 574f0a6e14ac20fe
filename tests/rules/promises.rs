//! What a client may rely on, checked without the twin.

use std::cmp::Reverse;

use crate::support::client::Screen;
use crate::support::coverage::Coverage;
use crate::support::engine::{canonical, list, swap};
use crate::support::levels::{Case, any, playable, with_mechanics};
use crate::support::mixed;
use crate::support::player::legal_move;
use crate::support::record::Recorded;

/// Has a client follow games of up to 12 turns, from the board of the deal alone.
fn follow(cases: impl Iterator<Item = Case>) -> Coverage {
    let mut coverage = Coverage::default();
    for mut case in cases {
        let mut engine = case.deal();
        let mut screen = Screen::of(&engine.to_json()["board"]);
        coverage.note_level(&canonical(&case.level));
        while engine.0.turn() < 12 && !engine.has_ended() {
            let before = engine.to_json();
            let turn = engine.play(&legal_move(&mut case.rng, &engine)).unwrap();
            let place = format!("turn {} of {case}", engine.0.turn());
            assert_eq!(screen.begin(&turn["move"]), Ok(()), "{place}");
            for step in list(&turn["steps"]) {
                assert_eq!(screen.apply(step), Ok(()), "{step} in {place}");
                assert_eq!(screen, Screen::of(&step["board"]), "{step} in {place}");
            }
            assert_eq!(screen.shuffle(list(&turn["shuffle"])), Ok(()), "{place}");
            assert_eq!(screen, Screen::of(&engine.to_json()["board"]), "{place}");
            coverage.note_turn(&before, &turn);
        }
    }
    coverage
}

#[test]
fn a_client_that_knows_no_rules_rebuilds_every_board_of_rules_2() {
    follow(playable("client of rules 2", mixed::any).take(150)).assert_has(
        "move: swap tap free_swap grant_of_specials
        phase: after_move bonus
        event: converted collected created countdowns shuffle
        hurt: body cover floor buried endless
        placed: body cover floor special countdown
        spawns: body cover special
        board: several_cells _ & !",
    );
}

#[test]
fn a_client_that_knows_no_rules_rebuilds_every_board() {
    let large = playable("large client", |rng| with_mechanics(rng, 13..=32)).take(5);
    follow(playable("client", any).take(300).chain(large)).assert_has(
        "hit: jelly lock crate
        created: row column bomb seeker rainbow
        blast: hammer line_rainbow bomb_rainbow seeker_rainbow rainbow_rainbow
        collected: drop
        event: shuffle",
    );
}

#[test]
fn hints_are_exactly_the_legal_swaps_with_the_biggest_first() {
    for mut case in playable("hints", any).take(100) {
        for game in Recorded::play(&mut case, 3).history {
            let shown = game.to_json();
            let [rows, cols] = ["rows", "cols"].map(|side| shown[side].as_i64().unwrap() as i32);
            let mut legal = Vec::new();
            for from @ (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)))
            {
                for to in [(row, col + 1), (row + 1, col)] {
                    let turn = game.clone().play(&swap((from, to)));
                    let reversed = game.clone().play(&swap((to, from)));
                    assert_eq!(
                        turn.as_ref().err(),
                        reversed.as_ref().err(),
                        "{from:?} {to:?}: {case}"
                    );
                    if let Ok(turn) = turn {
                        legal.push((Reverse(list(&turn["steps"][0]["cleared"]).len()), from, to));
                    }
                }
            }
            legal.sort();
            let legal: Vec<_> = legal.into_iter().map(|(_, from, to)| (from, to)).collect();
            assert_eq!(game.hints(), legal, "{case}\n{shown}");
            assert_eq!(legal.is_empty(), shown["status"] != "playing", "{case}\n{shown}");
        }
    }
}
