//! One small game, taken through every operation.

use serde_json::{Value, json};

use crate::support::{API_KEY, Client, KEYS, Server};

struct Tour {
    client: Client,
    examples: Value,
}

impl Tour {
    async fn get(&mut self, operation: &str, path: &str) -> Value {
        let answer = self.client.get(path).await.ok();
        self.examples[operation] = json!({"answer": answer});
        answer
    }

    async fn post(&mut self, operation: &str, path: &str, request: Value) -> Value {
        let answer = self.client.post(path, &request).await.ok();
        self.examples[operation] = json!({"request": request, "answer": answer});
        answer
    }
}

pub fn with_a_power_up() -> Value {
    json!({
        "shape": ["R#GR", "B..Y", "YGPB"],
        "specials": [{"row": 0, "col": 1, "kind": "column"}],
        "power_ups": true,
        "move_limit": 20,
        "seed": "an-example-seed-of-32-characters",
    })
}

pub fn offline() -> Value {
    json!({
        "shape": ["RRGR", "B..Y", "YGPB"],
        "refills": "GBYP",
        "offline": true,
        "seed": "an-example-seed-of-32-characters",
    })
}

/// The requests work in this order, each on the game that the first creates, but for those
/// that need a game of another kind.
pub async fn examples() -> Value {
    let server = Server::with(KEYS);
    let mut tour = Tour { client: server.using(API_KEY), examples: json!({}) };
    let level = json!({
        "shape": ["RRGR", "B..Y", "YGPB"],
        "move_limit": 20,
        "boosters": {"hammer": 1},
        "seed": "an-example-seed-of-32-characters",
        "reference": "player-17",
    });
    let created = tour.post("create_game", "/games", level).await;
    let game = format!("/games/{}", created["id"].as_str().unwrap());
    let at = |route| format!("{game}/{route}");

    tour.get("get_game", &game).await;
    tour.get("list_games", "/games").await;
    tour.get("get_hints", &at("hints")).await;
    let swap = tour.client.first_hint(&game, 0).await;
    tour.post("swap", &at("swap"), swap).await;
    tour.get("list_turns", &at("turns")).await;
    let hammer = json!({"booster": "hammer", "at": {"row": 0, "col": 0}, "expected_turn": 1});
    tour.post("boost", &at("boost"), hammer).await;
    tour.post("grant", &at("grants"), json!({"order_id": "order-17", "moves": 5})).await;
    tour.get("get_order", "/orders?order_id=order-17").await;
    tour.post("finish_game", &at("finish"), json!({"expected_turn": 3})).await;
    tour.post("issue_token", &at("token"), json!({"watch": true})).await;

    let record = tour.get("get_record", &at("record")).await;
    tour.get("list_records", "/records").await;
    tour.get("list_results", "/results").await;
    tour.get("export_records", "/export/records").await;
    tour.get("export_results", "/export/results").await;
    assert_eq!(tour.post("replay", "/replays", record.clone()).await["result"], "valid");
    let claiming = |score: &Value| {
        let first = &record["moves"][0];
        let moves = [json!({"from": first["from"], "to": first["to"], "score": score})];
        json!({"level": record["level"], "seed": record["seed"], "moves": moves})
    };
    let records = [claiming(&record["moves"][0]["score"]), claiming(&json!(9000))];
    tour.post("replay_batch", "/replays/batch", json!({"records": records})).await;
    let reds = json!({"rows": 3, "cols": 4, "colors": 4, "goals": [{"kind": "color", "color": "R", "count": 9}]});
    let study = json!({"level": reds, "games": 200, "explain": true, "win_rate": 0.5});
    tour.post("simulate", "/simulations", study).await;
    let jelly = json!({
        "rows": 5, "cols": 5, "colors": 4, "move_limit": 8, "goals": [{"kind": "jelly"}],
        "jelly": ["00000", "00000", "01110", "01110", "00000"],
    });
    tour.post("make_variations", "/variations", json!({"level": jelly, "count": 1})).await;
    tour.post("analyze", "/analyze", json!({"tiles": ["RRGR", "B..Y", "GGGB"]})).await;

    assert_eq!(tour.client.delete(&game).await.status, 204);
    tour.examples["delete_game"] = json!({});

    let (game, _) = tour.client.create(&with_a_power_up()).await;
    let tap = json!({"at": {"row": 0, "col": 1}, "expected_turn": 0});
    tour.post("tap", &format!("{game}/tap"), tap).await;
    let (game, _) = tour.client.create(&offline()).await;
    let swap = json!({"from": {"row": 0, "col": 2}, "to": {"row": 0, "col": 3}, "score": 60});
    let batch = json!({"expected_turn": 0, "moves": [swap], "finish": true});
    tour.post("send_moves", &format!("{game}/moves"), batch).await;
    let timed = json!({"shape": ["RRGR", "B..Y", "YGPB"], "time_limit": 60, "seed": "an-example-seed-of-32-characters"});
    let (game, _) = tour.client.create(&timed).await;
    let started = tour.client.post(&format!("{game}/start"), &json!({})).await.ok();
    tour.examples["start_game"] = json!({"answer": started});
    of_the_catalogue(&mut tour).await;

    tour.get("health", "/healthz").await;
    tour.get("readiness", "/readyz").await;
    let schema = tour.client.get("/level.schema.json").await.ok();
    tour.examples["level_schema"] = json!({"answer": {"title": schema["title"]}});
    // Of the two long texts, a few lines will do.
    let metrics = tour.client.get("/metrics").await.text;
    let lines: String =
        metrics.split_inclusive('\n').filter(|line| line.contains("match3_live_games")).collect();
    assert!(!lines.is_empty(), "{metrics}");
    tour.examples["metrics"] = json!({"answer": lines});
    let document = tour.client.get("/openapi.yaml").await.text;
    tour.examples["openapi"] = json!({"answer": document.lines().next()});
    tour.examples
}

async fn of_the_catalogue(tour: &mut Tour) {
    let goals = json!([{"kind": "score", "count": 60}]);
    let level = json!({"shape": ["RRGR"], "refills": "BBY", "move_limit": 5, "goals": goals, "stars": [60, 500]});
    let stored = tour.client.put("/levels/first-steps", &level).await.ok();
    tour.examples["put_level"] = json!({"request": level, "answer": stored});
    let (game, _) =
        tour.client.create(&json!({"level": "first-steps", "reference": "player-17"})).await;
    tour.client.play_hint(&game, 0).await;
    tour.post("flow", "/flow", json!({"shape": ["###", "#.#", "###"], "gravity": "slide"})).await;
    let allowance = json!({"moves": 10, "boosters": {"hammer": 3}});
    let pass = json!({"reference": "player-17", "games": 50, "allowance": allowance});
    let pass = format!(
        "/passes/{}",
        tour.post("create_pass", "/passes", pass).await["id"].as_str().unwrap()
    );
    tour.get("get_pass", &pass).await;
    let closed = tour.client.post(&format!("{pass}/close"), &json!({})).await.ok();
    tour.examples["close_pass"] = json!({"answer": closed});
    tour.get("list_levels", "/levels").await;
    tour.get("get_level", "/levels/first-steps").await;
    tour.get("get_level_stats", "/levels/first-steps/stats").await;
    assert_eq!(tour.client.delete("/levels/first-steps").await.status, 204);
    tour.examples["delete_level"] = json!({});
    tour.examples["erase_games"] =
        json!({"answer": tour.client.delete("/games?reference=player-17").await.ok()});
}
