//! What is wrong with a value, and where.

use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};

use super::{malformed, shortened};
use crate::wire::{Code, Error, Reason};

/// An error in reading JSON. It is boxed, since every field's reader returns one.
#[derive(Debug)]
pub struct Fault(Box<Located>);

#[derive(Debug)]
struct Located {
    error: Error,
    /// The way to the value, such as `.goals[0].count`. It grows at its start, on the way out.
    path: String,
}

impl Fault {
    fn new(error: Error) -> Self {
        Self(Box::new(Located { error, path: String::new() }))
    }

    fn of_the_unknown(reason: Reason, detail: &str) -> Self {
        Self::new(Error::invalid(shortened(detail)).because(reason))
    }

    pub(super) fn in_field(mut self, name: &str) -> Self {
        self.0.path.insert_str(0, &format!(".{name}"));
        self
    }

    pub(super) fn in_item(mut self, index: usize) -> Self {
        self.0.path.insert_str(0, &format!("[{index}]"));
        self
    }
}

impl From<Fault> for Error {
    fn from(Fault(located): Fault) -> Self {
        let Located { error, path } = *located;
        if path.is_empty() || error.code == Code::MalformedJson {
            return error;
        }
        error.in_field(&shortened(path.strip_prefix('.').unwrap_or(&path)))
    }
}

/// A fault of spelling, such as a number that is out of range, or half of a surrogate pair.
impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::new(malformed(error))
    }
}

/// Says what was expected in the words of JSON, and not of Rust.
fn wanted(expected: &dyn Expected) -> String {
    match expected.to_string().as_str() {
        "i64" => "a whole number".into(),
        "i32" => "a 32-bit whole number".into(),
        other => other.into(),
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(Error::invalid(shortened(&message.to_string())).because(Reason::WrongType))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found: &dyn Display = match found {
            // JSON that was encoded twice is one string, with the seed in it.
            Unexpected::Str(_) => &"string",
            Unexpected::Unit => &"null",
            _ => &found,
        };
        Self::custom(format_args!("invalid type: {found}, expected {}", wanted(expected)))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("invalid value: {found}, expected {}", wanted(expected)))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::of_the_unknown(
            Reason::UnknownName,
            &format!("must be one of {}, not {name:?}", known.join(", ")),
        )
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::of_the_unknown(
            Reason::UnknownField,
            &de::value::Error::unknown_field(name, known).to_string(),
        )
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::new(Error::invalid(format!("duplicate field `{name}`")).because(Reason::Duplicate))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(Reason::Required.of_field(name, "is required"))
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.error.fmt(f)
    }
}

impl std::error::Error for Fault {}
