//! Fields and headers that several routes read.

use axum::http::HeaderValue;
use serde_json::Value;

use crate::server::store::{Idempotency, Tags, Time};
use crate::wire::Error;
use crate::wire::hash::Hash;
use crate::wire::json::{self, given, strict_object};

const IDEMPOTENCY_KEY_BYTES: std::ops::RangeInclusive<usize> = 16..=255;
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

pub fn idempotency(key: &HeaderValue, body: &[u8]) -> Result<Idempotency, Error> {
    if !IDEMPOTENCY_KEY_BYTES.contains(&key.len()) {
        let (least, most) = IDEMPOTENCY_KEY_BYTES.into_inner();
        return Err(Error::request(
            "Idempotency-Key",
            format!("must have {least} to {most} characters; a random UUID will do"),
        ));
    }
    // Bodies compare as JSON values, so a retry may space or order its fields in another way.
    let mut request: Value = json::parse(body)?;
    request.sort_all_objects();
    drop_zero_fractions(&mut request);
    Ok(Idempotency { key: Hash::of(key), request: Hash::of(json::write(&request)) })
}

/// Writes `5.0` as `5`. The parser has bounded the depth.
fn drop_zero_fractions(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_zero_fractions),
        Value::Object(fields) => fields.values_mut().for_each(drop_zero_fractions),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|&float| float as i64 as f64 == float) {
                *number = (whole as i64).into();
            }
        }
        _ => {}
    }
}

#[test]
fn a_body_hashes_as_its_sorted_text_with_plain_whole_numbers() {
    let key = HeaderValue::from_static("0123456789abcdef");
    let hash = |body: &str| idempotency(&key, body.as_bytes()).unwrap().request;
    let stored = r#"{"colors":5,"stars":[10,200]}"#;
    assert_eq!(hash(stored), Hash::of(stored));
    assert_eq!(hash(r#"{"stars": [10.0, 2e2], "colors": 5.0}"#), Hash::of(stored));
}
