//! Reading JSON, with errors that name the field. It is strict about names, and lenient about spelling.

mod checks;
mod loose;
mod shapes;

use std::borrow::Cow;
use std::fmt::Display;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

pub use checks::*;
pub use shapes::*;

use self::loose::Loose;
use super::{Code, Error};

/// Errors quote the input, which may be long.
const MAX_QUOTED_CHARS: usize = 500;

/// Reads UTF-8 JSON with or without a byte-order mark. No text at all is `{}`.
pub fn parse<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T, Error> {
    let text = str::from_utf8(json)
        .map_err(|error| malformed(format_args!("it is not UTF-8: {error}")))?;
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    let text = if text.trim_ascii_start().is_empty() { "{}" } else { text };
    // Leniency and tracking the path would slow every parse, so only a failed one is done again with them.
    serde_json::from_str(text).or_else(|_| parse_loosely(text))
}

/// Blanks out the comments and trailing commas of JSON that a person typed. Lines and columns stay.
pub fn as_typed(json: &[u8]) -> Cow<'_, [u8]> {
    let mut text = match str::from_utf8(json) {
        Ok(text) if serde_json::from_str::<IgnoredAny>(text).is_err() => text.to_owned(),
        _ => return json.into(),
    };
    match json_strip_comments::strip(&mut text) {
        // Nothing but a comment is not the default level.
        Ok(()) if text.contains(['{', '[']) => text.into_bytes().into(),
        _ => json.into(),
    }
}

#[cold]
fn parse_loosely<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        let start = text.trim_ascii_start();
        let encoded = !start.starts_with(['{', '['])
            && ["%7B", "%7b", "%22"].iter().any(|sign| start.contains(sign));
        return Err(match encoded {
            true => {
                malformed("it is percent-encoded, as a form is; send the JSON itself as the body")
            }
            false => malformed(error),
        });
    }
    serde_path_to_error::deserialize(Loose(text.trim_ascii())).map_err(|error| explain(&error))
}

fn malformed(cause: impl Display) -> Error {
    Error::new(Code::MalformedJson, format!("this is not valid JSON: {cause}"))
}

fn explain(error: &serde_path_to_error::Error<serde_json::Error>) -> Error {
    // Such as a number that is out of range, or half of a surrogate pair.
    if !error.inner().is_data() {
        return malformed(error.inner());
    }
    let path = Some(error.path().to_string()).filter(|path| path != ".");
    let message = error.inner().to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    // JSON that was encoded twice is one string, with the seed in it.
    let message = match message
        .strip_prefix("invalid type: string ")
        .and_then(|rest| rest.rsplit_once(", expected "))
    {
        Some((_, expected)) => &format!("invalid type: string, expected {expected}"),
        None => message,
    };
    let message = message
        .replace("expected i64", "expected a whole number")
        .replace("expected i32", "expected a 32-bit whole number");

    let mut error = match message.strip_prefix("missing field `") {
        Some(name) => Error::request(name.trim_end_matches('`'), "is required"),
        None => Error::new(Code::InvalidRequest, shortened(&message)),
    };
    error.names_the_unknown =
        ["unknown field `", UNKNOWN_NAME].iter().any(|sign| message.starts_with(sign));
    if let Some(path) = path {
        error = error.in_field(&shortened(&path));
    }
    error
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only string keys, and cannot fail")
}

/// The length of what [`write`] would give.
pub fn length(value: &impl Serialize) -> usize {
    struct Counter(usize);

    impl std::io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    let mut counter = Counter(0);
    serde_json::to_writer(&mut counter, value)
        .expect("our types have only string keys, and cannot fail");
    counter.0
}
