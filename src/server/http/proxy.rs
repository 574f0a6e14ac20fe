//! What a trusted proxy says of a request.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

const MAX_PREFIX_BYTES: usize = 256;

fn is_trusted(address: IpAddr, trusted: &[IpNet]) -> bool {
    trusted.iter().any(|network| network.contains(&address.to_canonical()))
}

/// The nearest address that is not a trusted proxy. What lies to its left in `X-Forwarded-For` is
/// the client's own word.
pub fn client_address(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut address = peer;
    while is_trusted(address, trusted)
        && let Some(hop) = hops.next().and_then(read_hop)
    {
        address = hop;
    }
    address.to_canonical()
}

fn read_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().ok().or_else(|| hop.parse::<SocketAddr>().ok().map(|address| address.ip()))
}

/// The path under which the nearest proxy serves us, with no slash at its end. Only a plain path
/// will do: `//host` would send the client, and its credential, elsewhere.
pub fn path_prefix<'a>(peer: IpAddr, headers: &'a HeaderMap, trusted: &[IpNet]) -> Option<&'a str> {
    let line = headers.get_all("x-forwarded-prefix").into_iter().next_back()?;
    let prefix = line.to_str().ok()?.rsplit(',').next()?.trim().trim_end_matches('/');
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~%:@+=".contains(&byte);
    let mut segments = prefix.strip_prefix('/')?.split('/');
    let fit = prefix.len() <= MAX_PREFIX_BYTES
        && segments.all(|segment| !segment.is_empty() && segment.bytes().all(plain));
    (fit && is_trusted(peer, trusted)).then_some(prefix)
}
