//! Reading JSON strictly, with errors that name the field.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::de::{self, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer, Serialize, forward_to_deserialize_any};

use crate::engine::{Booster, Error, ErrorKind, Special, SpecialFamily};

/// Errors quote the input, which may be long.
const MAX_QUOTED_CHARS: usize = 500;
pub const UNKNOWN_NAME: &str = "must be one of";
pub const MAX_LABEL_CHARS: usize = 128;

/// Reads UTF-8 JSON with or without a byte-order mark. No text at all is `{}`.
pub fn parse<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T, Error> {
    let text = str::from_utf8(json)
        .map_err(|error| malformed(format_args!("it is not UTF-8: {error}")))?;
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    let text = if text.trim_ascii_start().is_empty() { "{}" } else { text };
    // Tracking the path slows every parse, so only a failed one is done again with it.
    serde_json::from_str(text).map_err(|error| explain::<T>(text, &error))
}

fn malformed(cause: impl Display) -> Error {
    Error::new(ErrorKind::MalformedJson, format!("this is not valid JSON: {cause}"))
}

#[cold]
fn explain<'a, T: Deserialize<'a>>(text: &'a str, error: &serde_json::Error) -> Error {
    if !error.is_data() {
        return malformed(error);
    }
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        return malformed(error);
    }
    let located =
        serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text));
    let path = located.err().map(|error| error.path().to_string()).filter(|path| path != ".");
    let message = error.to_string();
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
        None => Error::new(ErrorKind::InvalidRequest, shortened(&message)),
    };
    if let Some(path) = path {
        error = error.in_field(&shortened(&path));
    }
    error
}

impl Error {
    /// Whether the JSON has rules, a field or a kind that a later release might know.
    #[cfg(feature = "server")]
    pub(crate) fn names_something_unknown(&self) -> bool {
        self.kind == ErrorKind::UnknownRules
            || [": unknown field `", UNKNOWN_NAME].iter().any(|sign| self.detail.contains(sign))
    }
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

pub fn within<T>(field: &str, value: i64, range: RangeInclusive<T>) -> Result<T, Error>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    T::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        Error::request(
            field,
            format!("must be from {} to {}, not {value}", range.start(), range.end()),
        )
    })
}

pub fn at_most<T>(field: &str, list: Option<Vec<T>>, most: usize) -> Result<Vec<T>, Error> {
    match list.unwrap_or_default() {
        list if list.len() > most => Err(Error::request(
            field,
            format!("has {} entries, and the limit is {most}", list.len()),
        )),
        list => Ok(list),
    }
}

/// Reads a list, or `null` for none, and keeps only its first `MOST` entries. An entry can take a
/// hundred times more memory than text, so a list must not be built first and counted after.
pub fn first_entries<'de, const MOST: usize, T: Deserialize<'de>, D: Deserializer<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    struct List<T>(Vec<T>, usize);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an array")
        }

        fn visit_unit<E: de::Error>(self) -> Result<Vec<T>, E> {
            Ok(self.0)
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, mut entries: A) -> Result<Vec<T>, A::Error> {
            let Self(mut kept, most) = self;
            while kept.len() < most {
                let Some(entry) = entries.next_element()? else { return Ok(kept) };
                kept.push(entry);
            }
            IgnoredAny.visit_seq(entries).map(|_| kept)
        }
    }

    input.deserialize_any(List(Vec::new(), MOST))
}

/// For a label that may be absent or empty.
pub fn check_optional_label(field: &str, text: Option<&str>) -> Result<(), Error> {
    text.map_or(Ok(()), |text| check_label(field, text, 0))
}

/// Checks text that a caller chose, without ever quoting it.
pub fn check_label(field: &str, text: &str, least: usize) -> Result<(), Error> {
    let length = text.chars().count();
    if !(least..=MAX_LABEL_CHARS).contains(&length) {
        return Err(Error::request(
            field,
            format!("must have {least} to {MAX_LABEL_CHARS} characters, not {length}"),
        ));
    }
    // PostgreSQL cannot store it.
    if text.contains('\0') {
        return Err(Error::request(field, "must not contain U+0000"));
    }
    Ok(())
}

/// Declares a struct that is read only from an object, with no unknown field.
///
/// Left alone, serde would also read it from an array, and take `[5, 9]` for a position.
macro_rules! strict_object {
    ($(#[$($meta:tt)*])* pub struct $name:ident $fields:tt) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
        #[serde(remote = "Self", deny_unknown_fields, expecting = "an object")]
        $(#[$($meta)*])*
        pub struct $name $fields

        impl<'de> serde::Deserialize<'de> for $name {
            #[inline]
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                Self::deserialize($crate::wire::json::ObjectOnly(input))
            }
        }

        impl serde::Serialize for $name {
            #[inline]
            fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, output)
            }
        }
    };
}
pub(crate) use strict_object;

pub struct ObjectOnly<D>(pub D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for ObjectOnly<D> {
    type Error = D::Error;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// Reads a string through a function, without a copy of it.
pub fn from_text<'de, D, T>(
    input: D,
    read: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
{
    struct Text<F>(F);

    impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Text<F> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            self.0(text).map_err(E::custom)
        }
    }

    input.deserialize_str(Text(read))
}

/// Reads and writes enums from `named!` as their names.
macro_rules! by_name {
    ($($enum:ty),+) => {$(
        impl serde::Serialize for $enum {
            fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                output.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $enum {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::wire::json::from_text(input, |name| {
                    Self::named(name).ok_or_else(|| {
                        let known: Vec<_> = Self::ALL.iter().map(|known| known.name()).collect();
                        let start = $crate::wire::json::UNKNOWN_NAME;
                        format!("{start} {}, not {name:?}", known.join(", "))
                    })
                })
            }
        }
    )+};
}
pub(crate) use by_name;

by_name!(Special, SpecialFamily, Booster);
