//! What a request passes through on its way to a route, and its answer on the way back.

pub mod cors;
mod delivery;
pub mod gate;
mod local;
pub mod rate_limit;
mod request_log;
