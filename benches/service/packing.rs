//! Whole games under full load, on each database: whether packing keeps up, and what a game costs in all.

use std::fs;
use std::time::{Duration, UNIX_EPOCH};

use crate::load::{self, CONNECTIONS, Exchange, Measured, Plan, Talk, spread};
use crate::postgres::Database;
use crate::shared::Target::AtLeast;
use crate::shared::*;
use crate::{Node, processor_seconds, real, row_without_target};

const SWAPS_A_GAME: usize = 30;
const SETTINGS: [&str; 2] = ["--pack-after", "1s"];

/// Calls `measure` with a node on each database. Its games are of 30 swaps on the wormhole.
fn on_each_database(work: &str, measure: impl Fn(&str, &Node, Option<&Database>, &[Plan])) {
    let level = real::lasting(SWAPS_A_GAME);
    let plans = Vec::from_iter((0..1024).map(|number| Plan::new(&level, number)));
    let with_level = |node: Node| {
        Talk::send(node.address, &Exchange::new("PUT /levels/thirty", &level, "").with_key())
            .answer();
        node
    };
    measure("SQLite", &with_level(real::node(&SETTINGS)), None, &plans);
    if let Some(database) = Database::new(&format!("{work} on PostgreSQL")) {
        measure("PostgreSQL", &with_level(database.node(&SETTINGS)), Some(&database), &plans);
    }
}

/// Creates games as a backend does, with a reference and an idempotency key. They go round the plans.
fn create(node: &Node, plans: &[Plan], games: usize, offline: bool) -> Measured {
    let create = |game: usize| {
        let [reference, key] = [(); 2].map(|()| uuid::Uuid::new_v4().to_string());
        let body = format!(
            r#"{{"level":"thirty","seed":"{:064x}","reference":"{reference}","offline":{offline}}}"#,
            game % plans.len()
        );
        Exchange::new("POST /games", &body, "thirty")
            .with_key()
            .with_header("idempotency-key", &key)
    };
    load::run(&[node.address], spread((0..games).map(create)))
}

/// Runs a load, and reports how many of the games that were due by its last answer had been packed by then.
fn run_and_report(
    work: &str,
    node: &Node,
    database: Option<&Database>,
    scripts: Vec<Vec<Exchange>>,
) -> Measured {
    let requests = scripts.iter().map(Vec::len).sum::<usize>() as f64;
    let now = || UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
    let (began, mut readings) = (now(), Vec::new());
    // A load checks its answers afterwards, so the count is read all along.
    let load = std::thread::scope(|scope| {
        let load = scope.spawn(|| load::run(&[node.address], scripts));
        while !load.is_finished() {
            readings.push((node.metric("packed_games_total"), now()));
            std::thread::sleep(Duration::from_millis(50));
        }
        load.join().unwrap()
    });
    let end = began + requests / load.per_second;
    let (packed, at) = readings.into_iter().rfind(|&(_, at)| at <= end).unwrap();
    let sql =
        format!("SELECT count(*) + 0.0 FROM endings WHERE ended_at <= {:.0}", (at - 1.0) * 1e3);
    let due = database.map_or_else(|| sqlite_number(node, &sql), |database| database.number(&sql));
    let measured =
        format!("{packed:.0} of {due:.0}, which ended at {:.0}/s", due / (at - 1.0 - began));
    row(work, &measured, packed / due, AtLeast(0.95));
    load
}

fn sqlite_number(node: &Node, sql: &str) -> f64 {
    let file = rusqlite::Connection::open(node.folder.path().join("match3.db")).unwrap();
    file.query_row(sql, [], |row| row.get(0)).unwrap()
}

pub fn under_offline_batches(_: &[Plan]) {
    const WORK: &str = "Games packed under a full load of offline batches";
    const GAMES: usize = 16_384;
    on_each_database(WORK, |name, node, database, plans| {
        let Measured { ids, tokens, .. } = create(node, plans, GAMES, true);
        let batch =
            |game: usize| plans[game % plans.len()].batch(&ids[game]).with_token(&tokens[game]);
        run_and_report(
            &format!("{WORK}, on {name}"),
            node,
            database,
            spread((0..GAMES).map(batch)),
        );
    });
}

