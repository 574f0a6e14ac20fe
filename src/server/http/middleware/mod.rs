//! What a request passes through on its way to a route.

pub mod gate;
pub mod rate_limit;
mod request_log;
