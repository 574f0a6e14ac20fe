//! Compressing answers.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use libdeflater::{CompressionLvl, Compressor};

/// A smaller answer fits one packet anyway.
pub const MIN_GZIPPED_BYTES: usize = 1024;

/// Bytes that are compressed once, by whoever first reads them.
pub type LazyGzip = Arc<LazyLock<Vec<u8>, Box<dyn FnOnce() -> Vec<u8> + Send>>>;

pub fn lazily(plain: Vec<u8>) -> LazyGzip {
    Arc::new(LazyLock::new(Box::new(move || gzip(&plain))))
}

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
