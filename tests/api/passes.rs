//! Passes: new games with no signal.

use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, AUDIT_KEY, Answer, Client, KEYS, Server, pass_seed};

fn gate(move_limit: u32) -> Value {
    treadmill(json!({"move_limit": move_limit, "goals": [{"kind": "score", "count": 120}]}))
}

fn laps(count: usize) -> Vec<Value> {
    vec![swap((0, 2), (0, 3)); count]
}

fn hammers(id: &str, count: u32) -> Value {
    json!({"kind": "grant", "grant_id": id, "boosters": {"hammer": count}})
}

struct Trip {
    backend: Client,
    device: Client,
    pass: Value,
    path: String,
    server: Server,
}

impl Trip {
    async fn start(more: Value) -> Self {
        let server = Server::with(KEYS);
        let backend = server.using(API_KEY);
        for (name, level) in [
            ("saga-1", gate(4)),
            ("saga-1", gate(5)),
            ("saga-2", json!({"time_limit": 9})),
            ("zoo", gate(5)),
        ] {
            backend.put(&format!("/levels/{name}"), &level).await.ok();
        }
        tokio::time::sleep(Duration::from_millis(5)).await;
        let request = json!({"reference": "ada", "games": 4, "levels": "saga-", "allowance": {"boosters": {"hammer": 3}}});
        let pass = backend.post("/passes", &with(request, more)).await.ok();
        let (device, path) =
            (server.using(text(&pass["token"])), format!("/passes/{}", text(&pass["id"])));
        Self { backend, device, pass, path, server }
    }

    async fn send(&self, number: u32, more: Value) -> Answer {
        self.device.post("/games", &with(json!({"number": number, "level": "saga-1"}), more)).await
    }

    async fn state(&self) -> Value {
        let pass = self.device.get(&self.path).await.ok();
        json!([pass["next"], pass["spent"], pass["left"]])
    }
}

fn path_of(game: &Value) -> String {
    format!("/games/{}", text(&game["id"]))
}

#[tokio::test]
async fn games_land_in_order_once_and_each_ends_the_one_before() {
    let trip = Trip::start(json!({"tags": {"ab": "A"}})).await;
    assert_eq!(trip.send(2, json!({})).await.refused(409, "wrong_number")["next"], 1);
    let first = trip.send(1, json!({"moves": laps(1)})).await.ok();
    assert_eq!(first["seed"], pass_seed(text(&trip.pass["secret"]), 1));
    assert_eq!((&first["reference"], first.get("token")), (&json!("ada"), None));
    let again = trip.send(1, json!({"moves": laps(1)})).await;
    assert_eq!((again.header("idempotent-replayed"), &again.json), (Some("true"), &first));
    let another = trip.send(1, json!({"moves": [hammers("a", 1)]})).await;
    assert_eq!(another.refused(409, "wrong_number")["next"], 2);
    assert_eq!(trip.send(1, json!({"moves": laps(2)})).await.ok()["status"], "won");

    let second = trip.send(2, json!({})).await.ok();
    trip.device.act(&path_of(&second), "swap", lap(0)).await.ok();
    trip.device.post("/games", &json!({"number": 3})).await.ok();
    trip.send(4, json!({"finish": true})).await.ok();
    trip.send(5, json!({})).await.refused(409, "pass_closed");
    let results = trip.backend.get("/results").await.ok()["results"].take();
    assert_eq!(pluck(&results, "number"), [1, 2, 3, 4]);
    assert_eq!(pluck(&results, "status"), ["won", "lost", "finished", "lost"]);
    assert!(
        list(&results).iter().all(|one| one["pass"] == trip.pass["id"] && one["tags"]["ab"] == "A")
    );
}

#[tokio::test]
async fn grants_come_out_of_the_allowance_and_a_refused_game_spends_and_ends_nothing() {
    let trip = Trip::start(json!({})).await;
    let game = path_of(&trip.send(1, json!({"moves": [hammers("a", 1)]})).await.ok());
    let more = json!({"expected_turn": 0, "moves": [hammers("a", 1), hammers("b", 1)]});
    for _ in 0..2 {
        trip.device.act(&game, "moves", more.clone()).await.ok();
    }
    let after = json!([2, {"boosters": {"hammer": 2}}, {"boosters": {"hammer": 1}}]);
    let moves = json!({"kind": "grant", "grant_id": "c", "moves": 1});
    for (code, last) in [
        ("over_allowance", hammers("b", 1)),
        ("over_allowance", moves),
        ("no_match", swap((0, 0), (0, 1))),
    ] {
        let refusal =
            trip.send(2, json!({"moves": [hammers("a", 1), last]})).await.refused(422, code);
        assert_eq!(refusal["index"], 1);
        assert!(text(&refusal["detail"]).contains("moves before it"), "{refusal}");
        assert_eq!(
            (trip.state().await, stored_rows(&trip.server.database())),
            (after.clone(), [1, 2, 2, 0])
        );
    }
    // What the backend grants is its own gift.
    trip.backend.act(&game, "grants", json!({"grant_id": "gift", "moves": 5})).await.ok();

    for _ in 0..2 {
        assert_eq!(trip.backend.act(&trip.path, "close", json!({})).await.ok()["left"], after[2]);
    }
    let late = json!({"expected_turn": 3, "moves": [hammers("c", 1)]});
    trip.device.act(&game, "moves", late).await.refused(422, "over_allowance");
    trip.send(2, json!({})).await.refused(409, "pass_closed");
    trip.device.act(&game, "swap", lap(3)).await.ok();
}

