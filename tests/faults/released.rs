//! This build beside a binary of the last release, which `tests/released.sh` makes.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};
use std::sync::Arc;

use serde_json::{Value, json};

use crate::helpers::{Feed, assert_holds, backend, eventually, run};
use crate::player::Player;
use crate::support::{Answer, Database, EVERY_FIELD, KEYS, Server, match3};

const RELEASED: &str = "MATCH3_TEST_RELEASED";
const SEED: &str = "one-seed-for-the-old-and-the-new-node";

/// For a test that is `#[ignore]`d unless asked for. Without the binary it fails, and never skips.
pub fn released() -> Command {
    let path = std::env::var_os(RELEASED).unwrap_or_else(|| panic!("this test needs {RELEASED}"));
    let mut command = Command::new(path);
    command.env_clear().stdin(Stdio::null());
    command
}

/// The examples that the last release had.
fn example_levels() -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/levels"));
    let files = folder.unwrap().map(Result::unwrap).filter(|file| {
        file.file_name().to_str().unwrap()[..2].parse().is_ok_and(|number: u8| number <= 12)
    });
    let paths = Vec::from_iter(files.map(|file| file.path().display().to_string()));
    assert_eq!(paths.len(), 12);
    paths
}

#[tokio::test]
#[ignore = "needs PostgreSQL and the last release"]
async fn an_old_node_leaves_a_game_of_rules_2_alone_and_shares_those_of_rules_1() {
    for level in [json!({"rules": 2}), serde_json::from_str(EVERY_FIELD).unwrap()] {
        let database = Arc::new(Database::postgres());
        let old_node = Server::from_command(released(), &database.url, KEYS);
        let new_node = Server::on(Arc::clone(&database), KEYS);
        let (old, new) = (backend(&old_node), backend(&new_node));
        let mut players = [Player::join(&old).await, Player::join(&new).await];
        let (newer, created) = new.create(&level).await;
        new.play_hint(&newer, 0).await;

        let waits = |answer: Answer| drop(answer.refused(503, "storage_unavailable"));
        for route in ["", "/hints", "/turns", "/record"] {
            waits(old.get(&format!("{newer}{route}")).await);
        }
        for (route, body) in [
            ("swap", new.first_hint(&newer, 1).await),
            ("grants", json!({"grant_id": "a", "boosters": {"hammer": 1}})),
            ("finish", json!({})),
        ] {
            waits(old.post(&format!("{newer}/{route}"), &body).await);
        }
        new.play_hint(&newer, 1).await;
        for player in &mut players {
            for node in [&old, &new, &old, &new] {
                player.play(node, 2).await;
            }
            player.audit(&old).await;
            player.audit(&new).await;
        }

        for game in [players[0].path(""), newer, players[1].path("")] {
            new.post(&format!("{game}/finish"), &json!({})).await.ok();
        }
        let mut feed = Feed::default();
        feed.catch_up(std::slice::from_ref(&new)).await;
        assert_eq!(feed.ids(), [&players[0].id, created["id"].as_str().unwrap(), &players[1].id]);
        let page = old.get("/records").await.ok();
        assert_holds(&json!([feed.records[0]]), &page["records"], "the first page");
        assert_eq!(page["has_more"], true);
        let rest = format!("/records?cursor={}", page["next_cursor"].as_str().unwrap());
        waits(old.get(&rest).await);
        assert_eq!(new.get(&rest).await.ok()["records"], json!(feed.records[1..]));

        let judged = old.post("/replays/batch", &json!({"records": feed.records})).await.ok();
        let results = judged["verdicts"].as_array().unwrap().iter().map(|each| &each["result"]);
        assert_eq!(Vec::from_iter(results), ["valid", "unverifiable", "valid"]);
        old.get("/readyz").await.ok();
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and the last release"]
async fn an_old_node_takes_no_ending_by_a_clock_or_a_countdown_for_damage() {
    let fuse =
        json!({"name": "fuse", "slot": "body", "countdown": 1, "at": [{"row": 7, "col": 7}]});
    for (reason, level) in
        [("time_limit", json!({"time_limit": 2})), ("countdown", json!({"pieces": [fuse]}))]
    {
        let database = Arc::new(Database::postgres());
        let old_node = Server::from_command(released(), &database.url, KEYS);
        let new_node = Server::on(Arc::clone(&database), KEYS);
        let (old, new) = (backend(&old_node), backend(&new_node));
        let (game, _) = new.create(&level).await;
        new.post(&format!("{game}/start"), &json!({})).await.ok();
        new.play_hint(&game, 0).await;
        let mut feed = Feed::default();
        eventually("the game has ended", async || {
            feed.catch_up(std::slice::from_ref(&new)).await;
            !feed.records.is_empty()
        })
        .await;
        assert_eq!(feed.records[0]["meta"]["end_reason"], reason);
        for path in
            [&game, &format!("{game}/record"), &format!("{game}/turns"), "/records", "/games"]
        {
            old.get(path).await.refused(503, "storage_unavailable");
        }
        assert!(!old_node.stop().1.contains("damaged"));
    }
}

#[test]
#[ignore = "needs the last release"]
fn both_bots_get_the_results_that_they_got() {
    let levels = example_levels();
    for bot in ["random", "greedy"] {
        let [old, new] = [released(), match3()].map(|mut program| {
            let options = ["simulate", "--json", "--games", "20", "--seed", "s", "--bot", bot];
            let lines = run(program.args(options).args(&levels));
            let mut runs: Value =
                lines.lines().map(|line| line.parse::<Value>().unwrap()).collect();
            runs.as_array_mut().unwrap().iter_mut().for_each(|run| run["seconds"] = 0.into());
            runs
        });
        assert_eq!(old.as_array().unwrap().len(), levels.len());
        assert_holds(&new, &old, bot);
    }
}

#[tokio::test]
#[ignore = "needs the last release"]
async fn the_answers_of_a_game_have_only_gained_fields() {
    let database = Database::sqlite();
    let servers = [Server::from_command(released(), &database.url, &[]), Server::start()];
    for path in example_levels() {
        let mut level: Value = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        level["seed"] = SEED.into();
        let [old, new] = [told(&servers[0], &level).await, told(&servers[1], &level).await];
        assert_holds(&new, &old, &path);
    }
}

/// Every answer in a short game with each kind of move, less its id and times.
async fn told(server: &Server, level: &Value) -> Value {
    let (game, created) = server.create(level).await;
    let mut answers = vec![created];
    for turn in 0..4 {
        answers.push(server.get(&format!("{game}/hints")).await.ok());
        let swap = server.first_hint(&game, turn).await;
        answers.push(server.post(&format!("{game}/swap"), &swap).await.json);
    }
    for (route, body) in [
        ("grants", json!({"grant_id": "a", "moves": 1, "boosters": {"hammer": 1, "shuffle": 1}})),
        ("boost", json!({"booster": "hammer", "at": {"row": 3, "col": 3}})),
        ("boost", json!({"booster": "shuffle"})),
        ("swap", json!({"from": {"row": 0, "col": 0}, "to": {"row": 0, "col": 40}})),
        ("finish", json!({"expected_turn": 0})),
        ("finish", json!({})),
    ] {
        answers.push(server.post(&format!("{game}/{route}"), &body).await.json);
    }
    let record = server.get(&format!("{game}/record")).await.ok();
    answers.push(server.post("/analyze", &answers[0]["board"]).await.ok());
    answers.extend([server.post("/replays?steps=true", &record).await.ok(), record]);
    without(answers.into(), &["id", "created_at", "played_at", "ended_at"])
}

#[tokio::test]
#[ignore = "needs the last release"]
async fn no_schema_or_field_of_the_openapi_document_is_lost_retyped_or_newly_required() {
    let database = Database::sqlite();
    let schemas = async |server: Server| {
        let document: Value =
            yaml_serde::from_str(&server.get("/openapi.yaml").await.text).unwrap();
        // Words may change, and lists may get longer.
        let mut schemas =
            without(document["components"]["schemas"].clone(), &["description", "maxItems"]);
        for (name, schema) in schemas.as_object_mut().unwrap() {
            // `order_id` may stand in for it.
            let still = |field: &&Value| name != "GrantRequest" || **field != "grant_id";
            let names = schema["required"].as_array().into_iter().flatten().filter(still);
            schema["required"] = json!(BTreeSet::from_iter(names.map(Value::as_str)));
        }
        schemas
    };
    let old = schemas(Server::from_command(released(), &database.url, &[])).await;
    assert!(old["Game"].is_object());
    assert_holds(&schemas(Server::start()).await, &old, "schemas");
}

/// At every depth.
fn without(value: Value, names: &[&str]) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(|item| without(item, names)).collect(),
        Value::Object(fields) => {
            let kept = fields.into_iter().filter(|(name, _)| !names.contains(&name.as_str()));
            kept.map(|(name, field)| (name, without(field, names))).collect()
        }
        plain => plain,
    }
}
