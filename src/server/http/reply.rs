//! Successful answers.

use std::io::Write;

use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::IDEMPOTENT_REPLAYED;
use super::problem::Problem;
use crate::server::admission::Permit;
use crate::wire::json::length;

/// Writing more JSON than this would hold up the other requests on an async thread.
const MAX_INLINE_BYTES: usize = 128 << 10;
const USUAL_BYTES: usize = 4 << 10;

pub type Reply = Result<Response, Problem>;

/// For an answer that is always short, or a job that is off the async threads already.
pub fn json(value: &impl Serialize) -> Response {
    labelled(line(value, USUAL_BYTES))
}

/// For an answer that can be long, which is then written off the async threads.
pub async fn long_json(permit: &Permit, value: impl Serialize + Send + 'static) -> Response {
    let mut short = Short(Vec::with_capacity(USUAL_BYTES));
    if write_line(&mut short, &value).is_ok() {
        return labelled(short.0);
    }
    // The length comes first, since a buffer that grew to it would take three times the memory.
    permit.run(move || labelled(line(&value, length(&value) + 1))).await
}

fn labelled(mut body: Vec<u8>) -> Response {
    // A caller is charged for an answer's length, so it must take little more.
    body.shrink_to(USUAL_BYTES);
    ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
}

fn line(value: &impl Serialize, capacity: usize) -> Vec<u8> {
    let mut body = Vec::with_capacity(capacity);
    write_line(&mut body, value).expect("our types have only string keys, and cannot fail");
    body
}

fn write_line(out: &mut impl Write, value: &impl Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    // A terminal's prompt then starts on a line of its own.
    out.write_all(b"\n")
}

/// A buffer that fails once it has more than [`MAX_INLINE_BYTES`].
struct Short(Vec<u8>);

impl Write for Short {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        if self.0.len() > MAX_INLINE_BYTES {
            return Err(std::io::ErrorKind::StorageFull.into());
        }
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn marked_if_repeated(mut response: Response, repeated: bool) -> Response {
    if repeated {
        response.headers_mut().insert(IDEMPOTENT_REPLAYED, HeaderValue::from_static("true"));
    }
    response
}
