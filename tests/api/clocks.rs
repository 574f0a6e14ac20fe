//! `time_limit`, `pace_ms` and `/start`.

use std::time::Duration;

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::common::*;
use crate::support::{API_KEY, AUDIT_KEY, Answer, Client, KEYS, Server};

impl Client {
    async fn start_clock(&self, game: &str) -> Value {
        self.act(game, "start", json!({})).await.ok()
    }

    async fn first_in_feed(&self) -> Value {
        let first = async || list(&self.get("/records").await.ok()["records"]).first().cloned();
        eventually("a game has ended", first).await
    }
}

#[tokio::test]
async fn nothing_shows_the_board_before_the_start() {
    let (keyed, open) = (Server::with(KEYS), Server::start());
    let level = json!({"time_limit": 600, "seed": STRONG_SEED, "boosters": {"hammer": 1}});
    let dealt = match3::Level::from_json(without(level.clone(), &["seed"]).to_string()).unwrap();
    let dealt = match3::Game::new(&dealt, STRONG_SEED).unwrap().board().to_string();
    let rows = Vec::from_iter(dealt.split_whitespace());
    for owner in [keyed.using(API_KEY), Client::clone(&open)] {
        let create = || {
            owner
                .request(Method::POST, "/games")
                .header("Idempotency-Key", STRONG_SEED)
                .json(&level)
        };
        let created = Answer::to(create()).await.ok();
        let game = format!("/games/{}", text(&created["id"]));
        assert_eq!(
            (&created["started"], &created["board"]),
            (&json!(false), &json!({"tiles": vec!["########"; 8]}))
        );
        let player = created["token"].as_str().map_or(owner.clone(), |token| owner.using(token));
        let grant = json!({"grant_id": "a", "boosters": {"hammer": 1}});
        let granted = owner.act(&game, "grants", grant.clone()).await.ok();
        let mut said = vec![created.clone(), granted.clone()];

        for route in ["", "/hints", "/turns", "/record"] {
            player.get(&format!("{game}{route}")).await.refused(409, "not_started");
        }
        for (route, body) in [
            ("swap", swap((0, 0), (0, 1))),
            ("swap", swap((0, 0), (0, 40))),
            ("tap", tap(0, 0, 1)),
            ("boost", json!({"booster": "hammer", "at": pos(0, 0)})),
            ("finish", json!({})),
        ] {
            let body = with(body, json!({"expected_turn": 1}));
            player.act(&game, route, body).await.refused(409, "not_started");
        }
        player.act(&game, "moves", json!({"expected_turn": 1})).await.refused(409, "not_offline");
        owner
            .act(&game, "grants", json!({"grant_id": "b", "specials": ["bomb"]}))
            .await
            .refused(409, "not_started");
        said.push(player.read(&game, "turns?after=1").await);
        if created["token"].is_string() {
            for path in [&game, "/games", &format!("{game}/record")] {
                said.push(owner.using(AUDIT_KEY).get(path).await.ok());
            }
            owner.get(&format!("{game}/hints")).await.refused(409, "not_started");
        }
        let said = json!(said).to_string();
        assert_eq!(rows.iter().find(|row| said.contains(**row)), None);

        let started = player.start_clock(&game).await;
        assert_eq!((&started["board"]["tiles"], started.get("started")), (&json!(rows), None));
        assert_eq!(player.read(&game, "turns").await["first_board"], started["board"]);
        assert_eq!(Answer::to(create()).await.ok(), created);
        assert_eq!(owner.act(&game, "grants", grant).await.ok(), granted);
    }
}

#[tokio::test]
async fn a_game_that_ends_unstarted_keeps_its_board_hidden() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let (game, created) = backend.create(&json!({"time_limit": 60, "seed": STRONG_SEED})).await;
    let player = server.using(text(&created["token"]));
    assert_eq!(backend.end(&game).await["board"], created["board"]);
    assert_eq!(player.get(&game).await.ok()["board"], created["board"]);
    assert_eq!(player.read(&game, "turns").await.get("first_board"), None);
    assert_eq!(player.read(&game, "record").await.get("seed"), None);
    player.act(&game, "start", json!({})).await.refused(409, "game_over");
}

