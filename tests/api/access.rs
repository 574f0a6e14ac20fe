//! Every route against every kind of credential.

use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, AUDIT_KEY, Answer, Client, DESIGNER_KEY, KEYS, Server};

const CALLERS: [&str; 11] = [
    "open",
    "none",
    "garbage",
    "own token",
    "other token",
    "audit key",
    "API key",
    "watcher",
    "other pass",
    "designer",
    "designer, in a trial",
];

/// The status that each of `CALLERS` gets.
const TABLE: &[(&str, &str, [u16; 11])] = &[
    ("GET", "/games/{id}", [200, 401, 401, 200, 403, 200, 200, 200, 403, 403, 200]),
    ("GET", "/games/{id}/hints", [200, 401, 401, 200, 403, 200, 200, 200, 403, 403, 200]),
    ("GET", "/games/{id}/turns", [200, 401, 401, 200, 403, 200, 200, 200, 403, 403, 200]),
    ("GET", "/games/{id}/record", [200, 401, 401, 200, 403, 200, 200, 200, 403, 403, 200]),
    ("POST", "/games/{id}/start", [200, 401, 401, 200, 403, 403, 200, 403, 403, 403, 200]),
    ("POST", "/games/{id}/swap", [200, 401, 401, 200, 403, 403, 200, 403, 403, 403, 200]),
    ("POST", "/games/{id}/tap", [200, 401, 401, 200, 403, 403, 200, 403, 403, 403, 200]),
    ("POST", "/games/{id}/boost", [200, 401, 401, 200, 403, 403, 200, 403, 403, 403, 200]),
    ("POST", "/games/{id}/moves", [200, 401, 401, 200, 403, 403, 200, 403, 403, 403, 200]),
    ("POST", "/games/{id}/finish", [200, 401, 401, 200, 403, 403, 200, 403, 403, 403, 200]),
    ("POST", "/games", [201, 401, 401, 403, 403, 403, 201, 403, 422, 201, 201]),
    ("POST", "/games/{id}/grants", [200, 401, 401, 403, 403, 403, 200, 403, 403, 403, 403]),
    ("DELETE", "/games/{id}", [204, 401, 401, 403, 403, 403, 204, 403, 403, 403, 403]),
    ("POST", "/games/{id}/token", [403, 401, 401, 403, 403, 403, 200, 403, 403, 403, 403]),
    ("POST", "/analyze", [200, 401, 401, 403, 403, 200, 200, 403, 403, 200, 200]),
    ("POST", "/flow", [200, 401, 401, 403, 403, 200, 200, 403, 403, 200, 200]),
    ("POST", "/simulations", [200, 401, 401, 403, 403, 200, 200, 403, 403, 200, 200]),
    ("POST", "/variations", [200, 401, 401, 403, 403, 200, 200, 403, 403, 200, 200]),
    ("POST", "/replays", [200, 401, 401, 403, 403, 200, 200, 403, 403, 200, 200]),
    ("POST", "/replays/batch", [200, 401, 401, 403, 403, 200, 200, 403, 403, 200, 200]),
    ("GET", "/games", [403, 401, 401, 403, 403, 200, 200, 403, 403, 403, 403]),
    ("GET", "/records", [403, 401, 401, 403, 403, 200, 200, 403, 403, 403, 403]),
    ("GET", "/results", [403, 401, 401, 403, 403, 200, 200, 403, 403, 403, 403]),
    ("GET", "/export/records", [403, 401, 401, 403, 403, 200, 200, 403, 403, 403, 403]),
    ("GET", "/export/results", [403, 401, 401, 403, 403, 200, 200, 403, 403, 403, 403]),
    ("GET", "/orders", [403, 401, 401, 403, 403, 200, 200, 403, 403, 403, 403]),
    ("POST", "/passes", [403, 401, 401, 403, 403, 403, 201, 403, 403, 403, 403]),
    ("GET", "/passes/{id}", [403, 401, 401, 403, 403, 200, 200, 403, 403, 403, 403]),
    ("POST", "/passes/{id}/close", [403, 401, 401, 403, 403, 403, 200, 403, 403, 403, 403]),
    ("DELETE", "/games", [403, 401, 401, 403, 403, 403, 200, 403, 403, 403, 403]),
    ("PUT", "/levels/{name}", [200, 401, 401, 403, 403, 403, 200, 403, 403, 200, 200]),
    ("GET", "/levels", [200, 401, 401, 403, 403, 200, 200, 403, 200, 200, 200]),
    ("GET", "/levels/{name}", [200, 401, 401, 403, 403, 200, 200, 403, 403, 200, 200]),
    ("GET", "/levels/{name}/stats", [200, 401, 401, 403, 403, 200, 200, 403, 403, 200, 200]),
    ("DELETE", "/levels/{name}", [204, 401, 401, 403, 403, 403, 204, 403, 403, 403, 403]),
    ("GET", "/healthz", [200; 11]),
    ("GET", "/readyz", [200; 11]),
    ("GET", "/metrics", [200, 401, 401, 403, 403, 200, 200, 403, 403, 403, 403]),
    ("GET", "/level.schema.json", [200; 11]),
    ("GET", "/openapi.yaml", [200; 11]),
];

