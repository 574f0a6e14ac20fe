//! Requests that wait: how soon they are told, and what they cost others.

use std::time::Instant;

use crate::load::{self, Exchange, KEY, Plan, Talk, spread};
use crate::shared::Target::{AtLeast, AtMost};
use crate::shared::*;
use crate::{Node, ROUNDS, play, postgres_for};

const WAITING: usize = 5000;

pub fn swaps_beside_those_who_wait(plans: &[Plan]) {
    rlimit::increase_nofile_limit(2 * WAITING as u64).unwrap();
    let databases = [
        ("SQLite", Some("sqlite://match3.db".into())),
        ("PostgreSQL", postgres_for("Waiting requests on PostgreSQL")),
    ];
    for (name, database) in databases {
        let Some(database) = database else { continue };
        // Packing would fall on some rounds and not on others.
        let node = Node::start(&["--database-url", &database, "--pack-after", "never"]);
        let create = |_| Exchange::new("POST /games", CLASSIC, "id");
        let watched = load::run(&[node.address], spread((0..WAITING).map(create))).ids;
        let rate = || play(&[node.address], &plans[..1024]).1.per_second;
        rate();
        let [alone, beside] = medians(ROUNDS, || {
            let alone = rate();
            let mut waiting = Vec::new();
            for some in watched.chunks(500) {
                let wait =
                    |id| Exchange::new(&format!("GET /games/{id}/turns?after=1&wait=60"), "", "");
                waiting.extend(some.iter().map(|id| Talk::send(node.address, &wait(id))));
                node.wait_until("waiting", waiting.len() as f64);
            }
            let beside = rate();
            assert_eq!(node.metric("waiting"), WAITING as f64);
            waiting.into_iter().for_each(Talk::reset);
            node.wait_until("waiting", 0.0);
            [alone, beside]
        });
        row(
            &format!("Swaps beside {WAITING} waiting requests, on {name}"),
            &format!("{beside:.0}/s; with none {alone:.0}/s"),
            beside / alone,
            AtLeast(0.8),
        );
    }
}

/// Times a result from the sending of the swap that ends its game, so the time includes that commit.
pub fn from_one_node_to_another(plans: &[Plan]) {
    const WORK: &str = "From a game's last swap on one node to a waiting `/results` on another";
    let Some(database) = postgres_for(WORK) else { return };
    let settings = ["--database-url", &database, "--pack-after", "never", "--api-keys", KEY];
    let (playing, following) = (Node::start(&settings[..4]), Node::start(&settings));
    let results = |query: &str| Exchange::new(&format!("GET /results?{query}"), "", "").with_key();
    let mut reader = Talk::send(following.address, &results(""));
    let mut page: serde_json::Value = reader.answer().parse().unwrap();
    let cursor = |page: &serde_json::Value| page["next_cursor"].as_str().unwrap().to_owned();
    while page["has_more"] == true {
        reader.send_next(&results(&format!("limit=1000&cursor={}", cursor(&page))));
        page = reader.answer().parse().unwrap();
    }
    let mut plans = plans.iter();
    let [news, swap] = medians(201, || {
        let plan = plans.next().unwrap();
        let id = load::run(&[playing.address], vec![vec![plan.create()]]).ids.remove(0);
        reader.send_next(&results(&format!("wait=60&cursor={}", cursor(&page))));
        let mut swaps = Vec::from_iter(plan.swaps(&id));
        let last = swaps.pop().unwrap();
        let swap = load::run(&[playing.address], vec![swaps]).median_ms;
        let began = Instant::now();
        let _player = Talk::send(playing.address, &last);
        page = reader.answer().parse().unwrap();
        let news = began.elapsed().as_secs_f64() * 1e3;
        assert_eq!(page["results"][0]["id"], id);
        [news, swap]
    });
    row(WORK, &format!("{news:.2} ms; a lone swap {swap:.2} ms"), news / swap, AtMost(10.0));
}
