//! A client that has only a game's JSON knows which moves are legal, and how each begins.

use match3::{Level, Snapshot, View};
use serde_json::Value;

use crate::support::coverage::{self, Coverage};
use crate::support::engine::{Engine, list, parse, to_move};
use crate::support::levels::{Case, playable, simple, under};
use crate::support::mixed;
use crate::support::player::{legal_move, wild_move};

const ALWAYS_KNOWN: [&str; 7] =
    ["matches", "blasts", "converted", "hits", "cleared", "collected", "created"];
const KNOWN_IF_SETTLED: [&str; 3] = ["placed", "walks", "falls"];

fn preview(view: View, played: &Value) -> Result<Value, &'static str> {
    let preview = view.preview(to_move(played));
    preview.map(|preview| parse(&preview.to_json())).map_err(|refusal| refusal.code())
}

/// Previews each move of random games, legal or not, and then plays it.
fn foresee(cases: impl Iterator<Item = Case>) -> Coverage {
    let mut coverage = Coverage::default();
    for mut case in cases {
        let (level, mut engine) = (Level::from_json(case.level.to_string()).unwrap(), case.deal());
        for choose in [wild_move, wild_move, legal_move].repeat(8) {
            let has_ended = engine.has_ended();
            let played = if has_ended { wild_move } else { choose }(&mut case.rng, &engine);
            let place = format!("{played} after turn {} of {case}", engine.0.turn());
            let snapshot = Snapshot::from_json(&level, engine.0.to_json())
                .unwrap_or_else(|error| panic!("{error}: {place}"));
            assert_eq!(snapshot.view().hints(), engine.0.hints(), "{place}");
            assert_eq!(snapshot.view().taps(), engine.0.taps(), "{place}");

            let foreseen = preview(snapshot.view(), &played);
            assert_eq!(foreseen, preview(engine.0.view(), &played), "{place}");
            assert_eq!(foreseen, preview(engine.0.fork("another").view(), &played), "{place}");
            compare_with_play(&mut engine, &played, foreseen, &place, &mut coverage);
            if has_ended {
                break;
            }
        }
    }
    coverage
}

fn compare_with_play(
    engine: &mut Engine,
    played: &Value,
    foreseen: Result<Value, &str>,
    place: &str,
    coverage: &mut Coverage,
) {
    match (engine.play(played), foreseen) {
        (Ok(turn), Ok(foreseen)) => {
            let (step, settled) = (&turn["steps"][0], foreseen["settled"].as_bool().unwrap());
            let also_known = if settled { &KNOWN_IF_SETTLED[..] } else { &[] };
            if step.get("revealed").is_some() {
                // All that follows from a secret is unknown.
                assert!(!settled, "{place}");
                assert_eq!(list(&foreseen["blasts"]), list(&step["blasts"]), "{place}");
                return coverage.note("settled", "not_over_a_secret");
            }
            for &field in ALWAYS_KNOWN.iter().chain(also_known) {
                assert_eq!(list(&foreseen[field]), list(&step[field]), "{field} of {place}");
                if !list(&step[field]).is_empty() {
                    coverage.note("foreseen", field);
                }
            }
            // Reactions that the preview leaves out may add points.
            let points = |step: &Value| {
                let added: u64 =
                    list(&step["added"]).iter().filter_map(|it| it["points"].as_u64()).sum();
                step["points"].as_u64().unwrap_or(0) - added
            };
            assert_eq!(points(&foreseen), points(step), "{place}");
            coverage.note("settled", &settled.to_string());
        }
        // Only the stream can tell whether a shuffle would find another board.
        (Err("no_effect"), Ok(_)) if played["booster"] == "shuffle" => {}
        (turn, foreseen) => {
            assert_eq!(foreseen.err(), turn.as_ref().err().copied(), "{place}");
            coverage.note_refusal(played, turn.unwrap_err());
        }
    }
}

#[test]
fn a_snapshot_foresees_refusals_and_first_steps_under_rules_1() {
    let coverage = foresee(playable("previews", |rng| under(1, simple(rng))).take(100));
    coverage.assert_has(coverage::REFUSALS);
    coverage.assert_has(
        "foreseen: matches blasts converted hits cleared created falls
        settled: true",
    );
}

#[test]
fn a_snapshot_foresees_refusals_and_first_steps_under_rules_2() {
    let coverage = foresee(playable("previews of rules 2", |rng| mixed::any(rng, 2)).take(100));
    coverage.assert_has(coverage::REFUSALS);
    coverage.assert_has(
        "foreseen: matches blasts converted hits cleared collected created placed falls
        settled: true false
        refusal: no_power_up no_effect",
    );
}

#[test]
fn a_snapshot_foresees_refusals_and_first_steps_under_rules_3() {
    let coverage = foresee(playable("previews of rules 3", |rng| mixed::any(rng, 3)).take(200));
    coverage.assert_has(coverage::REFUSALS);
    coverage.assert_has(
        "foreseen: matches blasts converted hits cleared collected created placed walks falls
        settled: true false not_over_a_secret
        refusal: no_power_up no_effect",
    );
}
