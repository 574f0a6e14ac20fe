//! Requests a second, for each token and each address.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota};
use ipnet::IpNet;
use uuid::Uuid;

use super::problem::{Code, Problem};

/// A client is forgotten once its allowance is full again, so the table holds only this long's callers.
const FORGET_EVERY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Client {
    Token(Uuid),
    Address(IpAddr),
}

impl Client {
    /// One subscriber has a whole IPv6 /64.
    pub fn at(address: IpAddr) -> Self {
        Self::Address(match address {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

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

/// The nearest address that is not a trusted proxy. What lies to its left in `X-Forwarded-For` is
/// the client's own word.
pub fn client_address(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut address = peer.to_canonical();
    while trusted.iter().any(|network| network.contains(&address))
        && let Some(hop) = hops.next().and_then(read_hop)
    {
        address = hop.to_canonical();
    }
    address
}

fn read_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().ok().or_else(|| hop.parse::<SocketAddr>().ok().map(|address| address.ip()))
}
