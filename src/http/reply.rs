//! Successful answers.

use std::sync::atomic::{AtomicUsize, Ordering};

use axum::body::{Bytes, HttpBody};
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::IDEMPOTENT_REPLAYED;
use super::problem::Problem;
use crate::lane::joined;

/// Writing more JSON than this would hold up the other requests on an async thread.
const MAX_INLINE_BYTES: usize = 128 << 10;

/// The long answers that slow readers may leave in memory, before more are refused.
const MAX_UNSENT_BYTES: usize = 256 << 20;

static UNSENT_BYTES: AtomicUsize = AtomicUsize::new(0);

/// A long answer, counted until its last byte has been sent or its connection is gone.
struct Unsent(Vec<u8>);

impl Unsent {
    fn counted(body: Vec<u8>) -> Bytes {
        UNSENT_BYTES.fetch_add(body.len(), Ordering::Relaxed);
        Bytes::from_owner(Self(body))
    }
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Unsent {
    fn drop(&mut self) {
        UNSENT_BYTES.fetch_sub(self.0.len(), Ordering::Relaxed);
    }
}

/// For an answer that reports no change, and so can still be refused.
pub fn if_room(response: Response) -> Reply {
    let is_long = response.body().size_hint().lower() > MAX_INLINE_BYTES as u64;
    if is_long && UNSENT_BYTES.load(Ordering::Relaxed) > MAX_UNSENT_BYTES {
        return Err(Problem::overloaded());
    }
    Ok(response)
}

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

/// For a read whose answer can be long.
pub async fn long_read(value: impl Serialize + Send + 'static, most_bytes: usize) -> Reply {
    if_room(long_json(value, most_bytes).await)
}

fn sized(value: &impl Serialize, capacity: usize) -> Response {
    let mut body = Vec::with_capacity(capacity);
    serde_json::to_writer(&mut body, value)
        .expect("our types have only string keys, and cannot fail");
    // A terminal's prompt then starts on a line of its own.
    body.push(b'\n');
    let body = if body.len() > MAX_INLINE_BYTES { Unsent::counted(body) } else { body.into() };
    ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
}

pub fn marked_if_repeated(mut response: Response, repeated: bool) -> Response {
    if repeated {
        response.headers_mut().insert(IDEMPOTENT_REPLAYED, HeaderValue::from_static("true"));
    }
    response
}

#[test]
fn long_answers_are_refused_while_too_many_are_unsent() {
    let long = || json(&"x".repeat(MAX_INLINE_BYTES));
    let unread = Unsent::counted(vec![0; MAX_UNSENT_BYTES]);
    assert!(if_room(long()).is_err() && if_room(json(&"short")).is_ok());
    drop(unread);
    assert!(if_room(long()).is_ok());
}
