//! Results as a table with fixed columns. Every line ends in a quoted cell.

use serde_json::Value;

use crate::cli::output::escaped;

const COLUMNS: &str = "id,reference,level_name,level_hash,ended,status,end_reason,score,stars,turn,\
    moves_played,moves_left,granted_moves,granted_boosters,granted_specials,boosters_used,\
    boosters_left,offline,pass,number,created_at,ended_at,damaged,goals,tags";

pub fn header() -> String {
    COLUMNS.replace("tags", "\"tags\"\n")
}

pub fn row(result: &Value) -> String {
    let total = |counts: &Value| match counts {
        Value::Object(each) => each.values().filter_map(Value::as_u64).sum(),
        count => count.as_u64().unwrap_or(0),
    };
    let cell = |column: &str| match (column, &result[column]) {
        ("tags", Value::Null) => text("{}"),
        ("offline" | "damaged", flag) => (*flag == true).to_string(),
        // What a damaged game's result leaves out is unknown, and not false or zero.
        (_, Value::Null) if result["damaged"] == true => String::new(),
        ("ended", _) => result["ended_at"].is_string().to_string(),
        ("boosters_used" | "boosters_left", counts) => total(counts).to_string(),
        _ if let Some(goods) = column.strip_prefix("granted_") => {
            total(&result["granted"][goods]).to_string()
        }
        (_, Value::Null) => String::new(),
        (_, Value::Number(number)) => number.to_string(),
        (_, Value::String(string)) => text(string),
        (_, json) => text(&json.to_string()),
    };
    Vec::from_iter(COLUMNS.split(',').map(cell)).join(",") + "\n"
}

/// A quoted cell, with `'` before any sign that would start a formula. That is also after a semicolon, where
/// spreadsheets in much of Europe start a new cell whatever the quotes say.
fn text(text: &str) -> String {
    let (mut cell, mut is_start) = (String::new(), true);
    for character in escaped(text, &[]).chars() {
        if is_start && "=+-@＝＋－＠".contains(character) {
            cell.push('\'');
        }
        is_start =
            character == ';' || (is_start && (character.is_whitespace() || character == '"'));
        cell.push(character);
    }
    format!("\"{}\"", cell.replace('"', "\"\""))
}
