//! What a client may rely on, checked without the twin.

use crate::support::client::Screen;
use crate::support::coverage::Coverage;
use crate::support::engine::{canonical, list, swap};
use crate::support::levels::{Case, any, playable, simple, under, with_mechanics};
use crate::support::mixed;
use crate::support::player::{legal_move, wild_move};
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
fn a_client_that_knows_no_rules_rebuilds_every_board_of_a_mixed_level() {
    follow(playable("mixed client", mixed::of_any_rules).take(250)).assert_has(
        "move: swap tap free_swap grant_of_specials grant_of_countdown
        phase: after_move bonus
        event: converted collected created countdowns shuffle revealed walks grown
        hits: colors times_hit
        hurt: body cover floor buried endless shields
        placed: body cover floor special countdown
        spawns: body cover special
        board: several_cells _ & !",
    );
}

#[test]
fn a_client_that_knows_no_rules_rebuilds_every_board() {
    let large = playable("large client", |rng| with_mechanics(rng, 13..=32)).take(5);
    follow(playable("client", |rng| under(rng.u32(1..=3), simple(rng))).take(300).chain(large))
        .assert_has(
            "hit: jelly lock crate
        created: row column bomb seeker rainbow
        blast: hammer line_rainbow bomb_rainbow seeker_rainbow rainbow_rainbow
        collected: drop
        event: shuffle",
        );
}

#[test]
fn hints_are_exactly_the_legal_swaps() {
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
                    legal.extend(turn.is_ok().then_some((from, to)));
                }
            }
            assert_eq!(game.hints(), legal, "{case}\n{shown}");
            let has_no_move = legal.is_empty() && game.taps().is_empty();
            assert_eq!(has_no_move, shown["status"] != "playing", "{case}\n{shown}");
        }
    }
}

#[test]
fn under_rules_3_no_accepted_move_leaves_the_game_as_it_was() {
    let mut coverage = Coverage::default();
    for mut case in playable("no idle move", |rng| mixed::any(rng, 3)).take(100) {
        let mut engine = case.deal();
        for choose in [wild_move, wild_move, wild_move, legal_move].repeat(8) {
            if engine.has_ended() {
                break;
            }
            let (before, played) = (engine.to_json(), choose(&mut case.rng, &engine));
            match engine.play(&played) {
                Ok(turn) => {
                    let after = engine.to_json();
                    // What a move costs is no change.
                    let gifts = ["moves_left", "boosters", "continues_left"];
                    let gifts = gifts.into_iter().filter(|_| played["kind"] == "grant");
                    let mut fields = ["board", "score", "goals"].into_iter().chain(gifts);
                    // A piece that is hurt may answer by putting back just what was there.
                    let hurts = list(&turn["steps"][0]["hits"]).iter().any(|hit| {
                        let mut kinds = list(&case.level["pieces"])
                            .iter()
                            .filter(|it| it["name"] == hit["kind"]);
                        kinds.any(|kind| {
                            ["reactions", "emits", "leaves"].iter().any(|it| kind.get(it).is_some())
                        })
                    });
                    let changes = fields.any(|field| before[field] != after[field]);
                    assert!(changes || hurts, "{played} in {before} of {case}");
                    coverage.note_turn(&before, &turn);
                }
                Err(code) => coverage.note_refusal(&played, code),
            }
        }
    }
    coverage.assert_has(
        "move: swap tap hammer row column free_swap shuffle grant
        refused_hammer: no_effect
        refused_free_swap: no_effect
        refused_grant: no_effect",
    );
}
