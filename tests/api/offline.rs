//! Games that are played alone, and sent as batches.

use match3::{Game, Level, Record};
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, Answer, Client, KEYS, Server};

/// A player's device, with a game's token.
struct Device {
    client: Client,
    path: String,
    game: Game,
    /// Each with its claims.
    moves: Vec<Value>,
}

impl Device {
    async fn on(server: &Server, level: Value) -> Self {
        let (path, created) =
            server.using(API_KEY).create(&with(level, json!({"offline": true}))).await;
        let client = server.using(text(&created["token"]));
        let read = client.get(&path).await.ok();
        assert_eq!(without(created, &["token"]), read);
        let game =
            Game::new(&Level::from_json(read["level"].to_string()).unwrap(), text(&read["seed"]))
                .unwrap();
        assert_eq!(game.digest(), read["digest"]);
        Self { client, path, game, moves: Vec::new() }
    }

    fn play(&mut self, count: usize) {
        for _ in 0..count {
            let played = self.game.view().moves().remove(0);
            self.game.advance(played.clone()).unwrap();
            let claims = json!({"score": self.game.score(), "digest": self.game.digest()});
            self.moves.push(with(serde_json::from_str(&played.to_json()).unwrap(), claims));
        }
    }

    async fn send(&self, expected_turn: usize, moves: &[Value]) -> Answer {
        self.client
            .act(&self.path, "moves", json!({"expected_turn": expected_turn, "moves": moves}))
            .await
    }

    async fn turn(&self) -> Value {
        self.client.get(&self.path).await.ok()["turn"].clone()
    }
}

fn sliding() -> Value {
    let shape = ["#######", "#######", "#=#=#=#", "#######", "#######", "#######"];
    json!({"shape": shape, "crates": "0000000\n0000000\n0909090\n0000000\n0000000\n0000000", "gravity": "slide", "move_limit": 40})
}

#[tokio::test]
async fn a_batch_lands_whole_survives_a_crash_and_verifies() {
    for level in [json!({"move_limit": 40}), sliding()] {
        let server = Server::with(KEYS);
        let mut device = Device::on(&server, level).await;
        device.play(30);
        let body = json!({"expected_turn": 0, "moves": device.moves, "finish": true});
        let answer = device.client.act(&device.path, "moves", body.clone()).await;
        assert_eq!(answer.header("idempotent-replayed"), None);
        let game = answer.ok()["game"].clone();
        assert_eq!([&game["digest"], &game["end_reason"]], [&device.game.digest(), "player"]);

        let server = server.crash_and_restart(KEYS);
        let backend = server.using(API_KEY);
        let again = backend.act(&device.path, "moves", body).await;
        assert_eq!(again.header("idempotent-replayed"), Some("true"));
        assert_eq!(again.ok()["game"], game);
        let record = backend.get("/records").await.ok()["records"][0].clone();
        assert_eq!(record["meta"]["offline"], true);
        assert_eq!(pluck(&record["moves"], "digest"), pluck(&json!(device.moves), "digest"));
        assert_eq!(backend.post("/replays", &record).await.ok()["result"], "valid");
        assert_eq!(list(&backend.read(&device.path, "turns").await["turns"]).len(), 30);
    }
}

#[tokio::test]
async fn a_bad_move_is_named_by_its_index_and_nothing_lands() {
    let server = Server::with(KEYS);
    let mut device = Device::on(&server, json!({"move_limit": 5})).await;
    device.play(5);
    let changed = |more| with(device.moves[3].clone(), more);
    for (bad, status, code) in [
        (changed(json!({"score": 1})), 422, "false_claim"),
        (changed(json!({"digest": "00"})), 422, "false_claim"),
        (swap((0, 0), (5, 5)), 422, "not_adjacent"),
        (json!({"kind": "boost", "booster": "shuffle"}), 422, "no_booster"),
        (json!({"kind": "tap"}), 422, "invalid_request"),
        (json!({"kind": "grant", "grant_id": "mine", "moves": 9}), 403, "forbidden"),
    ] {
        let moves = [&device.moves[..3], &[bad]].concat();
        assert_eq!(device.send(0, &moves).await.refused(status, code)["index"], 3, "{code}");
    }
    let one_too_many = [&device.moves[..], &device.moves[..1]].concat();
    assert_eq!(device.send(0, &one_too_many).await.refused(409, "game_over")["index"], 5);
    device.send(0, &vec![json!({}); 1001]).await.refused(422, "invalid_request");
    assert_eq!(device.turn().await, 0);
    assert_eq!(stored_rows(&server.database()), [1, 0, 0, 0]);
}

