//! A database on the throwaway PostgreSQL server, and real swaps on it against `pgbench`.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::load::{self, CONNECTIONS, Exchange, Plan, spread};
use crate::shared::Target::AtLeast;
use crate::shared::*;
use crate::{Node, postgres_for, real, row_without_target};

/// A new database, so that no part inherits another's games.
pub struct Database {
    pub url: String,
}

impl Database {
    pub fn new(work: &str) -> Option<Self> {
        let server = Self { url: postgres_for(work)? };
        let name = format!("bench_{}", uuid::Uuid::new_v4().simple());
        server.sql(&format!("CREATE DATABASE {name}"));
        Some(Self { url: format!("{}/{name}", server.url.rsplit_once('/').unwrap().0) })
    }

    pub fn node(&self, settings: &[&str]) -> Node {
        real::node(&[&["--database-url", &self.url], settings].concat())
    }

    pub fn sql(&self, sql: &str) -> String {
        output(Command::new("psql").args(["-XAtq", "-v", "ON_ERROR_STOP=1", "-c", sql, &self.url]))
    }

    pub fn number(&self, sql: &str) -> f64 {
        self.sql(sql).trim().parse().unwrap()
    }

    /// The processor time of all of the server's processes, those that have ended included.
    pub fn processor_seconds(&self) -> f64 {
        let account = |pid: &str| -> Option<Vec<f64>> {
            let account = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
            let fields = account.rsplit(')').next()?.split_whitespace().skip(1);
            Some(fields.map(|field| field.parse().unwrap()).collect())
        };
        let pids = self.sql("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()");
        let mut accounts = Vec::from_iter(pids.lines().filter_map(account));
        accounts.extend(account(&accounts[0][0].to_string()));
        accounts.iter().flat_map(|fields| &fields[10..14]).sum::<f64>() / 100.0
    }

    fn wait_until_packed(&self) {
        let (began, left) = (
            Instant::now(),
            "SELECT count(*) FROM endings WHERE position > (SELECT max(value) FROM watermarks)",
        );
        while self.number(left) > 0.0 {
            assert!(began.elapsed() < Duration::from_secs(120), "packing has stopped");
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    /// Transactions a second that each insert one row, with a key and the bytes of a move.
    fn pgbench(&self) -> f64 {
        let script = scratch();
        let script = script.path().join("insert.sql");
        fs::write(&script, "INSERT INTO baseline (move) VALUES (repeat('x', 100));").unwrap();
        let program = format!("{}/pgbench", std::env::var("MATCH3_TEST_POSTGRES_BIN").unwrap());
        let options =
            format!("--no-vacuum --protocol=prepared --client={CONNECTIONS} --time=3 --file");
        let report =
            output(Command::new(program).args(options.split(' ')).arg(script).arg(&self.url));
        report.split("tps = ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
    }
}

pub fn against_pgbench(_: &[Plan]) {
    const WORK: &str = "Real swaps on PostgreSQL";
    let Some(database) = Database::new(WORK) else { return };
    database.sql(
        "CREATE TABLE baseline (key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, move text)",
    );
    // Packing starts early, so that it falls on the node's turns and not on pgbench's.
    let (node, plans) = (database.node(&["--pack-after", "1s"]), real::plans(2048));
    let [theirs, ours, p99] = medians(3, || {
        let theirs = database.pgbench();
        let swaps = load::run(&[node.address], real::deal(&[node.address], &plans, CONNECTIONS));
        database.wait_until_packed();
        [theirs, swaps.per_second, swaps.p99_ms]
    });
    let measured = format!("{ours:.0}/s, p99 {p99:.1} ms; pgbench {theirs:.0}/s");
    row(WORK, &measured, ours / theirs, AtLeast(0.7));
}

pub fn creates(_: &[Plan]) {
    const WORK: &str = "Creates on PostgreSQL";
    let Some(database) = Database::new(WORK) else { return };
    let node = database.node(&[]);
    let [sent, named] = medians(3, || {
        [CLASSIC, r#"{"level":"wormhole"}"#].map(|body| {
            let create = |_| Exchange::new("POST /games", body, r#""turn":0"#).with_key();
            load::run(&[node.address], spread((0..8192).map(create))).per_second
        })
    });
    row_without_target(WORK, &format!("{sent:.0}/s; on a level of the catalogue {named:.0}/s"));
}
