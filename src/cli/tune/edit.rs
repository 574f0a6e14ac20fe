//! Setting a value in a level's text. Its layout and comments stay.

use std::collections::HashMap;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::wire::json;

const WIDTH: usize = 110;
/// The fields that a reader looks for first.
const FIRST: [&str; 4] = ["meta", "name", "slot", "shape"];

/// Sets or adds the value at a JSON Pointer, and adds any objects on the way. `text` must be a level that was accepted.
pub fn with_value(text: &str, pointer: &str, value: &Value) -> String {
    // `plain` has spaces in place of comments, so its offsets are those of `text`.
    let plain = json::as_typed(text.as_bytes());
    let Ok(mut outer) = serde_json::from_slice::<&RawValue>(&plain) else { return text.into() };
    let start = |part: &RawValue| part.get().as_ptr().addr() - plain.as_ptr().addr();
    let indent = |offset: usize| {
        let line = text[..offset].rsplit('\n').next().unwrap_or("");
        &line[..line.len() - line.trim_start().len()]
    };
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let written = |value: &Value, offset| laid_out(value, indent(offset)).replace('\n', line_end);
    let nested = |names: &[&str]| {
        names.iter().rfold(value.clone(), |inner, name| serde_json::json!({*name: inner}))
    };

    let names = Vec::from_iter(pointer.split('/').skip(1));
    let mut rest = &names[..];
    while let [name, inner @ ..] = rest {
        if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(outer.get()) {
            let Some(item) = name.parse().ok().and_then(|index: usize| items.get(index)) else {
                break;
            };
            (outer, rest) = (item, inner);
            continue;
        }
        let Ok(fields) = serde_json::from_str::<HashMap<String, &RawValue>>(outer.get()) else {
            break;
        };
        if let Some(field) = fields.get(*name) {
            (outer, rest) = (field, inner);
            continue;
        }
        let (head, tail) = text.split_at(start(outer) + 1);
        let space = &tail[..tail.len() - tail.trim_start().len()];
        let comma = match (fields.is_empty(), space.is_empty()) {
            (true, _) => "",
            (false, true) => ", ",
            (false, false) => ",",
        };
        let value = written(&nested(inner), head.len() + space.len());
        return format!("{head}{space}\"{name}\": {value}{comma}{tail}");
    }
    let (from, to) = (start(outer), start(outer) + outer.get().len());
    format!("{}{}{}", &text[..from], written(&nested(rest), from), &text[to..])
}

/// JSON as a designer writes it: on one line where that fits, and a grid with a row to a line.
pub fn laid_out(value: &Value, indent: &str) -> String {
    let deeper = format!("{indent}  ");
    let (parts, [open, close]): (Vec<_>, _) = match value {
        Value::Array(items) => {
            (items.iter().map(|item| laid_out(item, &deeper)).collect(), ['[', ']'])
        }
        Value::Object(fields) => {
            let mut fields = Vec::from_iter(fields);
            fields.sort_by_key(|(name, _)| {
                FIRST.iter().position(|first| first == name).unwrap_or(FIRST.len())
            });
            let field =
                |(name, value)| format!("{}: {}", json::write(&name), laid_out(value, &deeper));
            (fields.into_iter().map(field).collect(), ['{', '}'])
        }
        _ => return value.to_string(),
    };
    let is_a_row = |part: &String| {
        part.len() > 4 && part.starts_with('"') && !part.contains(char::is_lowercase)
    };
    let line = parts.join(", ");
    let is_a_grid = value.is_array() && parts.len() > 1 && parts.iter().all(is_a_row);
    if is_a_grid || line.contains('\n') || indent.len() + line.len() > WIDTH {
        format!("{open}\n{deeper}{}\n{indent}{close}", parts.join(&format!(",\n{deeper}")))
    } else {
        format!("{open}{line}{close}")
    }
}

#[test]
fn only_the_value_changes() {
    let one = serde_json::json!([1]);
    for (before, after) in [
        ("{}", r#"{"stars": [1]}"#),
        (r#"{"rows": 5}"#, r#"{"stars": [1], "rows": 5}"#),
        ("{\r\n\t\"rows\": 5\r\n}", "{\r\n\t\"stars\": [1],\r\n\t\"rows\": 5\r\n}"),
        (r#"{"stars" : null }"#, r#"{"stars" : [1] }"#),
        (r#"/* {é */ {"stars": [2, /* ü */ 3,], }"#, r#"/* {é */ {"stars": [1], }"#),
        (
            r#"{"a": {"stars": 2}} // "stars": 3"#,
            r#"{"stars": [1], "a": {"stars": 2}} // "stars": 3"#,
        ),
    ] {
        assert_eq!(with_value(before, "/stars", &one), after);
    }
    for (before, after) in [
        (r#"{"a": [0, {"b": /* b */ 2}]}"#, r#"{"a": [0, {"b": /* b */ [1]}]}"#),
        (r#"{"a": [0, {"c": 2}]}"#, r#"{"a": [0, {"b": [1], "c": 2}]}"#),
        (r#"{"a": [0, null]}"#, r#"{"a": [0, {"b": [1]}]}"#),
    ] {
        assert_eq!(with_value(before, "/a/1/b", &one), after);
    }
}
