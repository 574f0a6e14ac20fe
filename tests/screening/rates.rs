//! The table of `docs/anti-cheat.md` on fewer games, and the average that its guarantee rests on.

use match3::{Game, Level, Record, Screen, Screening, Swap};

use crate::players::{CASTLE, LEVELS, Player};
use crate::table::{Target, rows, short_game_rows};

#[test]
fn no_honest_bot_is_flagged() {
    for row in rows().iter().filter(|row| matches!(row.target, Target::Honest)) {
        for level in LEVELS {
            let flagged = row.run(level, (row.games / 200).max(10)).unwrap();
            assert!(row.target.is_met_by(&flagged), "{}, {}: {flagged:?}", row.name, level.0);
        }
    }
}

#[test]
fn every_cheat_is_flagged() {
    for row in rows().iter().filter(|row| !matches!(row.target, Target::Honest)) {
        for flagged in LEVELS.into_iter().filter_map(|level| row.run(level, 10)) {
            // One miss in so few games is no sign of a lower rate.
            let is_enough = matches!(row.target, Target::Players(_)) || flagged.games >= 80.0;
            assert!(is_enough && flagged.players == 100.0, "{}: {flagged:?}", row.name);
        }
    }
}

#[test]
fn an_honest_games_wealth_is_one_on_average_and_its_peak_keeps_the_bound() {
    // Short games on a small board have few outliers, so the mean is exact enough to fail.
    let level =
        Level::from_json(r#"{"rows": 5, "cols": 5, "colors": 4, "move_limit": 2}"#).unwrap();
    let mean = |player: Player, thorough: bool, games: u32| {
        let screening = Screening::new("mean").thorough(thorough).every_move(true);
        let screens = Vec::from_iter((0..games).map(|number| {
            let record = player.play(&level, &format!("{number}"), "", 0).0;
            screening.run(record).screen().unwrap().clone()
        }));
        for evidence in [0.1, 0.3, 0.5, 1.0] {
            let reached = screens.iter().filter(|screen| screen.evidence >= evidence).count();
            assert!(
                reached as f64 <= f64::from(games) * 10_f64.powf(-evidence),
                "{evidence}: {reached}"
            );
        }
        // Each move's evidence is rounded down to a hundredth, which loses half of one on average.
        let growth = |screen: &Screen| {
            10_f64.powf(screen.moves.iter().flatten().map(|one| one.evidence + 0.005).sum())
        };
        screens.iter().map(growth).sum::<f64>() / f64::from(games)
    };
    for player in [Player::Random, Player::Sampler] {
        let usual = mean(player, false, 3000);
        assert!((0.88..1.1).contains(&usual), "{usual}");
        // This is the better of two wealths that divide the false alarms. It starts at 7/8.
        let thorough = mean(player, true, 600) * 7.0 / 8.0;
        assert!((0.77..1.1).contains(&thorough), "{thorough}");
    }
}

#[test]
fn each_cheat_on_a_short_level_wins_more_than_the_honest_bot() {
    let won = short_game_rows().map(|row| row.run(CASTLE, 40).unwrap().won);
    assert!(won[1..].iter().all(|cheat| *cheat > won[0] + 10.0), "{won:?}");
}

#[test]
fn the_bound_holds_with_a_deal_and_secrets_and_a_cheat_is_still_flagged() {
    let level = r#"{
        "rows": 6, "cols": 6, "move_limit": 25, "play_to_limit": true,
        "jelly": ["222222", "222222", "222222", "222222", "222222", "222222"],
        "pieces": [{"name": "coin", "slot": "buried", "at": [{"count": 9}], "leaves": {"blast": "bomb"}}],
        "goals": [{"kind": "piece", "name": "coin"}]
    }"#;
    let level = Level::from_json(level).unwrap();
    let evidence = |number: u32, cheats: bool| {
        let seed = number.to_string();
        let mut game = Game::with_deal(&level, &seed, Some("today")).unwrap();
        let mut record = Record::with_deal(&level, &seed, Some("today")).unwrap();
        while let hints @ [first, ..] = &game.hints()[..] {
            let points = |swap: &&Swap| game.clone().advance(**swap).unwrap().points;
            let swap = *if cheats { hints.iter().max_by_key(points).unwrap() } else { first };
            game.advance(swap).unwrap();
            record.push(swap);
        }
        Screening::new("secrets").run(record.to_json()).screen().unwrap().evidence
    };
    let reached = (0..100).filter(|&number| evidence(number, false) >= 1.0).count();
    assert!(reached <= 10, "{reached}");
    assert!((0..10).filter(|&number| evidence(number, true) >= 3.0).count() >= 8);
}
