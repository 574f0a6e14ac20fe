//! What a game takes once it has ended, and what a large database costs.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::load::{self, Exchange, KEY, Plan, Talk, spread};
use crate::shared::Target::AtMost;
use crate::shared::*;
use crate::{Node, play, row_without_target};

pub fn an_ended_game(_: &[Plan]) {
    const GAMES: usize = 4096;
    let mut castle: Value = include_str!("../../examples/levels/12-castle.json").parse().unwrap();
    (castle["move_limit"], castle["continues"], castle["play_to_limit"]) =
        (30.into(), 0.into(), true.into());
    let plans = Vec::from_iter((0..GAMES).map(|number| Plan::new(&castle.to_string(), number)));
    let node = Node::start(&[]);
    let create = |plan: &Plan| {
        let [reference, key] = [(); 2].map(|()| uuid::Uuid::new_v4().to_string());
        plan.create_with(&format!(r#""reference":"{reference}""#))
            .with_header("idempotency-key", &key)
    };
    let ids = load::run(&[node.address], spread(plans.iter().map(create))).ids;
    load::run(&[node.address], load::swaps(&plans, &ids));
    node.wait_until("packed_games_total", GAMES as f64);
    output(match3().args(["backup", "backup.db"]).current_dir(&node.folder));
    let bytes =
        fs::metadata(node.folder.path().join("backup.db")).unwrap().len() as f64 / GAMES as f64;
    row(
        "KiB in a backup for an ended game of 30 swaps on the castle",
        &format!("{bytes:.0} bytes"),
        bytes / 1024.0,
        AtMost(1.0),
    );
}

pub fn swaps_while_a_backlog_expires(plans: &[Plan]) {
    const BACKLOG: usize = 200_000;
    let folder = scratch();
    let database = format!("sqlite://{}/match3.db", folder.path().display());
    let medians_of = |node: &Node| {
        medians(7, || {
            [
                load::lone_swap(node.address, &plans[..64]),
                play(&[node.address], &plans[..256]).1.median_ms,
            ]
        })
    };
    let node = Node::start(&["--database-url", &database, "--pack-after", "never"]);
    load::run(
        &[node.address],
        spread((0..BACKLOG).map(|_| Exchange::new("POST /games", CLASSIC, "id"))),
    );
    let quiet = medians_of(&node);
    drop(node);
    std::thread::sleep(Duration::from_secs(3));

    let (node, began) =
        (Node::start(&["--database-url", &database, "--expire-after", "3s"]), Instant::now());
    let busy = medians_of(&node);
    // It loads a game only to end it.
    let expired = node.metric("loads_total");
    assert!((1.0..BACKLOG as f64).contains(&expired), "{expired} games expired meanwhile");
    for (who, (busy, quiet)) in ["a lone client", "64 clients"].iter().zip(busy.iter().zip(quiet)) {
        row(
            &format!("A swap's median for {who} while {BACKLOG} games expire"),
            &format!("{busy:.2} ms; quiet {quiet:.2} ms"),
            busy / quiet,
            AtMost(3.0),
        );
    }
    row_without_target(
        "Games that expire meanwhile",
        &format!("{:.0}/s", expired / began.elapsed().as_secs_f64()),
    );
}

/// The games that are sought are the oldest, so a scan would pass all the others.
pub fn searches_and_statistics(plans: &[Plan]) {
    const STAGE: usize = 10_000;
    let plans = &plans[..1024];
    let fill = |games: usize| {
        let node = Node::start(&["--api-keys", KEY, "--log", "warn"]);
        let run = |scripts: Vec<Vec<Exchange>>| {
            let with_key =
                |script: Vec<Exchange>| script.into_iter().map(Exchange::with_key).collect();
            load::run(&[node.address], scripts.into_iter().map(with_key).collect())
        };
        run(spread(
            ["common", "rare"]
                .iter()
                .map(|name| Exchange::new(&format!("PUT /levels/{name}"), CLASSIC, name)),
        ));
        let create = |(number, plan): (usize, &Plan)| {
            plan.create_on(if number % 8 == 0 { "rare" } else { "common" })
        };
        let ids = run(spread(plans.iter().enumerate().map(create))).ids;
        run(load::swaps(plans, &ids));
        let last =
            Exchange::new(&format!("GET /games/{}", ids[plans.len() - 1]), "", "").with_key();
        let last: Value = Talk::send(node.address, &last).answer().parse().unwrap();
        for start in (plans.len()..games).step_by(STAGE) {
            let create = |_| Exchange::new("POST /games", r#"{"level":"common"}"#, "common");
            run(spread((start..games.min(start + STAGE)).map(create)));
        }
        node.wait_until("packed_games_total", plans.len() as f64);
        (node, last["created_at"].as_str().unwrap().to_owned())
    };
    let nodes = [fill(STAGE), fill(100 * STAGE)];
    for (path, proof) in [
        ("/games?limit=20&status=finished", r#""has_more":true"#),
        ("/games?limit=20&level=rare", r#""has_more":true"#),
        ("/games?limit=20&level=common&status=finished", r#""has_more":true"#),
        ("/games?limit=20&since=2020-01-01&until=TIME", r#""has_more":true"#),
        ("/levels/common/stats", r#""finished":896"#),
    ] {
        let [few, many] = medians(11, || {
            nodes.each_ref().map(|(node, time)| {
                let request = |_| {
                    Exchange::new(&format!("GET {}", path.replace("TIME", time)), "", proof)
                        .with_key()
                };
                load::run(&[node.address], vec![(0..20).map(request).collect()]).median_ms
            })
        });
        row(
            &format!("`{path}` with a million games"),
            &format!("{many:.2} ms; with 10,000 {few:.2} ms"),
            many / few,
            AtMost(2.0),
        );
    }
}
