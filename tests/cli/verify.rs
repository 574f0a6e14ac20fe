//! `match3 verify`

use serde_json::{Value, json};

use crate::run::{Folder, Ran, piped, utf16};
use crate::support::{API_KEY, KEYS, Server};

/// An honest record of one move.
fn record(id: &str) -> Value {
    json!({
        "id": id,
        "level": {"shape": ["RRGR"], "refills": "BBY"},
        "seed": "with \"quotes\", } and ] \\ é",
        "moves": [{"from": {"row": 0, "col": 2}, "to": {"row": 0, "col": 3}, "score": 60}],
    })
}

fn cheat(id: &str) -> Value {
    let mut record = record(id);
    record["moves"][0]["score"] = 61.into();
    record
}

/// Each verdict as `id result`.
fn results(ran: &Ran) -> Vec<String> {
    let result = |verdict: &Value| {
        format!("{} {}", verdict["id"].as_str().unwrap_or("-"), verdict["result"].as_str().unwrap())
    };
    ran.json_lines().iter().map(result).collect()
}

fn detail(verdict: &Value) -> &str {
    verdict["divergence"]["detail"].as_str().unwrap()
}

#[test]
fn every_layout_in_every_encoding_gives_the_same_verdicts() {
    let (a, b) = (record("a"), cheat("b"));
    let sorted_page = json!({"has_more": false, "next_cursor": "r01", "records": [a, b]});
    for layout in [
        format!("{a}\n{b}"),
        format!("\n{a}\n\n \t\n{b}\n\n"),
        format!("{a:#}\n{b:#}\n"),
        format!("{a}\n\u{FEFF}{b}\n"),
        format!("{a}{b}"),
        format!("{a}\r{b}\r"),
        format!("[{a},{b}]"),
        format!("{:#}\n", json!([a, b])),
        format!("{sorted_page}"),
        format!("{sorted_page:#}"),
        format!("{}\n{}\n", json!({"records": [a]}), json!({"records": [b]})),
    ] {
        let windows = layout.replace('\n', "\r\n");
        for bytes in [utf16(&windows), format!("\u{FEFF}{windows}").into(), layout.clone().into()] {
            let ran = piped("verify -", bytes);
            assert_eq!(results(&ran), ["a valid", "b invalid"], "{layout}");
            assert_eq!(ran.code, 1);
        }
    }
}

#[tokio::test]
async fn a_saved_record_and_a_saved_page_get_the_verdict_of_the_api() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let (game, _) = backend.create(&json!({"move_limit": 1})).await;
    backend.play_hint(&game, 0).await;
    let record = backend.get(&format!("{game}/record")).await;
    let verdict = [backend.post("/replays", &record.json).await.ok()];
    for saved in [format!("{:#}", record.json), record.text, backend.get("/records").await.text] {
        assert_eq!(piped("verify -", saved).ok().json_lines(), verdict);
    }
}

#[test]
fn verdicts_keep_the_order_of_the_input_on_any_number_of_threads() {
    // More than one batch, even on four threads.
    let ids = || (0..10_000).map(|number| number.to_string());
    let lines: String = ids().map(|id| format!("{}\n", record(&id))).collect();
    let expected: Vec<_> = ids().map(|id| format!("{id} valid")).collect();
    for threads in [1, 4] {
        assert!(results(&piped(&format!("verify --threads {threads} -"), &lines).ok()) == expected);
    }
}

#[test]
fn a_bad_line_anywhere_is_one_verdict_with_its_number() {
    let whole = record("cut").to_string();
    let cut = |at| whole.as_bytes()[..at].to_vec();
    let headless = |at| whole.as_bytes()[at..].to_vec();
    let others = ["oops", "[INFO] started", "null", "{}", "[1, 2]", "}", "]", "\"", "{\"records\""];
    let bad_lines = (1..whole.len())
        .flat_map(|at| [cut(at), headless(at)])
        // What starts like a list of records is read as one.
        .filter(|line| !line.starts_with(b"[{"))
        .chain(others.map(Vec::from))
        .chain([b"{\"id\": \"\xFF\"}".to_vec()]);

    let (mut folder, mut files) = (Folder::new(), Vec::new());
    for bad in bad_lines {
        for place in 0..3 {
            let mut lines = vec![record("good").to_string().into_bytes(); 2];
            lines.insert(place, bad.clone());
            let name = files.len().to_string();
            folder = folder.with(&name, lines.join(&b'\n'));
            files.push((name, place, bad.escape_ascii().to_string()));
        }
    }
    let ran = Ran::of(folder.command("verify").args(files.iter().map(|(name, ..)| name)));
    let verdicts = ran.json_lines();
    for ((name, place, bad), verdicts) in files.iter().zip(verdicts.chunks(3)) {
        let mut expected = ["valid"; 3];
        expected[*place] = "unverifiable";
        let found: Vec<_> = verdicts.iter().map(|verdict| &verdict["result"]).collect();
        assert_eq!(found, expected, "{bad}");
        let start = format!("{name}, line {}: ", place + 1);
        assert!(detail(&verdicts[*place]).starts_with(&start), "{bad}: {}", verdicts[*place]);
    }
    assert_eq!((ran.code, verdicts.len()), (2, 3 * files.len()));
}

