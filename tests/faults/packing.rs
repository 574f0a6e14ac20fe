//! Packing that meets a kill or a delete.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use match3::{Game, Level, Move};
use serde_json::{Value, json};

use crate::helpers::{backend, eventually};
use crate::support::{Database, KEYS, PACKS, Server};

const GAMES: i64 = 640;

#[tokio::test]
async fn kills_during_packing_lose_nothing() {
    const SEED: &str = "a-seed-that-all-of-these-games-share";
    let never = [KEYS, &[("MATCH3_PACK_AFTER", "never")]].concat();
    let mut server = Server::with(&never);
    let (client, database) = (backend(&server), server.database());
    let mut game = Game::new(&Level::from_json("{}").unwrap(), SEED).unwrap();
    let moves = Vec::from_iter((0..20).map(|_| {
        let swap = game.hints()[0];
        game.advance(swap).unwrap();
        Move::from(swap).to_json().parse::<Value>().unwrap()
    }));
    let play = async |most: usize| {
        for _ in 0..GAMES / 16 {
            let (path, _) = client.create(&json!({"offline": true, "seed": SEED})).await;
            let batch = json!({"expected_turn": 0, "moves": moves[..most], "finish": true});
            client.post(&format!("{path}/moves"), &batch).await.ok();
        }
    };
    join_all((5..21).map(play)).await;
    let records = async |server: &Server| backend(server).get("/records?limit=1000").await.text;
    let before = records(&server).await;
    assert_eq!(before.matches("ended_at").count() as i64, GAMES);

    let (mut dice, mut interrupted) = (fastrand::Rng::with_seed(1), 0);
    while database.rows("packed") < GAMES {
        let packed = database.rows("packed");
        server = server.crash_and_restart(PACKS);
        // Some kills come just after a commit, and the others at any point of the first.
        if dice.bool() {
            eventually("more are packed", async || database.rows("packed") > packed.min(GAMES - 1))
                .await;
        } else {
            tokio::time::sleep(Duration::from_millis(dice.u64(..60))).await;
        }
        server = server.crash_and_restart(&never);
        interrupted += u32::from((1..GAMES).contains(&database.rows("packed")));
        assert_eq!(database.rows("games WHERE (game_key IN (SELECT game_key FROM packed)) = (game_key IN (SELECT game_key FROM moves))"), 0);
    }
    assert!(interrupted > 0 && records(&server).await == before);
}

#[tokio::test]
async fn a_game_that_is_deleted_in_the_commit_that_packs_it_is_gone() {
    let server = Server::on(Arc::new(Database::new()), PACKS);
    let (client, database) = (backend(&server), server.database());
    let (game, _) = client.create(&json!({"move_limit": 1})).await;
    client.play_hint(&game, 0).await;

    // While the writer waits for this lock with a bystander's create, the packing and the delete queue up.
    let held = database.stall_commits();
    let bystander = async { client.create(&json!({})).await };
    let delete = async {
        tokio::time::sleep(Duration::from_millis(2600)).await;
        let release = async {
            tokio::time::sleep(Duration::from_millis(300)).await;
            drop(held);
        };
        tokio::join!(client.delete(&game), release).0.ok()
    };
    tokio::join!(bystander, delete);
    assert_eq!(
        ["games", "listings", "levels", "packed"].map(|table| database.rows(table)),
        [1, 1, 1, 0]
    );
    assert_eq!(client.get("/games?status=finished").await.ok()["games"], json!([]));
}