fn level_for(route: &str) -> Value {
    match route.rsplit('/').next().unwrap() {
        "tap" => without(fireworks(json!({})), &["seed"]),
        "moves" => treadmill(json!({"offline": true})),
        _ => treadmill(json!({"move_limit": 9, "boosters": {"hammer": 1}})),
    }
}

fn body_for(route: &str) -> Value {
    match route.rsplit('/').next().unwrap() {
        "swap" => lap(0),
        "tap" => tap(1, 1, 0),
        "moves" => json!({"expected_turn": 0, "moves": [swap((0, 2), (0, 3))]}),
        "boost" => json!({"booster": "hammer", "at": pos(0, 0), "expected_turn": 0}),
        "grants" => json!({"grant_id": "a", "moves": 1}),
        "passes" => json!({"reference": "bob", "games": 1}),
        "analyze" => json!({"tiles": "RRGR"}),
        "simulations" => json!({"level": {}, "games": 1}),
        "variations" => {
            let level = json!({"rows": 1, "cols": 4, "goals": [{"kind": "score", "count": 60}]});
            json!({"level": level, "count": 1})
        }
        "replays" => json!({"level": {}, "seed": "public"}),
        "batch" => json!({"records": []}),
        _ => json!({}),
    }
}

#[tokio::test]
async fn the_access_table_has_exactly_the_routes_of_the_served_openapi_document() {
    let spec: Value =
        yaml_serde::from_str(&Server::start().get("/openapi.yaml").await.text).unwrap();
    let mut served = BTreeSet::new();
    for (path, item) in spec["paths"].as_object().unwrap() {
        let operations = item.as_object().unwrap().iter();
        let operations = operations.filter(|(_, operation)| operation.get("responses").is_some());
        served.extend(operations.map(|(method, _)| format!("{} {path}", method.to_uppercase())));
    }
    assert_eq!(served, TABLE.iter().map(|(method, path, _)| format!("{method} {path}")).collect());
}

/// Calls a route about a new game, and checks that a refusal has changed nothing.
async fn call(owner: &Client, game: &str, caller: &Client, method: &str, route: &str) -> Answer {
    let before = owner.get(game).await.ok();
    let path = route.replace("/games/{id}", game).replace("{name}", "one");
    let query = match (method, route) {
        ("DELETE", "/games") => "?reference=ada",
        (_, "/orders") => "?order_id=1",
        _ => "",
    };
    let request = caller.request(method.parse().unwrap(), &(path + query));
    let request =
        if matches!(method, "POST" | "PUT") { request.json(&body_for(route)) } else { request };
    let answer = Answer::to(request).await;
    if answer.status >= 400 {
        assert_eq!(owner.get(game).await.ok(), before);
    }
    answer
}

