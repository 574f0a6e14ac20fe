//! What one node's commits cost the others, when the flush is slow or a node is cut off.

use std::cell::Cell;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use reqwest::{Client, Method, RequestBuilder, Url};
use serde_json::{Value, json};

use crate::Node;
use crate::load::{self, KEY, Plan};
use crate::postgres::Database;
use crate::real;
use crate::shared::Target::AtMost;
use crate::shared::*;

const CHANGES_EACH: usize = 40;

fn request(
    client: &Client,
    node: &Node,
    method: Method,
    path: &str,
    body: Value,
) -> RequestBuilder {
    client.request(method, format!("http://{}{path}", node.address)).bearer_auth(KEY).json(&body)
}

fn create(client: &Client, node: &Node) -> RequestBuilder {
    request(client, node, Method::POST, "/games", json!({"level": "wormhole"}))
}

fn finish(client: &Client, node: &Node, game: &str) -> RequestBuilder {
    request(client, node, Method::POST, &format!("{game}/finish"), json!({}))
}

async fn send(request: RequestBuilder) -> String {
    request.send().await.unwrap().error_for_status().unwrap().text().await.unwrap()
}

/// The path of a new game on the popular level.
async fn new_game(client: &Client, node: &Node) -> String {
    let game: Value = send(create(client, node)).await.parse().unwrap();
    format!("/games/{}", game["id"].as_str().unwrap())
}

/// Each node has one client, so that each request is one commit.
#[tokio::main(flavor = "current_thread")]
pub async fn with_a_slow_flush(_: &[Plan]) {
    let Some(database) = Database::new("Commits with a slow flush") else { return };
    // PostgreSQL sleeps inside the flush, with all of the transaction's locks held.
    let url = format!("{}?options=-ccommit_delay%3D10000%20-ccommit_siblings%3D0", database.url);
    let nodes = [(); 4].map(|()| real::node(&["--database-url", &url, "--pack-after", "never"]));
    let client = &Client::new();
    for kind in ["an ending", "an order", "a delete", "a create"] {
        let change = |node: &Node, game: &str| match kind {
            "an ending" => finish(client, node, game),
            "an order" => {
                let grant = json!({"order_id": game, "moves": 1});
                request(client, node, Method::POST, &format!("{game}/grants"), grant)
            }
            "a delete" => request(client, node, Method::DELETE, game, json!({})),
            _ => create(client, node),
        };
        let mean_ms = async |nodes: &[Node]| {
            let deal = |node| join_all((0..CHANGES_EACH).map(move |_| new_game(client, node)));
            let games = join_all(nodes.iter().map(deal)).await;
            let began = Instant::now();
            join_all(nodes.iter().zip(&games).map(async |(node, games)| {
                for game in games {
                    send(change(node, game)).await;
                }
            }))
            .await;
            began.elapsed().as_secs_f64() * 1e3 / CHANGES_EACH as f64
        };
        let (one, four) = (mean_ms(&nodes[..1]).await, mean_ms(&nodes).await);
        row(
            &format!("A commit with {kind} on one level and a flush of 10 ms, on four nodes"),
            &format!("{four:.1} ms; on one {one:.1} ms"),
            four / one,
            AtMost(1.3),
        );
    }
}

/// Times swaps on a node that also creates and ends games, on the level that the cut-off node was ending one on.
#[tokio::main]
pub async fn beside_one_that_is_cut_off(_: &[Plan]) {
    const WORK: &str = "A swap's mean while another node is cut off before its COMMIT";
    let Some(database) = Database::new(WORK) else { return };
    let (healthy, plans) = (database.node(&["--pack-after", "never"]), real::plans(32));
    let client = &Client::new();
    let mean_ms = async || {
        let (address, done) = ([healthy.address], Cell::new(false));
        let script =
            std::thread::scope(|scope| scope.spawn(|| real::deal(&address, &plans, 1)).join());
        let swaps = tokio::task::spawn_blocking(move || load::run(&address, script.unwrap()));
        let others = async {
            while !done.get() {
                // It may time out, if the node stalls.
                let _ = finish(client, &healthy, &new_game(client, &healthy).await).send().await;
            }
        };
        let (swaps, ()) = tokio::join!(async { (swaps.await, done.set(true)).0 }, others);
        1e3 / swaps.unwrap().per_second
    };
    let (mut quiet, mut beside) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        quiet.push(mean_ms().await);
        let (has_cut, cut) = mpsc::channel();
        let doomed = real::node(&[
            "--database-url",
            &relay(&database.url, has_cut),
            "--pack-after",
            "never",
        ]);
        let game = new_game(client, &healthy).await;
        tokio::spawn(finish(client, &doomed, &game).send());
        cut.recv_timeout(Duration::from_secs(60)).unwrap();
        // The player tries the same game again, on the healthy node.
        let retry = tokio::spawn(finish(client, &healthy, &game).send());
        beside.push(mean_ms().await);
        drop(doomed);
        retry.await.unwrap().unwrap();
    }
    let (quiet, beside) = (median(quiet), median(beside));
    row(WORK, &format!("{beside:.2} ms; quiet {quiet:.2} ms"), beside / quiet, AtMost(3.0));
}

/// Returns a URL that leads to the database, but passes on no COMMIT of a transaction that ends a game.
fn relay(database: &str, has_cut: Sender<()>) -> String {
    let (mut url, listener) =
        (Url::parse(database).unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let target = url.socket_addrs(|| None).unwrap()[0];
    assert!(target.ip().is_loopback());
    url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
    url.set_query(Some("sslmode=disable"));
    std::thread::spawn(move || {
        for node in listener.incoming() {
            let ends = [node.unwrap(), TcpStream::connect(target).unwrap()];
            ends.iter().for_each(|end| end.set_nodelay(true).unwrap());
            let [mut to_node, mut from_database] =
                ends.each_ref().map(|end| end.try_clone().unwrap());
            std::thread::spawn(move || io::copy(&mut from_database, &mut to_node));
            let has_cut = has_cut.clone();
            std::thread::spawn(move || pass_on(ends, &has_cut));
        }
    });
    url.into()
}

fn pass_on([mut node, mut database]: [TcpStream; 2], has_cut: &Sender<()>) -> io::Result<()> {
    let (mut piece, mut ends_a_game) = ([0; 1 << 16], false);
    while let Ok(length @ 1..) = node.read(&mut piece) {
        ends_a_game |= memchr::memmem::find(&piece[..length], b"INSERT INTO endings").is_some();
        if ends_a_game && piece[..length].ends_with(b"COMMIT\0") {
            has_cut.send(()).unwrap();
        } else {
            database.write_all(&piece[..length])?;
        }
    }
    database.shutdown(Shutdown::Both)
}
