//! Who can read stored secrets, and what is left of erased data.

use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::json;

use crate::cluster::Cluster;
use crate::helpers::{backend, eventually, node_at, refusal_to_start, run};
use crate::support::{Database, KEYS, Server, match3};

#[tokio::test]
async fn an_erased_reference_is_in_none_of_sqlites_files() {
    let server = Server::on(Arc::new(Database::sqlite()), KEYS);
    let client = backend(&server);
    let reference = |player: u32| format!("player-{:03}@example.test", player * 37 % 100);
    for _ in 0..4 {
        let create = async |player| client.create(&json!({"reference": reference(player)})).await;
        join_all((0..100).map(create)).await;
    }
    for player in 0..80 {
        client.delete(&format!("/games?reference={}", reference(player))).await.ok();
    }
    let files = server.database().file().unwrap().with_file_name("").read_dir().unwrap();
    let read = |file: std::fs::DirEntry| std::fs::read(file.path()).unwrap();
    let bytes: Vec<_> = files.flat_map(|file| read(file.unwrap())).collect();
    let text = String::from_utf8_lossy(&bytes);
    let found = Vec::from_iter((0..100).filter(|&player| text.contains(&reference(player))));
    assert_eq!(found, Vec::from_iter(80..100));
}

#[test]
fn a_backup_that_a_shell_redirects_is_readable_by_its_owner_alone() {
    let database = Database::sqlite();
    run(match3().arg("migrate").env("DATABASE_URL", &database.url));
    let file = tempfile::tempfile().unwrap();
    file.set_permissions(PermissionsExt::from_mode(0o644)).unwrap();
    let mut backup = match3();
    run(backup
        .args(["backup", "-"])
        .env("DATABASE_URL", &database.url)
        .stdout(file.try_clone().unwrap()));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

/// Supabase's default privileges.
const PUBLISHED: &str = "CREATE ROLE anon; CREATE ROLE authenticated; CREATE ROLE reporting LOGIN;
    ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO anon, authenticated, reporting;
    ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON SEQUENCES TO anon, authenticated;";

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn public_roles_have_no_right_on_a_new_database_or_an_old_one_and_others_keep_theirs() {
    let cluster = Cluster::new();
    cluster.start();
    cluster.execute(PUBLISHED);
    let open_to = |role: &str| {
        cluster.execute(&format!(
            "SELECT string_agg(relname, ' ') FROM pg_class WHERE relnamespace = 'public'::regnamespace
             AND relkind IN ('r', 'S') AND has_table_privilege('{role}', oid, 'SELECT, UPDATE, DELETE')"
        ))
    };
    for earlier in ["SELECT", include_str!("../data/format-2/postgres.sql")] {
        cluster.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
        cluster.execute(PUBLISHED.split_once('\n').unwrap().1);
        cluster.execute("CREATE TABLE shop (item text)");
        cluster.execute(earlier);
        backend(&node_at(&cluster.url("127.0.0.1", ""))).create(&json!({})).await;
        assert_eq!([open_to("anon"), open_to("authenticated")], ["shop\n"; 2]);
        assert!(open_to("reporting").contains("games"));
    }

    cluster.execute("GRANT SELECT ON secrets TO anon; GRANT USAGE ON SCHEMA public TO reporting");
    let refusal = refusal_to_start(&cluster.url("127.0.0.1", "user=reporting"));
    assert!(refusal.contains("REVOKE ALL ON secrets FROM anon"), "{refusal}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_new_search_path_makes_a_second_set_of_tables_only_when_asked() {
    let database = Database::postgres();
    let (game, _) = backend(&node_at(&database.url)).create(&json!({})).await;
    let elsewhere = format!("{}?options=-csearch_path%3Dstaging", database.url);
    let refusal = refusal_to_start(&elsewhere);
    assert!(refusal.contains("in the schema public"), "{refusal}");

    let create = refusal.split('`').nth(1).unwrap();
    database.execute(&format!("CREATE SCHEMA staging; SET search_path = staging; {create}"));
    backend(&node_at(&elsewhere)).get(&game).await.refused(404, "game_not_found");
    backend(&node_at(&database.url)).get(&game).await.ok();
}

#[tokio::test]
async fn an_erasure_that_a_reader_holds_up_leaves_the_log_soon_after_with_no_other_write() {
    let server = Server::on(Arc::new(Database::sqlite()), KEYS);
    let file = server.database().file().unwrap();
    backend(&server).create(&json!({"reference": "ada@example.test"})).await;
    let backup = rusqlite::Connection::open(&file).unwrap();
    backup.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    backend(&server).delete("/games?reference=ada@example.test").await.ok();
    let log = || std::fs::metadata(format!("{}-wal", file.display())).unwrap().len();
    assert!(log() > 0);
    drop(backup);
    eventually("the log is empty", async || log() == 0).await;
}