#[tokio::test]
async fn every_route_admits_whom_the_table_says_and_nothing_leaks_a_seed_key_or_token() {
    let logs_all = &[("MATCH3_LOG", "debug")][..];
    let (open, keyed) = (Server::with(logs_all), Server::with(&[KEYS, logs_all].concat()));
    let backend = keyed.using(API_KEY);
    let other_token = text(&backend.create(&json!({})).await.1["token"]).to_owned();
    let garbage = "not-a-key-of-this-server";
    let mut secrets = [STRONG_SEED, API_KEY, AUDIT_KEY, DESIGNER_KEY, garbage, &other_token]
        .map(String::from)
        .to_vec();
    let new_pass = async || backend.post("/passes", &body_for("passes")).await.ok();
    let (pass, other_pass) =
        (format!("/passes/{}", text(&new_pass().await["id"])), new_pass().await);
    secrets.extend(["token", "secret"].map(|field| text(&other_pass[field]).into()));
    let mut everything_said = String::new();

    for &(method, route, statuses) in TABLE {
        for (name, status) in CALLERS.into_iter().zip(statuses) {
            let owner = if name == "open" { &*open } else { &backend };
            // A game that has ended or is offline rightly shows its seed, so those have their own.
            let hides_seed = !route.ends_with("finish") && !route.ends_with("moves");
            let mut level = level_for(route);
            if hides_seed && name != "API key" {
                level["seed"] = STRONG_SEED.into();
            }
            let designer = keyed.using(DESIGNER_KEY);
            let creator = if name.ends_with("trial") { &designer } else { owner };
            let (game, created) = creator.create(&level).await;
            let token = created["token"].as_str();
            assert_eq!(token.is_none(), name == "open");
            if hides_seed && name == "API key" {
                let record = backend.read(&game, "record?reveal_seed=true").await;
                secrets.push(text(&record["seed"]).into());
            }
            let caller = match name {
                "open" => Client::clone(&open),
                "none" => Client::clone(&keyed),
                "garbage" => keyed.using(garbage),
                "own token" => keyed.using(token.unwrap()),
                "other token" => keyed.using(&other_token),
                "watcher" => keyed.using(text(
                    &backend.act(&game, "token", json!({"watch": true})).await.ok()["token"],
                )),
                "other pass" => keyed.using(text(&other_pass["token"])),
                "audit key" => keyed.using(AUDIT_KEY),
                "API key" => backend.clone(),
                _ => designer,
            };

            let answer =
                call(owner, &game, &caller, method, &route.replace("/passes/{id}", &pass)).await;
            assert_eq!(answer.status, status, "{method} {route} with {name}: {}", answer.text);
            let said = format!("{:?}{}\n", answer.headers, answer.text);
            match (token, route, status) {
                (Some(token), "/games/{id}/token", 200) => {
                    assert_eq!(answer.json, json!({"token": token}));
                }
                _ => everything_said += &said,
            }
            secrets.extend(token.map(String::from));
            if status == 401 {
                assert_eq!(answer.header("www-authenticate"), Some("Bearer"));
                answer.refused(401, "unauthorized");
            } else if status == 403 {
                answer.refused(403, "forbidden");
            }
        }
    }

    // Secrets that a careless client puts in a URL must not reach the log or the metrics either.
    for path in [format!("/{API_KEY}"), format!("/games/{other_token}?seed={STRONG_SEED}")] {
        everything_said += &backend.get(&path).await.text;
    }
    for server in [open, keyed] {
        everything_said += &server.using(API_KEY).get("/metrics").await.text;
        let (_, log) = server.stop();
        assert!(log.contains("/games/{id}/swap"));
        everything_said += &log;
    }
    for secret in secrets {
        assert_eq!(everything_said.lines().find(|line| line.contains(&secret)), None);
    }
}

