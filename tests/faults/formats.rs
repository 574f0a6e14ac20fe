//! Databases that an earlier release wrote, and those that a later one will.

use std::sync::Arc;

use reqwest::Method;
use serde_json::{Value, json};

use crate::helpers::{assert_holds, backend, eventually, refusal_to_start};
use crate::support::{Answer, Client, Database, KEYS, PACKS, Server};

const FORMATS: [u32; 2] = [1, 2];

/// Fills an empty database from a fixture, and returns what is expected of it.
pub fn load_fixture(database: &Database, format: u32) -> Value {
    let read = |name: &str| {
        std::fs::read(format!("{}/tests/data/format-{format}/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    match database.file() {
        Some(file) => std::fs::write(file, read("sqlite.db")).unwrap(),
        None => database.execute(&String::from_utf8(read("postgres.sql")).unwrap()),
    }
    serde_json::from_slice(&read(if database.file().is_some() {
        "sqlite.json"
    } else {
        "postgres.json"
    }))
    .unwrap()
}

#[tokio::test]
async fn a_sqlite_file_of_each_format_opens_whole_and_plays_on() {
    for format in FORMATS {
        opens_whole_and_plays_on(Database::sqlite(), format).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_postgres_dump_of_each_format_opens_whole_and_plays_on() {
    for format in FORMATS {
        opens_whole_and_plays_on(Database::postgres(), format).await;
    }
}

pub async fn answers_as_it_did(client: &Client, expected: &Value) {
    for exchange in expected["exchanges"].as_array().unwrap() {
        let text = |field: &str| exchange[field].as_str();
        let path = text("path").unwrap();
        let mut request = match exchange.get("body") {
            Some(body) => client.request(Method::POST, path).json(body),
            None => client.request(Method::GET, path),
        };
        if let Some(key) = text("idempotency_key") {
            request = request.header("Idempotency-Key", key);
        }
        assert_holds(&Answer::to(request).await.ok(), &exchange["answer"], path);
    }
}

async fn opens_whole_and_plays_on(database: Database, format: u32) {
    let (expected, database) = (load_fixture(&database, format), Arc::new(database));
    answers_as_it_did(&backend(&Server::on(Arc::clone(&database), KEYS)), &expected).await;

    let server = Server::on(Arc::clone(&database), PACKS);
    let client = backend(&server);
    eventually("all are packed", async || database.rows("packed") == database.rows("endings"))
        .await;
    answers_as_it_did(&client, &expected).await;
    let all = client.get("/games").await.ok()["games"].take();
    for status in ["playing", "out_of_moves", "won", "lost", "finished"] {
        let wanted = all.as_array().unwrap().iter().filter(|game| game["status"] == status);
        let found = client.get(&format!("/games?status={status}")).await.ok()["games"].take();
        assert_eq!(found, wanted.cloned().collect::<Value>(), "{status}");
    }
    assert_eq!(
        client.get("/games?since=2020-01-01").await.ok()["games"],
        client.get("/games").await.ok()["games"]
    );

    let game = |name: &str| format!("/games/{}", expected["games"][name].as_str().unwrap());
    let player = server.using(expected["token_of_live"].as_str().unwrap());
    player.play_hint(&game("live"), 3).await;
    let grant = json!({"grant_id": "order-2", "moves": 2});
    client.post(&format!("{}/grants", game("out_of_moves")), &grant).await.ok();
    client.play_hint(&game("out_of_moves"), 2).await;
    client.get(&game("deleted")).await.refused(404, "game_not_found");

    // A cursor from before the upgrade goes on with the games that end after it.
    let (new, _) = client.create(&json!({})).await;
    let ending = [game("live"), game("out_of_moves"), game("granted"), new];
    for game in &ending {
        client.post(&format!("{game}/finish"), &json!({})).await.ok();
    }
    let cursor = expected["feed_cursor"].as_str().unwrap();
    let page = client.get(&format!("/records?cursor={cursor}")).await.ok();
    let records = page["records"].as_array().unwrap();
    assert_eq!(records.len(), ending.len());
    for (record, game) in records.iter().zip(&ending) {
        assert!(game.ends_with(record["id"].as_str().unwrap()));
        assert_eq!(client.post("/replays", record).await.ok()["result"], "valid");
    }
}

#[tokio::test]
async fn a_sqlite_file_from_a_newer_release_is_refused() {
    is_refused_after(Database::sqlite(), "PRAGMA user_version = 999").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_postgres_database_from_a_newer_release_is_refused() {
    is_refused_after(Database::postgres(), "INSERT INTO match3_migrations VALUES (999)").await;
}

async fn is_refused_after(database: Database, upgrade: &str) {
    let database = Arc::new(database);
    Server::on(Arc::clone(&database), &[]).create(&json!({})).await;
    database.execute(upgrade);
    let refusal = refusal_to_start(&database.url);
    assert!(refusal.contains("newer release") && refusal.contains("format 999"), "{refusal}");
    assert_eq!(database.number("SELECT count(*) FROM games"), 1);
}

#[test]
fn a_file_of_another_program_is_refused_and_left_as_it_was() {
    let (foreign, text) = (Database::sqlite(), Database::sqlite());
    foreign.execute("CREATE TABLE accounts (name TEXT)");
    std::fs::write(text.file().unwrap(), "not a database\n".repeat(100)).unwrap();
    for database in [foreign, text] {
        let before = std::fs::read(database.file().unwrap()).unwrap();
        let refusal = refusal_to_start(&database.url);
        assert!(refusal.contains("DATABASE_URL"), "{refusal}");
        assert!(std::fs::read(database.file().unwrap()).unwrap() == before);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_running_node_stops_serving_once_a_newer_release_has_migrated() {
    let server = Server::on(Arc::new(Database::postgres()), KEYS);
    let client = backend(&server);
    let (game, _) = client.create(&json!({})).await;
    let swap = client.first_hint(&game, 0).await;
    server.database().execute("ALTER TABLE match3_format_3 RENAME TO match3_format_4");
    for path in ["/readyz", &game, "/results", "/games", "/levels"] {
        client.get(path).await.refused(503, "storage_unavailable");
    }
    client.post(&format!("{game}/swap"), &swap).await.refused(503, "storage_unavailable");
    client.post("/games", &json!({})).await.refused(503, "storage_unavailable");
    assert_eq!(["games", "moves"].map(|table| server.database().rows(table)), [1, 0]);
}
