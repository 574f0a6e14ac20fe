//! `match3 levels push`: a folder of levels, into a server's catalogue.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use serde::Deserialize;
use ureq::Agent;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use super::{Failure, input};
use crate::server::catalogue::check_level_name;
use crate::wire::level::Level;

const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(clap::Subcommand)]
pub enum Action {
    /// Store each NAME.json in a folder as the newest version of NAME. Nothing is sent unless all are valid
    Push(Push),
}

#[derive(clap::Args)]
pub struct Push {
    folder: PathBuf,
    /// The server's address, with any path prefix
    #[arg(long, env = "MATCH3_URL", default_value = "http://127.0.0.1:8080", value_name = "URL")]
    server: String,
    /// An API key, if the server has keys
    #[arg(long, env = "MATCH3_KEY", hide_env_values = true)]
    key: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Answer {
    Stored { level_hash: String, changed: bool },
    Refused { code: String, detail: String },
}

pub fn run(Action::Push(push): &Action) -> Result<ExitCode, Failure> {
    let mut levels = Vec::new();
    let files = input::level_paths(std::slice::from_ref(&push.folder))?;
    for file in &files {
        match read(file) {
            Ok(level) => levels.push(level),
            Err(fault) => eprintln!("{fault}"),
        }
    }
    if levels.len() < files.len() {
        return Err(format!(
            "{} of {} files cannot be used, so none was sent",
            files.len() - levels.len(),
            files.len()
        )
        .into());
    }
    let agent = agent();
    for (done, (name, level)) in levels.iter().enumerate() {
        let (level_hash, changed) = push.send(&agent, name, level).map_err(|cause| {
            format!(
                "{name}: {cause}; {done} of {} levels are stored, and pushing again is harmless",
                levels.len()
            )
        })?;
        writeln!(
            io::stdout(),
            "{level_hash} {} {name}",
            if changed { "changed  " } else { "unchanged" }
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

fn read(file: &Path) -> Result<(String, Level), Failure> {
    let name = input::level_name(file);
    check_level_name("name", &name).map_err(|error| input::about(file, error))?;
    Ok((name, input::read_level(file)?))
}

#[allow(
    deprecated,
    reason = "the provider with post-quantum key exchange adds minutes to every build"
)]
fn agent() -> Agent {
    let system = rustls_native_certs::load_native_certs().certs;
    let roots = system.iter().map(|root| Certificate::from_der(root).to_owned());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::from(roots))
        .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    // A redirect would drop the key or the body.
    let config = Agent::config_builder().tls_config(tls.build()).max_redirects(0);
    config.http_status_as_error(false).timeout_global(Some(TIMEOUT)).build().into()
}

impl Push {
    fn send(&self, agent: &Agent, name: &str, level: &Level) -> Result<(String, bool), Failure> {
        let scheme = if self.server.contains("://") { "" } else { "http://" };
        let mut request =
            agent.put(format!("{scheme}{}/levels/{name}", self.server.trim_end_matches('/')));
        if let Some(key) = &self.key {
            request = request.header("Authorization", format!("Bearer {}", key.trim()));
        }
        let sent = request.content_type("application/json").send(level.to_json());
        let mut answer = sent.map_err(|error| format!("MATCH3_URL (--server): {error}"))?;
        match serde_json::from_slice(&answer.body_mut().read_to_vec()?) {
            Ok(Answer::Stored { level_hash, changed }) => Ok((level_hash, changed)),
            Ok(Answer::Refused { code, .. }) if code == "unauthorized" => {
                Err("the server needs an API key that it knows; set MATCH3_KEY".into())
            }
            Ok(Answer::Refused { code, detail }) => Err(format!("{detail} ({code})").into()),
            Err(_) => Err(format!(
                "MATCH3_URL (--server) answered {}, and not as match3 does",
                answer.status()
            )
            .into()),
        }
    }
}
