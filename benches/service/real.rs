//! The swap that players send: on a level of the catalogue, with the game's token, and accepting gzip.

use std::net::SocketAddr;

use crate::load::{self, CONNECTIONS, Exchange, KEY, Measured, Plan, Talk, spread};
use crate::shared::Target::{AtLeast, AtMost};
use crate::shared::*;
use crate::{GAMES, Node, ROUNDS, row_without_target};

pub const WORMHOLE: &str = include_str!("../../examples/levels/14-wormhole.json");

/// The wormhole, but with all of these moves played in every game.
pub fn lasting(moves: usize) -> String {
    let mut level: serde_json::Value = WORMHOLE.parse().unwrap();
    (level["move_limit"], level["continues"], level["play_to_limit"]) =
        (moves.into(), 0.into(), true.into());
    level.to_string()
}

pub fn plans(games: usize) -> Vec<Plan> {
    (0..games).map(|number| Plan::new(WORMHOLE, number)).collect()
}

/// A node with a key and the level, and otherwise the default settings.
pub fn node(settings: &[&str]) -> Node {
    with_the_level(Node::run(match3(), &[&["--api-keys", KEY], settings].concat()))
}

pub fn with_the_level(node: Node) -> Node {
    let push = Exchange::new("PUT /levels/wormhole", WORMHOLE, "").with_key();
    Talk::send(node.address, &push).answer();
    node
}

/// Creates the games, and returns their swaps for each of some connections.
pub fn deal(nodes: &[SocketAddr], plans: &[Plan], connections: usize) -> Vec<Vec<Exchange>> {
    let creates = plans.iter().map(|plan| plan.create_on("wormhole").with_key());
    let Measured { ids, tokens, .. } = load::run(nodes, spread(creates));
    load::interleave(plans, connections, |game, turn| {
        let swap = plans[game].swap(&ids[game], turn).with_token(&tokens[game]);
        swap.with_header("accept-encoding", "gzip, deflate, br")
    })
}

pub fn swaps(_: &[Plan]) {
    let (node, plans) = (node(&[]), plans(GAMES));
    let [health, swaps, usual, p99, mean, bytes, processor] = medians(ROUNDS, || {
        let health = node.probes_a_second();
        let scripts = deal(&[node.address], &plans, CONNECTIONS);
        let (swaps, processor) = node.measure(scripts);
        let Measured { per_second, median_ms, p99_ms, body_bytes, median_body_bytes, .. } = swaps;
        [health, per_second, median_ms, p99_ms, body_bytes, median_body_bytes, processor]
    });
    let measured = format!("{swaps:.0}/s; `/healthz` {health:.0}/s");
    row("Real swaps on SQLite", &measured, swaps / health, AtLeast(0.25));
    let measured =
        format!("median {usual:.2} ms, p99 {p99:.2} ms; {processor:.0} µs of the server");
    row_without_target("A real swap's time", &measured);
    let measured = format!("median {bytes:.0} bytes, mean {mean:.0}");
    row("A gzipped real turn, against 1,010 bytes", &measured, bytes / 1010.0, AtMost(1.0));
}
