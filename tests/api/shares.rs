//! One greedy caller gets its share and no more, and the others go on.

use std::net::SocketAddr;
use std::time::Duration;

use futures_util::future::{join_all, select_all};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use crate::common::*;
use crate::support::{API_KEY, AUDIT_KEY, Client, KEYS, Server};

/// The whole process, with one greedy token at work.
const MAX_RESIDENT_BYTES: u64 = 128 << 20;

/// A game's token, used on a new connection for each request, which it never reads to the end.
struct Greedy {
    address: SocketAddr,
    game: String,
    token: String,
}

impl Greedy {
    async fn with(backend: &Client, level: Value) -> Self {
        let (game, created) = backend.create(&with(level, json!({"seed": STRONG_SEED}))).await;
        let (address, token) = (backend.address().parse().unwrap(), text(&created["token"]).into());
        Self { address, game, token }
    }

    async fn send(&self, method: &str, path: &str, body: &str) -> TcpStream {
        let socket = TcpSocket::new_v4().unwrap();
        // Or the kernel would hold what the test means the server to hold.
        socket.set_recv_buffer_size(4096).unwrap();
        let mut socket = socket.connect(self.address).await.unwrap();
        let (path, token) = (path.replace("GAME", &self.game), &self.token);
        let request = format!(
            "{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\
             Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        socket.write_all(request.as_bytes()).await.unwrap();
        socket
    }
}

async fn status(socket: &mut TcpStream) -> u16 {
    let mut line = [0; 12];
    socket.read_exact(&mut line).await.unwrap();
    str::from_utf8(&line[9..]).unwrap().parse().unwrap()
}

/// Each of its turns is about a megabyte.
fn busiest_level() -> Value {
    json!({"rows": 32, "cols": 32, "colors": 3, "boosters": {"hammer": 1000}})
}

/// Another player, and the backend on every game, the greedy one's included.
async fn others_are_served(backend: &Client, greedy: &Greedy) {
    let (game, created) = backend.create(&json!({"rows": 12, "cols": 12, "rules": 2})).await;
    let player = backend.using(text(&created["token"]));
    let turn = player.play_hint(&game, 0).await;
    assert_eq!(player.read(&game, "turns").await["turns"], json!([turn]));
    player.end(&game).await;
    for path in ["/records", "/games", &format!("{game}/record"), &greedy.game, "/readyz"] {
        backend.get(path).await.ok();
    }
}

#[tokio::test]
#[cfg(target_os = "linux")]
async fn a_move_is_refused_unplayed_while_its_caller_has_long_answers_unread() {
    let server = Server::with(&[KEYS, &[("MATCH3_CLIENT_TIMEOUT", "1h")]].concat());
    let backend = server.using(API_KEY);
    let greedy = Greedy::with(&backend, busiest_level()).await;
    let mut unread = Vec::new();
    let refused = loop {
        assert!(unread.len() < 60, "no move was refused");
        let swap = backend.first_hint(&greedy.game, unread.len() as u64).await;
        let mut socket = greedy.send("POST", "GAME/swap", &swap.to_string()).await;
        match status(&mut socket).await {
            200 => unread.push(socket),
            _ => break swap,
        }
    };
    let player = server.using(&greedy.token);
    for answer in [
        player.act(&greedy.game, "swap", refused.clone()).await,
        player.get(&format!("{}/turns", greedy.game)).await,
    ] {
        assert!(text(&answer.refused(503, "overloaded")["detail"]).contains("unread"));
    }
    assert_eq!(backend.get(&greedy.game).await.ok()["turn"], unread.len());
    assert!(server.metric("unsent_bytes").await.unwrap() < f64::from(16 << 20));
    others_are_served(&backend, &greedy).await;

    drop(unread);
    let freed = async || (server.metric("unsent_bytes").await? == 0.0).then_some(());
    eventually("the answers are dropped", freed).await;
    player.act(&greedy.game, "swap", refused).await.ok();
}

#[tokio::test]
async fn a_flood_of_reads_is_refused_to_its_sender_and_leaves_the_queue_to_others() {
    let server = server_on_sqlite(&[KEYS, &[("MATCH3_MAX_QUEUE", "64")]].concat());
    let backend = server.using(API_KEY);
    let greedy = Greedy::with(&backend, treadmill(json!({}))).await;
    let (other, _) = backend.play_through(&json!({}), 1).await;

    let _stalled = stall_commits(&server);
    let _swap = greedy.send("POST", "GAME/swap", &lap(0).to_string()).await;
    let is_held_up = async || {
        tokio::time::timeout(Duration::from_millis(200), backend.get(&greedy.game)).await.err()
    };
    eventually("the swap is being worked on", is_held_up).await;
    let mut flood = Vec::new();
    for _ in 0..100 {
        flood.push(greedy.send("GET", "GAME", "").await);
    }
    // The rest wait behind the swap, in their sender's share of the queue.
    let (_, first, _) = select_all(flood.iter().map(|socket| Box::pin(socket.readable()))).await;
    assert_eq!(status(&mut flood[first]).await, 503);
    let record = backend.get(&format!("/games/{}/record", text(&other["id"]))).await;
    assert_eq!(record.ok(), other);
    backend.get(&format!("/games/{}", text(&other["id"]))).await.ok();
}

#[tokio::test]
async fn a_backlog_of_hard_hints_is_not_in_the_way_of_another_big_board() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let seeker = |cell: i64| with(pos(cell / 32, cell % 32), json!({"kind": "seeker"}));
    let level = json!({"rows": 32, "cols": 32, "specials": Vec::from_iter((0..1024).map(seeker))});
    let greedy = Greedy::with(&backend, level).await;
    let (game, _) = backend.create(&json!({"rows": 12, "cols": 12})).await;
    let mut backlog = Vec::new();
    for _ in 0..100 {
        backlog.push(greedy.send("GET", "GAME/hints", "").await);
    }
    backend.read(&game, "hints").await;
    let is_answered = |socket: TcpStream| socket.into_std().unwrap().peek(&mut [0]).is_ok();
    let answered = backlog.into_iter().map(is_answered).filter(|&answered| answered).count();
    assert!(answered < 80, "{answered} of the backlog went first");
}

