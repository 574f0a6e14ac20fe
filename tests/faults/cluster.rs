//! A PostgreSQL server for one test, which may stop it.

use std::io::Write;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::helpers::run;

pub struct Cluster {
    folder: TempDir,
    port: u16,
}

/// One of PostgreSQL's programs.
pub fn program(name: &str) -> PathBuf {
    let folder = std::env::var_os("MATCH3_TEST_POSTGRES_BIN");
    Path::new(&folder.expect("this test needs MATCH3_TEST_POSTGRES_BIN")).join(name)
}

pub fn is_root() -> bool {
    run(Command::new("id").arg("-u")).trim() == "0"
}

impl Cluster {
    /// Not yet started.
    pub fn new() -> Self {
        // Below the ports that the system hands out, so that nothing takes it while the server is down.
        let mut ports = std::iter::repeat_with(|| fastrand::u16(20_000..30_000));
        let port = ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap();
        let cluster = Self { folder: TempDir::new().unwrap(), port };
        if is_root() {
            run(Command::new("chown").arg("postgres").arg(cluster.folder.path()));
        }
        let options = "-D data --username postgres --auth trust -E UTF8 --locale C --no-sync";
        run(cluster.as_owner(program("initdb")).args(options.split(' ')));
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

impl Drop for Cluster {
    fn drop(&mut self) {
        // It fails if the server is not running.
        let _ = self.control(&["stop", "--mode", "immediate"]).output();
    }
}
