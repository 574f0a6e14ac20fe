//! Rows that have been changed behind the server's back, and rows that must be gone.

use serde_json::json;
use uuid::Uuid;

use crate::helpers::{Feed, backend, eventually};
use crate::player::Player;
use crate::support::{Database, KEYS, PACKS, Server};

const TABLES: [&str; 7] =
    ["games", "listings", "heads", "moves", "grants", "unfinished", "endings"];
/// Each spoils the game whose key is 1.
const DAMAGES: [&str; 6] = [
    r#"UPDATE moves SET move = '{"kind":"swap","from":{"row":0,"col":0},"to":{"row":7,"col":7}}' WHERE game_key = 1 AND turn = 2"#,
    "UPDATE moves SET digest = (SELECT digest FROM moves WHERE game_key = 1 AND turn = 1) WHERE game_key = 1 AND turn = 2",
    "UPDATE moves SET score = score + 1 WHERE game_key = 1 AND turn = 2",
    "UPDATE moves SET move = 'not JSON' WHERE game_key = 1 AND turn = 2",
    "DELETE FROM moves WHERE game_key = 1 AND turn = 2",
    "UPDATE games SET seed = 'another' WHERE game_key = 1",
];

fn rows_of(database: &Database, key: i64) -> [i64; TABLES.len()] {
    TABLES.map(|table| {
        database.number(&format!("SELECT count(*) FROM {table} WHERE game_key = {key}"))
    })
}

#[tokio::test]
async fn damage_is_reported_for_that_game_alone_and_it_can_be_deleted() {
    for damage in DAMAGES {
        let server = Server::with(KEYS);
        let client = backend(&server);
        let (mut damaged, mut sound) = (Player::join(&client).await, Player::join(&client).await);
        damaged.play(&client, 3).await;
        sound.play(&client, 3).await;
        server.database().execute(damage);
        let server = server.crash_and_restart(KEYS);
        let client = backend(&server);

        for route in ["", "/hints", "/turns", "/record"] {
            let answer = client.get(&damaged.path(route)).await;
            assert_eq!(answer.status, 500, "{route} after {damage}");
            answer.refused(500, "game_damaged");
        }
        damaged.send(&client).await.refused(500, "game_damaged");
        sound.audit(&client).await;
        client.get("/readyz").await.ok();

        assert_eq!(client.delete(&damaged.path("")).await.status, 204);
        client.get(&damaged.path("")).await.refused(404, "game_not_found");
        sound.audit(&client).await;
    }
}

#[tokio::test]
async fn the_feed_the_list_and_packing_go_past_a_damaged_game() {
    for damage in [
        DAMAGES[1],
        "UPDATE endings SET end_reason = 'made_up' WHERE game_key = 1",
        "UPDATE games SET seed_source = 'made_up' WHERE game_key = 1",
        "UPDATE games SET rules = 999 WHERE game_key = 1",
        r#"UPDATE moves SET move = '{"kind":"rotate"}' WHERE game_key = 1"#,
    ] {
        goes_past(damage).await;
    }
}

async fn goes_past(damage: &str) {
    let server = Server::with(KEYS);
    let client = backend(&server);
    let mut players = Vec::new();
    for _ in 0..4 {
        players.push(Player::join(&client).await);
    }
    players.swap(0, 1);
    for player in &mut players {
        player.play(&client, 3).await;
        client.post(&player.path("/finish"), &json!({})).await.ok();
    }
    server.database().execute(damage);

    let mut feed = Feed::default();
    feed.catch_up(&[backend(&server)]).await;
    assert_eq!(feed.ids(), players.iter().map(|player| &player.id).collect::<Vec<_>>());
    assert_eq!(feed.records[1]["meta"]["damaged"], true);
    let judged = client.post("/replays/batch", &json!({"records": feed.records})).await.ok();
    let results = judged["verdicts"].as_array().unwrap().iter().map(|verdict| &verdict["result"]);
    assert_eq!(results.collect::<Vec<_>>(), ["valid", "unverifiable", "valid", "valid"]);
    assert_eq!(client.get("/games").await.ok()["games"].as_array().unwrap().len(), 3);
    let server = server.crash_and_restart(PACKS);
    eventually("the others are packed", async || server.database().rows("packed") == 3).await;
}

#[tokio::test]
async fn a_delete_leaves_no_row_of_the_game_and_every_row_of_the_others() {
    let server = Server::with(KEYS);
    let (client, database) = (backend(&server), server.database());
    let mut players = Vec::new();
    for _ in 0..3 {
        let seed = Uuid::new_v4().to_string();
        players.push(Player::with(&client, &json!({"move_limit": 20}), &seed).await);
    }
    // In turns, so that their moves are mixed in the log.
    for index in (0..3).cycle().take(9) {
        players[index].play(&client, 1).await;
    }
    for player in &players {
        client.post(&player.path("/grants"), &json!({"grant_id": "order", "moves": 1})).await.ok();
    }
    client.post(&players[0].path("/finish"), &json!({})).await.ok();
    assert_eq!(rows_of(&database, 1), [1, 1, 1, 4, 1, 0, 1]);

    for (key, player) in (1..).zip(&players[..2]) {
        assert_eq!(client.delete(&player.path("")).await.status, 204);
        assert_eq!(rows_of(&database, key), [0; _]);
    }
    assert_eq!(rows_of(&database, 3), [1, 1, 1, 4, 1, 1, 0]);
    assert_eq!(players[2].stored(&client).await.len(), 4);
}

/// PostgreSQL cannot hold NUL, and a statement that it refuses fails every change in its batch.
#[tokio::test]
async fn text_that_a_database_cannot_hold_never_reaches_it() {
    let server = Server::with(KEYS);
    let client = backend(&server);
    let (game, _) = client.create(&json!({"move_limit": 20})).await;
    let text = format!("{}\0", Uuid::new_v4());
    let grant = json!({"grant_id": text, "moves": 1});
    for (field, answer) in [
        ("reference", client.post("/games", &json!({"reference": text})).await),
        ("seed", client.post("/games", &json!({"seed": text})).await),
        ("grant_id", client.post(&format!("{game}/grants"), &grant).await),
        ("reference", client.get("/games?reference=a%00").await),
    ] {
        let problem = answer.refused(422, "invalid_request");
        assert_eq!(problem["field"], field);
        assert!(problem["detail"].as_str().unwrap().contains("must not contain"), "{problem}");
    }
    let count = |table| server.database().number(&format!("SELECT count(*) FROM {table}"));
    assert_eq!((count("games"), count("grants")), (1, 0));
}

/// PostgreSQL is sent a batch's values as the text of arrays.
#[tokio::test]
async fn text_that_looks_like_an_array_is_stored_as_it_is() {
    let server = Server::with(KEYS);
    let client = backend(&server);
    let store = async |text: &'static str| {
        let level = json!({"move_limit": 5, "reference": text, "tags": {"note": text}});
        let (game, _) = client.create(&level).await;
        client.post(&format!("{game}/grants"), &json!({"grant_id": text, "moves": 1})).await.ok();
        let record = client.get(&format!("{game}/record")).await.ok();
        let meta = &record["meta"];
        assert_eq!(
            [&meta["reference"], &meta["tags"]["note"], &record["moves"][0]["grant_id"]],
            [text; 3]
        );
    };
    let texts = ["NULL", r#"a","b"#, r"c\", r#"\"}"#, "{d, é}", r"\x00", "';--"];
    futures_util::future::join_all(texts.map(store)).await;
}
