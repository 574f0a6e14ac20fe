//! `match3 verify`

use std::io::Write;

use flate2::write::GzEncoder;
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
    let line =
        first.lines().count() + broken.lines().position(|line| line.contains("BBY")).unwrap();
    let start = format!("standard input, line {}: ", line + 1);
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
    let Ran { out, err, .. } = Ran::of(folder.command("verify").args(&names));
    for name in names {
        let is_refused = err.contains(&format!("error: {name}: it is not records"));
        assert!(is_refused || out.contains(&format!("\"{name}, line 1: ")), "cut at {name}");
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

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes.as_ref()).unwrap();
    packed.finish().unwrap()
}

#[test]
fn gzipped_records_are_read_and_a_cut_download_never_passes() {
    let lines: String = (0..30).map(|id| format!("{}\n", record(&id.to_string()))).collect();
    let expected = piped("verify -", &lines).ok().out;
    let (first, second) = lines.split_at(100);
    for packed in [gzip(&lines), gzip(utf16(&lines)), [gzip(first), gzip(second)].concat()] {
        assert_eq!(piped("verify -", &packed).ok().out, expected);
        let cut = piped("verify -", &packed[..packed.len() - 4]);
        assert!(cut.code == 2 && cut.err.starts_with("error: standard input: "), "{cut:?}");
    }
}

#[test]
fn a_file_that_is_not_records_is_one_error() {
    let archive = format!("a.json\0\0\0{}\n{}\n", record("a"), record("b"));
    for foreign in [
        "\"id\",\"seed\",\"moves\"\n1,2,3\n".repeat(30),
        "<html>\n<h1>502 Bad Gateway</h1>\u{1b}[2J\n</html>\n".into(),
        "{\"id\":\"a\",\"score\":60}\n".repeat(30),
        r#"{"code":"unauthorized","status":401}"#.into(),
        archive,
    ] {
        for bytes in [gzip(&foreign), foreign.into()] {
            let message = piped("verify -", bytes).failure();
            assert!(message.starts_with("error: standard input: it is not records"), "{message}");
            assert!(message.lines().count() == 2 && !message.contains('\u{1b}'), "{message}");
        }
    }
}

#[test]
fn a_record_is_whole_wherever_a_read_ends_in_it() {
    const READ: usize = 256 << 10;
    let tail = r#""meta":{"a":-1.5e+3,"b":true,"c":"\u00e9\"é"}}"#;
    let head = record("long").to_string();
    let head = head.strip_suffix('}').unwrap();
    let padded = |cut| format!("{head},{}{tail}", " ".repeat(READ - head.len() - 1 - cut));
    let records = Vec::from_iter((0..tail.len()).map(padded)).join(",");
    assert_eq!(piped("verify -", format!("[{records}]")).ok().json_lines().len(), tail.len());
}

#[test]
fn a_record_over_the_limit_spoils_no_other() {
    let huge = format!(r#"{{"seed":"{}"}}"#, "a".repeat(32 << 20));
    let ran = piped("verify -", format!("{}\n{huge}\n{}\n", record("a"), record("b")));
    assert_eq!(results(&ran), ["a valid", "- unverifiable", "b valid"]);
    assert!(detail(&ran.json_lines()[1]).contains("line 2: this is over the limit of 32 MiB"));
}

#[test]
fn a_verdict_prints_no_control_character_of_an_id() {
    let id = "é\u{202e}";
    let ran = piped("verify -", record(id).to_string());
    assert!(!ran.out.contains('\u{202e}'), "{}", ran.out);
    assert_eq!(ran.json_lines()[0]["id"], id);
}
