//! PostgreSQL goes away, for a while or in the middle of a commit.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;

use crate::cluster::Cluster;
use crate::helpers::{backend, eventually, node_at, refusal_to_start};
use crate::load::Load;
use crate::player::{Player, audit_all};
use crate::proxy::{Loss, Proxy};
use crate::support::{Answer, Database, match3};

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_node_answers_503_while_postgres_is_down_and_recovers_by_itself() {
    let cluster = Cluster::new();
    // With this default, a crash would lose the latest commits of a node that did not override it.
    cluster.configure("synchronous_commit = off\nwal_writer_delay = 10s");
    let url = cluster.url("127.0.0.1", "");
    assert!(refusal_to_start(&url).contains("DATABASE_URL"));
    cluster.start();
    let server = node_at(&url);
    let client = backend(&server);
    let mut players = Player::many(&client, 16).await;
    let mut idle = Player::join(&client).await;

    for mode in ["fast", "immediate"] {
        let load = Load::start(players, &[backend(&server)]);
        load.wait_for_swaps(100).await;
        cluster.stop(mode);
        load.wait_for_refusals(50).await;
        for path in ["/readyz", &idle.path(""), "/records"] {
            client.get(path).await.refused(503, "storage_unavailable");
        }
        idle.send(&client).await.refused(503, "storage_unavailable");
        client.post("/games", &json!({})).await.refused(503, "storage_unavailable");
        client.get("/healthz").await.ok();

        cluster.start();
        eventually("the node is ready", async || client.get("/readyz").await.status == 200).await;
        load.wait_for_swaps(100).await;
        players = load.stop().await;
        audit_all(&mut players, &client).await;
        idle.audit(&client).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn after_an_unknown_outcome_a_retried_swap_learns_the_truth() {
    let database = Database::postgres();
    let proxy = Proxy::to(&database.url).await;
    let server = node_at(&proxy.url);
    let client = backend(&server);
    let mut player = Player::join(&client).await;

    for (loss, replayed) in
        [(Loss::Acknowledgement, Some("true")), (Loss::Commit, None), (Loss::Voice, Some("true"))]
    {
        proxy.lose_next(loss);
        player.send(&client).await.refused(503, "outcome_unknown");
        let retry = player.send(&client).await;
        assert_eq!((retry.status, retry.header("idempotent-replayed")), (200, replayed));
        player.audit(&client).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn after_an_unknown_outcome_a_retried_create_grant_or_finish_lands_once() {
    for loss in [Loss::Acknowledgement, Loss::Commit] {
        let database = Database::postgres();
        let proxy = Proxy::to(&database.url).await;
        let server = node_at(&proxy.url);
        let twice = async |path: &str, body| {
            let request = backend(&server).request(Method::POST, path).json(&body);
            let request = request.header("Idempotency-Key", "0123456789abcdef");
            proxy.lose_next(loss);
            Answer::to(request.try_clone().unwrap()).await.refused(503, "outcome_unknown");
            Answer::to(request).await.ok()
        };

        let game = twice("/games", json!({"move_limit": 10})).await;
        let path = format!("/games/{}", game["id"].as_str().unwrap());
        twice(&format!("{path}/grants"), json!({"grant_id": "order", "moves": 5})).await;
        let game = twice(&format!("{path}/finish"), json!({})).await;
        assert_eq!((&game["moves_left"], &game["status"]), (&json!(15), &json!("finished")));
        for table in ["games", "moves", "endings"] {
            assert_eq!(database.number(&format!("SELECT count(*) FROM {table}")), 1, "{table}");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn one_timeout_rids_a_node_of_all_its_silent_connections_though_its_probes_hang_up() {
    let database = Database::postgres();
    let proxy = Proxy::to(&database.url).await;
    let server = node_at(&proxy.url);
    let client = backend(&server);
    let mut player = Player::join(&client).await;
    // One caller has few lists read at once, but a share for each game.
    let others = Player::many(&client, 32).await;
    let records = Vec::from_iter(others.iter().map(|other| other.path("/record")));
    eventually("every reader has connected", async || {
        join_all(records.iter().map(|record| client.get(record))).await;
        proxy.opened() > 8
    })
    .await;

    proxy.silence_open_connections();
    let is_ready = || {
        let probe = match3().arg("health").env("MATCH3_LISTEN", server.address()).output();
        probe.unwrap().status.success()
    };
    assert!(!is_ready());
    // Fewer probes than there are silent connections.
    assert!((0..4).any(|_| is_ready()));
    player.audit(&client).await;
}
