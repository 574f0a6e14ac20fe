//! JSON as game engines write it.
//!
//! Godot holds every number as a float, Lua cannot tell `[]` from `{}`, and Unity writes every field, set or not.
//! So a whole float is a whole number, either empty collection is the other, and an empty optional value is absent.

use std::fmt;

use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::value::RawValue;
use serde_json::{Error, Result};

/// Past this, a float stands for several whole numbers.
const LARGEST_WHOLE: f64 = ((1_u64 << 53) - 1) as f64;

/// The text of one well-formed value, with no space around it.
#[derive(Clone, Copy)]
pub struct Loose<'de>(pub &'de str);

impl<'de> Loose<'de> {
    fn exactly(self) -> serde_json::Deserializer<serde_json::de::StrRead<'de>> {
        serde_json::Deserializer::from_str(self.0)
    }

    fn is_empty_collection(self) -> bool {
        self.0.starts_with(['[', '{']) && self.0[1..self.0.len() - 1].trim_ascii().is_empty()
    }

    fn or_if_empty(self, instead: &'static str) -> Self {
        if self.is_empty_collection() { Self(instead) } else { self }
    }
}

impl<'de> Deserializer<'de> for Loose<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0.as_bytes()[0] {
            b'[' | b'{' => self.exactly().deserialize_any(Within(visitor)),
            _ => match self.0.parse::<f64>() {
                Ok(number) if number.fract() == 0.0 && number.abs() <= LARGEST_WHOLE => {
                    visitor.visit_i64(number as i64)
                }
                _ => self.exactly().deserialize_any(visitor),
            },
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if matches!(self.0, "null" | "\"\"") || self.is_empty_collection() {
            return visitor.visit_none();
        }
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.or_if_empty("[]").exactly().deserialize_seq(Within(visitor))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.or_if_empty("{}").exactly().deserialize_map(Within(visitor))
    }

    /// This is how raw text is asked for.
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        self.exactly().deserialize_newtype_struct(name, visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct tuple tuple_struct struct enum identifier
    }
}

/// A visitor of a collection, or its way to the entries, for which each value is [`Loose`] in turn.
/// Each level scans its text again, and our types have only a few levels.
struct Within<T>(T);

impl<'de, V: Visitor<'de>> Visitor<'de> for Within<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> std::result::Result<V::Value, A::Error> {
        self.0.visit_seq(Within(entries))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> std::result::Result<V::Value, A::Error> {
        self.0.visit_map(Within(entries))
    }
}

fn read<'de, S: DeserializeSeed<'de>, E: serde::de::Error>(
    seed: S,
    raw: &'de RawValue,
) -> std::result::Result<S::Value, E> {
    seed.deserialize(Loose(raw.get())).map_err(E::custom)
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Within<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> std::result::Result<Option<S::Value>, A::Error> {
        self.0.next_element()?.map(|raw| read(seed, raw)).transpose()
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Within<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> std::result::Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> std::result::Result<S::Value, A::Error> {
        read(seed, self.0.next_value()?)
    }
}
