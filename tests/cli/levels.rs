//! `match3 levels push`

use crate::run::{Folder, Ran, utf16};
use crate::support::{API_KEY, AUDIT_KEY, KEYS, Server};

fn push(folder: &Folder, server: &str, key: &str) -> Ran {
    Ran::of(folder.command("levels push .").envs([("MATCH3_URL", server), ("MATCH3_KEY", key)]))
}

#[tokio::test]
async fn a_folder_is_stored_by_its_files_names_and_only_what_differs_changes() {
    let server = Server::with(KEYS);
    let folder = Folder::new()
        .with("one.json", "{\"colors\": 4, // easy\n}")
        .with("Two.JSON", utf16(r#"{"colors": 6}"#))
        .with("._one.json", "\0\u{5}")
        .with("notes.txt", "not a level");
    let told = |ran: Ran| {
        Vec::from_iter(
            ran.ok()
                .out
                .lines()
                .map(|line| Vec::from_iter(line.split_whitespace().skip(1)).join(" ")),
        )
    };
    assert_eq!(told(push(&folder, &server.url, API_KEY)), ["changed Two", "changed one"]);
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
    assert_eq!(server.database().rows("versions"), 0);
}