#[tokio::test]
async fn a_batch_may_overlap_what_has_landed_but_not_differ_from_it() {
    let server = Server::with(KEYS);
    let mut device = Device::on(&server, json!({})).await;
    device.play(90);
    for (from, to, turn) in
        [(0, 4, 4), (0, 4, 4), (0, 7, 7), (2, 80, 80), (0, 4, 80), (80, 80, 80), (75, 90, 90)]
    {
        assert_eq!(device.send(from, &device.moves[from..to]).await.ok()["game"]["turn"], turn);
    }
    assert_eq!(device.client.get(&device.path).await.ok()["digest"], device.game.digest());
    for (from, moves) in [(3, &[swap((0, 0), (5, 5))][..]), (91, &device.moves[..1]), (0, &[])] {
        assert_eq!(device.send(from, moves).await.refused(409, "stale_turn")["turn"], 90);
    }
    let lie = with(device.moves[0].clone(), json!({"score": 1}));
    device.send(0, &[lie]).await.refused(422, "false_claim");
    let late_end = json!({"expected_turn": 0, "moves": device.moves[..4], "finish": true});
    device.client.act(&device.path, "moves", late_end).await.refused(409, "stale_turn");
}

#[tokio::test]
async fn a_grant_that_landed_meanwhile_makes_no_move_stale_unless_it_changed_the_board() {
    let server = Server::with(KEYS);
    let (backend, mut device) = (server.using(API_KEY), Device::on(&server, sliding()).await);
    let grant = async |id: &str, what| {
        backend.act(&device.path, "grants", with(json!({"grant_id": id}), what)).await.ok()
    };
    grant("first", json!({"moves": 5})).await;
    device.play(20);
    device.send(0, &device.moves[..8]).await.ok();
    backend
        .act(&device.path, "grants", json!({"grant_id": "second", "boosters": {"row": 1}}))
        .await
        .ok();
    for _ in 0..2 {
        let game = device.send(0, &device.moves).await.ok()["game"].clone();
        assert_eq!(
            [&game["turn"], &game["moves_left"], &game["score"]],
            [22, 25, device.game.score()]
        );
        assert_eq!(game["board"], json!(device.game.board()));
    }

    // The device goes on from the server's line.
    let record =
        Record::from_json(device.client.read(&device.path, "record").await.to_string()).unwrap();
    device.game = Game::new(record.level(), record.seed().unwrap()).unwrap();
    for played in record.moves() {
        device.game.advance(played.clone()).unwrap();
    }
    device.play(2);
    device.send(22, &device.moves[20..21]).await.ok();
    let bomb = json!({"kind": "grant", "grant_id": "third", "specials": ["bomb"]});
    backend.act(&device.path, "moves", json!({"expected_turn": 23, "moves": [bomb]})).await.ok();
    device.send(23, &device.moves[21..]).await.refused(409, "stale_turn");
}

#[tokio::test]
async fn a_grant_of_specials_is_refused_and_so_cannot_void_a_win_that_is_unsent() {
    let server = Server::with(KEYS);
    let level = json!({"move_limit": 9, "goals": [{"kind": "score", "count": 1}]});
    let mut device = Device::on(&server, level).await;
    device.play(1);
    let (backend, grant) =
        (server.using(API_KEY), json!({"order_id": "bomb", "specials": ["bomb"]}));
    let refusal = backend.act(&device.path, "grants", grant.clone()).await;
    assert_eq!(refusal.refused(422, "invalid_request")["field"], "specials");
    assert_eq!(device.send(0, &device.moves).await.ok()["game"]["status"], "won");

    // The order has not been used up.
    let (online, _) = backend.create(&json!({})).await;
    backend.act(&online, "grants", grant).await.ok();
}

#[tokio::test]
async fn a_key_may_put_a_grant_in_a_batch_and_it_pays_once() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({"move_limit": 1, "offline": true}))).await;
    let (grant, lap) =
        (json!({"kind": "grant", "grant_id": "order", "moves": 3}), swap((0, 2), (0, 3)));
    let send = async |turn: u32, moves| {
        server.act(&game, "moves", json!({"expected_turn": turn, "moves": moves})).await
    };
    assert_eq!(
        send(0, json!([grant, lap, grant])).await.refused(422, "invalid_request")["index"],
        2
    );
    assert_eq!(send(0, json!([grant, lap, lap])).await.ok()["game"]["moves_left"], 2);
    assert_eq!(send(3, json!([lap, grant])).await.refused(422, "invalid_request")["index"], 1);
    let repeat = server.act(&game, "grants", json!({"grant_id": "order", "moves": 3})).await;
    assert_eq!(repeat.header("idempotent-replayed"), Some("true"));
    assert_eq!(repeat.ok()["game"]["turn"], 1);
}

#[tokio::test]
async fn a_game_with_a_hidden_seed_shows_none_and_answers_every_batch_alike() {
    let server = Server::start();
    let (game, created) = server.create(&json!({"offline": false})).await;
    assert!(["offline", "seed", "level"].iter().all(|field| created.get(field).is_none()));
    let legal = without(server.first_hint(&game, 0).await, &["expected_turn"]);
    let mut answers = Vec::new();
    for (turn, moves) in
        [(0, json!([legal])), (0, json!([legal, swap((0, 0), (5, 5))])), (7, json!([]))]
    {
        answers.push(
            server
                .act(&game, "moves", json!({"expected_turn": turn, "moves": moves}))
                .await
                .refused(409, "not_offline"),
        );
    }
    assert!(answers.iter().all(|answer| answer == &answers[0] && answer.get("index").is_none()));
    assert_eq!(server.get(&game).await.ok(), created);
}
