//! Requests a second, for each token and each address. Keys are exempt.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::{DefaultKeyedRateLimiter, Quota};

use crate::server::admission::Client;
use crate::server::http::problem::{Code, Problem};

/// A client is forgotten once its allowance is full again, so the table holds only this long's callers.
const FORGET_EVERY: Duration = Duration::from_secs(5);

pub struct RateLimit(Option<(NonZeroU32, Arc<DefaultKeyedRateLimiter<Client>>)>);

impl RateLimit {
    /// A client may spend a whole second's allowance at once. 0 is no limit.
    pub fn start(per_second: u32) -> Self {
        Self(NonZeroU32::new(per_second).map(|per_second| {
            let limiter = Arc::new(DefaultKeyedRateLimiter::keyed(Quota::per_second(per_second)));
            let watched = Arc::downgrade(&limiter);
            tokio::spawn(async move {
                loop {
                    tokio::time::sleep(FORGET_EVERY).await;
                    let Some(limiter) = watched.upgrade() else { return };
                    limiter.retain_recent();
                    limiter.shrink_to_fit();
                }
            });
            (per_second, limiter)
        }))
    }

    pub fn check(&self, client: Client) -> Result<(), Problem> {
        match &self.0 {
            _ if matches!(client, Client::Backend | Client::Designer | Client::Auditor) => Ok(()),
            Some((per_second, limiter)) if limiter.check_key(&client).is_err() => {
                Err(Problem::new(
                    Code::RateLimited,
                    format!(
                        "the limit is {per_second} requests a second; wait, and send this one again"
                    ),
                ))
            }
            _ => Ok(()),
        }
    }
}
