//! What the routes that create something share: the key that makes a retry safe, and their answer.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use utoipa::IntoParams;

use crate::server::http::context::RequestContext;
use crate::server::http::proxy::path_prefix;
use crate::server::http::reply::marked_if_repeated;
use crate::server::http::{App, IDEMPOTENCY_KEY};
use crate::server::store::Idempotency;
use crate::wire::hash::Hash;
use crate::wire::{Error, json};

const KEY_BYTES: std::ops::RangeInclusive<usize> = 16..=255;

/// The headers of a request that creates a game or a pass.
#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
pub struct CreateHeaders {
    /// Random text. With the same key and body, a retry gets the first answer and creates nothing.
    #[param(rename = "Idempotency-Key", value_type = Option<String>, min_length = 16, max_length = 255)]
    key: Option<HeaderValue>,
    #[param(ignore)]
    path_prefix: String,
}

impl FromRequestParts<Arc<App>> for CreateHeaders {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        let RequestContext { peer, .. } = RequestContext::from_request_parts(parts, app).await?;
        let prefix = path_prefix(peer, &parts.headers, &app.settings.trusted_proxies);
        Ok(Self {
            key: parts.headers.get(IDEMPOTENCY_KEY).cloned(),
            path_prefix: prefix.unwrap_or_default().into(),
        })
    }
}

impl CreateHeaders {
    pub fn idempotency(&self, body: &[u8]) -> Result<Option<Idempotency>, Error> {
        self.key.as_ref().map(|key| idempotency(key, body)).transpose()
    }

    /// The 201 for what is now at `path`.
    pub fn created(&self, path: &str, answer: Response, repeated: bool) -> Response {
        let location = [(header::LOCATION, format!("{}{path}", self.path_prefix))];
        marked_if_repeated((StatusCode::CREATED, location, answer).into_response(), repeated)
    }
}

fn idempotency(key: &HeaderValue, body: &[u8]) -> Result<Idempotency, Error> {
    if !KEY_BYTES.contains(&key.len()) {
        let (least, most) = KEY_BYTES.into_inner();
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
