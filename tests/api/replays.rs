//! `POST /replays` and `POST /replays/batch`

use serde_json::{Value, json};

use crate::common::*;
use crate::support::Server;

fn divergence(verdict: &Value) -> Value {
    without(verdict["divergence"].clone(), &["detail"])
}

#[tokio::test]
async fn a_served_record_is_valid_with_or_without_its_claims_and_is_not_stored() {
    let server = Server::start();
    let (record, turns) = server.play_through(&json!({"seed": "s"}), 6).await;
    let last = &turns[5]["game"];
    let verdict = server.post("/replays", &record).await.ok();
    assert_eq!([&verdict["result"], &verdict["status"]], ["valid", "finished"]);
    for field in ["id", "rules", "level_hash", "commitment", "turn", "score", "digest", "board"] {
        assert_eq!(verdict[field], last[field], "{field}");
    }

    let moves = list(&record["moves"]).iter().map(|m| json!({"from": m["from"], "to": m["to"]}));
    let bare = json!({"rules": 3, "level": {}, "seed": "s", "moves": Vec::from_iter(moves), "meta": {"new": 1}});
    let unclaimed = with(without(verdict, &["id"]), json!({"status": "playing"}));
    assert_eq!(server.post("/replays", &bare).await.ok(), unclaimed);
    assert_eq!(stored_rows(&server.database()), [1, 6, 0, 1]);
}

#[tokio::test]
async fn a_false_record_gets_its_first_divergence_and_the_state_after_the_last_good_move() {
    let server = Server::start();
    let (record, turns) = server.play_through(&treadmill(json!({})), 4).await;
    let zeros = json!("0".repeat(64));
    let cases = [
        ("/moves/2/score", json!(9000), json!({"index": 2, "reason": "score_mismatch"}), 2),
        ("/moves/1/digest", zeros.clone(), json!({"index": 1, "reason": "digest_mismatch"}), 1),
        ("/moves/3", swap((0, 0), (0, 1)), json!({"index": 3, "reason": "no_match"}), 3),
        ("/moves/3", swap((0, 0), (1, 0)), json!({"index": 3, "reason": "off_board"}), 3),
        ("/score", json!(9000), json!({"reason": "score_mismatch"}), 4),
        ("/digest", zeros, json!({"reason": "digest_mismatch"}), 4),
        ("/status", json!("won"), json!({"reason": "status_mismatch"}), 4),
        ("/seed", json!("another"), json!({"reason": "commitment_mismatch"}), 0),
    ];
    for (pointer, value, expected, good_moves) in cases {
        let mut forged = record.clone();
        *forged.pointer_mut(pointer).unwrap() = value;
        let verdict = server.post("/replays", &forged).await.ok();
        assert_eq!((text(&verdict["result"]), divergence(&verdict)), ("invalid", expected));
        assert_eq!([&verdict["turn"], &verdict["score"]], [good_moves, 60 * good_moves]);
        if good_moves > 0 {
            assert_eq!(verdict["digest"], turns[good_moves - 1]["game"]["digest"]);
        }
    }
}

#[tokio::test]
async fn a_grant_that_a_record_has_twice_makes_it_invalid() {
    let server = Server::start();
    let grant = json!({"kind": "grant", "grant_id": "a", "moves": 2});
    let record = json!({"level": {"move_limit": 1}, "seed": "s", "moves": [grant, grant]});
    let verdict = server.post("/replays", &record).await.ok();
    assert_eq!(divergence(&verdict), json!({"index": 1, "reason": "duplicate_grant"}));
    assert_eq!(verdict["granted"]["moves"], 2);
}

