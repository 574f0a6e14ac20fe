//! PostgreSQL with a standby that lags, or one that is missed.

use serde_json::json;

use crate::cluster::Cluster;
use crate::helpers::{backend, eventually, node_at, refusal_to_start};
use crate::player::Player;
use crate::proxy::Proxy;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_node_never_reads_from_a_standby() {
    let primary = Cluster::new();
    primary.start();
    let primary_url = primary.url("127.0.0.1", "");
    let proxy = Proxy::to(&primary_url).await;
    let server = node_at(&proxy.url);
    let client = backend(&server);
    let standby = primary.standby_that_never_catches_up();
    let standby_url = standby.url("127.0.0.1", "");

    proxy.point_at(&standby_url);
    primary.execute(
        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE application_name = 'match3'",
    );
    for _ in 0..3 {
        client.get("/readyz").await.refused(503, "storage_unavailable");
    }
    proxy.point_at(&primary_url);
    Player::join(&client).await.audit(&client).await;

    assert!(refusal_to_start(&standby_url).contains("does not allow writes"));
    let both = node_at(&primary.url(&format!("127.0.0.1:{},127.0.0.1", standby.port), ""));
    Player::join(&client).await.audit(&backend(&both)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn while_the_synchronous_standby_is_gone_a_node_waits_on_one_commit() {
    let cluster = Cluster::new();
    cluster.start();
    let server = node_at(&cluster.url("127.0.0.1", ""));
    let client = backend(&server);
    let mut player = Player::join(&client).await;
    let wait_for = |standby: &str| {
        cluster.configure(&format!("synchronous_standby_names = '{standby}'"));
        cluster.execute("SELECT pg_reload_conf()");
    };

    wait_for("absent");
    // The setting takes a moment to reach every process.
    eventually("a commit waits", async || player.send(&client).await.status != 200).await;
    assert!(player.in_doubt);
    for _ in 0..3 {
        client.post("/games", &json!({})).await.refused(503, "storage_unavailable");
    }
    let waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
    assert_eq!(cluster.execute(waiting), "1\n");
    client.get(&player.path("")).await.ok();

    wait_for("");
    let is_stored = async || player.stored(&client).await.len() > player.acknowledged().len();
    eventually("the commit ends", is_stored).await;
    eventually("changes are taken", async || client.post("/games", &json!({})).await.status == 201)
        .await;
    player.audit(&client).await;
}
