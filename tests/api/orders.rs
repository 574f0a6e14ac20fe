//! A grant's `order_id`.

use serde_json::json;

use crate::common::*;
use crate::support::Server;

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
        ("order_id", json!({"order_id": "a".repeat(129), "moves": 1})),
    ] {
        assert_eq!(
            server.act(&other, "grants", grant).await.refused(422, "invalid_request")["field"],
            field
        );
    }
}
