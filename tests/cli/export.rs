//! `match3 export`

use std::io::Read;
use std::net::TcpListener;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::run::{Folder, Ran, piped};
use crate::scripted::{scripted, scripted_on};
use crate::support::{API_KEY, AUDIT_KEY, KEYS, Server, match3};

fn export(server: &str, arguments: &[&str]) -> Ran {
    Ran::of(match3().arg("export").args(arguments).args(["--server", server, "--key", AUDIT_KEY]))
}

/// Each row as an object, by the header's names.
fn rows(csv: &str) -> Vec<Value> {
    let cells = |line: &str| {
        let mut is_quoted = false;
        let cells = line.split(|character| {
            is_quoted ^= character == '"';
            character == ',' && !is_quoted
        });
        let unquoted = |cell: &str| match cell.strip_prefix('"') {
            Some(rest) => rest.strip_suffix('"').unwrap().replace("\"\"", "\""),
            None => cell.into(),
        };
        Vec::from_iter(cells.map(unquoted))
    };
    let mut lines = csv.lines().map(cells);
    let names = lines.next().unwrap();
    let lines = lines.inspect(|row| assert_eq!(row.len(), names.len()));
    lines.map(|row| names.iter().cloned().zip(row).collect()).collect()
}

fn page(ids: &[&str], has_more: bool) -> (u16, Value) {
    let results = Vec::from_iter(ids.iter().map(|id| json!({"id": id})));
    (200, json!({"results": results, "next_cursor": ids.last(), "has_more": has_more}))
}

#[tokio::test]
async fn every_game_is_exported_oldest_first_and_the_filters_select() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    backend.put("/levels/one", &json!({"move_limit": 1})).await.ok();
    let ada = "ada+1&level=é";
    let (ended, first) =
        backend.create(&json!({"level": "one", "reference": ada, "tags": {"ab": "B"}})).await;
    backend.play_hint(&ended, 0).await;
    let (live, second) = backend.create(&json!({"reference": "bob"})).await;
    let grant = json!({"grant_id": "g", "boosters": {"hammer": 2, "shuffle": 1}});
    backend.post(&format!("{live}/grants"), &grant).await.ok();

    let (first, second) = (first["id"].as_str().unwrap(), second["id"].as_str().unwrap());
    for form in ["results", "records"] {
        for (filter, expected) in [
            (&[][..], &[first, second][..]),
            (&["--reference", ada], &[first]),
            (&["--level", "one"], &[first]),
            (&["--since", "2020-01-01T00:00:00+02:00"], &[first, second]),
            (&["--until", "2020-01-01"], &[]),
        ] {
            let lines = export(&server.url, &[&[form], filter].concat()).ok().json_lines();
            assert_eq!(
                Vec::from_iter(lines.iter().map(|line| &line["id"])),
                expected,
                "{filter:?}"
            );
        }
    }
    // A variable that a script left empty selects nobody, and not everybody.
    assert_eq!(export(&server.url, &["records", "--reference", ""]).out, "");
    assert!(
        export(&server.url, &["results", "--csv", "--since", "soon"]).failure().contains("since")
    );
    let records = export(&server.url, &["records", "--level", "one"]).ok().out;
    assert_eq!(piped("verify -", records).ok().json_lines().len(), 1);

    let table = rows(&export(&server.url, &["results", "--csv"]).ok().out);
    let columns = ["id", "reference", "ended", "moves_played", "granted_boosters", "tags"];
    assert_eq!(
        columns.map(|name| &table[0][name]),
        [first, ada, "true", "1", "0", r#"{"ab":"B"}"#]
    );
    assert_eq!(columns.map(|name| &table[1][name]), [second, "bob", "false", "0", "3", "{}"]);
    assert!(
        rows(&export(&server.url, &["results", "--csv", "--until", "2020-01-01"]).ok().out)
            .is_empty()
    );
}

#[test]
fn text_in_a_cell_is_never_a_formula() {
    let cases = [
        ("=1+1", "'=1+1"),
        (" @A1", " '@A1"),
        ("-1", "'-1"),
        ("a;\"+1", "a;\"'+1"),
        ("\t=1\n=2", "\\u0009=1\\u000a=2"),
        ("a-b, \"c\"", "a-b, \"c\""),
    ];
    let (address, _) = scripted(vec![page(&cases.map(|(text, _)| text), false)]);
    let table = rows(&export(&address, &["results", "--csv"]).ok().out);
    assert_eq!(Vec::from_iter(table.iter().map(|row| &row["id"])), cases.map(|(_, cell)| cell));
}

#[test]
fn a_busy_server_and_a_lost_answer_lose_and_repeat_no_game() {
    let (busy, lost) = ((503, json!({})), (0, json!(null)));
    let (address, heads) = scripted(vec![page(&["a", "b"], true), busy, lost, page(&["c"], false)]);
    let ran = export(&address, &["results"]).ok();
    assert_eq!(ran.out, "{\"id\":\"a\"}\n{\"id\":\"b\"}\n{\"id\":\"c\"}\n");
    assert!(heads.join().unwrap()[1..].iter().all(|head| head.contains("cursor=b ")));
}

#[test]
fn an_export_that_fails_or_is_killed_ends_in_a_broken_line() {
    let is_broken = |out: &str, is_csv: bool| match is_csv {
        true => out.matches('"').count() % 2 == 1,
        false => serde_json::from_str::<Value>(out.lines().last().unwrap()).is_err(),
    };
    for (flags, last) in [("results", r#"{"id":"a""#), ("results --csv", "\"{}")] {
        let refused = (422, json!({"code": "invalid_request", "detail": "cursor"}));
        for second in [refused, page(&["a"], true)] {
            let (address, _) = scripted(vec![page(&["a"], true), second]);
            let ran = Folder::new().run(&format!("export {flags} --server {address}"));
            assert!(ran.code == 2 && is_broken(&ran.out, flags != "results"), "{ran:?}");
        }

        // The listener stays open, so the second request waits.
        let (folder, listener) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
        let (address, _) = scripted_on(listener.try_clone().unwrap(), vec![page(&["a"], true)]);
        let mut command = folder.command(&format!("export {flags} --server {address}"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdout, mut out) = (child.stdout.take().unwrap(), String::new());
        while !out.ends_with(last) {
            assert_eq!(stdout.by_ref().take(1).read_to_string(&mut out).unwrap(), 1);
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        stdout.read_to_string(&mut out).unwrap();
        assert!(is_broken(&out, flags != "results"), "{out}");
    }
}
