//! The server first tries a turn with little effort to spend. If it keeps that turn, it must be the rules' own.

use crate::support::engine::to_move;
use crate::support::levels::playable;
use crate::support::mixed;
use crate::support::player::legal_move;

#[test]
fn a_turn_that_fits_a_small_effort_is_the_same_turn_and_any_other_is_given_up() {
    for rules in [2, 3] {
        let (mut kept, mut given_up) = (0, 0);
        for mut case in playable("quick turns", |rng| mixed::any(rng, rules)).take(150) {
            let mut engine = case.deal();
            while !engine.has_ended() && engine.0.turn() < 10 {
                let played = to_move(&legal_move(&mut case.rng, &engine));
                let (before, whole) = (engine.0.clone(), engine.0.play(played.clone()));
                let Ok(whole) = whole else { break };
                for effort in [1, 150, 500, 1500, 5000] {
                    let mut game = before.clone();
                    let Some(turn) = game.play_if_quick(&played, effort).unwrap() else {
                        given_up += 1;
                        continue;
                    };
                    kept += 1;
                    let tried = (turn.to_json(), game.to_json());
                    assert_eq!(tried, (whole.to_json(), engine.0.to_json()), "{effort} in {case}");
                }
            }
        }
        assert!(kept > 500 && given_up > 500, "{kept} kept, {given_up} given up");
    }
}
