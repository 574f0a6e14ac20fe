//! Successful answers.

use std::io::Write;

use axum::body::Bytes;
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::IDEMPOTENT_REPLAYED;
use super::problem::Problem;
use crate::server::admission::{Charge, Permit, Resource};

/// Writing more JSON than this would hold up the other requests on an async thread.
const MAX_INLINE_BYTES: usize = 128 << 10;
/// A socket takes an answer of up to this length at once, so it is not worth counting.
pub const MAX_UNCOUNTED_BYTES: usize = 16 << 10;
const USUAL_BYTES: usize = 4 << 10;

pub type Reply = Result<Response, Problem>;

/// A long answer, charged to its caller until its last byte has been sent or its connection is gone.
struct Unsent {
    body: Vec<u8>,
    _charge: Charge,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}

/// For an answer that is always short.
pub fn json(value: &impl Serialize) -> Response {
    labelled(line(value).into())
}

/// For an answer that can be long. It is never refused, since it may report a change.
pub async fn long_json(permit: &Permit, value: impl Serialize + Send + 'static) -> Response {
    let mut short = Short(Vec::with_capacity(USUAL_BYTES));
    if write_line(&mut short, &value).is_ok() {
        return charged(permit, short.0);
    }
    charged(permit, permit.run(move || line(&value)).await)
}

/// The same, from a job that is off the async threads already.
pub fn long_json_in_lane(permit: &Permit, value: &impl Serialize) -> Response {
    charged(permit, line(value))
}

fn charged(permit: &Permit, mut body: Vec<u8>) -> Response {
    if body.len() <= MAX_UNCOUNTED_BYTES {
        return labelled(body.into());
    }
    body.shrink_to_fit();
    let mut charge = permit.share().charge(Resource::Unsent);
    charge.set(body.len());
    labelled(Bytes::from_owner(Unsent { body, _charge: charge }))
}

fn labelled(body: Bytes) -> Response {
    ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
}

fn line(value: &impl Serialize) -> Vec<u8> {
    let mut body = Vec::with_capacity(USUAL_BYTES);
    write_line(&mut body, value).expect("our types have only string keys, and cannot fail");
    body
}

fn write_line(out: &mut impl Write, value: &impl Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    // A terminal's prompt then starts on a line of its own.
    out.write_all(b"\n")
}

/// Fails once it has more than [`MAX_INLINE_BYTES`].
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
