//! Probes, metrics, logs, lifetimes, CORS and compression.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, Answer, Client, Database, KEYS, Server, match3};

const ORIGIN: &str = "https://game.example";

#[tokio::test]
async fn a_running_server_is_healthy_and_ready() {
    let server = Server::start();
    for probe in ["/healthz", "/readyz"] {
        assert_eq!(server.get(probe).await.ok(), json!({"status": "ok"}));
    }
}

#[tokio::test]
async fn metrics_count_requests_refusals_verdicts_cascades_commits_and_live_games() {
    let server = Server::start();
    let (record, _) = server.play_through(&treadmill(json!({})), 2).await;
    let game = format!("/games/{}", text(&record["id"]));
    server.act(&game, "swap", lap(0)).await.ok();
    server.act(&game, "swap", lap(2)).await.refused(409, "game_over");
    server.post("/replays/batch", &json!({"records": [record, record, {}]})).await.ok();
    let swaps = r#"method="POST",route="/games/{id}/swap""#;
    for (series, value) in [
        (&*format!(r#"requests_total{{{swaps},status="200"}}"#), 3),
        (&format!(r#"requests_total{{{swaps},status="409"}}"#), 1),
        (&format!("request_seconds_count{{{swaps}}}"), 4),
        (r#"refusals_total{code="game_over"}"#, 1),
        (r#"verdicts_total{result="valid"}"#, 2),
        (r#"verdicts_total{result="unverifiable"}"#, 1),
        ("cascade_steps_count", 2),
        ("commit_seconds_count", 4),
        ("live_games", 1),
    ] {
        assert_eq!(server.metric(series).await, Some(value.into()), "{series}");
    }
    server.delete(&game).await.ok();
    assert_eq!(server.metric("live_games").await, Some(0.0));
}

#[tokio::test]
async fn the_counters_to_alert_on_start_at_zero() {
    let server = Server::start();
    for code in ["storage_unavailable", "outcome_unknown", "game_damaged", "internal"] {
        assert_eq!(server.metric(&format!(r#"refusals_total{{code="{code}"}}"#)).await, Some(0.0));
    }
    assert_eq!(server.metric(r#"verdicts_total{result="invalid"}"#).await, Some(0.0));
}

struct KilledOnDrop(Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[tokio::test]
async fn metrics_can_move_to_a_listener_that_serves_nothing_else() {
    let database = Database::new();
    let mut command = match3();
    command.envs([
        ("DATABASE_URL", &*database.url),
        ("MATCH3_LISTEN", "127.0.0.1:0"),
        ("MATCH3_METRICS_LISTEN", "127.0.0.1:0"),
        ("MATCH3_LOG", "off"),
    ]);
    let mut process = KilledOnDrop(command.stdout(Stdio::piped()).spawn().unwrap());
    let mut announced = BufReader::new(process.0.stdout.take().unwrap()).lines().map(|line| {
        Client::new(line.unwrap().rsplit(' ').next().unwrap().trim_end_matches("/metrics"))
    });
    let (public, private) = (announced.next().unwrap(), announced.next().unwrap());

    let (game, _) = public.create(&json!({})).await;
    public.get("/metrics").await.refused(404, "not_found");
    assert_eq!(private.metric("live_games").await, Some(1.0));
    private.get(&game).await.refused(404, "not_found");
    private.post("/metrics", &json!({})).await.refused(405, "method_not_allowed");
}

#[tokio::test]
async fn each_answer_has_a_request_id_that_finds_its_line_in_the_log() {
    let server = Server::with(&[("MATCH3_LOG", "debug")]);
    let (game, created) = server.create(&json!({})).await;
    let stale = server.act(&game, "swap", lap(7)).await;
    let unrouted = server.get("/nothing").await;
    let proxied = server.get_with_header(&game, "x-request-id", "proxy-17").await;
    assert_eq!(proxied.header("x-request-id"), Some("proxy-17"));
    for unfit in ["has \"quotes\"", &"x".repeat(65)] {
        let answer = server.get_with_header(&game, "x-request-id", unfit).await;
        assert_eq!(answer.header("x-request-id").unwrap().len(), 16);
    }
    let probe = server.get("/healthz").await;

    let log = server.stop().1;
    assert!(!log.contains(text(&created["id"])), "with no keys, an id is a secret");
    let (lines, id) = (log_lines(&log), &text(&created["id"])[..8]);
    let logged = |answer: &Answer| -> Vec<Value> {
        let id = answer.header("x-request-id").unwrap();
        let brief =
            |line: &Value| json!([line["route"], line["game"], line["status"], line["code"]]);
        lines.iter().filter(|line| line["request_id"] == id).map(brief).collect()
    };
    assert_eq!(logged(&stale), [json!(["/games/{id}/swap", id, 409, "stale_turn"])]);
    assert_eq!(logged(&unrouted), [json!(["other", null, 404, "not_found"])]);
    assert_eq!(logged(&proxied), [json!(["/games/{id}", id, 200, null])]);
    assert!(logged(&probe).is_empty());
}

#[tokio::test]
async fn by_default_the_log_has_errors_slow_requests_and_a_sample_of_the_rest() {
    let server = server_on_sqlite(KEYS);
    let backend = server.using(API_KEY);
    let (game, created) = backend.create(&treadmill(json!({}))).await;
    for _ in 0..1100 {
        backend.get(&game).await.ok();
    }
    let stale = backend.act(&game, "swap", lap(7)).await;
    let waited = backend.get(&format!("{game}/turns?wait=1")).await;
    let stalled = stall_commits(&server);
    let release = async {
        tokio::time::sleep(Duration::from_secs(1)).await;
        drop(stalled);
    };
    let (slow, ()) = tokio::join!(backend.act(&game, "swap", lap(0)), release);

    let lines = log_lines(&server.stop().1);
    let logged = |answer: &Answer| {
        let line =
            lines.iter().find(|line| line["request_id"] == answer.header("x-request-id").unwrap());
        line.map(|line| [text(&line["message"]), text(&line["game"])])
    };
    assert_eq!(logged(&stale), Some(["refused", text(&created["id"])]));
    assert_eq!(logged(&slow), Some(["slow", text(&created["id"])]));
    assert_eq!(logged(&waited), None);
    assert_eq!(lines.iter().filter(|line| line["message"] == "sampled").count(), 2);
    assert!(lines.len() < 50);
}

#[tokio::test]
async fn idle_games_expire_into_the_feed_and_ended_ones_stay_as_they_were() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let (finished, _) = backend.play_through(&json!({}), 1).await;
    let (playing, _) = backend.create(&treadmill(json!({}))).await;
    let (waiting, _) = backend.create(&one_move_short()).await;
    backend.act(&waiting, "swap", lap(0)).await.ok();

    let server = server.crash_and_restart(&[KEYS, &[("MATCH3_EXPIRE_AFTER", "1s")]].concat());
    let backend = server.using(API_KEY);
    let records = eventually("both games have expired", async || {
        Some(backend.get("/records").await.ok()["records"].take()).filter(|r| list(r).len() == 3)
    })
    .await;
    assert_eq!(records[0], finished);
    for (game, status) in [(&playing, "finished"), (&waiting, "lost")] {
        let ended = backend.get(game).await.ok();
        assert_eq!([&ended["status"], &ended["end_reason"]], [status, "expired"]);
    }
    backend.act(&playing, "swap", lap(0)).await.refused(409, "game_over");
    let verdicts = backend.post("/replays/batch", &json!({"records": records})).await.ok();
    assert_eq!(pluck(&verdicts["verdicts"], "result"), ["valid"; 3]);
}

#[tokio::test]
async fn retention_deletes_ended_games_and_leaves_those_that_are_not_idle_for_long() {
    let server = Server::with(&[("MATCH3_RETAIN_FOR", "1s"), ("MATCH3_EXPIRE_AFTER", "1h")]);
    let (live, created) = server.create(&json!({})).await;
    let (ended, _) = server.create(&treadmill(json!({"move_limit": 1}))).await;
    server.act(&ended, "swap", lap(0)).await.ok();
    let gone = async || (server.get(&ended).await.status == 404).then_some(());
    eventually("the ended game is deleted", gone).await;
    assert_eq!(server.get(&live).await.ok(), created);
    assert_eq!(stored_rows(&server.database()), [1, 0, 0, 0]);
}

async fn preflight(server: &Server, origin: &str) -> Answer {
    let request = server.request(Method::OPTIONS, &format!("{NO_SUCH_GAME}/swap"));
    Answer::to(request.header("origin", origin).header("access-control-request-method", "POST"))
        .await
}

fn allowed_origin(answer: &Answer) -> Option<&str> {
    answer.header("access-control-allow-origin")
}

#[tokio::test]
async fn cors_is_off_by_default() {
    let server = Server::start();
    assert_eq!(allowed_origin(&preflight(&server, ORIGIN).await), None);
    assert_eq!(allowed_origin(&server.get_with_header("/healthz", "origin", ORIGIN).await), None);
}

#[tokio::test]
async fn a_listed_origin_passes_its_preflight_and_can_read_every_answer_errors_too() {
    let server = Server::with(&[KEYS, &[("MATCH3_CORS_ORIGINS", ORIGIN)]].concat());
    let passed = preflight(&server, ORIGIN).await;
    assert_eq!((passed.status, allowed_origin(&passed)), (200, Some(ORIGIN)));
    assert_eq!(passed.header("access-control-allow-methods"), Some("POST"));
    assert_eq!(
        passed.header("access-control-allow-headers"),
        Some("authorization,content-type,idempotency-key,if-match,if-none-match,x-request-id")
    );
    assert_eq!(allowed_origin(&preflight(&server, "https://other.example").await), None);

    for (path, status) in [("/healthz", 200), ("/games", 401), ("/nothing", 404), ("/analyze", 405)]
    {
        let answer = server.get_with_header(path, "origin", ORIGIN).await;
        assert_eq!((answer.status, allowed_origin(&answer)), (status, Some(ORIGIN)));
        assert_eq!(
            answer.header("access-control-expose-headers"),
            Some("etag,location,retry-after,idempotent-replayed,x-request-id")
        );
    }
}

#[tokio::test]
async fn a_star_allows_any_origin() {
    let server = Server::with(&[("MATCH3_CORS_ORIGINS", "*")]);
    assert_eq!(allowed_origin(&preflight(&server, ORIGIN).await), Some("*"));
}

#[tokio::test]
async fn an_answer_is_compressed_only_if_the_client_asks_and_it_is_long() {
    let server = Server::start();
    let (record, _) = server.play_through(&json!({}), 10).await;
    let game = format!("/games/{}", text(&record["id"]));
    let turns = format!("{game}/turns");
    let plain = server.get(&turns).await;
    assert_eq!(plain.header("content-encoding"), None);
    assert_eq!(plain.header("cache-control"), Some("no-store"));
    for (path, accepted) in [(&game, "gzip"), (&turns, "br"), (&turns, "gzip;q=0")] {
        let answer = server.get_with_header(path, "accept-encoding", accepted).await;
        assert_eq!((answer.status, answer.header("content-encoding")), (200, None));
    }

    let request = server.request(Method::GET, &turns).header("accept-encoding", "gzip");
    let packed = request.send().await.unwrap();
    assert_eq!(packed.headers()["content-encoding"], "gzip");
    assert_eq!(packed.headers()["vary"], "accept-encoding");
    assert!(packed.bytes().await.unwrap().len() < plain.text.len() / 3);
    let unpacking = reqwest::Client::builder().no_proxy().build().unwrap();
    assert_eq!(Answer::to(unpacking.get(format!("{}{turns}", server.url))).await.text, plain.text);
}

#[tokio::test]
async fn answers_of_every_length_unpack_to_the_plain_ones_one_after_another() {
    let server = Server::start();
    let unpacking = reqwest::Client::builder().no_proxy().build().unwrap();
    for side in [8, 32, 12, 20, 8] {
        let level = json!({"rows": side, "cols": side, "colors": 3, "seed": "s"});
        let (record, _) = server.play_through(&level, 2).await;
        let turns = format!("/games/{}/turns", text(&record["id"]));
        let unpacked = Answer::to(unpacking.get(format!("{}{turns}", server.url))).await;
        assert!(unpacked.status == 200 && unpacked.text == server.get(&turns).await.text);
    }
}

#[tokio::test]
async fn a_client_that_accepts_no_encoding_of_ours_gets_the_plain_answer() {
    let server = Server::start();
    for accepted in ["br, identity;q=0", "*;q=0", "gzip;q=0, identity;q=0"] {
        let request = server.request(Method::POST, "/games").header("accept-encoding", accepted);
        let answer = Answer::to(request).await;
        assert_eq!((answer.status, &answer.json["turn"]), (201, &json!(0)), "{accepted}");
    }
}

#[tokio::test]
async fn an_asset_is_compressed_beforehand_and_is_not_sent_again_unchanged() {
    let server = Server::start();
    let unpacking = reqwest::Client::builder().no_proxy().build().unwrap();
    for path in ["/", "/docs/swagger-ui-bundle.js", "/openapi.yaml", "/page/levels.json"] {
        let plain = server.get(path).await;
        let request = server.request(Method::GET, path).header("accept-encoding", "br, GZIP;q=0.5");
        let length = request.send().await.unwrap().content_length().unwrap();
        assert!(length < plain.text.len() as u64, "{path}");
        let unpacked = Answer::to(unpacking.get(format!("{}{path}", server.url))).await;
        assert!(unpacked.text == plain.text, "{path}");
        let tag = plain.header("etag").unwrap();
        assert_eq!(server.get_with_header(path, "if-none-match", tag).await.status, 304);
    }
}

#[tokio::test]
async fn the_reference_is_found_with_a_slash_at_its_end_too() {
    let server = Server::start();
    let followed = server.request(Method::GET, "/docs/").send().await.unwrap();
    assert_eq!((followed.status().as_u16(), followed.url().path()), (200, "/docs"));
}

#[tokio::test]
async fn location_has_the_plain_prefix_of_a_trusted_proxy_and_no_other() {
    let open = ("MATCH3_OPEN", "true");
    let (behind, direct) =
        (Server::with(&[open, ("MATCH3_TRUSTED_PROXIES", "127.0.0.1")]), Server::with(&[open]));
    for (server, sent, believed) in [
        (&behind, "/api/match3", "/api/match3"),
        (&behind, "/claimed, /match3/", "/match3"),
        (&behind, "/", ""),
        (&behind, "//elsewhere.example", ""),
        (&behind, "/\\elsewhere.example", ""),
        (&behind, "https://elsewhere.example", ""),
        (&direct, "/match3", ""),
    ] {
        let request = server.request(Method::POST, "/games").header("x-forwarded-prefix", sent);
        let answer = Answer::to(request).await;
        let wanted = format!("{believed}/games/{}", text(&answer.json["id"]));
        assert_eq!(answer.header("location"), Some(&*wanted));
    }
}
