//! JSON as game engines write it.
//!
//! Godot holds every number as a float, Lua cannot tell `[]` from `{}`, and Unity writes every field, set or not.
//! So a whole float is a whole number, either empty collection is the other, and an empty optional value is absent.

use std::borrow::Cow;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Error as _, Expected, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::value::RawValue;

use super::fault::Fault;

type Result<T> = std::result::Result<T, Fault>;

/// Past this number, a float stands for several whole numbers.
const LARGEST_WHOLE: f64 = ((1_u64 << 53) - 1) as f64;

/// The text of one well-formed value, with no space around it.
#[derive(Clone, Copy)]
pub struct Loose<'de>(pub &'de str);

enum Value<'de> {
    Null,
    Bool(bool),
    Whole(i64),
    Large(u64),
    Float(f64),
    Text(&'de str),
    Escaped(String),
    List(Members<'de>),
    Object(Members<'de>),
}

impl<'de> Loose<'de> {
    fn inside(self) -> &'de str {
        &self.0[1..self.0.len() - 1]
    }

    fn is_empty_collection(self) -> bool {
        self.0.starts_with(['[', '{']) && self.inside().trim_ascii().is_empty()
    }

    fn or_if_empty(self, instead: &'static str) -> Self {
        if self.is_empty_collection() { Self(instead) } else { self }
    }

    // Each type that is read gets its own copy of a generic function, so these three hold what the types share.

    /// The members of a list or of an object, as `empty` is one or the other.
    #[inline(never)]
    fn members(self, empty: &'static str, expected: &dyn Expected) -> Result<Members<'de>> {
        match (self.or_if_empty(empty).value()?, empty) {
            (Value::List(members), "[]") | (Value::Object(members), "{}") => Ok(members),
            _ => Err(self.instead_of(expected)),
        }
    }

    #[inline(never)]
    fn text(self, expected: &dyn Expected) -> Result<Cow<'de, str>> {
        match self.value()? {
            Value::Text(text) => Ok(text.into()),
            Value::Escaped(text) => Ok(text.into()),
            _ => Err(self.instead_of(expected)),
        }
    }

    #[cold]
    fn instead_of(self, expected: &dyn Expected) -> Fault {
        self.deserialize_any(Expecting(expected)).unwrap_err()
    }

    fn value(self) -> Result<Value<'de>> {
        let members = || Members { rest: self.inside(), key: Self("\"\""), index: 0 };
        Ok(match self.0.as_bytes()[0] {
            b'n' => Value::Null,
            b't' | b'f' => Value::Bool(self.0 == "true"),
            b'[' => Value::List(members()),
            b'{' => Value::Object(members()),
            b'"' if !self.0.contains('\\') => Value::Text(self.inside()),
            b'"' => Value::Escaped(serde_json::from_str(self.0)?),
            _ => match (self.0.parse(), self.0.parse()) {
                (Ok(whole), _) => Value::Whole(whole),
                (_, Ok(large)) => Value::Large(large),
                _ => match serde_json::from_str::<f64>(self.0)? {
                    float if float.fract() == 0.0 && float.abs() <= LARGEST_WHOLE => {
                        Value::Whole(float as i64)
                    }
                    float => Value::Float(float),
                },
            },
        })
    }
}

impl<'de> Deserializer<'de> for Loose<'de> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value()? {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(value),
            Value::Whole(value) => visitor.visit_i64(value),
            Value::Large(value) => visitor.visit_u64(value),
            Value::Float(value) => visitor.visit_f64(value),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::Escaped(text) => visitor.visit_string(text),
            Value::List(members) => visitor.visit_seq(members),
            Value::Object(members) => visitor.visit_map(members),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if matches!(self.0, "null" | "\"\"") || self.is_empty_collection() {
            return visitor.visit_none();
        }
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let members = self.members("[]", &visitor)?;
        visitor.visit_seq(members)
    }

    /// Reads an object, and never a list: serde would take `[5, 9]` for a position.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let members = self.members("{}", &visitor)?;
        visitor.visit_map(members)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let text = self.text(&visitor)?;
        visitor.visit_str(&text)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        let name = self.text(&visitor)?;
        visitor.visit_enum(StrDeserializer::new(&name))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    /// This is how raw text is asked for.
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        Ok(serde_json::Deserializer::from_str(self.0).deserialize_newtype_struct(name, visitor)?)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char string bytes byte_buf
        unit unit_struct tuple tuple_struct
    }
}

/// Takes nothing, and says what another visitor wanted.
struct Expecting<'a>(&'a dyn Expected);

impl Visitor<'_> for Expecting<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// What is left of a list or an object. Each level scans its text again, and our types have only a few levels.
struct Members<'de> {
    rest: &'de str,
    /// The latest key, in an object.
    key: Loose<'de>,
    /// The index of the next item, in a list.
    index: usize,
}

impl<'de> Members<'de> {
    /// The next key or value.
    fn next(&mut self) -> Result<Option<Loose<'de>>> {
        let rest = self.rest.trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
        if rest.is_empty() {
            return Ok(None);
        }
        let raw: &RawValue =
            serde::Deserialize::deserialize(&mut serde_json::Deserializer::from_str(rest))?;
        self.rest = &rest[raw.get().len()..];
        Ok(Some(Loose(raw.get())))
    }

    #[cold]
    fn in_key(&self, fault: Fault) -> Fault {
        fault.in_field(&serde_json::from_str::<String>(self.key.0).unwrap_or_default())
    }
}

impl<'de> SeqAccess<'de> for Members<'de> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(item) = self.next()? else { return Ok(None) };
        self.index += 1;
        seed.deserialize(item).map(Some).map_err(|fault| fault.in_item(self.index - 1))
    }
}

impl<'de> MapAccess<'de> for Members<'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(key) = self.next()? else { return Ok(None) };
        self.key = key;
        seed.deserialize(key).map(Some).map_err(|fault| self.in_key(fault))
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let value = self.next()?.ok_or_else(|| Fault::custom("a field has no value"))?;
        seed.deserialize(value).map_err(|fault| self.in_key(fault))
    }
}
