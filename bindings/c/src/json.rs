//! JSON, by the engine's own reader and writer: a second of either would not fit in the WebAssembly module.

use std::fmt;

pub use match3::internal::device::write;
use serde::Deserialize;
use serde::de::{self, DeserializeOwned, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::failure::Failure;

/// JSON that is passed on unread.
pub type Raw = Box<RawValue>;

pub fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Failure> {
    Ok(match3::internal::device::parse(json)?)
}

/// Of a text that the engine wrote.
pub fn raw(json: String) -> Raw {
    RawValue::from_string(json).expect("the engine writes JSON")
}

/// Adds to a JSON object that has a field already. Parsing a turn again would cost more than playing it did.
pub fn with_fields(mut object: String, fields: &[&str]) -> String {
    object.pop();
    object.push(',');
    object.extend(fields.iter().copied());
    object + "}"
}

/// JSON with no line break or tab. Those are only white space, since a string escapes its own.
pub fn one_line(json: String) -> String {
    json.replace(['\n', '\t'], " ")
}

/// Declares a struct that is read from an object, and written as one. Unknown fields are passed over, and those that
/// are not `requiring` keep their defaults. Serde's own readers, one for each struct, would add 20 KB to the module.
macro_rules! object {
    ($(
        $(#[$($meta:tt)*])*
        $vis:vis struct $name:ident $(requiring $required:literal)? {
            $($(#[$($field_meta:tt)*])* $field_vis:vis $field:ident $(as $key:literal)?: $type:ident$(<$inner:ty>)?,)+
        }
    )+) => {$(
        #[serde_with::skip_serializing_none]
        #[derive(Default, serde::Serialize)]
        $(#[$($meta)*])*
        $vis struct $name {
            $($(#[$($field_meta)*])* $(#[serde(rename = $key)])? $field_vis $field: $type$(<$inner>)?,)+
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let mut read = Self::default();
                input.deserialize_map($crate::json::Fields {
                    keys: const { &[$([$($key,)? stringify!($field)][0]),+] },
                    required: concat!($($required)?),
                    values: &mut [$(&mut read.$field),+],
                })?;
                Ok(read)
            }
        }
    )+};
}
pub(crate) use object;

pub trait Field {
    fn read(&mut self, json: &str) -> Result<(), Failure>;
}

impl<T: DeserializeOwned> Field for T {
    fn read(&mut self, json: &str) -> Result<(), Failure> {
        parse(json).map(|value| *self = value)
    }
}

/// The one reader of every [`object`].
pub struct Fields<'a> {
    pub keys: &'static [&'static str],
    /// Some of the keys, with spaces between.
    pub required: &'static str,
    pub values: &'a mut [&'a mut dyn Field],
}

impl<'de> Visitor<'de> for Fields<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let mut missing: Vec<_> = self.required.split_ascii_whitespace().collect();
        while let Some((key, json)) = members.next_entry::<String, &RawValue>()? {
            missing.retain(|required| *required != key);
            if let Some(index) = self.keys.iter().position(|known| *known == key) {
                let read = self.values[index].read(json.get());
                read.map_err(|failure| de::Error::custom(&failure.in_field(&key).detail))?;
            }
        }
        missing.first().map_or(Ok(()), |key| Err(de::Error::missing_field(key)))
    }
}
