//! Requests a second. An allowance refills with time, so these ask until they are refused.

use futures_util::future::join_all;
use serde_json::json;

use crate::common::*;
use crate::support::{API_KEY, AUDIT_KEY, Answer, KEYS, Server};

const ONE_A_SECOND: (&str, &str) = ("MATCH3_RATE_LIMIT", "1");

async fn until_limited(mut ask: impl AsyncFnMut() -> Answer) -> Answer {
    eventually("a request is limited", async || Some(ask().await).filter(|a| a.status == 429)).await
}

async fn forwarded_for(server: &Server, hops: &str) -> Answer {
    server.get_with_header(NO_SUCH_GAME, "x-forwarded-for", hops).await
}

#[tokio::test]
async fn an_address_is_limited_for_a_while_and_probes_are_not() {
    let server = Server::with(&[ONE_A_SECOND]);
    let limited = until_limited(async || server.get(NO_SUCH_GAME).await).await;
    assert_eq!(limited.header("retry-after"), Some("1"));
    limited.refused(429, "rate_limited");
    for probe in ["/healthz", "/readyz", "/metrics"].repeat(3) {
        server.get(probe).await.ok();
    }
    let served = async || (server.get(NO_SUCH_GAME).await.status == 404).then_some(());
    eventually("the allowance refills", served).await;
}

#[tokio::test]
async fn each_token_has_its_own_allowance_and_keys_are_exempt() {
    let server = Server::with(&[KEYS, &[ONE_A_SECOND]].concat());
    let mut players = Vec::new();
    for _ in 0..2 {
        let (game, created) = server.using(API_KEY).create(&json!({})).await;
        players.push((game, server.using(text(&created["token"]))));
    }
    for (game, player) in &players {
        until_limited(async || server.get(game).await).await;
        player.get(game).await.ok();
        until_limited(async || player.get(game).await).await.refused(429, "rate_limited");
    }
    for key in [API_KEY, AUDIT_KEY] {
        let client = server.using(key);
        for answer in join_all((0..20).map(|_| client.get(&players[0].0))).await {
            answer.ok();
        }
    }
}

#[tokio::test]
async fn a_made_up_credential_or_forwarded_address_buys_no_new_allowance() {
    let server = Server::with(&[KEYS, &[ONE_A_SECOND]].concat());
    let mut number = 0;
    until_limited(async || {
        number += 1;
        let client = server.using(&format!("made-up-credential-{number}"));
        client
            .get_with_header(NO_SUCH_GAME, "x-forwarded-for", &format!("2001:db8:{number}::1"))
            .await
    })
    .await;
}

#[tokio::test]
async fn behind_trusted_proxies_the_nearest_other_address_is_limited() {
    let server = Server::with(&[
        ONE_A_SECOND,
        ("MATCH3_OPEN", "true"),
        ("MATCH3_TRUSTED_PROXIES", "127.0.0.1, 10.0.0.0/8"),
    ]);
    for client in 1..=10 {
        let hops = format!("203.0.113.9, 198.51.100.{client}, 10.1.2.3");
        forwarded_for(&server, &hops).await.refused(404, "game_not_found");
    }
    let mut number = 0;
    until_limited(async || {
        number += 1;
        forwarded_for(&server, &format!("2001:db8:{number}::1, 192.0.2.1, 10.1.2.3")).await
    })
    .await;
    // A whole IPv6 /64 is one client.
    until_limited(async || {
        number += 1;
        forwarded_for(&server, &format!("2001:db8::{number}")).await
    })
    .await;
}
