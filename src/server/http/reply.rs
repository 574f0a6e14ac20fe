//! Successful answers.

use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::IDEMPOTENT_REPLAYED;
use super::encoding::{ACCEPT_ENCODING, GZIP};
use super::problem::Problem;
use crate::server::admission::Permit;
use crate::server::answer::{Encoded, Line};
use crate::wire::json::length;

pub type Reply = Result<Response, Problem>;

/// For an answer that is always short, or a job that is off the async threads already.
pub fn json(value: &impl Serialize) -> Response {
    labelled(Line::of(value, None))
}

/// For an answer that can be long, which is then written off the async threads.
pub async fn long_json(permit: &Permit, value: impl Serialize + Send + 'static) -> Response {
    labelled(match Line::if_short(&value) {
        Some(line) => line,
        None => permit.run(move || Line::of(&value, Some(length(&value)))).await,
    })
}

pub fn encoded(answer: Encoded) -> Response {
    match answer {
        Encoded::Plain(line) => labelled(line),
        Encoded::Gzip(bytes) => {
            let headers = [(header::CONTENT_ENCODING, GZIP), (header::VARY, ACCEPT_ENCODING)];
            (headers, labelled(Line(bytes.to_vec()))).into_response()
        }
    }
}

fn labelled(Line(body): Line) -> Response {
    ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
}

pub fn marked_if_repeated(mut response: Response, repeated: bool) -> Response {
    if repeated {
        response.headers_mut().insert(IDEMPOTENT_REPLAYED, HeaderValue::from_static("true"));
    }
    response
}
