//! Refills favour no colour.

use serde_json::json;

use crate::support::engine::{list, swap};
use crate::support::levels::cases;
use crate::twin::COLORS;

const REFILLS: usize = 30_000;

/// For 3 to 8 colours: the chi-square that a fair source exceeds once in 1,000 runs, at one degree
/// of freedom fewer than there are colours. The seeds are fixed, so the test cannot fail by chance
/// once it has passed.
const THRESHOLDS: [f64; 6] = [13.82, 16.27, 18.47, 20.52, 22.46, 24.32];

fn count_refills(colors: usize) -> Vec<usize> {
    let mut refills = Vec::new();
    for case in
        cases(&format!("uniform-{colors}"), |_| json!({"rows": 6, "cols": 6, "colors": colors}))
    {
        let mut engine = case.deal();
        for _ in 0..50 {
            let turn = engine.play(&swap(engine.hints()[0])).unwrap();
            let spawns = list(&turn["steps"]).iter().flat_map(|step| list(&step["spawns"]));
            refills.extend(
                spawns.map(|spawn| spawn["tile"].as_str().unwrap().parse::<char>().unwrap()),
            );
        }
        if refills.len() >= REFILLS {
            break;
        }
    }
    let count = |letter| refills[..REFILLS].iter().filter(|&tile| tile == letter).count();
    COLORS[..colors].iter().map(count).collect()
}

#[test]
fn refill_colours_are_uniform_for_every_number_of_colours() {
    for (colors, threshold) in (3..=8).zip(THRESHOLDS) {
        let counts = count_refills(colors);
        assert_eq!(counts.iter().sum::<usize>(), REFILLS, "a colour beyond the first {colors}");
        let expected = REFILLS as f64 / colors as f64;
        let chi_square: f64 =
            counts.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum();
        assert!(chi_square < threshold, "chi-square {chi_square:.1} for {counts:?}");
    }
}
