//! Which levels are accepted, and that those which are can be dealt and played.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::coverage::Coverage;
use crate::support::engine::{Engine, swap};
use crate::support::levels::{Case, cases, under, with_mechanics};
use crate::support::lockstep::{Lockstep, play_randomly};

/// Without the search: three cells in a line, and a fourth beside one of them to swap a tile in.
/// That is plainly needed. The test shows it to be enough, by playing a swap.
fn has_room_for_a_swap(cells: &[(i32, i32)]) -> bool {
    let lines = cells.iter().flat_map(|&(row, col)| {
        [[0, 1, 2].map(|n| (row, col + n)), [0, 1, 2].map(|n| (row + n, col))]
    });
    lines.filter(|line| line.iter().all(|pos| cells.contains(pos))).any(|line| {
        let touches =
            |a: &(i32, i32)| line.iter().any(|b| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1);
        cells.iter().any(|pos| !line.contains(pos) && touches(pos))
    })
}

#[test]
fn every_small_shape_is_accepted_exactly_when_it_has_a_playable_board() {
    for (rows, cols) in [(3, 4), (4, 3), (2, 5), (1, 8), (8, 1)] {
        for bits in 1..1_u32 << (rows * cols) {
            let is_cell = |&(row, col): &(i32, i32)| bits >> (row * cols + col) & 1 == 1;
            let line = |row| (0..cols).map(move |col| (row, col));
            let cells: Vec<_> = (0..rows).flat_map(line).filter(is_cell).collect();
            let shape: Vec<String> = (0..rows)
                .map(|row| line(row).map(|pos| if is_cell(&pos) { '#' } else { '.' }).collect())
                .collect();
            for colors in [3, 8] {
                let level = json!({"shape": shape, "colors": colors});
                match Engine::deal(&level, "any", None) {
                    Ok(mut game) => {
                        assert!(has_room_for_a_swap(&cells), "{level}");
                        assert!(game.play(&swap(game.hints()[0])).is_ok(), "{level}");
                    }
                    Err(code) => {
                        assert!(!has_room_for_a_swap(&cells), "{level}");
                        assert_eq!(code, "no_legal_swap", "{level}");
                    }
                }
            }
        }
    }
}

/// Most cells are fixed, in the three colours that are dealt, so the rest are hard to fill.
fn crowded(rng: &mut Rng) -> Value {
    let (rows, cols) = (rng.usize(1..=5), rng.usize(3..=5));
    let mut grid = |characters: &str| -> Vec<String> {
        let mut cell = || char::from(*rng.choice(characters.as_bytes()).unwrap());
        (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect()
    };
    let mut level = json!({"colors": 3, "shape": grid("RRGGBBY####")});
    let locks = grid("001");
    if rng.bool() {
        level["locks"] = locks.into();
    }
    if rng.bool() {
        level["allow_specials"] = json!(["seeker"]);
    }
    level
}

#[test]
fn levels_are_refused_and_dealt_as_the_twins_search_decides() {
    let mut coverage = Coverage::default();
    let tiny = cases("tiny", |rng| under(rng.u32(1..=3), with_mechanics(rng, 3..=4))).take(2000);
    for case in cases("crowded", crowded).take(4000).chain(tiny) {
        Lockstep::deal(&case, &mut coverage);
    }
    coverage.assert_has("refusal: board_has_matches no_legal_swap\ndeal: FreshColors Search");
}

/// A grid of traps. In each, the second open cell has no colour left if the first takes `c`, so most
/// tries fail. To undo an upright trap, the search must back up through a whole row.
fn trapped(rng: &mut Rng) -> Value {
    const LYING: [&str; 6] = ["c##aa.", "..b...", "..b...", "......", "??????", "??????"];
    const UPRIGHT: [&str; 6] = ["c.....", "#.???.", "#bb...", "a.????", "a.????", "......"];
    let mut shape = vec![String::new(); 30];
    for band in shape.chunks_mut(6) {
        for _ in 0..5 {
            let trap = if rng.u32(..4) == 0 { UPRIGHT } else { LYING };
            let mut colors = ['R', 'G', 'B'];
            rng.shuffle(&mut colors);
            for (row, part) in band.iter_mut().zip(trap) {
                row.extend(part.chars().map(|cell| match cell {
                    'a'..='c' => colors[cell as usize - 'a' as usize],
                    '?' if rng.u32(..4) == 0 => '.',
                    '?' => '#',
                    _ => cell,
                }));
            }
        }
    }
    json!({"colors": 3, "shape": shape})
}

#[test]
fn the_search_backtracks_and_gives_up_where_the_twins_does() {
    let mut coverage = Coverage::default();
    for case in cases("trapped", trapped).take(40) {
        Lockstep::deal(&case, &mut coverage);
    }
    coverage.assert_has("refusal: board_has_matches\ndeal: Search");
}

#[test]
fn the_search_spends_no_plants_on_swaps_of_locked_cells() {
    let level = json!({"shape": ["####", "####"], "locks": ["1101", "0020"]});
    assert!(play_randomly(Case::new(level, "locked"), 3, &mut Coverage::default()));
}

#[test]
fn the_smallest_shapes_deal_and_play_with_eight_colours() {
    for shape in [json!(["####"]), json!(["###", "..#"])] {
        let mut coverage = Coverage::default();
        for case in cases("smallest", |_| json!({"shape": shape, "colors": 8})).take(30) {
            assert!(play_randomly(case, 10, &mut coverage));
        }
        coverage.assert_has("deal: FreshColors Search\nshuffle: SameTiles FreshColors Search");
    }
}

#[test]
fn the_largest_board_deals_and_plays_with_three_colours() {
    let mut coverage = Coverage::default();
    for sorts in [json!([]), json!(["seeker"])] {
        let case = Case::new(
            json!({"rows": 32, "cols": 32, "colors": 3, "allow_specials": sorts}),
            "largest",
        );
        let mut pair = Lockstep::deal(&case, &mut coverage).unwrap();
        pair.play(&swap(pair.engine.hints().pop().unwrap())).unwrap();
        assert_eq!(pair.game["status"], "playing");
    }
    coverage.assert_has("steps: 100");
}
