//! The table of `docs/anti-cheat.md` on fewer games, and the average that its guarantee rests on.

use match3::{Level, Screening};

use crate::players::Player;
use crate::table::{Target, rows};

#[test]
fn no_honest_bot_is_flagged() {
    for row in rows().iter().filter(|row| matches!(row.target, Target::Honest)) {
        for level in 0..3 {
            let flagged = row.run(level, (row.games / 200).max(10)).unwrap();
            assert!(row.target.is_met_by(&flagged), "{}, level {level}: {flagged:?}", row.name);
        }
    }
}

#[test]
fn every_cheat_is_flagged() {
    for row in rows().iter().filter(|row| !matches!(row.target, Target::Honest)) {
        for flagged in (0..3).filter_map(|level| row.run(level, 10)) {
            // One miss in so few games is no sign of a lower rate.
            let is_enough = matches!(row.target, Target::Players(_)) || flagged.games >= 80.0;
            assert!(is_enough && flagged.players == 100.0, "{}: {flagged:?}", row.name);
        }
    }
}

#[test]
fn an_honest_games_e_is_one_on_average() {
    // Short games on a small board have few outliers, so the mean is exact enough to fail.
    let level =
        Level::from_json(r#"{"rows": 5, "cols": 5, "colors": 4, "move_limit": 2}"#).unwrap();
    let mean = |player: Player, screening: &Screening, games: u32| {
        let e = |number| {
            let record = player.play(&level, &format!("{number}"), "", 0).0;
            10_f64.powf(screening.run(record).screen().unwrap().evidence)
        };
        (0..games).map(e).sum::<f64>() / f64::from(games)
    };
    for player in [Player::Random, Player::Sampler] {
        let usual = mean(player, &Screening::new("mean"), 3000);
        assert!((0.88..1.1).contains(&usual), "{usual}");
        // The better of two tallies that divide the false alarms, so at least 7/8 and at most 1.
        let thorough = mean(player, &Screening::new("mean").thorough(true), 600);
        assert!((0.77..1.1).contains(&thorough), "{thorough}");
    }
}
