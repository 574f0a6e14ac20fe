//! A PostgreSQL server for one test, which may stop it.

use std::io::Write;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::helpers::{run, try_to_start};
use crate::support::{Database, match3};

pub struct Cluster {
    folder: TempDir,
    pub port: u16,
}

/// One of PostgreSQL's programs.
pub fn program(name: &str) -> PathBuf {
    let folder = std::env::var_os("MATCH3_TEST_POSTGRES_BIN");
    Path::new(&folder.expect("this test needs MATCH3_TEST_POSTGRES_BIN")).join(name)
}

pub fn copy_with_pg_dump(from: &Database, to: &Database) {
    let dump = run(Command::new(program("pg_dump")).args(["--inserts", &from.url]));
    to.execute(&Vec::from_iter(dump.lines().filter(|line| !line.starts_with('\\'))).join("\n"));
}

pub fn is_root() -> bool {
    run(Command::new("id").arg("-u")).trim() == "0"
}

/// Below the ports that the system hands out, so that nothing takes it while its server is down.
pub fn free_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| fastrand::u16(20_000..30_000));
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

impl Cluster {
    /// Not yet started.
    pub fn new() -> Self {
        Self::made_by("initdb", "--username postgres --auth trust -E UTF8 --locale C")
    }

    pub fn standby_that_never_catches_up(&self) -> Self {
        let options = format!("--checkpoint fast --dbname {}", self.url("127.0.0.1", ""));
        let standby = Self::made_by("pg_basebackup", &options);
        run(standby.as_owner("touch").arg("data/standby.signal"));
        standby.start();
        standby
    }

    fn made_by(maker: &str, options: &str) -> Self {
        let port = free_port();
        let cluster = Self { folder: TempDir::new().unwrap(), port };
        if is_root() {
            run(Command::new("chown").arg("postgres").arg(cluster.folder.path()));
        }
        let mut maker = cluster.as_owner(program(maker));
        run(maker.args(["-D", "data", "--no-sync"]).args(options.split(' ')));
        cluster.configure(&format!(
            "listen_addresses = '127.0.0.1'\nport = {port}\nunix_socket_directories = ''"
        ));
        cluster
    }

    /// Runs in the cluster's folder, as its owner. PostgreSQL refuses to run as root.
    pub fn as_owner(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        if is_root() {
            command = Command::new("runuser");
            command.args(["-u", "postgres", "--"]).arg(program.as_ref());
        }
        command.current_dir(self.folder.path());
        command
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn configure(&self, lines: &str) {
        let file = std::fs::File::options().append(true).open(self.file("data/postgresql.conf"));
        writeln!(file.unwrap(), "{lines}").unwrap();
    }

    /// Replaces `pg_hba.conf`.
    pub fn admit(&self, lines: &str) {
        std::fs::write(self.file("data/pg_hba.conf"), lines).unwrap();
    }

    /// A file that only its owner can read, as libpq likes them.
    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.file(name), text).unwrap();
        std::fs::set_permissions(self.file(name), PermissionsExt::from_mode(0o600)).unwrap();
    }

    /// Returns what psql prints.
    pub fn execute(&self, sql: &str) -> String {
        run(Command::new(program("psql")).args(["-XAt", "-c", sql, &self.url("127.0.0.1", "")]))
    }

    pub fn url(&self, host: &str, options: &str) -> String {
        format!("postgres://postgres@{host}:{}/postgres?{options}", self.port)
    }

    fn control(&self, arguments: &[&str]) -> Command {
        let mut command = self.as_owner(program("pg_ctl"));
        command.args(["-D", "data", "--wait", "--timeout", "120"]).args(arguments);
        command
    }

    pub fn start(&self) {
        run(&mut self.control(&["start", "--log", "log"]));
    }

    /// `fast` is an orderly stop, and `immediate` a crash.
    pub fn stop(&self, mode: &str) {
        run(&mut self.control(&["stop", "--mode", mode]));
    }
}

type Variables<'a> = &'a [(&'a str, &'a str)];

/// A node beside psql. Each has only these variables, and the cluster's folder as its home.
impl Cluster {
    pub fn psql(&self, url: &str, variables: Variables) -> Result<(), String> {
        let mut psql = Command::new(program("psql"));
        psql.env_clear().env("HOME", self.folder.path()).envs(variables.iter().copied());
        let output = psql.args(["-Xw", "-c", "SELECT", url]).output().unwrap();
        output.status.success().then_some(()).ok_or(String::from_utf8(output.stderr).unwrap())
    }

    pub fn node(&self, url: &str, variables: Variables) -> Result<(), String> {
        let mut node = match3();
        node.env("HOME", self.folder.path()).envs(variables.iter().copied());
        try_to_start(node, url)
    }

    #[track_caller]
    pub fn accepts(&self, url: &str, variables: Variables) {
        assert_eq!(self.psql(url, variables), Ok(()), "psql: {url} {variables:?}");
        assert_eq!(self.node(url, variables), Ok(()), "{url} {variables:?}");
    }

    #[track_caller]
    pub fn refuses(&self, url: &str, variables: Variables, cause: &str) {
        assert!(self.psql(url, variables).is_err(), "psql accepts {url} {variables:?}");
        let refusal = self.node(url, variables).expect_err(url);
        assert!(refusal.contains(cause), "{url} {variables:?}: {refusal}");
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // It fails if the server is not running.
        let _ = self.control(&["stop", "--mode", "immediate"]).output();
    }
}
