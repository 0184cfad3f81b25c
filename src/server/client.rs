//! What trusted proxies say about a request: who it is from, and where it was sent.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

/// The rightmost address that is not a trusted proxy: all that stands to its left, the client could have
/// written. An IPv6 client is its /64, since it can pick any address in that.
pub fn identify(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> IpAddr {
    let is_trusted = |address: IpAddr| trusted.iter().any(|network| network.contains(&address));
    let mut client = peer;
    if is_trusted(peer) {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        for hop in lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')).map_while(parse_hop) {
            client = hop;
            if !is_trusted(hop) {
                break;
            }
        }
    }
    network_of(client)
}

/// The client whose limit a connection counts against. A trusted proxy has none.
pub fn of_connection(peer: IpAddr, trusted: &[IpNet]) -> Option<IpAddr> {
    (!trusted.iter().any(|network| network.contains(&peer))).then(|| network_of(peer))
}

fn network_of(client: IpAddr) -> IpAddr {
    match client {
        IpAddr::V4(_) => client,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

/// The path that proxies took off the front, if it is a plain one. Anything else could lead to another site.
pub fn prefix(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> Option<String> {
    if !trusted.iter().any(|network| network.contains(&peer)) {
        return None;
    }
    let mut prefix = String::new();
    for line in headers.get_all("x-forwarded-prefix") {
        for segment in line.to_str().ok()?.split([',', '/']).map(str::trim).filter(|segment| !segment.is_empty()) {
            let is_plain = segment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~%@+=".contains(&byte));
            prefix.extend(["/", Some(segment).filter(|&segment| is_plain && segment != "..")?]);
        }
    }
    Some(prefix).filter(|prefix| !prefix.is_empty())
}

/// Some proxies add the port.
fn parse_hop(bytes: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(bytes).ok()?.trim();
    let address = text.trim_matches(['[', ']']).parse().or_else(|_| text.parse().map(|socket: SocketAddr| socket.ip()));
    Some(address.ok()?.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(peer: &str, lines: &[&str]) -> String {
        let mut headers = HeaderMap::new();
        for line in lines {
            headers.append("x-forwarded-for", line.as_bytes().try_into().unwrap());
        }
        identify(peer.parse().unwrap(), &headers, &["10.0.0.0/8".parse().unwrap()]).to_string()
    }

    #[test]
    fn only_what_trusted_proxies_wrote_is_believed() {
        assert_eq!(client("192.0.2.1", &["198.51.100.1"]), "192.0.2.1");
        assert_eq!(client("10.0.0.1", &["198.51.100.1, 192.0.2.1, 10.0.0.2"]), "192.0.2.1");
        assert_eq!(client("10.0.0.1", &["198.51.100.1", "é, 192.0.2.1:4000"]), "192.0.2.1");
        assert_eq!(client("10.0.0.1", &["198.51.100.1, unknown"]), "10.0.0.1");
        assert_eq!(client("10.0.0.1", &[]), "10.0.0.1");
    }

    #[test]
    fn an_ipv6_client_is_its_network() {
        assert_eq!(client("2001:db8:1:2:3:4:5:6", &[]), "2001:db8:1:2::");
        assert_eq!(client("10.0.0.1", &["[2001:db8:1:2::9]:443"]), "2001:db8:1:2::");
        assert_eq!(client("10.0.0.1", &["::ffff:192.0.2.1"]), "192.0.2.1");
    }
}