#[tokio::test]
async fn with_steps_a_verdict_has_each_turn_as_it_was_served() {
    let server = Server::start();
    let (record, turns) = server.play_through(&with(every_mechanic(), json!({"seed": 1})), 8).await;
    let replayed = turns.iter().map(|turn| {
        let after = json!({"score": turn["game"]["score"], "board": turn["game"]["board"]});
        with(without(turn.clone(), &["game"]), after)
    });
    let verdict = server.post("/replays?steps=true", &record).await.ok();
    assert_eq!(list(&verdict["turns"]), Vec::from_iter(replayed));
    let batch = server.post("/replays/batch?steps=true", &json!({"records": [record]})).await.ok();
    assert_eq!(batch, json!({"verdicts": [verdict]}));
    assert_eq!(server.post("/replays?steps=false", &record).await.ok().get("turns"), None);
}

#[tokio::test]
async fn a_record_that_cannot_be_read_is_an_error_alone_and_unverifiable_in_a_batch() {
    let server = Server::start();
    let good = json!({"id": "good", "level": {}, "seed": "s"});
    let cases = [
        (json!({"level": {}}), "invalid_request"),
        (json!({"level": {}, "seed": "s", "moves": [{"kind": "wish"}]}), "invalid_request"),
        (json!({"level": {"made_up": 2}, "seed": "s", "rules": 4}), "unknown_rules"),
        (json!({"level": {"shape": "#?##"}, "seed": "s"}), "invalid_board"),
        (json!({"level": {"shape": "RRR#"}, "seed": "s"}), "board_has_matches"),
        (json!({"level": {"shape": "RGBY"}, "seed": "s"}), "no_legal_swap"),
    ];
    for (record, code) in cases {
        let record = with(record, json!({"id": "bad"}));
        let problem = server.post("/replays", &record).await.refused(422, code);
        let batch = json!({"records": [good, record, with(good.clone(), json!({"score": 1}))]});
        let verdicts = server.post("/replays/batch", &batch).await.ok()["verdicts"].take();
        assert_eq!(pluck(&verdicts, "result"), ["valid", "unverifiable", "invalid"]);
        let why = json!({"reason": code, "detail": problem["detail"]});
        assert_eq!(verdicts[1], json!({"result": "unverifiable", "id": "bad", "divergence": why}));
    }
}

#[tokio::test]
async fn a_batch_has_up_to_1000_records_and_its_verdicts_are_in_their_order() {
    let server = Server::start();
    let record = |n: u32| json!({"id": n.to_string(), "level": {}, "seed": n});
    let batch = |count| json!({"records": Vec::from_iter((0..count).map(record))});
    let verdicts = server.post("/replays/batch", &batch(1000)).await.ok()["verdicts"].take();
    assert_eq!(pluck(&verdicts, "id"), pluck(&batch(1000)["records"], "id"));
    let problem = server.post("/replays/batch", &batch(1001)).await.refused(413, "too_large");
    assert_eq!(problem["field"], "records");
}

#[tokio::test]
async fn however_many_records_have_a_mistyped_level_they_spoil_no_other() {
    let server = Server::start();
    let levels = [json!({"colors": 9}), json!({"shape": "#?##"}), json!({"jelly": "1"})];
    let levels = levels.into_iter().cycle().take(999).chain([json!({})]);
    let records = Vec::from_iter(levels.map(|level| json!({"level": level, "seed": "s"})));
    let answer = server.post("/replays/batch", &json!({"records": records})).await.ok();
    let expected = [vec!["unverifiable"; 999], vec!["valid"]].concat();
    assert_eq!(pluck(&answer["verdicts"], "result"), expected);
}

#[tokio::test]
async fn levels_that_are_quickly_found_unplayable_do_not_use_up_a_batch() {
    let records = vec![json!({"level": {"shape": ["RRR#"]}, "seed": "a"}); 1000];
    let answer = Server::start().post("/replays/batch", &json!({"records": records})).await.ok();
    assert_eq!(answer["verdicts"][999]["divergence"]["reason"], "board_has_matches");
}

#[tokio::test]
async fn a_status_that_a_later_release_might_have_accuses_nobody() {
    let record = json!({"level": {}, "seed": "a", "status": "abandoned"});
    let answer = Server::start().post("/replays/batch", &json!({"records": [record]})).await.ok();
    assert_eq!(answer["verdicts"][0]["result"], "unverifiable");
}
