//! Gzip, and which clients accept it.

use std::cell::RefCell;

use axum::http::{HeaderMap, HeaderValue, header};
use libdeflater::{CompressionLvl, Compressor};

pub const GZIP: HeaderValue = HeaderValue::from_static("gzip");

/// Compresses with the thread's own compressor, since a new one allocates about 200 KiB.
pub fn gzip(plain: &[u8]) -> Vec<u8> {
    thread_local! {
        static COMPRESSOR: RefCell<Compressor> =
            RefCell::new(Compressor::new(CompressionLvl::new(1).expect("levels run from 0 to 12")));
    }
    COMPRESSOR.with_borrow_mut(|compressor| {
        let mut packed = vec![0; compressor.gzip_compress_bound(plain.len())];
        let length = compressor.gzip_compress(plain, &mut packed).expect("the bound is enough");
        packed.truncate(length);
        packed.shrink_to_fit();
        packed
    })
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
