//! Successful answers.

use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::IDEMPOTENT_REPLAYED;
use super::problem::Problem;
use crate::lane::joined;

/// Writing more JSON than this would hold up the other requests on an async thread.
const MAX_INLINE_BYTES: usize = 128 << 10;

pub type Reply = Result<Response, Problem>;

pub fn json(value: &impl Serialize) -> Response {
    sized(value, 1024)
}

/// For an answer that can be long.
pub async fn long_json(value: impl Serialize + Send + 'static, most_bytes: usize) -> Response {
    if most_bytes <= MAX_INLINE_BYTES {
        return sized(&value, most_bytes);
    }
    // Not in a lane: the change is committed, and its answer is owed whatever the load.
    joined(tokio::task::spawn_blocking(move || sized(&value, MAX_INLINE_BYTES))).await
}

fn sized(value: &impl Serialize, capacity: usize) -> Response {
    let mut body = Vec::with_capacity(capacity);
    serde_json::to_writer(&mut body, value)
        .expect("our types have only string keys, and cannot fail");
    // A terminal's prompt then starts on a line of its own.
    body.push(b'\n');
    ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
}

pub fn marked_if_repeated(mut response: Response, repeated: bool) -> Response {
    if repeated {
        response.headers_mut().insert(IDEMPOTENT_REPLAYED, HeaderValue::from_static("true"));
    }
    response
}
