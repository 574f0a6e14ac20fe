//! What a retry or a page of turns costs, counted in the stored turns that are played again.

use serde_json::{Value, json};

use crate::common::*;
use crate::support::Server;

const TURNS: u64 = 200;

/// Returns the game's path, and the answer to each swap.
async fn long_game(server: &Server) -> (String, Vec<Value>) {
    let (game, _) = server.create(&treadmill(json!({}))).await;
    let mut answers = Vec::new();
    for turn in 0..TURNS {
        answers.push(server.act(&game, "swap", lap(turn)).await.ok());
    }
    (game, answers)
}

async fn replayed(server: &Server) -> u64 {
    server.metric("replayed_turns_total").await.unwrap() as u64
}

#[tokio::test]
async fn a_retry_of_the_latest_turn_plays_that_turn_alone_also_after_a_restart() {
    let mut server = Server::start();
    let (game, answers) = long_game(&server).await;
    for loaded in [0, TURNS] {
        for retries in 1..=3 {
            let again = server.act(&game, "swap", lap(TURNS - 1)).await.ok();
            assert_eq!(Some(&again), answers.last());
            assert_eq!(replayed(&server).await, loaded + retries);
        }
        server = server.crash_and_restart(&[]);
    }
}

#[tokio::test]
async fn paging_through_the_turns_is_linear() {
    let server = Server::start();
    let (game, answers) = long_game(&server).await;
    for (after, wanted) in (0..).step_by(10).zip(answers.chunks(10)) {
        let page = server.read(&game, &format!("turns?after={after}&limit=10")).await;
        assert_eq!(list(&page["turns"]), wanted);
        if after == 0 && server.database().file().is_some() {
            // From now on, a page that walked SQLite's chain from its end would not get through.
            server.database().execute("UPDATE moves SET previous = NULL WHERE turn = 193");
        }
        if after == 180 && server.database().file().is_some() {
            server.database().execute("UPDATE moves SET previous = move_key - 1 WHERE turn = 193");
        }
    }
    // The first few pages start from the deal. If all did, this would be 2,100.
    assert!(replayed(&server).await < 3 * TURNS);
}

#[tokio::test]
async fn a_replay_that_nobody_waits_for_is_not_played() {
    let server = server_on_sqlite(&[]);
    let (game, _) = server.create(&treadmill(json!({}))).await;
    server.act(&game, "swap", lap(0)).await.ok();
    let stalled = stall_commits(&server);
    let mut swap = stalled_swap(&server, &game, 1).await;
    let mut retries = Vec::new();
    for _ in 0..20 {
        retries
            .push(server.send_raw(&raw_post(&format!("{game}/swap"), &lap(0).to_string())).await);
    }
    // The other two are the swap's and the one that asks.
    let open =
        async |retries: f64| (server.metric("connections").await? == 2.0 + retries).then_some(());
    eventually("the retries are accepted", async || open(20.0).await).await;
    drop(retries);
    eventually("the retries are dropped", async || open(0.0).await).await;
    drop(stalled);
    read_until_closed(&mut swap).await;
    server.get(&game).await.ok();
    assert_eq!(replayed(&server).await, 0);
}
