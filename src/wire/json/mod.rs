//! Reading JSON, with errors that name the field. It is strict about names, and lenient about spelling.

mod checks;
mod fault;
mod loose;
mod shapes;
#[cfg(target_family = "wasm")]
mod small_writes;

use std::borrow::Cow;
use std::fmt::Display;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

pub use checks::*;
pub use shapes::*;

use self::loose::Loose;
use super::{Code, Error, Reason};

/// Errors quote the input, which may be long.
const MAX_QUOTED_CHARS: usize = 500;

/// Reads UTF-8 JSON with or without a byte-order mark. No text at all is `{}`.
pub fn parse<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T, Error> {
    // Most JSON is spelled exactly, and is read sooner so. A module that is downloaded does without a second reader.
    #[cfg(not(target_family = "wasm"))]
    if let Ok(Ok(exact)) = str::from_utf8(json).map(serde_json::from_str) {
        return Ok(exact);
    }
    parse_loosely(json)
}

/// The same, without the quick way. Each reader of a level's many fields is a copy that takes long to compile.
pub fn parse_loosely<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T, Error> {
    Ok(T::deserialize(well_formed(json)?)?)
}

fn well_formed(json: &[u8]) -> Result<Loose<'_>, Error> {
    let text = str::from_utf8(json)
        .map_err(|error| malformed(format_args!("it is not UTF-8: {error}")))?;
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    let value = text.trim_ascii();
    let is_encoded = || {
        !value.starts_with(['{', '['])
            && ["%7B", "%7b", "%22"].iter().any(|sign| value.contains(sign))
    };
    match serde_json::from_str::<IgnoredAny>(text) {
        Ok(_) => Ok(Loose(value)),
        Err(_) if value.is_empty() => Ok(Loose("{}")),
        Err(_) if is_encoded() => {
            Err(malformed("it is percent-encoded, as a form is; send the JSON itself as the body"))
        }
        Err(error) => Err(malformed(error)),
    }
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

fn malformed(cause: impl Display) -> Error {
    Error::new(Code::MalformedJson, format!("this is not valid JSON: {cause}"))
        .because(Reason::Malformed)
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn write(value: &impl Serialize) -> String {
    #[cfg(target_family = "wasm")]
    let text = small_writes::to_string(value);
    #[cfg(not(target_family = "wasm"))]
    let text = serde_json::to_string(value);
    text.expect("our types have only string keys, and cannot fail")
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