#[tokio::test]
async fn a_push_during_the_flight_voids_nothing_and_a_deleted_level_leaves_a_way_on() {
    let trip = Trip::start(json!({})).await;
    let kept = trip.device.get("/levels?full=true").await.ok()["levels"].take();
    assert_eq!(
        (pluck(&kept, "name"), &kept[0]["level"]["move_limit"]),
        (vec![json!("saga-1")], &json!(5))
    );
    let before = trip.backend.get("/levels/saga-1").await.ok()["versions"][1]["level_hash"].take();
    trip.backend.put("/levels/saga-1", &gate(1)).await.ok();
    trip.send(1, json!({"level_hash": before})).await.refused(404, "level_not_found");
    let flown = json!({"level_hash": kept[0]["level_hash"], "moves": laps(2)});
    assert_eq!(trip.send(1, flown.clone()).await.ok()["status"], "won");

    trip.backend.delete("/levels/saga-1").await.ok();
    trip.send(1, flown.clone()).await.ok();
    let refusal = trip.send(2, flown).await.refused(404, "level_not_found");
    assert!(text(&refusal["detail"]).contains("number alone"), "{refusal}");
    trip.device.post("/games", &json!({"number": 2})).await.ok();
    assert_eq!(trip.state().await[0], 3);
}

#[tokio::test]
async fn a_passes_token_can_do_nothing_outside_its_pass() {
    let trip = Trip::start(json!({})).await;
    let own = path_of(&trip.send(1, json!({})).await.ok());
    let other = trip.backend.post("/passes", &json!({"reference": "bob", "games": 1})).await.ok();
    let bobs = trip
        .server
        .using(text(&other["token"]))
        .post("/games", &json!({"number": 1, "level": "zoo"}))
        .await
        .ok();
    for more in [
        json!({"level": "zoo"}),
        json!({"seed": STRONG_SEED}),
        json!({"deal": "a kind board"}),
        json!({"reference": "bob"}),
        json!({"extra": {"moves": 1}}),
        json!({"tags": {"ab": "B"}}),
        json!({"expires_at": "2099-01-01"}),
        json!({"level": null, "colors": 3}),
    ] {
        trip.send(2, more).await.refused(403, "forbidden");
    }
    let (gift, void) = (json!({"grant_id": "a", "moves": 1}), json!({"void": true}));
    for (method, path, body) in [
        (Method::GET, path_of(&bobs), json!({})),
        (Method::GET, format!("/passes/{}", text(&other["id"])), json!({})),
        (Method::GET, "/levels/zoo".into(), json!({})),
        (Method::GET, "/results".into(), json!({})),
        (Method::POST, "/passes".into(), json!({"reference": "ada", "games": 1})),
        (Method::POST, format!("{}/close", trip.path), json!({})),
        (Method::POST, format!("{own}/grants"), gift),
        (Method::POST, format!("{own}/finish"), void),
        (Method::POST, format!("{own}/token"), json!({})),
        (Method::DELETE, own.clone(), json!({})),
    ] {
        Answer::to(trip.device.request(method, &path).json(&body)).await.refused(403, "forbidden");
    }
    assert_eq!(trip.server.using(AUDIT_KEY).get(&trip.path).await.ok().get("secret"), None);

    trip.backend.delete("/games?reference=ada").await.ok();
    for answer in [
        trip.send(2, json!({})).await,
        trip.device.get("/levels").await,
        trip.backend.get(&trip.path).await,
    ] {
        answer.refused(404, "pass_not_found");
    }
    assert_eq!(trip.server.database().rows("passes"), 1);
}

#[tokio::test]
async fn a_pass_is_created_once_for_a_key_and_takes_no_game_once_it_has_expired() {
    let trip = Trip::start(json!({})).await;
    let create = |games: u32| {
        let request =
            trip.backend.request(Method::POST, "/passes").header("Idempotency-Key", STRONG_SEED);
        Answer::to(request.json(&json!({"reference": "bob", "games": games})))
    };
    let first = create(5).await.ok();
    assert_eq!(create(5).await.ok(), first);
    assert_eq!(instant(&first["expires_at"]) - instant(&first["created_at"]), 30 * 86_400_000);
    create(6).await.refused(422, "idempotency_mismatch");
    assert_eq!(create(1001).await.refused(422, "invalid_request")["field"], "games");

    trip.server.database().execute("UPDATE passes SET expires_at = created_at");
    trip.send(1, json!({})).await.refused(409, "pass_closed");
}

#[tokio::test]
async fn a_token_that_watches_only_reads_its_game() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let ((game, _), (other, _)) = (backend.create(&gate(5)).await, backend.create(&gate(5)).await);
    let token = backend.act(&game, "token", json!({"watch": true})).await.ok()["token"].take();
    let watcher = server.using(text(&token));
    assert_eq!(watcher.read(&game, "record").await.get("seed"), None);
    watcher.read(&game, "turns").await;
    watcher.get(&other).await.refused(403, "forbidden");
    for (route, body) in [("swap", lap(0)), ("finish", json!({})), ("start", json!({}))] {
        watcher.act(&game, route, body).await.refused(403, "forbidden");
    }
    for kind in ["m3t_", "m3p_"] {
        let renamed = server.using(&format!("{kind}{}", &text(&token)[4..]));
        renamed.act(&game, "swap", lap(0)).await.refused(401, "unauthorized");
    }
}
