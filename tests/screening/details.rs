//! Scripts, repeats, records that are cut short or padded, boosters, the budget and `meta`.

use match3::{
    Copies, Game, Level, Move, PlayerEvidence, Players, Pos, Record, Screen, Screening, screen,
};
use serde_json::{Value, json};

use crate::players::Aim::Points;
use crate::players::Player::{self, Greedy, OneAhead};

fn record(player: Player, level: Value, seed: &str) -> Value {
    let level = Level::from_json(level.to_string()).unwrap();
    serde_json::from_str(&player.play(&level, seed, "player-17", 0).0).unwrap()
}

fn classic(player: Player, seed: &str) -> Value {
    record(player, json!({"colors": 6, "move_limit": 30}), seed)
}

fn every_move(record: &Value) -> Screen {
    Screening::new("k").every_move(true).run(record.to_string()).screen().unwrap().clone()
}

fn player_of(records: &[Value]) -> PlayerEvidence {
    let mut players = Players::new(&Screening::new("k"));
    records.iter().for_each(|record| assert!(players.add(&screen(record.to_string(), "k"))));
    players.evidence().next().unwrap()
}

#[test]
fn to_know_a_script_is_no_evidence() {
    let mut dice = fastrand::Rng::with_seed(1);
    let script = String::from_iter(
        (0..4000).map(|_| dice.choice("RGBYP".chars().collect::<Vec<_>>()).unwrap()),
    );
    let scripted = |refills: &str| {
        every_move(&record(OneAhead(Points), json!({"move_limit": 30, "refills": refills}), "s"))
    };
    let whole = scripted(&script);
    assert_eq!((whole.evidence, whole.moves.unwrap().len()), (0.0, 0));
    let half = scripted(&script[..100]);
    assert!(half.flagged && half.moves.unwrap()[0].index > 1);
}

fn on_day(mut record: Value, day: u32) -> Value {
    record["meta"]["created_at"] = json!(format!("2030-01-0{day}T00:00:00.000Z"));
    record
}

fn cut_to(mut record: Value, moves: usize) -> Value {
    record["moves"].as_array_mut().unwrap().truncate(moves);
    record
}

#[test]
fn refills_that_an_earlier_game_showed_are_no_evidence_against_a_player() {
    let first = on_day(record(Greedy, json!({"colors": 6, "move_limit": 90}), "daily"), 1);
    let rehearsed = on_day(classic(OneAhead(Points), "daily"), 2);
    assert!(player_of(std::slice::from_ref(&rehearsed)).flagged);
    let alone = player_of(std::slice::from_ref(&first));
    let repeated = player_of(&[rehearsed.clone(), first, rehearsed]);
    assert!(repeated.evidence <= alone.evidence && !repeated.flagged, "{repeated:?}");
    assert_eq!((repeated.games, repeated.repeats, repeated.flagged_games), (2, 1, 1));
}

#[test]
fn an_empty_or_short_game_on_the_same_seed_does_not_hide_a_cheated_one() {
    let cheated = record(OneAhead(Points), json!({"colors": 6, "move_limit": 50}), "daily");
    for moves in [0, 1, 5] {
        let decoy = on_day(cut_to(classic(Greedy, "daily"), moves), 1);
        let player = player_of(&[decoy, on_day(cheated.clone(), 2)]);
        assert!(player.flagged, "after {moves} moves: {player:?}");
    }
}