#[tokio::test]
async fn the_clock_starts_once_and_holds_through_a_restart() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({"time_limit": 600}))).await;
    let starts = join_all((0..8).map(|_| server.start_clock(&game))).await;
    let ends_at = &starts[0]["ends_at"];
    assert!(starts.iter().all(|started| started["ends_at"] == *ends_at));
    assert!(starts.iter().any(|started| started["time_left_ms"] == 600_000));
    let turn = server.act(&game, "swap", lap(0)).await.ok();
    let played_at = instant(&server.read(&game, "record").await["moves"][0]["meta"]["played_at"]);
    assert_eq!(turn["game"]["time_left_ms"], instant(ends_at) - played_at);

    let server = server.crash_and_restart(&[]);
    let again = server.start_clock(&game).await;
    assert_eq!((&again["ends_at"], &again["turn"]), (ends_at, &json!(1)));
    assert!(again["time_left_ms"].as_i64() < turn["game"]["time_left_ms"].as_i64());
    assert_eq!(server.act(&game, "swap", lap(0)).await.ok(), turn);

    let (untimed, created) = server.create(&json!({})).await;
    assert_eq!(server.start_clock(&untimed).await, created);
}

#[tokio::test]
async fn a_deadline_that_passes_while_no_server_runs_still_ends_the_game_at_that_time() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let level = treadmill(json!({"time_limit": 2, "goals": [{"kind": "score", "count": 9000}]}));
    let (game, _) = backend.create(&level).await;
    let ends_at = backend.start_clock(&game).await["ends_at"].take();
    let database = server.database();
    drop(server);
    sleep(Duration::from_secs(2)).await;

    let server = Server::on(database, KEYS);
    let backend = server.using(API_KEY);
    backend.act(&game, "swap", lap(0)).await.refused(409, "game_over");
    let ended = backend.get(&game).await.ok();
    let told =
        ["status", "end_reason", "ended_at", "time_left_ms"].map(|field| ended[field].clone());
    assert_eq!(told, [json!("lost"), json!("time_limit"), ends_at, json!(0)]);
    let server = server.crash_and_restart(KEYS);
    assert_eq!(server.using(API_KEY).get(&game).await.ok(), ended);
}

#[tokio::test]
async fn an_untouched_game_reaches_the_feed_within_two_seconds_and_verifies() {
    // A clock that runs is not idleness.
    let server = Server::with(&[KEYS, &[("MATCH3_EXPIRE_AFTER", "2s")]].concat());
    let backend = server.using(API_KEY);
    let (game, _) = backend.create(&treadmill(json!({"time_limit": 3}))).await;
    backend.start_clock(&game).await;
    backend.act(&game, "swap", lap(0)).await.ok();
    let record = backend.first_in_feed().await;
    let now = backend.create(&json!({})).await.1["created_at"].take();
    let meta = &record["meta"];
    assert_eq!((&meta["end_reason"], &meta["ended_at"]), (&json!("time_limit"), &meta["ends_at"]));
    assert!((0..2000).contains(&(instant(&now) - instant(&meta["ends_at"]))), "{now}, {meta}");
    let verdict = backend.post("/replays", &record).await.ok();
    assert_eq!([&verdict["result"], &verdict["status"]], ["valid", "finished"]);
}

#[tokio::test]
async fn a_game_that_is_never_started_expires() {
    let server = Server::with(&[KEYS, &[("MATCH3_EXPIRE_AFTER", "1s")]].concat());
    server.using(API_KEY).create(&json!({"time_limit": 1})).await;
    assert_eq!(server.using(API_KEY).first_in_feed().await["meta"]["end_reason"], "expired");
}

