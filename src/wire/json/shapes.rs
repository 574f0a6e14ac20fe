//! The shapes that values are read from: objects, lists, text and names.

use std::fmt;

use serde::de::{self, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

use crate::engine::{
    BlastKind, Booster, CoatFrom, Gravity, Heading, Phase, Pin, Reach, Slot, Special,
    SpecialFamily, Trigger,
};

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

        fn visit_none<E: de::Error>(self) -> Result<Vec<T>, E> {
            Ok(self.0)
        }

        fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<Vec<T>, D::Error> {
            input.deserialize_seq(self)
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

    input.deserialize_option(List(Vec::new(), MOST))
}

/// Reads optional text that is kept as it is given, even when that is empty.
pub fn even_if_empty<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    let raw = <&serde_json::value::RawValue>::deserialize(input)?;
    match raw.get() {
        "\"\"" => Ok(Some(String::new())),
        text => Option::deserialize(super::loose::Loose(text)).map_err(de::Error::custom),
    }
}

/// Declares a struct that is read only from an object, with no unknown field.
///
/// Left alone, serde would also read it from an array, and take `[5, 9]` for a position.
macro_rules! strict_object {
    ($(#[$($meta:tt)*])* pub struct $name:ident $fields:tt) => {
        #[serde_with::skip_serializing_none]
        #[derive(serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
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

/// Declares a value with a short form, which is text or a flag, and a long one, which is an object or a list.
/// Serde's own untagged enums would lose the field and the cause of an error.
macro_rules! short_or_long {
    (object, $($rest:tt)+) => {
        short_or_long! { @visit_map MapAccess MapAccessDeserializer $($rest)+ }
    };
    (list, $($rest:tt)+) => {
        short_or_long! { @visit_seq SeqAccess SeqAccessDeserializer $($rest)+ }
    };
    (@$visit:ident $access:ident $reader:ident $expected:literal, $(#[$($meta:tt)*])* pub enum $name:ident {
        #[$($short_schema:tt)*] Short($($short:tt)+),
        #[$($long_schema:tt)*] Long($($long:tt)+),
    }) => {
        #[derive(Clone, serde::Serialize, utoipa::ToSchema)]
        #[serde(untagged)]
        $(#[$($meta)*])*
        pub enum $name {
            #[$($short_schema)*] Short($($short)+),
            #[$($long_schema)*] Long($($long)+),
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                use serde::de::{self, Deserialize, value};
                struct Either;

                impl<'de> de::Visitor<'de> for Either {
                    type Value = $name;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str($expected)
                    }

                    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<$name, E> {
                        Deserialize::deserialize(value::BoolDeserializer::new(flag)).map($name::Short)
                    }

                    fn visit_str<E: de::Error>(self, text: &str) -> Result<$name, E> {
                        Deserialize::deserialize(value::StrDeserializer::new(text)).map($name::Short)
                    }

                    fn $visit<A: de::$access<'de>>(self, long: A) -> Result<$name, A::Error> {
                        Deserialize::deserialize(value::$reader::new(long)).map($name::Long)
                    }
                }

                input.deserialize_any(Either)
            }
        }
    };
}
pub(crate) use short_or_long;

/// Reads a string through a function, without a copy of it. The function gives nothing for a name outside `known`.
pub fn from_text<'de, D: Deserializer<'de>, T>(
    input: D,
    known: &'static [&'static str],
    read: fn(&str) -> Option<T>,
) -> Result<T, D::Error> {
    struct Text<T>(&'static [&'static str], fn(&str) -> Option<T>);

    impl<T> Visitor<'_> for Text<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string")
        }

        #[inline]
        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            self.1(text).ok_or_else(|| E::unknown_variant(text, self.0))
        }
    }

    input.deserialize_str(Text(known, read))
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
                $crate::wire::json::from_text(input, Self::NAMES, Self::named)
            }
        }
    )+};
}
pub(crate) use by_name;

by_name!(BlastKind, Booster, CoatFrom, Gravity, Heading, Phase, Pin, Reach, Slot, Special);
by_name!(SpecialFamily, Trigger);
