//! Readies an answer for sending: charges a long one to its caller, and compresses it.

use std::sync::Arc;

use axum::body::{Bytes, HttpBody, to_bytes};
use axum::http::header;
use axum::response::Response;

use crate::server::admission::{Busy, Charge, MAX_UNCOUNTED_BYTES, Resource, Share};
use crate::server::gzip::{MIN_GZIPPED_BYTES, gzip};
use crate::server::http::encoding::{ACCEPT_ENCODING, GZIP};

/// Compressing more than this would hold up the other requests on an async thread.
const MAX_INLINE_BYTES: usize = 64 << 10;

pub struct Delivery {
    /// None for what is served from memory.
    pub share: Option<Arc<Share>>,
    /// An answer that reports a change is never refused.
    pub reports_a_change: bool,
    pub accepts_gzip: bool,
}

/// A long answer, charged to its caller until its last byte has been sent or its connection is gone.
struct Unsent {
    body: Bytes,
    _charge: Charge,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}

impl Delivery {
    pub async fn prepare(self, response: Response) -> Result<Response, Busy> {
        let length = response.body().size_hint().lower() as usize;
        if length < MIN_GZIPPED_BYTES || response.headers().contains_key(header::CONTENT_ENCODING) {
            return Ok(response);
        }
        let share = self.share.filter(|_| length > MAX_UNCOUNTED_BYTES);
        let mut charge = share.map(|share| share.charge(Resource::Unsent));
        match &mut charge {
            Some(charge) if self.reports_a_change => charge.set(length),
            Some(charge) => charge.widen(length)?,
            None => {}
        }

        let (mut head, body) = response.into_parts();
        let mut body = to_bytes(body, length).await.expect("every answer is whole in memory");
        head.headers.insert(header::VARY, ACCEPT_ENCODING);
        if self.accepts_gzip {
            head.headers.insert(header::CONTENT_ENCODING, GZIP);
            body = Bytes::from(match &charge {
                Some(charge) if length > MAX_INLINE_BYTES => charge.run(move || gzip(&body)).await,
                _ => gzip(&body),
            });
        }
        if let Some(mut charge) = charge {
            charge.set(body.len());
            body = Bytes::from_owner(Unsent { body, _charge: charge });
        }
        Ok(Response::from_parts(head, body.into()))
    }
}
