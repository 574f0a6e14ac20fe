//! The service: everything that needs a runtime, a database or HTTP.

pub mod admission;
pub mod answer;
pub mod catalogue;
pub mod error;
pub mod games;
mod gzip;
pub mod http;
pub mod metrics;
pub mod page;
pub mod reports;
pub mod store;
pub mod upkeep;
