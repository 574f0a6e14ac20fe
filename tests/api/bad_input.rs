//! Requests that are broken, or past a limit.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, Answer, KEYS, Server};

#[tokio::test]
async fn text_that_is_not_json_is_malformed_and_other_json_than_an_object_is_invalid() {
    let server = Server::start();
    let broken: [&[u8]; 6] =
        [b"{", b"{} {}", b"rows=5", b"{\"rows\": 5,,}", b"{\"seed\": \"\xff\"}", b"{\"typo\": 1"];
    for path in ["/games", "/analyze", "/simulations", "/replays", "/replays/batch"] {
        for body in broken {
            server.post_bytes(path, body).await.refused(400, "malformed_json");
        }
        for body in ["[7]", "null", "7", "\"text\""] {
            server.post_bytes(path, body).await.refused(422, "invalid_request");
        }
    }
}

#[tokio::test]
async fn a_level_that_cannot_be_played_is_refused_with_its_cause_and_stores_nothing() {
    let server = Server::start();
    let cases = [
        (json!({"shape": ["#?##"]}), "invalid_board"),
        (json!({"shape": ["#".repeat(33)]}), "invalid_board"),
        (json!({"shape": vec!["###"; 33]}), "invalid_board"),
        (json!({"shape": ["RRR#", "####"]}), "board_has_matches"),
        (json!({"shape": ["RGBY"]}), "no_legal_swap"),
        (json!({"rows": 2, "cols": 2}), "no_legal_swap"),
        (json!({"rules": 4}), "unknown_rules"),
    ];
    for (level, code) in cases {
        server.post("/games", &level).await.refused(422, code);
    }
    assert_eq!(stored_rows(&server.database()), [0; 4]);
}

#[tokio::test]
async fn each_field_of_a_new_game_is_taken_at_its_bound_and_refused_by_name_past_it() {
    let server = Server::start();
    let long = |length| json!("R".repeat(length));
    let bounds = [
        ("rows", json!(32), json!(33)),
        ("rows", json!(1), json!(-1)),
        ("cols", json!(32), json!(33)),
        ("colors", json!(3), json!(2)),
        ("colors", json!(8), json!(9)),
        ("colors", json!(5), json!("5")),
        ("move_limit", json!(1), json!(-1)),
        ("move_limit", json!(10_000), json!(10_001)),
        ("refills", long(10_000), long(10_001)),
        ("seed", long(128), long(129)),
        ("seed", json!((1_u64 << 53) - 1), json!(1_u64 << 53)),
        ("seed", json!(0), json!(-1)),
        ("seed", json!(1), json!(1.5)),
        ("seed", json!("\u{1}"), json!("\0")),
        ("reference", long(128), long(129)),
        ("reference", json!("\u{1}"), json!("\0")),
        ("stars", Vec::from_iter(1..=10).into(), Vec::from_iter(1..=11).into()),
    ];
    for (field, inside, outside) in bounds {
        server.create(&json!({field: inside})).await;
        let answer = server.post("/games", &json!({field: outside})).await;
        assert_eq!(answer.refused(422, "invalid_request")["field"], field);
    }
}

#[tokio::test]
async fn a_bad_move_or_query_is_refused_by_name() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let (game, _) = backend.create(&treadmill(json!({"move_limit": 5}))).await;
    let moves = [
        ("swap", json!({"from": [0, 2], "to": pos(0, 3)}), "from"),
        ("swap", json!({"from": {"row": 0}, "to": pos(0, 3)}), "from.col"),
        ("swap", swap((0, 2), (1 << 31, 3)), "to.row"),
        ("swap", with(lap(0), json!({"expected_turn": -1})), "expected_turn"),
        ("swap", lap(1 << 32), "expected_turn"),
        ("finish", json!({"expected_turn": "0"}), "expected_turn"),
        ("boost", json!({"booster": "wand"}), "booster"),
        ("boost", json!({"booster": "hammer"}), "at"),
        ("boost", json!({"booster": "shuffle", "at": pos(0, 1)}), "at"),
        ("boost", json!({"booster": "row"}), "at"),
        ("boost", json!({"booster": "free_swap", "from": pos(0, 0)}), "to"),
        ("boost", json!({"booster": "hammer", "at": pos(0, 0), "to": pos(0, 1)}), "to"),
        ("tap", json!({}), "at"),
        ("grants", json!({"grant_id": "a", "specials": ["wand"]}), "specials[0]"),
        ("grants", json!({"grant_id": "a", "specials": vec!["bomb"; 33]}), "specials"),
        ("grants", json!({"moves": 1}), "grant_id"),
        ("grants", json!({"grant_id": "", "moves": 1}), "grant_id"),
        ("grants", json!({"grant_id": "x".repeat(129), "moves": 1}), "grant_id"),
        ("grants", json!({"grant_id": "a\0", "moves": 1}), "grant_id"),
        ("grants", json!({"grant_id": "a"}), "moves"),
        ("grants", json!({"grant_id": "a", "moves": 1001}), "moves"),
        ("grants", json!({"grant_id": "a", "boosters": {"hammer": -1}}), "boosters.hammer"),
    ];
    for (action, body, field) in moves {
        let answer = backend.act(&game, action, body).await;
        assert_eq!(answer.refused(422, "invalid_request")["field"], field);
    }

    let mut queries = vec![
        (format!("{game}/turns?after=-1"), "after"),
        (format!("{game}/record?reveal_seed=maybe"), "reveal_seed"),
        ("/records?cursor=nonsense".into(), "cursor"),
        ("/games?reference=%00".into(), "reference"),
        (format!("/games?reference={}", "x".repeat(129)), "reference"),
    ];
    for path in [&format!("{game}/turns"), "/games", "/records"] {
        backend.get(&format!("{path}?limit=1000")).await.ok();
        queries
            .extend(["0", "1001", "ten"].map(|limit| (format!("{path}?limit={limit}"), "limit")));
    }
    for (path, field) in queries {
        assert_eq!(backend.get(&path).await.refused(422, "invalid_request")["field"], field);
    }
}

