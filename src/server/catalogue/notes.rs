//! A level's `meta.notes`, which only its designers read.

use std::collections::HashSet;

use serde_json::{Map, Value};

use crate::wire::level::Notes;
use crate::wire::{Error, json};

/// Adds the comments of a level's text to its notes, since the catalogue keeps no layout.
/// `web/editor/notation.js` does the same for a file that is opened in the editor.
pub fn keep_comments(kept: &mut Notes, text: &str) -> Result<(), Error> {
    let comments = comments(text);
    if comments.is_empty() {
        return Ok(());
    }
    let mut fields = fields_of(kept);
    let mut notes = match fields.remove("notes").unwrap_or_default() {
        Value::String(notes) => notes,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    let known = HashSet::<String>::from_iter(notes.lines().map(String::from));
    for comment in comments.iter().filter(|&comment| !known.contains(comment)) {
        notes += if notes.is_empty() { "" } else { "\n" };
        notes += comment;
    }
    fields.insert("notes".into(), notes.into());
    let too_long =
        |_| Error::request("meta", "is too long with the level's comments; shorten them");
    kept.meta = Some(serde_json::from_str(&json::write(&fields)).map_err(too_long)?);
    Ok(())
}

/// What a player's device may have of a level's `meta`: its title and its help, and not its notes.
pub(super) fn for_players(notes: &Notes) -> Notes {
    let mut fields = fields_of(notes);
    fields.remove("notes");
    let meta = serde_json::from_str(&json::write(&fields)).ok().filter(|_| !fields.is_empty());
    Notes { meta, schema: notes.schema.clone() }
}

fn fields_of(notes: &Notes) -> Map<String, Value> {
    serde_json::from_str(&json::write(&notes.meta)).unwrap_or_default()
}

/// Each line of each comment. One that follows a field on its line starts with that field's name.
fn comments(text: &str) -> Vec<String> {
    // `plain` has spaces in place of comments, so its offsets are those of `text`.
    let plain = json::as_typed(text.as_bytes());
    let (mut lines, mut at, mut quotes, mut field) = (Vec::new(), 0, [0; 2], None);
    while let Some((&typed, &kept)) = text.as_bytes().get(at).zip(plain.get(at)) {
        match typed {
            b'/' | b'#' if typed != kept => {
                let rest = &text[at..];
                let (comment, length) = match rest.strip_prefix("/*") {
                    Some(block) => block.find("*/").map(|end| (&block[..end], end + 4)),
                    None => rest.find('\n').map(|end| (&rest[..end], end)),
                }
                .unwrap_or((rest, rest.len()));
                let words = comment
                    .lines()
                    .map(|line| line.trim().trim_start_matches(['/', '*', '#']).trim());
                lines.extend(words.filter(|words| !words.is_empty()).map(|words| match field {
                    Some(field) => format!("{field}: {words}"),
                    None => words.to_owned(),
                }));
                at += length - 1;
            }
            b'"' => quotes = [quotes[1], at],
            b':' if quotes[0] < quotes[1] && quotes[1] + 1 == at => {
                let is_a_name = |name: &&str| {
                    name.len() <= 32
                        && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
                };
                field = text.get(quotes[0] + 1..quotes[1]).filter(is_a_name).or(field);
            }
            b'\n' => field = None,
            _ => {}
        }
        at += 1;
    }
    lines
}
