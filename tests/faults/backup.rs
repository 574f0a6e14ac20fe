//! `match3 backup` and `match3 restore`, and what a server makes of the copy.

use std::io::{Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use futures_util::future::join_all;

use crate::helpers::{backend, run};
use crate::load::Load;
use crate::player::{Player, audit_all};
use crate::support::{Database, KEYS, Server, match3};

fn backup(source: &Database, target: &Path) -> Command {
    let mut command = match3();
    command.env("DATABASE_URL", &source.url).arg("backup").arg(target);
    command
}

fn streamed(source: &Database) -> Vec<u8> {
    let output = backup(source, Path::new("-")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// `input` is the command's standard input.
fn restore(target: &Database, file: &Path, input: &[u8]) -> Result<(), String> {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input).and_then(|()| stdin.rewind()).unwrap();
    let mut command = match3();
    command
        .env("DATABASE_URL", &target.url)
        .args(["restore", "--nothing-lost"])
        .arg(file)
        .stdin(stdin);
    let output = command.output().unwrap();
    output.status.success().then_some(()).ok_or(String::from_utf8(output.stderr).unwrap())
}

fn has_drafts(database: &Database) -> bool {
    let mut files = database.file().unwrap().with_file_name("").read_dir().unwrap();
    files.any(|file| file.unwrap().file_name().to_string_lossy().contains(".partial"))
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_under_load_holds_every_swap_acknowledged_before_it() {
    let server = Server::on(Arc::new(Database::sqlite()), KEYS);
    let client = backend(&server);
    let before = Player::many(&client, 16).await;
    let load = Load::start(before.clone(), &[backend(&server)]);
    load.wait_for_swaps(300).await;

    let copy = Database::sqlite();
    let before = join_all(before.iter().map(|player| player.stored(&client))).await;
    run(&mut backup(&server.database(), &copy.file().unwrap()));
    load.wait_for_swaps(50).await;
    let mut players = load.stop().await;
    audit_all(&mut players, &client).await;
    let mode = copy.file().unwrap().metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o077, 0, "a backup holds live seeds");

    let restored = Server::on(Arc::new(copy), KEYS);
    for (player, before) in players.iter().zip(before) {
        let client = restored.using(&player.token);
        let kept = player.stored(&client).await;
        assert!(kept.starts_with(&before) && player.acknowledged().starts_with(&kept));
        let turn = client.play_hint(&player.path(""), kept.len() as u64).await;
        assert_eq!(turn["game"]["digest"], player.acknowledged()[kept.len()]);
    }
}

#[tokio::test]
async fn a_backup_after_a_crash_holds_what_was_only_in_the_log() {
    let server = Server::on(Arc::new(Database::sqlite()), KEYS);
    let mut player = Player::join(&backend(&server)).await;
    player.play(&backend(&server), 5).await;
    let (database, copy) = (server.database(), Database::sqlite());
    drop(server);

    run(&mut backup(&database, &copy.file().unwrap()));
    player.audit(&backend(&Server::on(Arc::new(copy), KEYS))).await;
}

#[test]
fn a_backup_neither_overwrites_a_file_nor_makes_up_a_database() {
    let server = Server::on(Arc::new(Database::sqlite()), KEYS);
    let target = server.database().file().unwrap().with_file_name("copy.db");
    assert!(!backup(&Database::sqlite(), &target).output().unwrap().status.success());
    assert!(!target.exists());

    std::fs::write(&target, "precious").unwrap();
    assert!(!backup(&server.database(), &target).output().unwrap().status.success());
    assert_eq!(std::fs::read_to_string(&target).unwrap(), "precious");
}

#[tokio::test]
async fn a_streamed_backup_is_restored_over_a_crashed_database_a_ruined_one_or_none() {
    let server = Server::on(Arc::new(Database::sqlite()), KEYS);
    let (client, crashed) = (backend(&server), server.database());
    let mut player = Player::join(&client).await;
    player.play(&client, 2).await;
    for killed in ["match3.db.backup.partial", "match3.db.restore.partial"] {
        std::fs::write(crashed.file().unwrap().with_file_name(killed), "left behind").unwrap();
    }
    let (copy, at_backup) = (streamed(&crashed), player.clone());
    // These are only in the log, which must not be laid over the copy.
    player.play(&client, 3).await;
    drop(server);

    let ruined = Database::sqlite();
    std::fs::write(ruined.file().unwrap(), [7; 8192]).unwrap();
    for database in [crashed, Arc::new(ruined), Arc::new(Database::sqlite())] {
        restore(&database, Path::new("-"), &copy).unwrap();
        assert!(!has_drafts(&database));
        assert_eq!(database.file().unwrap().metadata().unwrap().permissions().mode() & 0o077, 0);
        at_backup.clone().audit(&Server::on(database, KEYS).using(&player.token)).await;
    }
}

#[tokio::test]
async fn a_restore_that_is_refused_leaves_the_database_as_it_was() {
    let server = Server::on(Arc::new(Database::sqlite()), KEYS);
    let database = server.database();
    let mut player = Player::join(&backend(&server)).await;
    let copy = streamed(&database);
    player.play(&backend(&server), 2).await;
    let refusal = |target, input| restore(target, Path::new("-"), input).unwrap_err();
    assert!(refusal(&database, &copy).contains("stop it"));
    drop(server);

    let (foreign, newer) = (Database::sqlite(), Database::sqlite());
    foreign.execute("CREATE TABLE accounts (name TEXT)");
    std::fs::write(newer.file().unwrap(), &copy).unwrap();
    newer.execute("PRAGMA user_version = 999");
    let mut holed = copy.clone();
    holed[4096..8192].fill(0xFF);
    for (input, cause) in [
        (&[][..], "empty"),
        (&[b'x'; 4096], "not a database"),
        (&copy[..copy.len() - 1], "cut short"),
        (&copy[..8192], "malformed"),
        (&holed, "cannot be used"),
    ] {
        let refusal = refusal(&database, input);
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
    for (source, cause) in [(&foreign, "another program"), (&newer, "newer"), (&database, "-wal")] {
        let refusal = restore(&database, &source.file().unwrap(), &[]).unwrap_err();
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
    assert!(refusal(&foreign, &copy).contains("another program"));
    assert_eq!(foreign.number("SELECT count(*) FROM accounts"), 0);
    assert!(!has_drafts(&database));
    player.audit(&backend(&Server::on(database, KEYS))).await;
}
