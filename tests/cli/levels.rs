//! `match3 levels`, and how every command reads a folder.

use serde_json::{Value, json};

use crate::run::{Folder, Ran, utf16};
use crate::scripted::scripted;
use crate::support::{API_KEY, AUDIT_KEY, EVERY_FIELD, KEYS, Server};

fn push(folder: &Folder, server: &str, key: &str) -> Ran {
    Ran::of(folder.command("levels push .").envs([("MATCH3_URL", server), ("MATCH3_KEY", key)]))
}

fn levels(folder: &Folder, server: &Server, arguments: &str) -> Ran {
    folder.run(&format!("levels {arguments} --server {}", server.url))
}

/// Each line of a command that succeeded, without its hash.
#[track_caller]
fn told(ran: Ran) -> Vec<String> {
    let words = |line: &str| Vec::from_iter(line.split_whitespace().skip(1)).join(" ");
    ran.ok().out.lines().map(words).collect()
}

fn level(moves: u32) -> String {
    json!({"move_limit": moves}).to_string()
}

async fn store(server: &Server, name: &str, moves: u32) {
    server.put(&format!("/levels/{name}"), &json!({"move_limit": moves})).await.ok();
}

async fn stored(server: &Server, name: &str) -> Value {
    server.get(&format!("/levels/{name}")).await.json["level"]["move_limit"].take()
}

