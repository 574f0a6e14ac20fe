//! Which clients accept gzip.

use axum::http::{HeaderMap, HeaderValue, header};

pub const GZIP: HeaderValue = HeaderValue::from_static("gzip");
/// What an answer that may be compressed varies by.
pub const ACCEPT_ENCODING: HeaderValue = HeaderValue::from_static("accept-encoding");

/// Any other client gets the plain answer, even if it accepts none: a 406 would hide a committed change.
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
