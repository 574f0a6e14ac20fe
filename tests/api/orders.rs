//! A grant's `order_id` and `grant_id`.

use serde_json::json;

use crate::common::*;
use crate::support::{API_KEY, KEYS, Server};

#[tokio::test]
async fn an_order_pays_once_in_one_game_even_after_that_game_is_gone() {
    let server = Server::start();
    let level = json!({"move_limit": 10});
    let [(game, _), (other, untouched)] =
        [server.create(&level).await, server.create(&level).await];
    let order = json!({"order_id": "GPA.1", "moves": 5});
    // A grant that is refused does not use its order up.
    let (unlimited, _) = server.create(&json!({})).await;
    server.act(&unlimited, "grants", order.clone()).await.refused(422, "invalid_request");
    let paid = server.act(&game, "grants", order.clone()).await.ok();
    assert_eq!(
        (&paid["move"]["grant_id"], &paid["game"]["moves_left"]),
        (&json!("GPA.1"), &json!(15))
    );

    let server = server.crash_and_restart(&[]);
    server.end(&game).await;
    for repeat in [order.clone(), with(order.clone(), json!({"grant_id": "another"}))] {
        let answer = server.act(&game, "grants", repeat).await;
        assert_eq!(answer.header("idempotent-replayed"), Some("true"));
        assert_eq!(answer.ok(), paid);
    }
    for changed in [
        json!({"moves": 6}),
        json!({"boosters": {"hammer": 1}}),
        json!({"order_id": "GPA.2", "grant_id": "GPA.1"}),
    ] {
        server
            .act(&game, "grants", with(order.clone(), changed))
            .await
            .refused(422, "idempotency_mismatch");
    }
    server.delete(&game).await.ok();
    server.act(&other, "grants", order).await.refused(422, "idempotency_mismatch");
    assert_eq!(server.get(&other).await.ok(), untouched);
    for (field, grant) in [
        ("grant_id", json!({"moves": 1})),
        ("order_id", json!({"order_id": "a".repeat(4097), "moves": 1})),
    ] {
        assert_eq!(
            server.act(&other, "grants", grant).await.refused(422, "invalid_request")["field"],
            field
        );
    }
}

#[tokio::test]
async fn a_purchase_token_pays_once_and_can_be_looked_up_until_its_player_is_erased() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let (game, created) = backend.create(&json!({"move_limit": 10, "reference": "ada"})).await;
    let (token, goods) = ("t".repeat(4096), json!({"moves": 5, "boosters": {"hammer": 1}}));
    let look_up = async || backend.get(&format!("/orders?order_id={token}")).await.ok();
    assert_eq!(look_up().await, json!({"paid": false}));
    for _ in 0..2 {
        let turn = backend
            .act(&game, "grants", with(json!({"order_id": token}), goods.clone()))
            .await
            .ok();
        assert_eq!((text(&turn["move"]["grant_id"]).len(), &turn["game"]["turn"]), (64, &json!(1)));
    }
    assert_eq!(
        without(look_up().await, &["paid_at"]),
        json!({"paid": true, "game": created["id"], "reference": "ada", "turn": 1, "granted": goods})
    );
    backend.delete("/games?reference=ada").await.ok();
    assert_eq!(look_up().await, json!({"paid": true}));
}

#[tokio::test]
async fn a_grant_id_that_is_used_again_for_other_goods_is_refused() {
    let server = Server::start();
    let (game, _) = server.create(&json!({"move_limit": 10})).await;
    let grant =
        |moves: u32| server.act(&game, "grants", json!({"grant_id": "gift", "moves": moves}));
    let first = grant(5).await.ok();
    grant(6).await.refused(422, "idempotency_mismatch");
    assert_eq!(grant(5).await.ok(), first);
}