#[test]
fn honest_moves_after_a_cheat_never_lower_its_games_evidence() {
    let level = Level::from_json(r#"{"colors": 6}"#).unwrap();
    let (mut game, mut played) =
        (Game::new(&level, "s").unwrap(), Record::new(&level, "s").unwrap());
    for turn in 0..60 {
        let hints = game.hints();
        let best = hints.iter().max_by_key(|&&swap| game.clone().advance(swap).unwrap().points);
        let swap = if turn < 25 { *best.unwrap() } else { hints[0] };
        game.advance(swap).unwrap();
        played.push(swap);
    }
    let whole: Value = serde_json::from_str(&played.to_json()).unwrap();
    let cheated = every_move(&cut_to(whole.clone(), 25)).evidence;
    let at_the_end: f64 = every_move(&whole).moves.unwrap().iter().map(|one| one.evidence).sum();
    assert!(at_the_end < cheated - 1.0, "the honest moves lose bets: {at_the_end}, {cheated}");
    // This threshold is just under what the cheated moves reach.
    let strict = Screening::new("k").false_alarms(10_f64.powf(0.001 - cheated)).unwrap();
    assert!(strict.run(whole.to_string()).screen().unwrap().flagged);
}

#[test]
fn an_honest_player_whose_records_are_cut_at_their_luckiest_is_not_flagged() {
    let (mut sum, mut records) = (0.0, Vec::new());
    for number in 0..60 {
        let mut record = classic(Greedy, &format!("cut {number}"));
        let (mut evidence, mut best) = (0.0, (0.0, 0));
        for weighed in every_move(&record).moves.unwrap() {
            evidence += weighed.evidence;
            if evidence > best.0 {
                best = (evidence, weighed.index + 1);
            }
        }
        record["moves"].as_array_mut().unwrap().truncate(best.1 as usize);
        sum += every_move(&record).evidence;
        records.push(record);
    }
    assert!(sum > 3.0, "the product of these games' peaks would accuse: {sum}");
    assert!(player_of(&records).evidence < 0.5);
}

#[test]
fn honest_moves_and_honest_games_do_not_wash_a_cheat_out() {
    let level = Level::from_json(r#"{"colors": 6}"#).unwrap();
    let (mut game, mut padded) =
        (Game::new(&level, "long").unwrap(), Record::new(&level, "long").unwrap());
    for turn in 0..400 {
        let points = |&swap: &_| game.clone().advance(swap).unwrap().points;
        let hints = game.hints();
        let swap = if (150..200).contains(&turn) {
            hints.into_iter().max_by_key(points).unwrap()
        } else {
            hints[0]
        };
        game.advance(swap).unwrap();
        padded.push(swap);
    }
    let found = screen(padded.to_json(), "k").screen().unwrap().clone();
    assert!(
        found.flagged && found.top_moves.iter().all(|top| (150..200).contains(&top.index)),
        "{found:?}"
    );

    let player = |number| if number < 2 { OneAhead(Points) } else { Greedy };
    assert!(
        player_of(&Vec::from_iter(
            (0..100).map(|number| classic(player(number), &format!("{number}")))
        ))
        .flagged
    );
}

#[test]
fn boosters_that_are_aimed_with_the_seed_are_flagged() {
    let level =
        Level::from_json(r#"{"colors": 5, "rules": 2, "boosters": {"hammer": 30, "row": 30}}"#)
            .unwrap();
    let cells = || (0..64).map(|cell| Pos::new(cell / 8, cell % 8));
    for boost in [Move::hammer, Move::row] {
        for knows_the_seed in [true, false] {
            let (mut game, mut record) =
                (Game::new(&level, "b").unwrap(), Record::new(&level, "b").unwrap());
            for turn in 0..30 {
                let guess =
                    if knows_the_seed { game.clone() } else { game.fork(&format!("guess {turn}")) };
                let played = boost(
                    cells()
                        .max_by_key(|&at| guess.clone().advance(boost(at)).unwrap().points)
                        .unwrap(),
                );
                game.advance(played.clone()).unwrap();
                record.push(played);
            }
            assert_eq!(screen(record.to_json(), "k").screen().unwrap().flagged, knows_the_seed);
        }
    }
}

#[test]
fn a_moves_earnings_are_the_games_own() {
    let level = json!({"move_limit": 10, "goals": [{"kind": "color", "color": "R", "count": 900}]});
    let played = record(OneAhead(Points), level, "earned");
    let moves = every_move(&played).moves.unwrap();
    let read = Record::from_json(played.to_string()).unwrap();
    let mut game = Game::new(read.level(), "earned").unwrap();
    assert_eq!(moves.len(), 10);
    for (weighed, played) in moves.iter().zip(read.moves()) {
        let before = game.goals()[0].remaining();
        assert_eq!(weighed.points.real as u64, game.advance(played.clone()).unwrap().points);
        assert_eq!(
            weighed.goals.as_ref().unwrap().real as u64,
            before - game.goals()[0].remaining()
        );
        assert!(60 <= weighed.points.low && weighed.points.usual < weighed.points.high);
    }
}

#[test]
fn a_game_that_costs_too_much_is_weighed_in_part_and_says_so() {
    let level = json!({"rows": 32, "cols": 32, "colors": 3, "move_limit": 80, "rules": 2});
    let found = every_move(&record(Greedy, level, "big"));
    let weighed = found.over_budget_at.unwrap();
    assert!((1..80).contains(&weighed) && found.moves.unwrap().len() == weighed as usize);
}

#[test]
fn the_seed_decides_the_evidence() {
    let played = classic(OneAhead(Points), "s").to_string();
    assert_eq!(screen(&played, "a").to_json(), screen(&played, "a").to_json());
    assert_ne!(screen(&played, "a").to_json(), screen(&played, "b").to_json());
}

#[test]
fn pace_is_from_the_players_own_moves_and_meta_that_cannot_be_read_is_left_out() {
    let mut played = record(Greedy, json!({"move_limit": 4}), "s");
    played["moves"]
        .as_array_mut()
        .unwrap()
        .insert(1, json!({"kind": "grant", "grant_id": "g", "moves": 1}));
    for (index, second) in ["00.000", "00.001", "00.250", "02.250", "09.250"].iter().enumerate() {
        played["moves"][index]["meta"] =
            json!({"played_at": format!("2030-01-01T00:00:{second}Z")});
    }
    let pace = every_move(&played).pace.unwrap();
    assert_eq!((pace.least_ms, pace.median_ms, pace.most_ms), (250, 2000, 7000));
    played["meta"]["offline"] = json!(true);
    assert!(every_move(&played).pace.is_none());

    for (meta, reference) in [
        (json!([1]), None),
        (json!({"reference": {}, "created_at": 5}), None),
        (json!({"reference": 17}), Some("17")),
    ] {
        (played["moves"][0]["meta"], played["meta"]) = (meta.clone(), meta);
        let screened = screen(played.to_string(), "k");
        assert_eq!(screened.reference(), reference);
        assert_eq!(screened.screen().unwrap().pace.as_ref().unwrap().least_ms, 2000);
    }
}

#[test]
fn a_copy_has_the_seed_and_the_moves_however_it_drags_them() {
    let named = |mut record: Value, id: &str| {
        record["id"] = json!(id);
        record
    };
    let original = classic(Greedy, "daily");
    let (mut reversed, mut shorter, mut empty) =
        (original.clone(), original.clone(), original.clone());
    reversed["moves"][3] =
        json!({"from": original["moves"][3]["to"], "to": original["moves"][3]["from"]});
    shorter["moves"].as_array_mut().unwrap().pop();
    empty["moves"] = json!([]);
    let records = [
        (&original, "a"),
        (&original, "a"),
        (&reversed, "b"),
        (&shorter, "c"),
        (&empty, "d"),
        (&empty, "e"),
    ];
    let mut copies = Copies::default();
    let found = records.map(|(record, id)| {
        let mut screened = screen(named(record.clone(), id).to_string(), "k");
        copies.mark(&mut screened);
        screened.screen().unwrap().copy_of.clone()
    });
    assert_eq!(found, [None, None, Some("a".into()), None, None, None]);
}