#[tokio::test]
async fn a_trial_counts_nowhere_and_is_in_no_list() {
    let server = Server::with(KEYS);
    let (backend, designer) = (server.using(API_KEY), server.using(DESIGNER_KEY));
    designer.put("/levels/one", &treadmill(json!({"move_limit": 1}))).await.ok();
    let untouched = backend.get("/levels/one/stats").await.ok();
    let level = json!({"level": "one"});
    for _ in 0..2 {
        let (trial, created) = designer.create(&level).await;
        assert_eq!(created["level_name"], "one");
        let played = server.using(text(&created["token"])).act(&trial, "swap", lap(0)).await.ok();
        assert_eq!(played["game"]["status"], "finished");
    }
    let (open_trial, _) = designer.create(&level).await;
    let server = server.crash_and_restart(KEYS);
    let backend = server.using(API_KEY);
    server.using(DESIGNER_KEY).end(&open_trial).await;
    assert_eq!(backend.get("/levels/one/stats").await.ok(), untouched);

    let (game, created) = backend.create(&level).await;
    backend.end(&game).await;
    assert_eq!(backend.get("/levels/one/stats").await.ok()["versions"][0]["started"], 1);
    for route in ["games", "records", "results", "export/records", "export/results"] {
        let (mut ids, mut page) = (Vec::new(), json!({"has_more": true, "next_cursor": ""}));
        while page["has_more"] == true {
            let path = format!("/{route}?limit=1&cursor={}", text(&page["next_cursor"]));
            page = backend.get(&path).await.ok();
            ids.extend(pluck(&page[route.trim_start_matches("export/")], "id"));
        }
        assert_eq!(ids, [created["id"].clone()], "{route}");
    }
}

#[tokio::test]
async fn a_designer_cannot_name_a_player_grant_or_void_or_get_a_game_of_the_backends() {
    let server = Server::with(KEYS);
    let (backend, designer) = (server.using(API_KEY), server.using(DESIGNER_KEY));
    let grant = json!({"kind": "grant", "grant_id": "a", "moves": 1});
    let offline = treadmill(json!({"move_limit": 5, "offline": true}));
    for (field, value) in
        [("reference", json!("ada")), ("extra", json!({"moves": 1})), ("moves", json!([grant]))]
    {
        let body = with(offline.clone(), json!({field: value}));
        assert_eq!(designer.post("/games", &body).await.refused(403, "forbidden")["field"], field);
        backend.post("/games", &body).await.ok();
    }
    let (trial, _) = designer.create(&offline).await;
    let batch = json!({"expected_turn": 0, "moves": [grant]});
    designer.act(&trial, "moves", batch).await.refused(403, "forbidden");
    designer.act(&trial, "finish", json!({"void": true})).await.refused(403, "forbidden");

    let create = async |client: &Client| {
        let request = client.request(Method::POST, "/games").header("Idempotency-Key", STRONG_SEED);
        Answer::to(request).await.ok()["id"].take()
    };
    let (players, own) = (create(&backend).await, create(&designer).await);
    assert_ne!(own, players);
    assert_eq!([create(&backend).await, create(&designer).await], [players, own]);
}

#[tokio::test]
async fn an_unknown_query_parameter_is_refused_by_name_on_every_route() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let (game, before) = backend.create(&level_for("")).await;
    for (method, route, _) in TABLE {
        let path = route.replace("/games/{id}", &game).replace("{name}", "one");
        for query in ["from=2030-01-01", "from=", "from"] {
            let request = backend.request(method.parse().unwrap(), &format!("{path}?{query}"));
            let problem = Answer::to(request).await.refused(422, "invalid_request");
            assert_eq!(problem["field"], "from", "{method} {route}");
        }
    }
    assert_eq!(backend.get(&format!("{game}?")).await.ok()["digest"], before["digest"]);
    assert_eq!(server.get("/?game=1").await.status, 200);
}

#[tokio::test]
async fn with_no_keys_other_sites_and_proxies_are_refused_unless_the_server_is_open() {
    let local = Server::with(&[("MATCH3_CORS_ORIGINS", "https://listed.example")]);
    let (open, keyed) = (Server::with(&[("MATCH3_OPEN", "true")]), Server::with(KEYS));
    let create = async |client: &Client, (name, value)| {
        Answer::to(client.request(Method::POST, "/games").header(name, value)).await
    };
    for header in [
        ("host", "rebound.example:8080"),
        ("host", "localhost.rebound.example"),
        ("host", "127.0.0.1.rebound.example"),
        ("host", "notlocalhost"),
        ("origin", "https://other.example"),
        ("origin", "null"),
        ("x-forwarded-for", "192.0.2.1"),
        ("x-forwarded-proto", "https"),
        ("x-real-ip", "192.0.2.1"),
        ("forwarded", "for=192.0.2.1"),
        ("via", "1.1 proxy"),
    ] {
        let problem = create(&local, header).await.refused(403, "forbidden");
        assert!(text(&problem["detail"]).contains("MATCH3_OPEN=true"), "{header:?}");
        create(&open, header).await.ok();
        create(&keyed.using(API_KEY), header).await.ok();
    }
    let as_bare_nginx = "POST /games HTTP/1.0\r\nHost: 127.0.0.1:8080\r\nConnection: close\r\n\r\n";
    let answer = read_until_closed(&mut local.send_raw(as_bare_nginx).await).await;
    assert!(answer.contains("through a proxy"), "{answer}");
    assert_eq!(local.database().rows("games"), 0);

    for header in [
        ("host", "LOCALHOST"),
        ("host", "game.localhost:8080"),
        ("host", "[::1]:8080"),
        ("origin", "http://127.0.0.1:8080"),
        ("origin", "http://localhost:5173"),
        ("origin", "https://listed.example"),
    ] {
        create(&local, header).await.ok();
    }
}

