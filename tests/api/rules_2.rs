//! Taps, the boosters of rules 2, and grants of specials.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::Server;

fn boost(booster: &str, row: i64, col: i64) -> Value {
    json!({"booster": booster, "at": pos(row, col)})
}

fn free_swap(from: (i64, i64), to: (i64, i64)) -> Value {
    with(swap(from, to), json!({"booster": "free_swap"}))
}

fn one_of_each() -> Value {
    json!({"boosters": {"hammer": 1, "shuffle": 1, "row": 1, "column": 1, "free_swap": 1}})
}

fn first_cleared(turn: &Value) -> Vec<Value> {
    list(&turn["steps"][0]["cleared"]).to_vec()
}

#[tokio::test]
async fn a_level_has_the_newest_rules_unless_it_asks_for_others() {
    let server = Server::start();
    for (level, rules) in [
        (json!({"rules": 1, "gravity": "through", "power_ups": false}), 1),
        (json!({"rules": 2}), 2),
        (json!({"gravity": "slide"}), 3),
        (json!({}), 3),
    ] {
        assert_eq!(server.create(&level).await.1["rules"], rules, "{level}");
    }
    let torn = server.post("/games", &json!({"rules": 1, "gravity": "slide"})).await;
    assert_eq!(torn.refused(422, "invalid_request")["field"], "gravity");
}

#[tokio::test]
async fn a_tap_is_hinted_fires_its_power_up_and_costs_a_move() {
    let server = Server::start();
    let (game, created) = server.create(&fireworks(json!({}))).await;
    assert_eq!(created["board"]["tiles"], json!(["RRGRBP", "B!.YGO", "YGPBO!"]));
    assert_eq!(server.read(&game, "hints").await["taps"], json!([{"at": pos(1, 1)}]));

    let turn = server.act(&game, "tap", tap(1, 1, 0)).await.ok();
    assert_eq!(turn["move"], json!({"kind": "tap", "at": pos(1, 1)}));
    assert_eq!(pluck(&turn["steps"][0]["blasts"], "kind"), ["row"]);
    assert_eq!(first_cleared(&turn), [0, 1, 3, 4, 5].map(|col| pos(1, col)));
    assert_eq!([&turn["game"]["turn"], &turn["game"]["moves_left"]], [1, 4]);
    server.end(&game).await;
    assert_eq!(server.read(&game, "hints").await, json!({"swaps": [], "taps": []}));
}

#[tokio::test]
async fn each_booster_does_its_work_and_costs_one_of_its_kind_and_no_move() {
    let server = Server::start();
    for (body, cleared) in [
        (boost("row", 0, 4), Vec::from_iter((0..6).map(|col| pos(0, col)))),
        (boost("column", 0, 2), vec![pos(0, 2), pos(2, 2)]),
        (free_swap((2, 0), (2, 1)), vec![]),
    ] {
        let (game, _) = server.create(&fireworks(one_of_each())).await;
        let turn = server.act(&game, "boost", body.clone()).await.ok();
        assert_eq!(turn["move"], with(body.clone(), json!({"kind": "boost"})));
        assert_eq!(first_cleared(&turn), cleared);
        if cleared.is_empty() {
            assert_eq!(turn["game"]["board"]["tiles"][2], "GYPBO!");
        }
        let left = with(one_of_each()["boosters"].take(), json!({text(&body["booster"]): 0}));
        assert_eq!([&turn["game"]["boosters"], &turn["game"]["moves_left"]], [&left, &json!(5)]);
        server.act(&game, "boost", body).await.refused(422, "no_booster");
    }
}

#[tokio::test]
async fn a_grant_puts_its_specials_on_the_board() {
    let server = Server::start();
    let (game, _) = server.create(&json!({"rules": 2, "seed": "s"})).await;
    let grant = json!({"grant_id": "a", "specials": ["rainbow", "bomb"], "boosters": {"row": 2}});
    let turn = server.act(&game, "grants", grant.clone()).await.ok();
    assert_eq!(turn["move"], with(grant, json!({"kind": "grant"})));
    assert_eq!(turn["game"]["boosters"]["row"], 2);
    let placed = &turn["steps"][0]["placed"];
    assert_eq!(pluck(placed, "special"), ["rainbow", "bomb"]);
    let on_board = list(&turn["game"]["board"]["specials"]);
    assert_eq!(on_board.len(), 2);
    for special in list(placed) {
        assert!(
            on_board.contains(&with(special["at"].clone(), json!({"kind": special["special"]})))
        );
    }
}