#[tokio::test]
async fn a_move_that_races_the_deadline_lands_whole_before_it_or_not_at_all() {
    let server = Server::start();
    let race = async |_| {
        let (game, _) = server
            .create(&json!({"time_limit": 1, "shape": ["RRGR"], "refills": "GGRRRG".repeat(1500)}))
            .await;
        let ends_at = instant(&server.start_clock(&game).await["ends_at"]);
        let mut acknowledged = Vec::new();
        let refusal = loop {
            match server.act(&game, "swap", lap(acknowledged.len() as u64)).await {
                answer if answer.status == 200 => {
                    acknowledged.push(answer.json["game"]["digest"].clone())
                }
                refusal => break refusal,
            }
        };
        refusal.refused(409, "game_over");
        let record = server.read(&game, "record").await;
        assert_eq!(pluck(&record["moves"], "digest"), acknowledged);
        assert_eq!(record["meta"]["end_reason"], "time_limit");
        assert!(
            pluck(&record["moves"], "meta")
                .iter()
                .all(|meta| instant(&meta["played_at"]) < ends_at)
        );
        acknowledged.len()
    };
    assert!(join_all((0..16).map(race)).await.iter().sum::<usize>() > 0);
}

#[tokio::test]
async fn a_move_that_came_in_time_counts_though_its_commit_is_late() {
    let server = server_on_sqlite(&[]);
    let (game, _) = server.create(&treadmill(json!({"time_limit": 2}))).await;
    server.start_clock(&game).await;
    let stall = stall_commits(&server);
    let mut socket = stalled_swap(&server, &game, 0).await;
    sleep(Duration::from_millis(2600)).await;
    drop(stall);
    assert!(read_until_closed(&mut socket).await.starts_with("HTTP/1.1 200"));
    let ended = server.get(&game).await.ok();
    assert_eq!((&ended["score"], &ended["end_reason"]), (&json!(60), &json!("time_limit")));
}

#[tokio::test]
async fn a_move_sooner_than_the_pace_is_refused_but_a_retry_or_a_grant_is_not() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({"pace_ms": 60_000}))).await;
    let first = server.act(&game, "swap", lap(0)).await.ok();
    server.act(&game, "grants", json!({"grant_id": "a", "boosters": {"shuffle": 1}})).await.ok();
    let server = server.crash_and_restart(&[]);
    assert_eq!(server.act(&game, "swap", lap(0)).await.ok(), first);
    for (route, body) in [("swap", lap(2)), ("boost", json!({"booster": "shuffle"}))] {
        let answer = server.act(&game, route, body).await;
        let seconds: u64 = answer.header("retry-after").unwrap().parse().unwrap();
        let wait = answer.refused(429, "too_soon")["retry_after_ms"].as_u64().unwrap();
        assert!((1..=60_000).contains(&wait) && seconds == wait.div_ceil(1000));
    }
    server.end(&game).await;
    server.act(&game, "swap", lap(2)).await.refused(409, "game_over");
}

#[tokio::test]
async fn a_script_gains_no_moves_on_a_paced_level() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({"time_limit": 2, "pace_ms": 250}))).await;
    server.start_clock(&game).await;
    let mut turn = 0;
    loop {
        match server.act(&game, "swap", lap(turn)).await.status {
            200 => turn += 1,
            429 => sleep(Duration::from_millis(2)).await,
            _ => break,
        }
    }
    let metas = pluck(&server.read(&game, "record").await["moves"], "meta");
    let times = Vec::from_iter(metas.iter().map(|meta| instant(&meta["played_at"])));
    assert!((2..=8).contains(&times.len()), "{times:?}");
    assert!(times.windows(2).all(|pair| pair[1] - pair[0] >= 250), "{times:?}");
}

#[tokio::test]
async fn a_clock_is_not_of_rules_1_has_bounds_and_cannot_be_taken_offline() {
    let server = Server::start();
    for (field, most) in [("time_limit", 86_400), ("pace_ms", 60_000)] {
        assert_eq!(server.create(&json!({field: most, "rules": 2})).await.1["rules"], 2);
        assert_eq!(
            server.create(&json!({field: 0, "offline": true, "rules": 1})).await.1["rules"],
            1
        );
        for level in [
            json!({field: 5, "offline": true}),
            json!({field: 5, "rules": 1}),
            json!({field: most + 1}),
            json!({field: -1}),
        ] {
            assert_eq!(
                server.post("/games", &level).await.refused(422, "invalid_request")["field"],
                field
            );
        }
    }
}
