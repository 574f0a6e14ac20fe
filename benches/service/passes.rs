//! What it costs the server to land a pass's game.

use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;

use crate::load::{self, CONNECTIONS, Exchange, KEY, Plan, Talk, spread};
use crate::shared::Target::AtMost;
use crate::shared::*;
use crate::{NO_PACKING, Node, ROUNDS, real};

const GAMES_A_PASS: usize = 32;

pub fn landing(_: &[Plan]) {
    let level = real::lasting(30);
    let node = Node::start(&[["--api-keys", KEY], NO_PACKING].concat());
    let send = |request: Exchange| -> Value {
        Talk::send(node.address, &request.with_key()).answer().parse().unwrap()
    };
    let stored = send(Exchange::new("PUT /levels/wormhole", &level, ""));
    let flight = |_| {
        let pass =
            send(Exchange::new("POST /passes", r#"{"reference": "ada", "games": 1000}"#, ""));
        let signer =
            Hmac::<sha2::Sha256>::new_from_slice(pass["secret"].as_str().unwrap().as_bytes())
                .unwrap();
        let game = |number: usize| {
            let seed = const_hex::encode(
                signer.clone().chain_update(number.to_string()).finalize().into_bytes(),
            );
            let plan = Plan::with_seed(&level, &seed, number);
            let (hash, moves) = (&stored["level_hash"], plan.claimed_moves());
            let body = format!(
                r#"{{"number":{number},"level":"wormhole","level_hash":{hash},"moves":[{moves}]}}"#
            );
            Exchange::new("POST /games", &body, plan.last_digest())
                .with_token(pass["token"].as_str().unwrap())
        };
        (1..=GAMES_A_PASS).map(game).collect()
    };
    let plans = Vec::from_iter((0..512).map(|number| Plan::new(&level, number)));
    let [game, swap] = medians(ROUNDS, || {
        let creates = plans.iter().map(|plan| plan.create_on("wormhole").with_key());
        let ids = load::run(&[node.address], spread(creates)).ids;
        let with_keys =
            |script: Vec<Exchange>| script.into_iter().map(Exchange::with_key).collect();
        [
            node.microseconds_each((0..CONNECTIONS).map(flight).collect()),
            node.microseconds_each(load::swaps(&plans, &ids).into_iter().map(with_keys).collect()),
        ]
    });
    let measured = format!("{game:.0} µs; a swap {swap:.0} µs");
    row("Landing a pass's game of 30 moves, in single swaps", &measured, game / swap, AtMost(5.0));
}
