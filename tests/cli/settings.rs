//! The server's settings, and `match3 health`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use crate::run::{Folder, Ran};
use crate::support::{API_KEY, AUDIT_KEY, Answer, Server, match3};

/// A bad value for every variable. `hunter2` stands for a secret.
const BAD_VALUES: &[(&str, &str)] = &[
    ("MATCH3_LISTEN", "127.0.0.1:99999"),
    ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/games"),
    ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:port/games"),
    ("DATABASE_URL", "postgres://me:at@hunter2@127.0.0.1/games"),
    ("DATABASE_URL", "postgres://me:at@127.0.0.1?hunter2=@127.0.0.1/games"),
    ("DATABASE_URL", "sqlite://no/such/folder/match3.db"),
    ("MATCH3_API_KEYS", ""),
    ("MATCH3_API_KEYS", "hunter2"),
    ("MATCH3_API_KEYS", "hunter2-hunter2-hunter2,short"),
    ("MATCH3_AUDIT_KEYS", "hunter2"),
    ("MATCH3_DESIGNER_KEYS", "hunter2"),
    ("MATCH3_OPEN", "maybe"),
    ("MATCH3_EXPIRE_AFTER", "7"),
    ("MATCH3_EXPIRE_OFFLINE_AFTER", "30"),
    ("MATCH3_PACK_AFTER", "soon"),
    ("MATCH3_RETAIN_FOR", "0s"),
    ("MATCH3_RATE_LIMIT", "-1"),
    ("MATCH3_TRUSTED_PROXIES", "127.0.0.0/33"),
    ("MATCH3_CORS_ORIGINS", "game.example"),
    ("MATCH3_CACHE_SIZE", "256"),
    ("MATCH3_MAX_CONNECTIONS", "0"),
    ("MATCH3_MAX_QUEUE", "many"),
    ("MATCH3_DATABASE_CONNECTIONS", "257"),
    ("MATCH3_CLIENT_TIMEOUT", "0s"),
    ("MATCH3_IDLE_TIMEOUT", "620"),
    ("MATCH3_SHUTDOWN_TIMEOUT", "2h"),
    ("MATCH3_METRICS_LISTEN", "9090"),
    ("MATCH3_LOG", "loud"),
    ("MATCH3_LOG_FORMAT", "xml"),
];

/// The address that the server listened on, or why it did not start. It is stopped at once.
fn start(arguments: &str, settings: &[(&str, &str)]) -> Result<String, String> {
    let folder = Folder::new();
    let mut command = folder.command(arguments);
    command.env("MATCH3_LISTEN", "127.0.0.1:0").envs(settings.iter().copied());
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let address = line.trim().strip_prefix("match3 listening on http://");
    if address.is_some() {
        process.kill().unwrap();
    }
    let output = process.wait_with_output().unwrap();
    address.map(String::from).ok_or_else(|| {
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    })
}

#[test]
fn a_bad_value_stops_the_start_and_names_its_variable_but_no_secret() {
    for &(variable, value) in BAD_VALUES {
        let message = start("", &[(variable, value)]).expect_err(variable);
        assert!(message.starts_with(&format!("error: {variable}")), "{message}");
        assert!(!message.contains("hunter2"), "{message}");
    }
}

#[test]
fn a_flag_overrides_its_variable() {
    start("--rate-limit 5", &[("MATCH3_RATE_LIMIT", "bad")]).unwrap();
    start("serve --rate-limit 5", &[("MATCH3_RATE_LIMIT", "bad")]).unwrap();
    let message = start("--api-keys hunter2", &[("MATCH3_API_KEYS", API_KEY)]).unwrap_err();
    assert!(message.contains("--api-keys") && !message.contains("hunter2"), "{message}");
}