#[tokio::test]
async fn a_body_is_read_up_to_its_routes_limit_and_not_a_byte_more() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({}))).await;
    for (path, body, limit) in [
        ("/games", json!({}), 64 << 10),
        (&format!("{game}/swap"), lap(0), 64 << 10),
        ("/analyze", json!({"tiles": "RGB"}), 64 << 10),
        ("/simulations", json!({"level": {}, "games": 1}), 64 << 10),
        ("/replays", json!({"level": {}, "seed": "s"}), 8 << 20),
        ("/replays/batch", json!({"records": []}), 8 << 20),
    ] {
        let body = body.to_string();
        let padded = body.clone() + &" ".repeat(limit - body.len());
        server.post_bytes(path, padded).await.ok();
        // The length alone is enough, so the client need not send the body.
        let head =
            format!("POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}", limit + 1);
        let answer = read_until_closed(&mut server.send_raw(&(head + "\r\n\r\n")).await).await;
        assert!(answer.starts_with("HTTP/1.1 413"), "{answer}");
        assert!(answer.contains("too_large") && answer.contains(&limit.to_string()), "{answer}");
    }
    server.post_bytes("/games", " ".repeat((64 << 10) + 1)).await.refused(413, "too_large");
}

#[tokio::test]
async fn a_chunked_body_has_the_same_limit() {
    let server = Server::start();
    for (length, status) in [(64 << 10, "201"), ((64 << 10) + 1, "413")] {
        let request = format!(
            "POST /games HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\
             Transfer-Encoding: chunked\r\n\r\n{length:x}\r\n{}\r\n0\r\n\r\n",
            " ".repeat(length)
        );
        let answer = read_until_closed(&mut server.send_raw(&request).await).await;
        assert_eq!(answer.split(' ').nth(1), Some(status), "{answer}");
    }
}

