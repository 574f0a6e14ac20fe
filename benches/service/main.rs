//! `cargo bench --bench service [-- PART...]`; `main` lists the parts. Those that use PostgreSQL need
//! `tests/postgres.sh` in front of the command, and say so without it. Memory is read on Linux only.

mod greedy;
mod instructions;
mod lab;
mod load;
mod million;
mod news;
mod nodes;
mod packing;
mod passes;
mod postgres;
mod real;
#[path = "../shared.rs"]
mod shared;
mod storage;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use load::{CONNECTIONS, Exchange, Measured, Plan, spread};
use shared::Target::{AtLeast, AtMost};
use shared::*;
use tempfile::TempDir;

const GAMES: usize = 4096;
const ROUNDS: usize = 5;
/// For loads that take turns on one node, where each would pay for packing the other's games.
const NO_PACKING: [&str; 2] = ["--pack-after", "never"];

fn main() -> ExitCode {
    let plans: Vec<_> = (0..GAMES).map(|number| Plan::new(CLASSIC, number)).collect();
    heading();
    let parts: &[(&str, Part)] = &[
        ("real", real::swaps),
        ("swaps", swaps),
        ("instructions", instructions::turns_and_swaps),
        ("batches", batches),
        ("landing", passes::landing),
        ("peer", against_boardgame_io),
        ("colyseus", against_colyseus),
        ("million", a_million_live_games),
        ("cold", cold_load),
        ("greedy", greedy::others_beside_one_greedy_caller),
        ("stored", storage::an_ended_game),
        ("expiry", storage::swaps_while_a_backlog_expires),
        ("search", storage::searches_and_statistics),
        ("migration", million::migration),
        ("export", million::export),
        ("lab", lab::tuning_and_estimates),
        ("waiting", news::swaps_beside_those_who_wait),
        ("news", news::from_one_node_to_another),
        ("postgres", postgres),
        ("pgbench", postgres::against_pgbench),
        ("creates", postgres::creates),
        ("flush", nodes::with_a_slow_flush),
        ("cut-off", nodes::beside_one_that_is_cut_off),
        ("packing", packing::under_offline_batches),
        ("sizing", packing::under_real_swaps),
    ];
    parts.iter().filter(|(name, _)| wanted(name)).for_each(|(_, run)| run(&plans));
    outcome()
}

type Part = fn(&[Plan]);

fn row_without_target(work: &str, measured: &str) {
    println!("| {work} | {measured} | | | |");
}

/// The real binary. Its log goes to a file.
struct Node {
    process: Child,
    address: SocketAddr,
    folder: TempDir,
    has_keys: bool,
}

impl Node {
    /// With no rate limit, since all of the load comes from one address.
    fn start(settings: &[&str]) -> Self {
        Self::run(match3(), &[&["--rate-limit", "0"], settings].concat())
    }

