//! The real binary, on a free port of loopback.

use std::io::{BufRead, BufReader, Read};
use std::ops::Deref;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::{Client, Database};

/// The program, with none of the settings of whoever runs the tests.
pub fn match3() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_match3"));
    command.env_clear().stdin(Stdio::null());
    command
}

/// Killed when dropped. It is also a [`Client`] with no credential.
pub struct Server {
    process: Child,
    log: Option<JoinHandle<String>>,
    client: Client,
    database: Option<Arc<Database>>,
}

impl Server {
    /// An open server on a new database, with no rate limit.
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(settings: &[(&str, &str)]) -> Self {
        Self::on(Arc::new(Database::new()), settings)
    }

    pub fn on(database: Arc<Database>, settings: &[(&str, &str)]) -> Self {
        let mut server = Self::from_command(match3(), &database.url, settings);
        server.database = Some(database);
        server
    }

    /// `command` is [`match3`], or something that ends by executing it.
    pub fn from_command(
        mut command: Command,
        database_url: &str,
        settings: &[(&str, &str)],
    ) -> Self {
        let defaults = [
            ("MATCH3_LISTEN", "127.0.0.1:0"),
            ("MATCH3_RATE_LIMIT", "0"),
            ("DATABASE_URL", database_url),
        ];
        command.envs(defaults).envs(settings.iter().copied());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = process.stderr.take().unwrap();
        let log = thread::spawn(move || {
            let mut log = String::new();
            stderr.read_to_string(&mut log).unwrap();
            log
        });
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let Some(url) = line.trim().strip_prefix("match3 listening on ") else {
            process.wait().unwrap();
            panic!("the server did not start: {}", log.join().unwrap());
        };
        Self { client: Client::new(url), process, log: Some(log), database: None }
    }

    pub fn database(&self) -> Arc<Database> {
        Arc::clone(self.database.as_ref().expect("this server was given only a URL"))
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// Kills it with SIGKILL, and starts another on the same database, with these settings.
    pub fn crash_and_restart(self, settings: &[(&str, &str)]) -> Self {
        let database = self.database();
        drop(self);
        Self::on(database, settings)
    }

    /// Sends SIGTERM, and returns how it exited and everything that it logged.
    pub fn stop(mut self) -> (ExitStatus, String) {
        let sent = Command::new("sh").args(["-c", &format!("kill -TERM {}", self.pid())]).status();
        assert!(sent.unwrap().success());
        (self.process.wait().unwrap(), self.log.take().unwrap().join().unwrap())
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Both fail only if it has been stopped already.
        let _ = (self.process.kill(), self.process.wait());
        if let Some(log) = self.log.take().filter(|_| thread::panicking()) {
            let log = log.join().unwrap_or_default();
            log.lines()
                .filter(|line| !line.contains("\"INFO\""))
                .take(50)
                .for_each(|line| eprintln!("server: {line}"));
        }
    }
}