#[test]
fn an_offline_command_does_not_read_the_servers_variables() {
    let records = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/golden/classic.jsonl");
    let verdicts =
        Ran::of(match3().args(["verify", records]).envs(BAD_VALUES.iter().copied())).ok().out;
    assert!(verdicts.starts_with(r#"{"result":"valid""#), "{verdicts}");
}

#[test]
fn help_shows_every_variable_and_no_secret() {
    let expected: BTreeSet<_> = BAD_VALUES.iter().map(|&(variable, _)| variable).collect();
    for arguments in [&["--help"][..], &["serve", "--help"]] {
        let secrets = BAD_VALUES.iter().copied().filter(|(_, value)| value.contains("hunter2"));
        let help = Ran::of(match3().args(arguments).envs(secrets)).ok().out;
        let named = help.split("[env:").skip(1);
        let shown = named.map(|rest| rest.split(['=', ']']).next().unwrap().trim());
        assert_eq!(shown.collect::<BTreeSet<_>>(), expected);
        assert!(!help.contains("hunter2"), "{help}");
    }
}

#[test]
fn listening_beyond_loopback_takes_keys_or_consent() {
    // The database cannot be opened, so a start that is allowed gets that far, and serves nobody.
    let stopped_by = |setting| {
        let everywhere = ("MATCH3_LISTEN", "0.0.0.0:0");
        start("", &[everywhere, ("DATABASE_URL", "sqlite://no/such/db"), setting]).unwrap_err()
    };
    for setting in [("MATCH3_LOG", "info"), ("MATCH3_OPEN", "false")] {
        assert!(stopped_by(setting).contains("set MATCH3_API_KEYS, or MATCH3_OPEN=true"));
    }
    for setting in [("MATCH3_OPEN", "true"), ("MATCH3_API_KEYS", API_KEY)] {
        assert!(stopped_by(setting).starts_with("error: DATABASE_URL: "));
    }
}

#[test]
fn other_keys_need_an_api_key_and_no_key_is_in_two_lists() {
    let names = ["MATCH3_API_KEYS", "MATCH3_AUDIT_KEYS", "MATCH3_DESIGNER_KEYS"];
    for name in &names[1..] {
        let message = start("", &[(name, AUDIT_KEY), ("MATCH3_OPEN", "true")]).unwrap_err();
        assert!(message.contains(&format!("{name} is set without MATCH3_API_KEYS")), "{message}");
    }
    for (first, second) in [(0, 1), (0, 2), (1, 2)] {
        let settings = [(names[0], API_KEY), (names[first], AUDIT_KEY), (names[second], AUDIT_KEY)];
        let message = start("", &settings).unwrap_err();
        let both = format!("a key is in both {} and {}", names[first], names[second]);
        assert!(message.contains(&both) && !message.contains(AUDIT_KEY), "{message}");
    }
}

#[test]
fn port_is_used_only_by_an_address_that_has_none() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let bare = ("MATCH3_LISTEN", "127.0.0.1");
    let message = start("", &[bare, ("PORT", &port)]).unwrap_err();
    assert!(message.contains(&format!("cannot listen on 127.0.0.1:{port}: ")), "{message}");
    start("", &[("PORT", &port)]).unwrap();
    assert!(start("", &[bare, ("PORT", "http")]).unwrap_err().starts_with("error: PORT: "));
}

#[test]
fn health_exits_0_only_for_a_server_that_is_ready() {
    let health = |address: &str| Ran::of(match3().arg("health").env("MATCH3_LISTEN", address));
    let server = Server::start();
    health(server.address()).ok();
    // As in the image.
    let (_, port) = server.address().split_once(':').unwrap();
    Ran::of(match3().arg("health").envs([("MATCH3_LISTEN", "0.0.0.0"), ("PORT", port)])).ok();

    let unready = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = unready.local_addr().unwrap().to_string();
    let answering = std::thread::spawn(move || {
        let (mut probe, _) = unready.accept().unwrap();
        probe.write_all(b"HTTP/1.1 503 Service Unavailable\r\n\r\n").unwrap();
        probe
    });
    let ran = health(&address);
    assert_eq!((ran.code, ran.err.as_str()), (1, "not ready: /readyz answered HTTP/1.1 503\n"));
    answering.join().unwrap();

    // Nothing listens on the near end of a connection.
    let connection = TcpStream::connect(server.address()).unwrap();
    let ran = health(&connection.local_addr().unwrap().to_string());
    assert!(ran.code == 1 && ran.err.starts_with("not ready: 127.0.0.1:"), "{ran:?}");
}

#[tokio::test]
async fn an_origin_matches_with_its_default_port_written_out() {
    let origins = "https://a.example:443/,http://b.example:80,http://c.example:443";
    let server = Server::with(&[("MATCH3_CORS_ORIGINS", origins)]);
    for (origin, allowed) in [
        ("https://a.example", true),
        ("http://b.example", true),
        ("http://c.example:443", true),
        ("http://c.example", false),
    ] {
        let request = server.request(reqwest::Method::GET, "/healthz").header("Origin", origin);
        let answer = Answer::to(request).await;
        assert_eq!(answer.header("access-control-allow-origin"), allowed.then_some(origin));
    }
}