#[tokio::test]
#[cfg(target_os = "linux")]
async fn a_long_game_that_is_left_unread_counts_as_any_long_answer_does() {
    let server = Server::with(&[KEYS, &[("MATCH3_CLIENT_TIMEOUT", "1h")]].concat());
    let everywhere = |slot: &str| json!({"name": slot.repeat(10), "slot": slot, "layers": vec!["1".repeat(32); 32]});
    let level =
        json!({"rows": 32, "cols": 32, "pieces": [everywhere("floor"), everywhere("buried")]});
    let greedy = Greedy::with(&server.using(API_KEY), level).await;
    let mut unread = Vec::new();
    loop {
        let mut socket = greedy.send("GET", "GAME", "").await;
        if status(&mut socket).await == 503 {
            break;
        }
        unread.push(socket);
        assert!(unread.len() < 200, "none was refused");
    }
}

#[tokio::test]
#[cfg(target_os = "linux")]
async fn one_token_on_every_route_stays_within_the_bound_on_memory_and_others_all_succeed() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let server = Server::with(&[KEYS, &[("MATCH3_CLIENT_TIMEOUT", "1h")]].concat());
    let backend = server.using(API_KEY);
    let greedy = Greedy::with(&backend, busiest_level()).await;
    let mut retry = String::new();
    for turn in 0..4 {
        let swap = backend.first_hint(&greedy.game, turn).await;
        retry = swap.to_string();
        backend.act(&greedy.game, "swap", swap).await.ok();
    }
    let hammer = json!({"booster": "hammer", "at": pos(31, 9), "expected_turn": 4}).to_string();
    let stale_and_padded = format!(r#"{{"expected_turn": 0{}}}"#, " ".repeat(60_000));
    let public = ["/", "/docs/swagger-ui-bundle.js", "/page/levels.json", "/openapi.yaml"];
    let probes = ["/healthz", "/readyz"];
    let reads = ["GAME/turns", "GAME/record", "GAME/hints", "GAME"];
    let changes =
        [("GAME/swap", &retry), ("GAME/boost", &hammer), ("GAME/finish", &stale_and_padded)];

    let mut unread = Vec::new();
    for round in 0..50 {
        for path in reads.iter().chain(&public).chain(&probes) {
            unread.push(greedy.send("GET", path, "").await);
        }
        for (path, body) in changes {
            unread.push(greedy.send("POST", path, body).await);
        }
        if round % 10 == 0 {
            others_are_served(&backend, &greedy).await;
        }
    }
    for socket in &mut unread {
        assert!(matches!(status(socket).await, 200 | 409 | 503));
    }
    others_are_served(&backend, &greedy).await;

    let resident = resident_bytes(&server);
    assert!(resident < MAX_RESIDENT_BYTES, "{} MiB are resident", resident >> 20);
}