#[test]
fn a_broken_pretty_printed_record_spoils_no_other() {
    let broken = format!("{:#}", record("b")).replace("\"BBY\"", "\"BBY");
    let first = format!("{:#}\n", record("a"));
    let ran = piped("verify -", format!("{first}{broken}\n{:#}", record("c")));
    assert_eq!(results(&ran), ["a valid", "- unverifiable", "c valid"]);
    let start = format!("standard input, line {}: ", first.lines().count() + 1);
    assert!(detail(&ran.json_lines()[1]).starts_with(&start), "{}", ran.out);
}

#[test]
fn a_list_that_is_cut_short_never_passes() {
    let (a, b) = (record("a"), record("b"));
    for cut in [format!("[{a}"), format!("[{a},"), format!("{{\"records\":[{a},{{\"id\":")] {
        let ran = piped("verify -", &cut);
        assert_eq!((ran.code, results(&ran)[0].as_str()), (2, "a valid"), "{cut}");
        assert!(detail(ran.json_lines().last().unwrap()).ends_with("so some may be missing"));
    }
    let whole = json!([a, b]).to_string();
    let (mut folder, mut names) = (Folder::new(), Vec::new());
    for at in 1..whole.len() {
        folder = folder.with(&at.to_string(), &whole.as_bytes()[..at]);
        names.push(at.to_string());
    }
    let out = Ran::of(folder.command("verify").args(&names)).out;
    for name in names {
        assert!(out.contains(&format!("\"{name}, line 1: ")), "cut at {name}");
    }
}

#[test]
fn the_summary_counts_and_the_exit_code_puts_invalid_first() {
    let mut newer = record("c");
    newer["rules"] = 99.into();
    let folder = Folder::new()
        .with("a", record("a").to_string())
        .with("b", cheat("b").to_string())
        .with("c", newer.to_string());
    for (files, code, records, counts) in [
        ("a", 0, "1 record", "1 valid, 0 invalid, 0 unverifiable"),
        ("a b", 1, "2 records", "1 valid, 1 invalid, 0 unverifiable"),
        ("a c", 2, "2 records", "1 valid, 0 invalid, 1 unverifiable"),
        ("c b a a", 1, "4 records", "2 valid, 1 invalid, 1 unverifiable"),
    ] {
        let ran = folder.run(&format!("verify {files}"));
        assert_eq!(ran.code, code);
        assert!(ran.err.starts_with(&format!("{records} in ")), "{}", ran.err);
        assert!(ran.err.ends_with(&format!(" s: {counts}\n")), "{}", ran.err);
    }
    assert_eq!(results(&folder.run("verify c a b")), ["c unverifiable", "a valid", "b invalid"]);
}

#[test]
fn a_missing_file_is_named_and_the_others_are_checked() {
    let ran = Folder::new().with("a", record("a").to_string()).run("verify gone a");
    assert_eq!((ran.code, results(&ran)), (2, vec!["a valid".to_owned()]));
    assert!(ran.err.starts_with("error: gone: "), "{}", ran.err);
}

#[test]
fn an_empty_file_fails_and_an_empty_list_passes() {
    for blank in ["", " \r\n\n", "\u{FEFF}"] {
        let message = piped("verify -", blank).failure();
        assert!(message.starts_with("error: standard input: it is empty"), "{message}");
    }
    for list in ["[]", "[\n]\n", r#"{"records":[],"next_cursor":"r00","has_more":false}"#] {
        assert_eq!(piped("verify -", list).ok().out, "");
    }
}

#[test]
fn a_closed_standard_error_changes_the_exit_code_of_no_command() {
    let folder = Folder::new()
        .with("honest", record("a").to_string())
        .with("cheat", cheat("b").to_string())
        .with("level", r#"{"seed": "gets a note", "move_limit": 1}"#);
    for (arguments, code) in [
        ("verify honest", 0),
        ("verify gone cheat", 1),
        ("analyze gone", 2),
        ("simulate level --games 1", 0),
        ("migrate", 0),
        ("backup copy", 0),
        ("restore copy", 0),
        ("health --listen nowhere", 1),
        ("serve --listen nowhere", 2),
        ("--no-such-flag", 2),
    ] {
        let (_, unread) = std::io::pipe().unwrap();
        assert_eq!(Ran::of(folder.command(arguments).stderr(unread)).code, code, "{arguments}");
    }
}
