//! `match3 backup`, and what a server makes of the copy.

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
