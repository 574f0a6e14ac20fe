//! Honest players who walk away from every start but their luckiest.

use match3::{Game, Level, Players, Record, Screening};

const PLAYERS: u32 = 5;
const KEPT: u32 = 30;
const ONE_IN: u32 = 200;
const FALSE_ALARMS: f64 = 0.1;

/// The product of the points of the first five moves, and the game's record with those moves and without.
fn start(level: &Level, player: u32, seed: &str) -> (u64, [String; 2]) {
    let (mut game, mut record) =
        (Game::new(level, seed).unwrap(), Record::new(level, seed).unwrap());
    let json = |record: &Record| {
        record.to_json().replacen('{', &format!(r#"{{"meta":{{"reference":{player}}},"#), 1)
    };
    let (empty, mut luck) = (json(&record), 1);
    while let Some(&swap) = game.hints().first().filter(|_| game.turn() < 5) {
        luck *= game.advance(swap).unwrap().points / 20;
        record.push(swap);
    }
    (luck, [json(&record), empty])
}

#[test]
fn players_who_keep_one_game_in_200_keep_the_rate_of_false_alarms_if_every_deal_counts() {
    let level = Level::from_json(r#"{"rows": 5, "cols": 5, "colors": 5}"#).unwrap();
    let screening = Screening::new("k").false_alarms(FALSE_ALARMS).unwrap();
    let [mut dealt, mut kept] = [(); 2].map(|()| Players::new(&screening));
    for player in 0..PLAYERS {
        // All but the first play offline, and never send the moves of a game that they leave.
        let sends_moves = player == 0;
        for round in 0..KEPT {
            let seeds = (0..ONE_IN).map(|game| format!("{player}/{round}/{game}"));
            let mut starts = Vec::from_iter(seeds.map(|seed| start(&level, player, &seed)));
            starts.sort_by_key(|(luck, _)| *luck);
            let luckiest = screening.run(&starts.pop().unwrap().1[0]);
            assert!(kept.add(&luckiest) && dealt.add(&luckiest));
            for (_, [played, empty]) in starts {
                assert!(dealt.add(&screening.run(if sends_moves { played } else { empty })));
            }
        }
    }
    let rate = |players: &Players| {
        players.evidence().filter(|player| player.flagged).count() as f64 / f64::from(PLAYERS)
    };
    assert!(
        rate(&kept) > 3.0 * FALSE_ALARMS,
        "the kept games alone accuse: {:?}",
        Vec::from_iter(kept.evidence())
    );
    assert!(rate(&dealt) <= FALSE_ALARMS, "{:?}", Vec::from_iter(dealt.evidence()));
    assert!(dealt.evidence().all(|player| player.games == u64::from(KEPT * ONE_IN)));
}
