//! What a restore keeps of the time that it loses.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::cluster::copy_with_pg_dump;
use crate::helpers::{backend, run};
use crate::support::{Client, Database, KEYS, Server, match3};

/// A database that has been backed up, and has gone on since.
struct Story {
    database: Arc<Database>,
    backup: Database,
    ended: String,
    offline: String,
    deleted: String,
    closed_pass: String,
    later_pass: Value,
    kept_cursor: String,
    lost_cursor: String,
}

fn order(id: &str) -> Value {
    json!({"order_id": id, "moves": 5})
}

fn new_pass() -> Value {
    json!({"reference": "bob", "games": 1, "allowance": {"moves": 5}})
}

fn flown() -> Value {
    json!({"number": 1, "level": "gate", "moves": [{"kind": "grant", "grant_id": "a", "moves": 2}]})
}

async fn end_of_feed(client: &Client) -> String {
    client.get("/results").await.ok()["next_cursor"].as_str().unwrap().into()
}

async fn play_out(client: &Client) -> String {
    let (game, _) = client.create(&json!({})).await;
    client.post(&format!("{game}/finish"), &json!({})).await.ok();
    game
}

async fn story(database: Database, backup: Database) -> Story {
    let server = Server::on(Arc::new(database), KEYS);
    let (client, database) = (backend(&server), server.database());
    client.put("/levels/gate", &json!({"move_limit": 9})).await.ok();
    let create = async |reference: &str, offline: bool| {
        client.create(&json!({"level": "gate", "reference": reference, "offline": offline})).await.0
    };
    let (ended, offline) = (create("ada", false).await, create("ada", true).await);
    create("erased", false).await;
    let deleted = play_out(&client).await;
    let pass = client.post("/passes", &new_pass()).await.ok();
    let closed_pass = format!("/passes/{}", pass["id"].as_str().unwrap());
    let kept_cursor = end_of_feed(&client).await;
    match backup.file() {
        Some(file) => {
            drop(run(match3().env("DATABASE_URL", &database.url).arg("backup").arg(file)))
        }
        None => copy_with_pg_dump(&database, &backup),
    }

    client.post(&format!("{ended}/grants"), &order("online")).await.ok();
    client.post(&format!("{offline}/grants"), &order("offline")).await.ok();
    client.post(&format!("{ended}/finish"), &json!({})).await.ok();
    client.delete("/games?reference=erased").await.ok();
    client.delete(&deleted).await.ok();
    let later_pass = client.post("/passes", &new_pass()).await.ok();
    for pass in [&pass, &later_pass] {
        server.using(pass["token"].as_str().unwrap()).post("/games", &flown()).await.ok();
    }
    client.post(&format!("{closed_pass}/close"), &json!({})).await.ok();
    let lost_cursor = end_of_feed(&client).await;
    Story {
        database,
        backup,
        ended,
        offline,
        deleted,
        closed_pass,
        later_pass,
        kept_cursor,
        lost_cursor,
    }
}

async fn check_recovered(story: &Story, client: &Client) {
    let void = client.get(&story.ended).await.ok();
    assert_eq!([&void["status"], &void["end_reason"]], ["finished", "void"]);
    assert_eq!(client.get("/levels/gate/stats").await.ok()["versions"][0]["started"], 1);
    assert_eq!(client.get("/games?reference=erased").await.ok()["games"], json!([]));
    client.get(&story.deleted).await.ok();
    let pass = client.get(&story.closed_pass).await.ok();
    assert_eq!((&pass["closed"], &pass["left"]), (&json!(true), &json!({"moves": 3})));

    // A pass from after the backup gives nothing back to the wallet, and its game lands again at no charge.
    let device = client.using(story.later_pass["token"].as_str().unwrap());
    let path = format!("/passes/{}", story.later_pass["id"].as_str().unwrap());
    for next in [1, 2] {
        let pass = device.get(&path).await.ok();
        assert_eq!((&pass["next"], &pass["left"]), (&json!(next), &json!({"moves": 3})));
        device.post("/games", &flown()).await.ok();
    }

    let (other, _) = client.create(&json!({"level": "gate"})).await;
    for id in ["online", "offline"] {
        let again = client.post(&format!("{other}/grants"), &order(id)).await;
        again.refused(422, "idempotency_mismatch");
        assert_eq!(client.get(&format!("/orders?order_id={id}")).await.ok()["lost"], true);
    }
    // The game that lost its purchase gets it back, once.
    for _ in 0..2 {
        let turn = client.post(&format!("{}/grants", story.offline), &order("offline")).await.ok();
        assert_eq!(turn["game"]["moves_left"], 14);
    }

    // New games have taken the lost cursor's place, and are gone again.
    for _ in 0..3 {
        client.delete(&play_out(client).await).await.ok();
    }
    let last = play_out(client).await;
    let refusal = client.get(&format!("/results?cursor={}", story.lost_cursor)).await;
    let refusal = refusal.refused(422, "invalid_request");
    let resume = refusal["next_cursor"].as_str().unwrap();
    for cursor in [resume, &story.kept_cursor] {
        let page = client.get(&format!("/results?cursor={cursor}")).await.ok();
        let path = |result: &Value| format!("/games/{}", result["id"].as_str().unwrap());
        let games = Vec::from_iter(page["results"].as_array().unwrap().iter().map(path));
        assert_eq!(games, [story.ended.as_str(), &last]);
    }
}

fn restore(story: &Story, flags: &[&str]) {
    let mut command = match3();
    command.env("DATABASE_URL", &story.database.url).arg("restore").args(flags);
    run(command.arg(story.backup.file().unwrap()));
}

#[tokio::test]
async fn a_restore_keeps_the_old_file_its_orders_and_its_erasures_and_voids_live_games() {
    let story = story(Database::sqlite(), Database::sqlite()).await;
    restore(&story, &[]);
    check_recovered(&story, &backend(&Server::on(Arc::clone(&story.database), KEYS))).await;

    let files = story.database.file().unwrap().with_file_name("").read_dir().unwrap();
    let mut files = files.map(|file| file.unwrap().path().display().to_string());
    let kept = files.find(|name| name.contains(".replaced-")).unwrap();
    let old = Server::from_command(match3(), &format!("sqlite://{kept}"), KEYS);
    assert_eq!(backend(&old).get(&story.ended).await.ok()["end_reason"], "player");
}

#[tokio::test]
async fn a_move_that_loses_nothing_voids_no_game() {
    let story = story(Database::sqlite(), Database::sqlite()).await;
    restore(&story, &["--nothing-lost"]);
    backend(&Server::on(story.database, KEYS)).play_hint(&story.ended, 0).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn one_command_does_the_same_after_a_postgres_restore() {
    let story = story(Database::postgres(), Database::postgres()).await;
    for _ in 0..2 {
        run(match3().env("DATABASE_URL", &story.backup.url).args([
            "recover",
            "--old",
            &story.database.url,
        ]));
    }
    let server = Server::from_command(match3(), &story.backup.url, KEYS);
    check_recovered(&story, &backend(&server)).await;
}