#[cfg(target_os = "linux")]
fn resident_bytes(server: &Server) -> u64 {
    let account = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let anonymous = account.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    anonymous.trim_end_matches("kB").trim().parse::<u64>().unwrap() << 10
}

/// Games, and a swap that each of them answers with 20 MiB.
#[cfg(target_os = "linux")]
async fn minefields(backend: &Client, count: usize) -> (Vec<Greedy>, String) {
    let mine = json!({
        "name": "mine", "slot": "floor", "hit_by": ["match", "blast"], "layers": vec!["1".repeat(32); 32],
        "leaves": {"blast": "rainbow_rainbow"}, "emits": {"piece": "mine", "on": "hit", "to": "anywhere"},
    });
    let level = json!({"rules": 2, "rows": 32, "cols": 32, "colors": 4, "pieces": [mine]});
    let games = join_all((0..count).map(|_| Greedy::with(backend, level.clone()))).await;
    let swap = backend.first_hint(&games[0].game, 0).await.to_string();
    (games, swap)
}

#[tokio::test]
#[cfg(target_os = "linux")]
async fn a_key_has_one_share_of_unread_answers_however_many_games_it_reads() {
    let server = Server::with(&[KEYS, &[("MATCH3_CLIENT_TIMEOUT", "1h")]].concat());
    let backend = server.using(API_KEY);
    let (mut games, swap) = minefields(&backend, 9).await;
    let mut unread = Vec::new();
    for game in &mut games {
        assert_eq!(status(&mut game.send("POST", "GAME/swap", &swap).await).await, 200);
        game.token = AUDIT_KEY.into();
    }
    for game in &games {
        unread.push(game.send("GET", "GAME/turns", "").await);
    }
    let statuses = join_all(unread.iter_mut().map(status)).await;
    assert!(statuses.contains(&200) && statuses.contains(&503), "{statuses:?}");
    assert!(backend.metric("unsent_bytes").await.unwrap() < f64::from(160 << 20));
    others_are_served(&backend, &games[0]).await;
    games[0].token = API_KEY.into();
    assert_eq!(status(&mut games[0].send("GET", "GAME/turns", "").await).await, 200);
}

#[tokio::test]
#[cfg(target_os = "linux")]
async fn the_longest_turns_are_refused_unplayed_before_they_fill_the_node() {
    let server = Server::with(&[KEYS, &[("MATCH3_CLIENT_TIMEOUT", "1h")]].concat());
    let backend = server.using(API_KEY);
    let (games, swap) = minefields(&backend, 24).await;
    let mut unread = join_all(games.iter().map(|game| game.send("POST", "GAME/swap", &swap))).await;
    let statuses = join_all(unread.iter_mut().map(status)).await;
    assert!(statuses.contains(&200) && statuses.contains(&503), "{statuses:?}");
    for (game, status) in games.iter().zip(statuses) {
        assert_eq!(backend.get(&game.game).await.ok()["turn"], u32::from(status == 200));
    }
    assert!(backend.metric("unsent_bytes").await.unwrap() < f64::from(256 << 20));
    others_are_served(&backend, &games[0]).await;
    let resident = resident_bytes(&server);
    assert!(resident < 512 << 20, "{} MiB are resident", resident >> 20);
}
