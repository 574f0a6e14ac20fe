//! What others wait while one game's caller asks for all that the default rate limit allows.

use std::collections::VecDeque;
use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::Node;
use crate::load::{self, Exchange, Plan};
use crate::shared::Target::AtMost;
use crate::shared::*;

const LONG_TURNS: u32 = 300;
/// 190 a second.
const PAUSE: Duration = Duration::from_micros(5263);
const MAX_REQUESTS: u32 = 10_000;
const MAX_UNREAD: usize = 500;
/// For a backlog to build up before others are timed.
const HEAD_START: Duration = Duration::from_secs(2);
const OTHER_GAMES: usize = 32;

#[derive(Clone, Copy)]
enum Manner {
    HangsUp,
    NeverReads,
}

pub fn others_beside_one_greedy_caller(plans: &[Plan]) {
    let node = Node::start(&[]);
    let long = format!(r#"{{"rows": 32, "cols": 32, "colors": 3, "move_limit": {LONG_TURNS}}}"#);
    let long = Plan::new(&long, 0);
    let id = create(&node, long.create());
    let swaps = long.swaps(&id).collect();
    load::run(&[node.address], vec![swaps]);
    let retry = long.swaps(&id).last().unwrap();

    let seeker = |cell| format!(r#"{{"row":{},"col":{},"kind":"seeker"}}"#, cell / 32, cell % 32);
    let specials = Vec::from_iter((0..1024).map(seeker)).join(",");
    let level = format!(r#"{{"rows": 32, "cols": 32, "specials": [{specials}]}}"#);
    let seekers = create(&node, Exchange::new("POST /games", &level, "id"));

    let get = |path: String| Exchange::new(&format!("GET {path}"), "", "");
    let mut plans = plans.chunks(OTHER_GAMES);
    for (greed, request, manner) in [
        ("retries a long game's last swap", retry, Manner::HangsUp),
        ("asks for a long record", get(format!("/games/{id}/record")), Manner::NeverReads),
        ("leaves long turns unread", get(format!("/games/{id}/turns")), Manner::NeverReads),
        (
            "asks for hints on 1,024 seekers",
            get(format!("/games/{seekers}/hints")),
            Manner::NeverReads,
        ),
    ] {
        let quiet = time_others(&node, plans.next().unwrap());
        let done = AtomicBool::new(false);
        let beside = thread::scope(|scope| {
            scope.spawn(|| flood(node.address, &request.request, manner, &done));
            thread::sleep(HEAD_START);
            let beside = time_others(&node, plans.next().unwrap());
            done.store(true, Ordering::Relaxed);
            beside
        });
        for (index, what) in ["swap", "record"].into_iter().enumerate() {
            let (quiet, beside) = (&quiet[index], &beside[index]);
            let measured = format!(
                "median {:.2} ms, p99 {:.2} ms; when quiet {:.2} ms, {:.2} ms",
                beside.median_ms, beside.p99_ms, quiet.median_ms, quiet.p99_ms
            );
            let work = format!("Another's {what} while one caller {greed}");
            row(&work, &measured, beside.median_ms / quiet.median_ms, AtMost(3.0));
        }
        // A job that has begun runs to its end, and must not count against the next quiet time.
        thread::sleep(HEAD_START);
    }
    let peak = memory(&node.process, "VmHWM") / f64::from(1 << 20);
    crate::row_without_target("The most resident through all that", &format!("{peak:.0} MiB"));
}

fn create(node: &Node, request: Exchange) -> String {
    load::run(&[node.address], vec![vec![request]]).ids.remove(0)
}

/// One request at a time: the swaps of some classic games, and then their records.
fn time_others(node: &Node, plans: &[Plan]) -> [load::Measured; 2] {
    let ids = Vec::from_iter(plans.iter().map(|plan| create(node, plan.create())));
    let games = || plans.iter().zip(&ids);
    let record = |(plan, id): (&Plan, _)| {
        Exchange::new(&format!("GET /games/{id}/record"), "", plan.last_digest())
    };
    let swaps = games().flat_map(|(plan, id)| plan.swaps(id)).collect();
    let records = games().cycle().take(30 * plans.len()).map(record).collect();
    [swaps, records].map(|script| load::run(&[node.address], vec![script]))
}

fn flood(node: SocketAddr, request: &[u8], manner: Manner, done: &AtomicBool) {
    assert!(node.ip().is_loopback());
    let (began, mut unread) = (Instant::now(), VecDeque::new());
    for sent in (1..=MAX_REQUESTS).take_while(|_| !done.load(Ordering::Relaxed)) {
        let mut stream = TcpStream::connect(node).unwrap();
        stream.write_all(request).unwrap();
        if matches!(manner, Manner::NeverReads) {
            unread.truncate(MAX_UNREAD - 1);
            unread.push_front(stream);
        }
        thread::sleep((PAUSE * sent).saturating_sub(began.elapsed()));
    }
}