    fn run(mut command: Command, settings: &[&str]) -> Self {
        let folder = scratch();
        command.args(["--listen", "127.0.0.1:0"]).args(settings).current_dir(&folder);
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(File::create(folder.path().join("log")).unwrap())
            .spawn()
            .unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            process,
            address: line.rsplit("//").next().unwrap().parse().unwrap(),
            folder,
            has_keys: settings.contains(&"--api-keys"),
        }
    }

    fn metric(&self, name: &str) -> f64 {
        let request = Exchange::new("GET /metrics", "", "");
        let request = if self.has_keys { request.with_key() } else { request };
        load::Talk::send(self.address, &request)
            .answer()
            .lines()
            .find_map(|line| line.strip_prefix(&format!("match3_{name} "))?.parse().ok())
            .unwrap()
    }

    /// Runs a load. Also returns the server's processor time for each request, in microseconds.
    fn measure(&self, scripts: Vec<Vec<Exchange>>) -> (Measured, f64) {
        let (count, before) =
            (scripts.iter().map(Vec::len).sum::<usize>(), processor_seconds(&self.process));
        let measured = load::run(&[self.address], scripts);
        (measured, (processor_seconds(&self.process) - before) * 1e6 / count as f64)
    }

    fn microseconds_each(&self, scripts: Vec<Vec<Exchange>>) -> f64 {
        self.measure(scripts).1
    }

    fn probes_a_second(&self) -> f64 {
        let probes = (0..200_000).map(|_| Exchange::new("GET /healthz", "", "ok"));
        load::run(&[self.address], spread(probes)).per_second
    }

    fn wait_until(&self, metric: &str, value: f64) {
        let began = Instant::now();
        while self.metric(metric) != value {
            assert!(began.elapsed() < Duration::from_secs(120), "{metric} has not reached {value}");
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

/// The address of a database, or nothing but a row that says why there is none.
fn postgres_for(work: &str) -> Option<String> {
    let server = std::env::var("MATCH3_TEST_POSTGRES").ok();
    if server.is_none() {
        row_without_target(work, "not measured: put `tests/postgres.sh` in front of the command");
    }
    server.map(|server| format!("{server}/postgres"))
}

impl Drop for Node {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// Creates the games and plays them to their ends. Returns the figures of each half.
fn play(nodes: &[SocketAddr], plans: &[Plan]) -> (Measured, Measured) {
    let creates = load::run(nodes, spread(plans.iter().map(Plan::create)));
    let swaps = load::run(nodes, load::swaps(plans, &creates.ids));
    (creates, swaps)
}

fn swaps(plans: &[Plan]) {
    let node = Node::start(&[]);
    let [health, creates, swaps, median, p99] = medians(ROUNDS, || {
        let health = node.probes_a_second();
        let (creates, swaps) = play(&[node.address], plans);
        [health, creates.per_second, swaps.per_second, swaps.median_ms, swaps.p99_ms]
    });
    row(
        "Classic swaps on SQLite, with no token and no gzip",
        &format!("{swaps:.0}/s; `/healthz` {health:.0}/s"),
        swaps / health,
        AtLeast(0.35),
    );
    row("Their p99", &format!("{p99:.2} ms; median {median:.2} ms"), p99 / median, AtMost(5.0));
    row_without_target("Synced creates on SQLite", &format!("{creates:.0}/s"));
    let log = fs::metadata(node.folder.path().join("log")).unwrap().len() / (ROUNDS * GAMES) as u64;
    row_without_target("The log of a game of 30 moves", &format!("{log} bytes"));
}

/// Compares the server's processor time, since the load generator has far less to do for a batch.
fn batches(plans: &[Plan]) {
    let node = Node::start(&NO_PACKING);
    let [batch, swap] = medians(ROUNDS, || {
        let [alone, online] = [Plan::create_offline, Plan::create]
            .map(|create| load::run(&[node.address], spread(plans.iter().map(create))).ids);
        [
            node.microseconds_each(spread(
                plans.iter().zip(&alone).map(|(plan, id)| plan.batch(id)),
            )),
            node.microseconds_each(load::swaps(plans, &online)),
        ]
    });
    row(
        "A batch of 30 moves, in single swaps",
        &format!("{batch:.0} µs; a swap {swap:.0} µs"),
        batch / swap,
        AtMost(5.0),
    );
}

/// User and system time, from Linux's account of a process, which counts hundredths.
fn processor_seconds(process: &Child) -> f64 {
    let account = fs::read_to_string(format!("/proc/{}/stat", process.id())).unwrap();
    let after_name = account.rsplit(')').next().unwrap().split_whitespace();
    after_name.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

fn against_boardgame_io(plans: &[Plan]) {
    against("boardgame.io", "boardgame", &["boardgame.io@0.50.2"], (plans, CONNECTIONS), 4.0);
}

fn against_colyseus(plans: &[Plan]) {
    let packages = [
        "@colyseus/core@0.17.51",
        "@colyseus/ws-transport@0.17.13",
        "@colyseus/sdk@0.17.43",
        "express@5.1.0",
    ];
    for clients in [CONNECTIONS, 512] {
        against("Colyseus", "colyseus", &packages, (plans, clients), 1.0);
    }
}

fn against(
    name: &str,
    script: &str,
    packages: &[&str],
    (plans, clients): (&[Plan], usize),
    least: f64,
) {
    let folder = peer_folder(script);
    fs::create_dir_all(&folder).unwrap();
    output(
        Command::new("npm").args(["install", "--no-audit", "--prefix"]).arg(&folder).args(packages),
    );
    let mut peer = Command::new("node");
    peer.arg(peer_script(&format!("{script}.cjs")))
        .env("CLIENTS", clients.to_string())
        .env("NODE_PATH", folder.join("node_modules"))
        .env("NODE_ENV", "production");
    // The peer's rounds must not share the machine with this node's packing, so each has a node of its own.
    let [theirs, ours] = medians(ROUNDS, || {
        let (theirs, node) = (output(&mut peer).trim().parse().unwrap(), Node::start(&[]));
        // A new database is slowed by growing its write-ahead log.
        play(&[node.address], &plans[..1024]);
        let ids = load::run(&[node.address], spread(plans.iter().map(Plan::create))).ids;
        let swaps =
            load::interleave(plans, clients, |game, turn| plans[game].swap(&ids[game], turn));
        [theirs, load::run(&[node.address], swaps).per_second]
    });
    row(
        &format!("Classic swaps against {name} in memory, with {clients} clients"),
        &format!("{ours:.0}/s; {name} {theirs:.0}/s"),
        ours / theirs,
        AtLeast(least),
    );
}

fn a_million_live_games(plans: &[Plan]) {
    const STAGES: usize = 100;
    const STAGE: usize = 10_000;
    let plans = &plans[..1024];
    // The cache must hold them all, or they would not be live.
    let full = Node::start(&["--cache-size", "2GiB"]);
    let (before, mut scattered) = (memory(&full.process, "VmRSS"), Vec::new());
    for stage in 1..=STAGES {
        let planned = |index: usize| {
            (scattered.len() + index / 900 < plans.len() && index.is_multiple_of(900))
                .then(|| &plans[scattered.len() + index / 900])
        };
        let create = |index| {
            planned(index)
                .map_or_else(|| Exchange::new("POST /games", CLASSIC, r#""turn":0"#), Plan::create)
        };
        let ids = load::run(&[full.address], spread((0..STAGE).map(create))).ids;
        let ids: Vec<_> = ids
            .into_iter()
            .enumerate()
            .filter(|&(index, _)| planned(index).is_some())
            .map(|(_, id)| id)
            .collect();
        scattered.extend(ids);
        if stage == STAGES / 10 || stage == STAGES {
            let (games, resident) = (stage * STAGE, memory(&full.process, "VmRSS"));
            let each = (resident - before) / games as f64;
            let measured =
                format!("{each:.0} bytes; the process {:.0} MiB", resident / f64::from(1 << 20));
            row(
                &format!("KiB resident for each of {games} live games"),
                &measured,
                each / 1024.0,
                AtMost(1.0),
            );
        }
    }
    let [few, many] = medians(2 * ROUNDS + 1, || {
        let fresh = Node::start(&[]);
        let [first, second, many] =
            [&fresh, &fresh, &full].map(|node| play(&[node.address], plans).1.per_second);
        // A new database is slowed by growing its write-ahead log, which would flatter the ratio.
        [first.max(second), many]
    });
    row(
        "Swaps with a million games stored",
        &format!("{many:.0}/s; with a thousand {few:.0}/s"),
        many / few,
        AtLeast(0.8),
    );
    let apart = load::run(&[full.address], load::swaps(plans, &scattered)).per_second;
    row_without_target(
        "The same, on games scattered through the million",
        &format!("{apart:.0}/s, {:.2} of the rate with a thousand", apart / few),
    );
}

fn cold_load(_: &[Plan]) {
    let plans = [Plan::new(r#"{"colors": 6}"#, 0)];
    let folder = scratch();
    let database = ["--database-url", &format!("sqlite://{}/match3.db", folder.path().display())];
    let node = Node::start(&database);
    let id = play(&[node.address], &plans).0.ids.remove(0);
    drop(node);
    let [milliseconds] = medians(ROUNDS, || {
        let (node, read) = (
            Node::start(&database),
            Exchange::new(&format!("GET /games/{id}"), "", plans[0].last_digest()),
        );
        [load::run(&[node.address], vec![vec![read]]).median_ms]
    });
    row_without_target(
        "First read of a 10,000-turn game after a restart",
        &format!("{milliseconds:.1} ms"),
    );
}

fn postgres(plans: &[Plan]) {
    let Some(database) = postgres_for("PostgreSQL") else { return };
    let nodes = [(); 2].map(|()| Node::start(&["--database-url", &database]));
    let addresses = nodes.each_ref().map(|node| node.address);
    for (name, addresses) in [("one node", &addresses[..1]), ("two nodes", &addresses[..])] {
        let [creates, swaps, p99] = medians(3, || {
            let (creates, swaps) = play(addresses, &plans[..1024]);
            [creates.per_second, swaps.per_second, swaps.p99_ms]
        });
        row_without_target(
            &format!("PostgreSQL, {name}"),
            &format!("{swaps:.0} swaps/s, p99 {p99:.1} ms; {creates:.0} creates/s"),
        );
    }
}