#[tokio::test]
async fn a_folder_is_stored_by_its_files_names_and_only_what_differs_changes() {
    let server = Server::with(KEYS);
    let folder = Folder::new()
        .with("one.json", "{\"colors\": 4, // easy\n}")
        .with("Two.JSON", utf16(r#"{"colors": 6}"#))
        .with("._one.json", "\0\u{5}")
        .with("notes.txt", "not a level");
    assert_eq!(told(push(&folder, &server.url, API_KEY)), ["changed Two", "changed one"]);
    let read = server.using(API_KEY).get("/levels/one").await.ok();
    assert_eq!(read["level"]["meta"], json!({"notes": "colors: easy"}));
    let folder = folder.with("one.json", "{}");
    assert_eq!(
        told(push(&folder, &format!("{}/", server.address()), API_KEY)),
        ["unchanged Two", "changed one"]
    );
    let read = server.using(API_KEY).get("/levels/Two").await.ok();
    assert_eq!(read["level"]["colors"], 6);
}

#[test]
fn nothing_is_sent_unless_every_file_is_a_level_and_each_failure_names_its_cause() {
    let server = Server::with(KEYS);
    assert!(push(&Folder::new(), &server.url, API_KEY).failure().contains("no .json file"));
    let good = Folder::new().with("a.json", "{}");
    for (url, key, cause) in [
        (server.url.clone(), "wrong", "set MATCH3_KEY"),
        (server.url.clone(), AUDIT_KEY, "forbidden"),
        (format!("{}/elsewhere", server.url), API_KEY, "not_found"),
        (server.url.replace("http", "https"), API_KEY, "MATCH3_URL"),
    ] {
        let failure = push(&good, &url, key).failure();
        assert!(failure.contains(cause) && !failure.contains(key), "{failure}");
    }
    let bad = good
        .with("b.json", r#"{"colors": 9}"#)
        .with("c d.json", "{}")
        .with("e.json", r#"{"level": "a"}"#);
    let failure = push(&bad, &server.url, API_KEY).failure();
    for cause in ["b.json: colors", "c d.json: name", "e.json: level", "3 of 4"] {
        assert!(failure.contains(cause), "{failure}");
    }
    assert_eq!(server.database().rows("level_versions"), 0);
}

#[test]
fn subfolders_are_read_with_9_before_10() {
    let server = Server::start();
    let folder = ["w10/c.json", "w9/deep/10.json", "w9/deep/9.json", "a.json", ".git/a.json"]
        .iter()
        .fold(Folder::new(), |folder, name| folder.with(&format!("saga/{name}"), level(1)));
    let pushed = told(levels(&folder, &server, "push saga"));
    assert_eq!(pushed, ["changed a", "changed 9", "changed 10", "changed c"]);
    for command in ["lint --json saga", "simulate --json --games 1 saga"] {
        let read =
            folder.run(command).json_lines().into_iter().map(|mut line| line["level"].take());
        let paths =
            ["saga/a.json", "saga/w9/deep/9.json", "saga/w9/deep/10.json", "saga/w10/c.json"];
        assert_eq!(Vec::from_iter(read), paths);
    }
}

#[test]
fn two_files_with_one_name_stop_every_command() {
    let server = Server::start();
    let [push, pull] =
        ["push", "pull"].map(|verb| format!("levels {verb} --server {}", server.url));
    for other in ["saga/a.JSON", "saga/old/a.json"] {
        let folder = Folder::new().with("saga/a.json", level(1)).with(other, level(2));
        if folder.read("saga/a.json") == level(2) {
            continue; // This file system ignores case.
        }
        for command in
            [&push, &pull, "lint", "simulate", "tune --win-rate 0.5", "calibrate - --predict"]
        {
            let failure = folder.run(&format!("{command} saga")).failure();
            assert!(failure.contains("saga/a.json") && failure.contains(other), "{failure}");
        }
    }
    assert_eq!(server.database().rows("level_versions"), 0);
}

#[cfg(unix)]
#[test]
fn a_folder_that_links_to_itself_is_refused() {
    let folder = Folder::new().with("saga/a.json", "{}");
    std::os::unix::fs::symlink(".", folder.path("saga/again")).unwrap();
    assert!(folder.run("lint saga").failure().contains("16 deep"));
}

#[tokio::test]
async fn an_old_folder_changes_nothing_unless_forced_and_a_dry_run_never_does() {
    let server = Server::start();
    store(&server, "b", 1).await;
    store(&server, "b", 2).await;
    let folder = Folder::new().with("a.json", level(1)).with("b.json", level(1));
    for arguments in ["push .", "push . --dry-run"] {
        let failure = levels(&folder, &server, arguments).failure();
        assert!(failure.contains("b.json: this is an earlier version"), "{failure}");
    }
    let changes = ["changed a", "changed b"];
    assert_eq!(told(levels(&folder, &server, "push . --force --dry-run")), changes);
    assert_eq!([stored(&server, "a").await, stored(&server, "b").await], [json!(null), json!(2)]);
    assert_eq!(told(levels(&folder, &server, "push . --force")), changes);
    assert_eq!([stored(&server, "a").await, stored(&server, "b").await], [1, 1]);
}

#[tokio::test]
async fn an_edit_of_a_stale_file_does_not_replace_another_designers() {
    let (server, folder) = (Server::start(), Folder::new());
    store(&server, "a", 1).await;
    levels(&folder, &server, "pull .").ok();
    let folder = folder.with("a.json", level(2));
    assert_eq!(told(levels(&folder, &server, "pull .")), ["edited a"]);
    assert_eq!(told(levels(&folder, &server, "push .")), ["changed a"]);
    let folder = folder.with("a.json", level(3));
    assert_eq!(told(levels(&folder, &server, "push .")), ["changed a"]);

    store(&server, "a", 4).await;
    let folder = folder.with("a.json", level(5));
    for push in ["push .", "push .", "push a.json"] {
        assert!(levels(&folder, &server, push).failure().contains("someone has changed"));
        assert_eq!(levels(&folder, &server, "pull .").code, 1);
    }
    assert_eq!((stored(&server, "a").await, folder.read("a.json")), (json!(4), level(5)));
}

#[tokio::test]
async fn a_folder_that_was_never_pulled_replaces_only_what_it_pushed_itself() {
    let server = Server::start();
    let ours = Folder::new().with("w/a.json", level(1));
    levels(&ours, &server, "push w/a.json").ok();
    let ours = ours.with("w/a.json", level(2));
    assert_eq!(told(levels(&ours, &server, "push .")), ["changed a"]);

    let copy = Folder::new().with("a.json", level(3));
    for _ in 0..2 {
        assert!(levels(&copy, &server, "push .").failure().contains("never pulled or pushed"));
        assert_eq!(levels(&copy, &server, "pull .").code, 1);
    }
    assert_eq!(stored(&server, "a").await, 2);
    assert_eq!(told(levels(&copy, &server, "push . --force")), ["changed a"]);

    let ours = ours.with("w/a.json", level(4));
    assert!(levels(&ours, &server, "push w").failure().contains("someone has changed"));
    server.delete("/levels/a").await.ok();
    store(&server, "a", 5).await;
    assert!(levels(&ours, &server, "push w").failure().contains("someone has changed"));
    assert_eq!(stored(&server, "a").await, 5);
}

#[tokio::test]
async fn a_change_to_notes_or_comments_alone_is_pushed_pulled_and_guarded_like_any_other() {
    let (server, ours, theirs) = (Server::start(), Folder::new(), Folder::new());
    store(&server, "a", 1).await;
    for folder in [&ours, &theirs] {
        levels(folder, &server, "pull .").ok();
    }
    let theirs = theirs.with("a.json", level(1) + "\n// Too hard?");
    assert_eq!(told(levels(&theirs, &server, "push .")), ["changed a"]);
    assert_eq!(told(levels(&theirs, &server, "pull .")), ["unchanged a"]);

    let untouched = ours.read("a.json");
    let ours = ours.with("a.json", level(2));
    assert!(levels(&ours, &server, "push .").failure().contains("someone has changed"));
    let ours = ours.with("a.json", untouched);
    assert_eq!(told(levels(&ours, &server, "pull .")), ["changed a"]);
    let ours = ours.with("a.json", r#"{"move_limit": 2, "meta": {"notes": "Too hard?"}}"#);
    assert_eq!(told(levels(&ours, &server, "push .")), ["changed a"]);
    assert_eq!(told(levels(&theirs, &server, "pull .")), ["changed a"]);
    let pulled: Value = serde_json::from_str(&theirs.read("a.json")).unwrap();
    assert_eq!([&pulled["move_limit"], &pulled["meta"]["notes"]], [&json!(2), &json!("Too hard?")]);
}

#[tokio::test]
async fn a_pull_updates_files_where_they_are_and_loses_no_work() {
    let server = Server::start();
    for name in ["9", "10", "broken", "noted", "same"] {
        store(&server, name, 1).await;
        store(&server, name, 2).await;
    }
    let kept = [
        ("broken.json", "{".into()),
        ("noted.json", level(1) + " // why"),
        ("same.json", level(2) + " // why"),
    ];
    let folder = Folder::new().with("w/9.json", level(1));
    let folder = kept.iter().fold(folder, |folder, (name, text)| folder.with(name, text));
    let ran = levels(&folder, &server, "pull .");
    assert_eq!((ran.code, ran.err.lines().count()), (1, 2), "{ran:?}");
    let outcomes = ["changed 9", "changed 10", "kept broken", "kept noted", "edited same"];
    assert_eq!(told(Ran { code: 0, ..ran }), outcomes);
    kept.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));
    assert!(folder.read("w/9.json").contains("\"move_limit\": 2"));
}

#[test]
fn every_example_is_the_same_level_after_a_pull() {
    let (server, examples) = (Server::start(), crate::examples::with_goals());
    let folder = crate::examples::folder_of(&examples).with("levels/all.json", EVERY_FIELD);
    let pushed = levels(&folder, &server, "push levels").ok().out;
    assert_eq!(levels(&folder, &server, "pull copy").ok().out, pushed);
    assert_eq!(
        levels(&folder, &server, "push copy").ok().out,
        pushed.replace("changed  ", "unchanged")
    );
}

#[test]
fn a_push_outlasts_a_busy_server_and_a_lost_answer_but_yields_to_a_racing_one() {
    let problem = |status, code| (status, json!({"code": code, "detail": ""}));
    let newest = |hash: &str| (200, json!({"level_hash": hash, "level": {}, "versions": []}));
    let (folder, own) =
        (Folder::new().with("a.json", "{}"), match3::Level::from_json("{}").unwrap());
    for (before, condition) in
        [(newest("old"), "if-match: \"7\""), (problem(404, "level_not_found"), "if-none-match: *")]
    {
        for (after, code) in [(own.hash(), 0), ("another".into(), 2)] {
            let (busy, lost) = (problem(429, "rate_limited"), (0, json!(null)));
            let changed = problem(412, "level_changed");
            let (address, heads) =
                scripted(vec![busy, before.clone(), lost, changed, newest(&after)]);
            let ran = folder.run(&format!("levels push . --force --server {address}"));
            assert_eq!(
                (ran.code, ran.err.contains("their version stays")),
                (code, code == 2),
                "{ran:?}"
            );
            let heads = heads.join().unwrap();
            assert!(
                heads[2..4].iter().all(|head| head.starts_with("put") && head.contains(condition))
            );
        }
    }
}