#[tokio::test]
async fn deep_nesting_does_not_overflow_the_stack() {
    let server = Server::start();
    let deep = |depth| "[".repeat(depth) + &"]".repeat(depth);
    let level = format!(r#"{{"goals": {}}}"#, deep(30_000));
    server.post_bytes("/games", level).await.refused(422, "invalid_request");
    let record = format!(r#"{{"level": {{}}, "seed": "s", "meta": {}}}"#, deep(500_000));
    assert_eq!(server.post_bytes("/replays", record).await.ok()["result"], "valid");
    let batch = format!(r#"{{"records": [{{"id": {}}}]}}"#, deep(500_000));
    let verdicts = server.post_bytes("/replays/batch", batch).await.ok()["verdicts"].take();
    assert_eq!(pluck(&verdicts, "result"), ["unverifiable"]);
}

fn odd_value(rng: &mut Rng) -> Value {
    let odd = json!([
        null, true, 0, -1, 1, 2, 9, 31, 32, 255, 256, 1000, 1.5, 1e300, i32::MIN, i32::MAX,
        u32::MAX, i64::MIN, i64::MAX, u64::MAX, "", "\0", "\n", "é🍬", "*@=.", "#", "rainbow",
        "hammer", "grant", "R".repeat(300), [], [[]], [""], {}, {"row": -1, "col": 40}
    ]);
    rng.choice(list(&odd)).unwrap().clone()
}

/// Replaces, drops or repeats one part of a value.
fn mangle(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Object(object) if !object.is_empty() && rng.u8(..10) > 0 => {
            let name = rng.choice(object.keys()).unwrap().clone();
            match rng.u8(..6) {
                0 => drop(object.remove(&name)),
                _ => mangle(&mut object[&name], rng),
            }
        }
        Value::Array(items) if !items.is_empty() && rng.u8(..6) > 0 => {
            let index = rng.usize(..items.len());
            match rng.u8(..6) {
                0 => drop(items.remove(index)),
                1 => items.push(items[index].clone()),
                _ => mangle(&mut items[index], rng),
            }
        }
        Value::String(text) if !text.is_empty() && rng.bool() => {
            let mut letters: Vec<_> = text.chars().collect();
            let index = rng.usize(..letters.len());
            letters[index] = rng.choice(Vec::from_iter("#.*@=RN0139 \né".chars())).unwrap();
            *text = letters.into_iter().collect();
        }
        _ => *value = odd_value(rng),
    }
}

#[track_caller]
fn assert_no_failure(answer: Answer, request: &str) {
    assert!(answer.status < 500, "{request}: {}", answer.text);
    if answer.status >= 400 {
        let (status, code) = (answer.status, text(&answer.json["code"]).to_owned());
        answer.refused(status, &code);
    }
}

#[tokio::test]
async fn mangled_bodies_never_get_a_server_error() {
    let server = Server::start();
    let level = with(every_mechanic(), json!({"seed": "s", "reference": "r", "rules": 1}));
    let (mut record, _) = server.play_through(&level, 3).await;
    (record["id"], record["meta"]) = (json!("id"), json!({}));
    let (game, created) = server.create(&level).await;
    let grant = json!({"grant_id": "a", "moves": 1, "boosters": {"hammer": 9}});
    let (second, dealt) = server.create(&with(every_field(), json!({"seed": "s"}))).await;
    let free_swap = with(swap((0, 0), (0, 1)), json!({"booster": "free_swap"}));
    let requests = [
        ("/games".into(), every_field()),
        (format!("{second}/tap"), json!({"at": pos(1, 1)})),
        (format!("{second}/boost"), free_swap),
        (format!("{second}/grants"), json!({"grant_id": "a", "specials": ["bomb", "row"]})),
        ("/analyze".into(), with(dealt["board"].clone(), json!({"level": every_field()}))),
        ("/games".to_owned(), level),
        ("/games".into(), json!({"rows": 4, "cols": 4, "colors": 3, "refills": "RGB"})),
        (format!("{game}/swap"), server.first_hint(&game, 0).await),
        (format!("{game}/boost"), json!({"booster": "hammer", "at": pos(3, 3)})),
        (format!("{game}/grants"), grant),
        ("/analyze".into(), created["board"].clone()),
        ("/replays?steps=true".into(), record.clone()),
        ("/replays/batch".into(), json!({"records": [record]})),
    ];
    let mut rng = Rng::with_seed(1);
    for (path, body) in requests.iter().cycle().take(3900) {
        let mut body = body.clone();
        (0..rng.u8(1..3)).for_each(|_| mangle(&mut body, &mut rng));
        let mut bytes = body.to_string().into_bytes();
        let index = rng.usize(..bytes.len());
        match rng.u8(..12) {
            0 => bytes.truncate(index),
            1 => bytes[index] = rng.u8(..),
            _ => {}
        }
        let request = format!("{path} {}", String::from_utf8_lossy(&bytes));
        assert_no_failure(server.post_bytes(path, bytes).await, &request);
    }
}

#[tokio::test]
async fn mangled_queries_never_get_a_server_error() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let (record, _) = backend.play_through(&json!({}), 3).await;
    let game = format!("/games/{}", text(&record["id"]));
    let routes = [
        (format!("{game}/turns"), ["after", "limit", "limit[]"]),
        (format!("{game}/record"), ["reveal_seed", "", "%00"]),
        ("/games".into(), ["reference", "cursor", "limit"]),
        ("/records".into(), ["cursor", "limit", "%ff"]),
    ];
    let values = Vec::from_iter(
        "|0|1|-1|1000|2147483647|4294967296|99999999999999999999|1e3|true|%00|%ff|%|+|%F0%9F%8D%AC\
         |r7fffffffffffffff|rffffffffffffffff|r-000000000000001|g0000000000000000|g%C3%A9"
            .split('|'),
    );
    let mut rng = Rng::with_seed(2);
    for (path, names) in routes.iter().cycle().take(800) {
        let pairs = (0..rng.u8(1..3))
            .map(|_| format!("{}={}", rng.choice(names).unwrap(), rng.choice(&values).unwrap()));
        let path = format!("{path}?{}", Vec::from_iter(pairs).join("&"));
        assert_no_failure(backend.get(&path).await, &path);
    }
}

#[tokio::test]
async fn a_field_put_in_the_url_of_a_change_is_refused_and_not_ignored() {
    let server = Server::start();
    let (game, before) = server.create(&json!({})).await;
    let swap = server.first_hint(&game, 0).await;
    let problem = server
        .post(&format!("{game}/swap?expected_turn=7"), &swap)
        .await
        .refused(422, "invalid_request");
    assert_eq!(problem["field"], "expected_turn");
    assert_eq!(server.get(&game).await.ok(), before);
}

#[tokio::test]
async fn a_delete_with_a_condition_is_refused_and_an_empty_parameter_is_none() {
    let server = Server::start();
    let (game, _) = server.create(&json!({})).await;
    let delete = server.request(reqwest::Method::DELETE, &game).json(&json!({"expected_turn": 7}));
    crate::support::Answer::to(delete).await.refused(422, "invalid_request");
    let page = server.get(&format!("{game}/turns?after=&limit=")).await.ok();
    assert_eq!(without(page, &["first_board"]), json!({"turns": [], "has_more": false}));
}
