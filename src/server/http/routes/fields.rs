//! Fields that several routes read.

use crate::server::store::{Tags, Time};
use crate::wire::Error;
use crate::wire::hash::Hash;
use crate::wire::json::{given, strict_object};

const MAX_TAGS: usize = 8;
const MAX_TAG_NAME_CHARS: usize = 32;
const MAX_TAG_VALUE_CHARS: usize = 64;

strict_object! {
    /// A delete that ignored `expected_turn` would look conditional, and not be.
    pub struct NoFields {}
}

pub fn read_time(field: &str, text: Option<String>) -> Result<Option<Time>, Error> {
    given(text).map(|text| Time::parse(field, &text)).transpose()
}

pub fn read_level_hash(hex: Option<String>) -> Result<Option<Hash>, Error> {
    let refusal = || Error::request("level_hash", "must be 64 hex digits");
    given(hex).map(|hex| Hash::from_hex(&hex).ok_or_else(refusal)).transpose()
}

pub fn read_tags(tags: Option<Tags>) -> Result<Tags, Error> {
    let tags = tags.unwrap_or_default();
    let fits = |text: &str, most| text.chars().count() <= most && !text.contains(char::is_control);
    let all_fit = tags.iter().all(|(name, value)| {
        !name.is_empty() && fits(name, MAX_TAG_NAME_CHARS) && fits(value, MAX_TAG_VALUE_CHARS)
    });
    if all_fit && tags.len() <= MAX_TAGS {
        return Ok(tags);
    }
    let detail = format!(
        "may have {MAX_TAGS} pairs, each a name of 1 to {MAX_TAG_NAME_CHARS} characters and a text of up to {MAX_TAG_VALUE_CHARS}, with no control character"
    );
    Err(Error::request("tags", detail))
}