#[tokio::test]
async fn the_pages_for_a_browser_need_no_credential() {
    let server = Server::with(KEYS);
    for path in ["/", "/docs"] {
        let page = server.get(path).await;
        assert_eq!(page.status, 200);
        assert_eq!(page.header("content-type"), Some("text/html; charset=utf-8"));
    }
}

#[tokio::test]
async fn head_is_guarded_as_get_is_and_a_stranger_cannot_tell_which_games_exist() {
    let server = Server::with(KEYS);
    let (game, created) = server.using(API_KEY).create(&json!({})).await;
    assert_eq!(Answer::to(server.request(Method::HEAD, &game)).await.status, 401);
    assert_eq!(server.get(&game).await.text, server.get(NO_SUCH_GAME).await.text);
    server.using(text(&created["token"])).get(NO_SUCH_GAME).await.refused(403, "forbidden");
}

#[tokio::test]
async fn a_credential_counts_only_whole_unchanged_and_as_a_bearer() {
    let server = Server::with(KEYS);
    let (game, created) = server.using(API_KEY).create(&json!({})).await;
    let token = text(&created["token"]);
    server.get_with_header(&game, "authorization", &format!("bearer {token}")).await.ok();

    let mut wrong = vec![
        API_KEY.to_owned(),
        "Bearer".into(),
        format!("Basic {API_KEY}"),
        format!("Bearer {API_KEY}x"),
        format!("Bearer {}", &API_KEY[..API_KEY.len() - 1]),
        format!("Bearer {token}A"),
    ];
    for (index, letter) in token.char_indices() {
        let (before, after) = (&token[..index], &token[index + 1..]);
        wrong.push(format!("Bearer {before}{}{after}", if letter == 'A' { 'B' } else { 'A' }));
        wrong.push(format!("Bearer {before}"));
    }
    for header in wrong {
        server.get_with_header(&game, "authorization", &header).await.refused(401, "unauthorized");
    }
    Server::with(KEYS).using(token).get(&game).await.refused(401, "unauthorized");
}

#[tokio::test]
async fn a_token_outlives_a_change_of_keys_but_not_its_game() {
    let server = Server::with(KEYS);
    let (game, created) = server.using(API_KEY).create(&json!({})).await;
    let keys = ["the-second-api-key", "the-third-api-key"];
    let server = server.crash_and_restart(&[("MATCH3_API_KEYS", &keys.join(","))]);
    let player = server.using(text(&created["token"]));
    player.play_hint(&game, 0).await;
    for retired in [API_KEY, AUDIT_KEY] {
        server.using(retired).get(&game).await.refused(401, "unauthorized");
    }
    server.using(keys[0]).get(&game).await.ok();
    server.using(keys[1]).delete(&game).await.ok();
    player.get(&game).await.refused(404, "game_not_found");
    server.using(keys[0]).act(&game, "token", json!({})).await.refused(404, "game_not_found");
}

#[tokio::test]
async fn an_id_may_lack_its_dashes_and_what_is_no_id_is_not_found() {
    let server = Server::with(KEYS);
    let (game, created) = server.using(API_KEY).create(&json!({})).await;
    let player = server.using(text(&created["token"]));
    assert_eq!(player.get(&game.replace('-', "")).await.ok()["id"], created["id"]);
    player.get(&game[..game.len() - 1]).await.refused(404, "game_not_found");
}
