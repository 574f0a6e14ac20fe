//! Two nodes that are asked to change one game at the same moment.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;
use uuid::Uuid;

use crate::helpers::two_nodes;
use crate::player::Player;
use crate::support::{Answer, Client};

const ROUNDS: usize = 30;

/// A new game that both nodes have in memory.
async fn known_to_both([one, other]: &[Client; 2]) -> Player {
    let player = Player::join(one).await;
    other.get(&player.path("")).await.ok();
    player
}

/// Checks that all got the same success, and that all but one were told that it was a repeat.
fn assert_landed_once(answers: Vec<Answer>) {
    let firsts = answers.iter().filter(|answer| answer.header("idempotent-replayed").is_none());
    assert_eq!(firsts.count(), 1, "{answers:#?}");
    let bodies: Vec<_> = answers.into_iter().map(Answer::ok).collect();
    assert!(bodies.iter().all(|body| *body == bodies[0]), "{bodies:#?}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn of_two_swaps_from_one_turn_one_lands() {
    let (_servers, nodes) = two_nodes();
    for _ in 0..ROUNDS {
        let mut first = known_to_both(&nodes).await;
        let mut second = first.clone();
        let [one, other, ..] = first.game.hints()[..] else { continue };
        let answers =
            tokio::join!(first.try_swap(&nodes[0], one), second.try_swap(&nodes[1], other));
        let (mut winner, lost) = match (answers.0.unwrap(), answers.1.unwrap()) {
            (won, lost) if won.status == 200 => (first, lost),
            (lost, _) => (second, lost),
        };
        assert_eq!(lost.refused(409, "stale_turn")["turn"], 1);
        winner.audit(&nodes[0]).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_swap_that_races_a_finish_never_lands_after_it() {
    let (_servers, nodes) = two_nodes();
    for _ in 0..ROUNDS {
        let mut player = known_to_both(&nodes).await;
        let (finish, nothing) = (player.path("/finish"), json!({}));
        let (swap, finished) =
            tokio::join!(player.send(&nodes[0]), nodes[1].post(&finish, &nothing));
        if swap.status != 200 {
            swap.refused(409, "game_over");
        }
        let finished = finished.ok();
        assert_eq!(finished["digest"], player.game.digest());
        for node in &nodes {
            assert_eq!(node.get(&player.path("")).await.ok(), finished);
            assert_eq!(player.stored(node).await, player.acknowledged());
        }
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_swap_that_races_a_delete_never_outlives_it() {
    let (servers, nodes) = two_nodes();
    for _ in 0..ROUNDS {
        let mut player = known_to_both(&nodes).await;
        let path = player.path("");
        let (swap, deleted) = tokio::join!(player.send(&nodes[0]), nodes[1].delete(&path));
        assert_eq!(deleted.status, 204, "{}", deleted.text);
        if swap.status != 200 {
            swap.refused(404, "game_not_found");
        }
        for node in &nodes {
            player.send(node).await.refused(404, "game_not_found");
        }
    }
    let rows = "SELECT (SELECT count(*) FROM moves) + (SELECT count(*) FROM heads)";
    assert_eq!(servers[0].database().number(rows), 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn racing_repeats_of_a_swap_land_once() {
    let (_servers, nodes) = two_nodes();
    for _ in 0..ROUNDS {
        let player = known_to_both(&nodes).await;
        let (path, swap) = (player.path("/swap"), player.request(player.next_swap()));
        let requests = nodes.iter().cycle().take(4).map(|node| node.post(&path, &swap));
        assert_landed_once(join_all(requests).await);
        assert_eq!(player.stored(&nodes[0]).await.len(), 1);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn racing_repeats_of_a_grant_land_once() {
    let (_servers, nodes) = two_nodes();
    let (game, _) = nodes[0].create(&json!({"move_limit": 1})).await;
    let path = format!("{game}/grants");
    for round in 0..ROUNDS {
        let grant = json!({"grant_id": format!("order-{round}"), "moves": 1});
        let requests = nodes.iter().cycle().take(4).map(|node| node.post(&path, &grant));
        assert_landed_once(join_all(requests).await);
    }
    assert_eq!(nodes[1].get(&game).await.ok()["moves_left"], 1 + ROUNDS);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn racing_creates_with_one_key_make_one_game() {
    let (servers, nodes) = two_nodes();
    let race = async || {
        let key = Uuid::new_v4().to_string();
        let create = |node: &Client| {
            Answer::to(node.request(Method::POST, "/games").header("Idempotency-Key", &key))
        };
        assert_landed_once(join_all(nodes.iter().cycle().take(4).map(create)).await);
    };
    // All at once, so that the nodes' batches hold the same keys in different orders.
    join_all((0..ROUNDS).map(|_| race())).await;
    assert_eq!(servers[0].database().number("SELECT count(*) FROM games"), ROUNDS as i64);
}