#[tokio::test]
async fn each_new_move_is_played_once_however_often_it_is_sent() {
    let first_turn = |body| with(body, json!({"expected_turn": 0}));
    let grant = |specials| json!({"grant_id": "a", "specials": specials});
    let mut server = Server::start();
    for (route, body, another) in [
        ("tap", tap(1, 1, 0), tap(2, 5, 0)),
        ("boost", first_turn(boost("row", 0, 0)), first_turn(boost("row", 0, 1))),
        ("boost", first_turn(boost("column", 0, 0)), first_turn(boost("row", 0, 0))),
        ("boost", first_turn(free_swap((2, 0), (2, 1))), first_turn(free_swap((2, 1), (2, 0)))),
        ("grants", grant(json!(["bomb"])), grant(json!(["row", "row"]))),
    ] {
        let (game, _) = server.create(&fireworks(one_of_each())).await;
        let answers = join_all((0..8).map(|_| server.act(&game, route, body.clone()))).await;
        assert_eq!(answers.iter().filter(|a| a.header("idempotent-replayed").is_none()).count(), 1);
        let first = &answers[0].text;
        assert!(answers.iter().all(|answer| answer.status == 200 && answer.text == *first));
        server.play_hint(&game, 1).await;

        server = server.crash_and_restart(&[]);
        let again = server.act(&game, route, body).await;
        assert_eq!((again.header("idempotent-replayed"), &again.text), (Some("true"), first));
        let other = server.act(&game, route, another).await;
        match route {
            "grants" => drop(other.refused(422, "idempotency_mismatch")),
            _ => assert_eq!(other.refused(409, "stale_turn")["turn"], 2),
        }
    }
}

#[tokio::test]
async fn a_refused_move_has_its_code_and_changes_nothing() {
    let server = Server::start();
    let stone = json!({"pieces": [{"name": "stone", "slot": "body", "at": [pos(2, 2)]}]});
    let level =
        with(with(fireworks(one_of_each()), stone), json!({"walls": [swap((0, 4), (0, 5))]}));
    let (game, created) = server.create(&level).await;
    for (route, body, code) in [
        ("tap", tap(3, 0, 0), "off_board"),
        ("tap", tap(1, 2, 0), "hole"),
        ("tap", tap(0, 0, 0), "no_power_up"),
        ("tap", tap(2, 5, 0), "immovable"),
        ("boost", boost("row", 0, -1), "off_board"),
        ("boost", boost("column", 1, 2), "hole"),
        ("boost", boost("hammer", 2, 2), "no_effect"),
        ("boost", free_swap((0, 0), (0, 2)), "not_adjacent"),
        ("boost", free_swap((0, 2), (1, 2)), "hole"),
        ("boost", free_swap((2, 1), (2, 2)), "immovable"),
        ("boost", free_swap((0, 4), (0, 5)), "immovable"),
        ("boost", free_swap((0, 0), (0, 1)), "no_effect"),
        ("grants", json!({"grant_id": "a", "moves": 1, "specials": vec!["row"; 15]}), "no_effect"),
    ] {
        server.act(&game, route, body).await.refused(422, code);
    }
    assert_eq!(server.get(&game).await.ok(), created);
    assert_eq!(stored_rows(&server.database()), [1, 0, 0, 0]);

    let (twin, _) = server.create(&level).await;
    let grant = json!({"grant_id": "a", "specials": vec!["row"; 14]});
    let paid = server.act(&game, "grants", grant.clone()).await.ok();
    assert_eq!(paid["steps"], server.act(&twin, "grants", grant).await.ok()["steps"]);
}

