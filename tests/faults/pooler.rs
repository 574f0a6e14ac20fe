//! Nodes behind PgBouncer.

use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::cluster::{Cluster, free_port, is_root};
use crate::helpers::{Feed, backend, eventually, node_at, refusal_to_start, run};
use crate::load::Load;
use crate::player::{Player, audit_all};

struct Pooler {
    process: Child,
    url: String,
}

impl Pooler {
    async fn before(cluster: &Cluster, settings: &str) -> Self {
        let port = free_port();
        let configuration = format!(
            "[databases]\npostgres = host=127.0.0.1 port={} user=postgres\n\
             [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
             auth_type = any\n{settings}\n",
            cluster.port
        );
        let file = cluster.file(&format!("{port}.ini"));
        std::fs::write(&file, configuration).unwrap();
        let mut command = Command::new("pgbouncer");
        // Debian keeps it where only root looks, and it refuses to run as root.
        command.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
        command.args(is_root().then_some("--user=postgres")).arg(file).stderr(Stdio::null());
        let url = format!("postgres://postgres@127.0.0.1:{port}/postgres");
        let pooler = Self { process: command.spawn().expect("this test needs pgbouncer"), url };
        eventually("it listens", async || TcpStream::connect(("127.0.0.1", port)).is_ok()).await;
        pooler
    }
}

impl Drop for Pooler {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn nodes_play_through_a_pooler_and_leave_no_setting_to_its_other_clients() {
    let cluster = Cluster::new();
    cluster.start();
    for settings in [
        "pool_mode = session",
        "pool_mode = transaction\ndefault_pool_size = 3",
        "pool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 2",
    ] {
        let pooler = Pooler::before(&cluster, settings).await;
        let servers = [(); 2].map(|()| node_at(&pooler.url));
        let nodes = servers.each_ref().map(backend);
        let load = Load::start(Player::many(&nodes[0], 8).await, &nodes);
        load.wait_for_swaps(100).await;
        let mut players = load.stop().await;
        audit_all(&mut players, &nodes[1]).await;

        let grant = json!({"grant_id": "order", "boosters": {"hammer": 1}});
        nodes[0].post(&players[0].path("/grants"), &grant).await.ok();
        nodes[0].post(&players[0].path("/finish"), &json!({})).await.ok();
        let mut feed = Feed::default();
        feed.catch_up(&nodes).await;
        assert_eq!(feed.ids(), [&players[0].id]);
        assert_eq!(nodes[1].delete(&players[0].path("")).await.status, 204);

        let show = ["-XAt", "-c", "SHOW statement_timeout", &pooler.url];
        assert_eq!(run(Command::new("psql").args(show)), "0\n", "{settings}");
        for server in servers {
            let (_, log) = server.stop();
            assert!(!log.contains("storage_unavailable"), "{settings}: {log}");
        }
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn a_pooler_that_allows_no_transaction_stops_the_start() {
    let cluster = Cluster::new();
    cluster.start();
    let pooler = Pooler::before(&cluster, "pool_mode = statement").await;
    let refusal = refusal_to_start(&pooler.url);
    assert!(refusal.contains("statement pooling"), "{refusal}");
}
