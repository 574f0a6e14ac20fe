//! Every command reads JSON as game engines write it, and levels as people type them.

use serde_json::{Value, json};

use crate::run::{piped, utf16};
use crate::support::{EVERY_FIELD, Engine, Server};

const READERS_OF_LEVELS: [&str; 2] = ["lint --json -", "simulate --json --games 3 -"];

fn levels() -> [Value; 3] {
    let jelly = json!({"shape": ["RRGR"], "jelly": ["1..."], "goals": [{"kind": "jelly"}]});
    [json!({"move_limit": 4, "colors": 6}), jelly, serde_json::from_str(EVERY_FIELD).unwrap()]
}

/// The one line of JSON, less any time taken.
fn output(command: &str, input: impl AsRef<[u8]>) -> Value {
    let ran = piped(command, input);
    let [mut line] = ran.json_lines().try_into().unwrap_or_else(|_| panic!("{command}: {ran:?}"));
    line.as_object_mut().unwrap().remove("seconds");
    line
}

fn assert_same_from_every_engine(command: &str, schema: &str, clean: &Value) -> Value {
    let expected = output(command, clean.to_string());
    for engine in Engine::ALL {
        let written = engine.write(schema, clean).to_string();
        assert_eq!(output(command, &written), expected, "{command}: {written}");
    }
    expected
}

#[test]
fn a_level_is_the_same_from_every_engine() {
    for command in READERS_OF_LEVELS {
        for level in levels() {
            assert_same_from_every_engine(command, "NewGame", &level);
        }
    }
    assert_eq!(output("lint --json -", "[]"), output("lint --json -", "{}"));
}

#[tokio::test]
async fn a_record_a_page_and_a_board_are_the_same_from_every_engine() {
    let server = Server::start();
    for level in levels() {
        let (game, created) = server.create(&level).await;
        server.play_hint(&game, 0).await;
        let ended = server.post(&format!("{game}/finish"), &json!({})).await.ok();
        let record = server.get(&format!("{game}/record")).await.ok();
        for (schema, clean) in [("Batch", json!({"records": [record]})), ("Record", record)] {
            let verdict = assert_same_from_every_engine("verify -", schema, &clean);
            assert_eq!(
                [&verdict["result"], &verdict["digest"]],
                [&json!("valid"), &ended["digest"]]
            );
        }
        let mut question = created["board"].clone();
        question["level"] = level;
        assert_same_from_every_engine("analyze --json -", "AnalyzeRequest", &question);
    }
}

#[test]
fn an_empty_page_from_lua_has_no_records() {
    assert_eq!(piped("verify -", r#"{"records":{},"has_more":false}"#).ok().out, "");
}

#[test]
fn a_typed_file_may_have_comments_and_trailing_commas() {
    let readers = READERS_OF_LEVELS.map(|command| (command, r#""move_limit": 2, "shape""#));
    for (command, start) in readers.into_iter().chain([("analyze --json -", r#""tiles""#)]) {
        let expected = output(command, format!(r#"{{{start}: ["RRGR"]}}"#));
        let typed =
            format!("// One\r\n{{\r\n/* a row */ {start}: [\"RRGR\",], // so far\r\n}}\r\n");
        assert_eq!(output(command, &typed), expected);
        assert_eq!(output(command, utf16(&typed)), expected);
        let broken = piped(command, typed.replace(':', "")).failure();
        assert!(broken.contains("line 3"), "{broken}");
    }
}

#[test]
fn a_fraction_and_percent_encoding_are_named() {
    for command in READERS_OF_LEVELS {
        for (level, cause) in [(r#"{"colors": 4.5}"#, "colors: "), ("%7B%7D", "percent-encoded")] {
            let message = piped(command, level).failure();
            assert!(message.contains(cause), "{message}");
        }
    }
    let verdict = output("verify -", r#"{"level": {"colors": 4.5}, "seed": "s"}"#);
    assert_eq!(verdict["result"], "unverifiable");
    assert!(verdict["divergence"]["detail"].as_str().unwrap().contains("level.colors: "));
}
