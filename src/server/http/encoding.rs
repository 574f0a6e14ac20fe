//! Gzip, and which clients accept it.

use std::cell::RefCell;
use std::io::Write;

use axum::http::{HeaderMap, HeaderValue, header};
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

pub const GZIP: HeaderValue = HeaderValue::from_static("gzip");
/// RFC 1952: deflate, with no name or time, from an unknown system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];

/// Compresses with the thread's own encoder, since a new one allocates about 300 KiB.
/// The frame is written here because flate2's `GzEncoder` cannot be reused.
pub fn gzip(plain: &[u8]) -> Vec<u8> {
    thread_local! {
        static ENCODER: RefCell<DeflateEncoder<Vec<u8>>> =
            RefCell::new(DeflateEncoder::new(Vec::new(), Compression::fast()));
    }
    let packed = ENCODER.with_borrow_mut(|encoder| {
        encoder.get_mut().extend(GZIP_HEADER);
        encoder.write_all(plain).and_then(|()| encoder.reset(Vec::new()))
    });
    let (mut packed, mut crc) = (packed.expect("writing to memory cannot fail"), Crc::new());
    crc.update(plain);
    packed.extend([crc.sum(), crc.amount()].map(u32::to_le_bytes).as_flattened());
    packed.shrink_to_fit();
    packed
}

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
