//! Which answers are compressed.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, header};

pub const GZIP: HeaderValue = HeaderValue::from_static("gzip");

/// Leaves `Accept-Encoding: gzip`, or no such header. A client that accepts nothing of ours gets
/// the plain answer: a 406 would hide a change that has been committed.
pub fn choose(mut request: Request) -> Request {
    let headers = request.headers_mut();
    if accepts_gzip(headers) {
        headers.insert(header::ACCEPT_ENCODING, GZIP);
    } else {
        headers.remove(header::ACCEPT_ENCODING);
    }
    request
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    let weight = |name: &str| {
        let lines = headers.get_all(header::ACCEPT_ENCODING).into_iter();
        lines.filter_map(|line| line.to_str().ok()).flat_map(|line| line.split(',')).find_map(
            |entry| {
                let (coding, weight) = entry.split_once(';').unwrap_or((entry, "q=1"));
                let named = coding.trim().eq_ignore_ascii_case(name).then_some(weight)?;
                named.split_once('=')?.1.trim().parse::<f32>().ok()
            },
        )
    };
    let gzip = weight("gzip").or_else(|| weight("x-gzip")).or_else(|| weight("*"));
    gzip.is_some_and(|gzip| gzip > 0.0 && gzip >= weight("identity").unwrap_or(0.0))
}
