//! Setting a field in a level's text. Its layout and comments stay.

use std::collections::HashMap;

use serde_json::value::RawValue;

use crate::wire::json;

/// Sets or adds a top-level field. `text` must be a level that was accepted.
pub fn with_field(text: &str, name: &str, value: &str) -> String {
    // `plain` has spaces in place of comments, so its offsets are those of `text`.
    let plain = json::as_typed(text.as_bytes());
    let fields: HashMap<String, &RawValue> = serde_json::from_slice(&plain).unwrap_or_default();
    if let Some(old) = fields.get(name).map(|old| old.get()) {
        let start = old.as_ptr().addr() - plain.as_ptr().addr();
        return format!("{}{value}{}", &text[..start], &text[start + old.len()..]);
    }
    let inside = plain.iter().position(|&byte| byte == b'{').map_or(0, |brace| brace + 1);
    let (head, rest) = text.split_at(inside);
    let space = &rest[..rest.len() - rest.trim_start().len()];
    let comma = match (fields.is_empty(), space.is_empty()) {
        (true, _) => "",
        (false, true) => ", ",
        (false, false) => ",",
    };
    format!("{head}{space}\"{name}\": {value}{comma}{rest}")
}

#[test]
fn only_the_value_changes() {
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
        assert_eq!(with_field(before, "stars", "[1]"), after);
    }
}