/// Also gives the figures of `docs/sizing.md`. They include each game's create and its packing.
pub fn under_real_swaps(_: &[Plan]) {
    const WORK: &str = "Games packed under a full load of real swaps";
    const GAMES: usize = 4096;
    /// Each connection starts a game every so many rounds of its others, so that games end steadily.
    const STAGGER: usize = 4;
    const OPEN_AT_THE_END: usize = SWAPS_A_GAME / STAGGER * CONNECTIONS;
    on_each_database(WORK, |name, node, database, plans| {
        let before = Costs::so_far(node, database);
        let Measured { ids, tokens, .. } = create(node, plans, GAMES + OPEN_AT_THE_END, false);
        let round = |game: usize, turn: usize| game / CONNECTIONS * STAGGER + turn;
        let script = |connection| {
            let games = (connection..ids.len()).step_by(CONNECTIONS);
            let turns = games.flat_map(|game| {
                (0..SWAPS_A_GAME).map(move |turn| (round(game, turn), game, turn))
            });
            let mut turns =
                Vec::from_iter(turns.filter(|turn| turn.0 <= round(GAMES - 1, SWAPS_A_GAME - 1)));
            turns.sort();
            let swap = |(_, game, turn): (_, usize, _)| {
                let swap = plans[game % plans.len()].swap(&ids[game], turn);
                swap.with_token(&tokens[game]).with_header("accept-encoding", "gzip")
            };
            Vec::from_iter(turns.into_iter().map(swap))
        };
        let scripts = Vec::from_iter((0..CONNECTIONS).map(script));
        let swaps = scripts.iter().map(Vec::len).sum::<usize>() as f64;
        let request = scripts[0][0].request.len();
        let load = run_and_report(&format!("{WORK}, on {name}"), node, database, scripts);
        node.wait_until("packed_games_total", GAMES as f64);
        let after = Costs::so_far(node, database);
        let each = |cost: fn(&Costs) -> f64| (cost(&after) - cost(&before)) / swaps;
        let measured = format!(
            "{:.0}/s; node {:.0} µs, database server {:.0} µs; {:.0} bytes of log, {request} asked, {:.0} answered",
            load.per_second,
            each(|costs| costs.node_seconds) * 1e6,
            each(|costs| costs.database_seconds) * 1e6,
            each(|costs| costs.written_bytes),
            load.body_bytes,
        );
        row_without_target(&format!("A swap with its share of a whole game, on {name}"), &measured);
        let stored = (after.stored_bytes - before.stored_bytes) / ids.len() as f64;
        row_without_target(&format!("A packed game on {name}"), &format!("{stored:.0} bytes"));
    });
}

struct Costs {
    node_seconds: f64,
    database_seconds: f64,
    /// PostgreSQL's write-ahead log, or all that SQLite writes.
    written_bytes: f64,
    /// Tables and indexes, but for those of live games, whose room is used again.
    stored_bytes: f64,
}

impl Costs {
    fn so_far(node: &Node, database: Option<&Database>) -> Self {
        let node_seconds = processor_seconds(&node.process);
        let Some(database) = database else {
            let account = fs::read_to_string(format!("/proc/{}/io", node.process.id())).unwrap();
            let written = account.lines().find_map(|line| line.strip_prefix("write_bytes: "));
            let sql = "SELECT total(pgsize) FROM dbstat JOIN sqlite_schema USING (name) WHERE tbl_name NOT IN ('moves', 'unfinished')";
            let stored_bytes = sqlite_number(node, sql);
            let written_bytes = written.unwrap().parse().unwrap();
            return Self { node_seconds, database_seconds: 0.0, written_bytes, stored_bytes };
        };
        // Autovacuum would do this work later.
        database.sql("VACUUM moves, unfinished, heads, listings, counters");
        Self {
            node_seconds,
            database_seconds: database.processor_seconds(),
            written_bytes: database.number("SELECT pg_current_wal_lsn() - '0/0'"),
            stored_bytes: database.number(
                "SELECT sum(pg_relation_size(relid) + pg_indexes_size(relid)) FROM pg_stat_user_tables WHERE relname NOT IN ('moves', 'unfinished')",
            ),
        }
    }
}
