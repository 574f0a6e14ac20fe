//! What a designer keeps with a level, and no hash includes.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use crate::wire::{Error, Reason};

const MAX_META_BYTES: usize = 32 * 1024;
const MAX_SCHEMA_CHARS: usize = 512;

/// Any JSON object, on one line.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct Meta(Box<RawValue>);

impl<'de> Deserialize<'de> for Meta {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(input)?.get();
        if text.len() > MAX_META_BYTES || !text.starts_with('{') {
            let most = MAX_META_BYTES / 1024;
            return Err(D::Error::custom(format_args!("must be an object of at most {most} KiB")));
        }
        let object: Map<String, Value> = serde_json::from_str(text).map_err(D::Error::custom)?;
        let line = to_raw_value(&object).map_err(D::Error::custom)?;
        // Numbers can grow as they are written again, and what is kept must be read back.
        if line.get().len() > MAX_META_BYTES {
            return Err(D::Error::custom("is too long once its numbers are written out"));
        }
        Ok(Self(line))
    }
}

/// A level's `$schema` and `meta`.
#[serde_with::skip_serializing_none]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    pub meta: Option<Meta>,
}

impl Notes {
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.schema.as_ref().is_some_and(|text| text.chars().count() > MAX_SCHEMA_CHARS) {
            let detail = format!("may have at most {MAX_SCHEMA_CHARS} characters");
            return Err(Reason::TooMany.of_field("$schema", detail));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.schema.is_none() && self.meta.is_none()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.schema.as_ref().map_or(0, String::len)
            + self.meta.as_ref().map_or(0, |meta| meta.0.get().len())
    }
}