#[tokio::test]
async fn a_tap_waits_for_moves_and_ends_with_the_game() {
    let server = Server::start();
    let goals = json!([{"kind": "score", "count": 1_000_000}]);
    let level = fireworks(json!({"move_limit": 1, "continues": 1, "goals": goals}));
    let (game, _) = server.create(&level).await;
    server.act(&game, "tap", tap(1, 1, 0)).await.ok();
    server.act(&game, "tap", tap(0, 0, 1)).await.refused(409, "out_of_moves");
    server.end(&game).await;
    server.act(&game, "tap", tap(0, 0, 1)).await.refused(409, "game_over");
    let grant = json!({"grant_id": "a", "specials": ["bomb"]});
    server.act(&game, "grants", grant).await.refused(409, "game_over");
}

#[tokio::test]
async fn a_game_of_rules_1_takes_nothing_of_rules_2() {
    let server = Server::start();
    let level = treadmill(json!({"rules": 1, "specials": [{"row": 0, "col": 0, "kind": "row"}]}));
    let (game, created) = server.create(&level).await;
    assert_eq!(fields(&server.read(&game, "hints").await), "swaps");
    server.act(&game, "tap", tap(0, 0, 0)).await.refused(422, "no_power_up");
    server.act(&game, "boost", boost("row", 0, 0)).await.refused(422, "no_booster");
    for gift in [json!({"specials": ["bomb"]}), json!({"boosters": {"free_swap": 1}})] {
        let grant = with(gift, json!({"grant_id": "a"}));
        server.act(&game, "grants", grant).await.refused(422, "invalid_request");
    }
    assert_eq!(server.get(&game).await.ok(), created);
}

#[tokio::test]
async fn a_level_with_every_field_survives_restarts_and_verifies() {
    let mut server = Server::start();
    let (game, _) = server.create(&with(every_field(), json!({"seed": "s"}))).await;
    let mut turns = Vec::new();
    for (route, body) in [
        ("tap", tap(1, 1, 0)),
        (
            "grants",
            json!({"grant_id": "a", "specials": ["seeker", "bomb"], "boosters": {"row": 1}}),
        ),
        ("boost", free_swap((0, 4), (0, 5))),
        ("boost", boost("row", 4, 0)),
        ("boost", boost("column", 0, 3)),
        ("boost", json!({"booster": "shuffle"})),
    ] {
        turns.push(server.act(&game, route, body).await.ok());
    }
    while turns.last().unwrap()["game"]["status"] == "playing" {
        if turns.len() % 10 == 6 {
            server = server.crash_and_restart(&[]);
            assert_eq!(server.get(&game).await.ok(), turns.last().unwrap()["game"]);
        }
        turns.push(server.play_hint(&game, turns.len() as u64).await);
    }
    let server = server.crash_and_restart(&[]);
    let listed = server.read(&game, "turns").await;
    assert_eq!(
        without(listed.clone(), &["first_board", "ended"]),
        json!({"turns": turns, "has_more": false})
    );
    for field in ["path", "placed", "countdowns", "phase", "pieces"] {
        assert!(listed.to_string().contains(&format!("\"{field}\":")), "no step has {field}");
    }
    assert_eq!(server.read(&game, "turns?after=2&limit=3").await["turns"], json!(turns[2..5]));

    let (ended, mut record) = (server.get(&game).await.ok(), server.read(&game, "record").await);
    let verdict = server.post("/replays?steps=true", &record).await.ok();
    assert_eq!(verdict["result"], "valid");
    for field in ["rules", "turn", "score", "status", "stars", "digest", "board", "level_hash"] {
        assert_eq!(verdict[field], ended[field], "{field}");
    }
    assert_eq!(pluck(&verdict["turns"], "steps"), pluck(&listed["turns"], "steps"));
    assert_eq!(verdict["boosters_used"], without(one_of_each()["boosters"].take(), &["hammer"]));
    assert_eq!(verdict["granted"], json!({"moves": 0, "boosters": {"row": 1}, "specials": 2}));

    record["moves"][1]["specials"][0] = "rainbow".into();
    let divergence = server.post("/replays", &record).await.ok()["divergence"].take();
    assert_eq!((text(&divergence["reason"]), &divergence["index"]), ("digest_mismatch", &json!(1)));
}
