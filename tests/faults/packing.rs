//! Packing that meets a kill or a delete.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use match3::{Game, Level, Move};
use serde_json::{Value, json};

use crate::helpers::{backend, eventually};
use crate::support::{Database, KEYS, PACKS, Server};

const GAMES: i64 = 640;
const SEED: &str = "a-seed-that-all-of-these-games-share";

/// Legal moves for a classic game of [`SEED`].
fn legal_moves(count: usize) -> Vec<Value> {
    let mut game = Game::new(&Level::from_json("{}").unwrap(), SEED).unwrap();
    Vec::from_iter((0..count).map(|_| {
        let swap = game.hints()[0];
        game.advance(swap).unwrap();
        Move::from(swap).to_json().parse().unwrap()
    }))
}

#[tokio::test]
async fn kills_during_packing_lose_nothing() {
    let never = [KEYS, &[("MATCH3_PACK_AFTER", "never")]].concat();
    let mut server = Server::with(&never);
    let (client, database) = (backend(&server), server.database());
    let moves = legal_moves(20);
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
async fn games_played_side_by_side_read_the_same_while_their_rows_are_half_deleted() {
    const PLAYERS: usize = 128;
    let never = [KEYS, &[("MATCH3_PACK_AFTER", "never")]].concat();
    let server = Server::on(Arc::new(Database::sqlite()), &never);
    let (client, database) = (backend(&server), server.database());
    let mut games = Vec::new();
    for _ in 0..PLAYERS {
        games.push(client.create(&json!({"offline": true, "seed": SEED})).await.0);
    }
    for (turn, moves) in (0..).step_by(2).zip(legal_moves(80).chunks(2)) {
        let batch = json!({"expected_turn": turn, "moves": moves});
        let play = async |game| client.post(&format!("{game}/moves"), &batch).await.ok();
        join_all(games.iter().map(play)).await;
    }
    // Games that end together are far apart in the log.
    for index in 0..PLAYERS {
        let game = &games[index * 37 % PLAYERS];
        client.post(&format!("{game}/finish"), &json!({})).await.ok();
    }
    let read = async |server: &Server, game: &str| {
        let page = async |end| backend(server).get(&format!("{game}/{end}")).await.ok();
        join_all(["record", "turns?after=70", "turns?after=0&limit=2"].map(page)).await
    };
    let before = read(&server, &games[1]).await;

    // No commit can delete a late move, unless it is the first game's alone.
    database.execute(
        "CREATE TRIGGER stop BEFORE DELETE ON moves WHEN old.turn > 60 AND old.game_key > 1
        BEGIN SELECT RAISE(ABORT, 'stopped halfway'); END",
    );
    // Once all are due, they are packed in large groups, whose rows are too scattered to go at once.
    tokio::time::sleep(Duration::from_secs(1)).await;
    let server = server.crash_and_restart(PACKS);
    eventually("the early moves have gone", async || {
        database.rows("moves WHERE turn = 1 AND game_key <= 2") == 0
    })
    .await;
    eventually("the rest show as a backlog", async || {
        database.rows("packed") == PLAYERS as i64
            && backend(&server).metric("packing_backlog_seconds").await >= Some(3.0)
    })
    .await;
    let server = server.crash_and_restart(&never);
    assert_eq!(database.rows("moves WHERE turn = 80 AND game_key <= 2"), 2);
    assert_eq!(read(&server, &games[1]).await, before);
    // The delete may share a commit with rows that the trigger stops.
    eventually("it is deleted", async || backend(&server).delete(&games[0]).await.status == 204)
        .await;
    assert_eq!(
        ["moves", "leftovers"].map(|table| database.rows(&format!("{table} WHERE game_key = 1"))),
        [0, 0]
    );

    database.execute("DROP TRIGGER stop");
    let server = server.crash_and_restart(PACKS);
    eventually("every row has gone", async || database.rows("moves") == 0).await;
    assert_eq!(["packed", "leftovers"].map(|table| database.rows(table)), [PLAYERS as i64 - 1, 0]);
    assert_eq!(read(&server, &games[1]).await, before);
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
