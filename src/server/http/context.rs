//! What a handler may know of its request.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::HeaderValue;
use axum::http::request::Parts;

use super::access::Caller;
use super::problem::Problem;
use super::slots::Slot;
use crate::server::admission::{Permit, Resource, Share};

/// The other end of a request's connection.
#[derive(Clone)]
pub struct Peer {
    pub address: IpAddr,
    pub slot: Arc<Slot>,
}

#[derive(Clone)]
pub struct RequestContext {
    pub caller: Caller,
    pub request_id: HeaderValue,
    pub peer: IpAddr,
    pub slot: Arc<Slot>,
    pub share: Arc<Share>,
    pub accepts_gzip: bool,
    /// The query, as `Parameters::clean` has left it.
    pub query: String,
}

impl RequestContext {
    /// Waits for the request's turn. Call it once the body has been read, so that a body which stalls
    /// holds up no retry.
    pub async fn admit(&self, queue: Resource) -> Result<Permit, Problem> {
        Ok(self.share.admit(queue).await?)
    }
}

impl<S: Sync> FromRequestParts<S> for RequestContext {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(parts.extensions.get::<Self>().expect("a route of the API has a context").clone())
    }
}
