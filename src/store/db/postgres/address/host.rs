use std::fmt;
use std::net::IpAddr;
use std::path::Path;

use super::parameters::Parameters;

const DEFAULT_PORT: u16 = 5432;
/// Where Debian, macOS and a build from source keep the server's socket.
const SOCKET_FOLDERS: [&str; 3] = ["/var/run/postgresql", "/private/tmp", "/tmp"];

/// One of the servers that a URL lists.
#[derive(Clone, Debug, PartialEq)]
pub struct Host {
    /// A name, an IP address, or the folder of a Unix socket.
    pub name: String,
    /// Used instead of looking the name up.
    pub address: Option<IpAddr>,
    pub port: u16,
}

impl Host {
    pub(super) fn list(parameters: &Parameters) -> Result<Vec<Host>, String> {
        let [names, addresses, ports] = ["host", "hostaddr", "port"].map(|name| parameters.list(name));
        let count = names.len().max(addresses.len()).max(1);
        if !names.is_empty() && !addresses.is_empty() && names.len() != addresses.len() {
            return Err(parameters.must_be("hostaddr", "one address for each host"));
        }
        if ports.len() > 1 && ports.len() != count {
            return Err(parameters.must_be("port", "one number, or one for each host"));
        }
        let host = |place: usize| {
            let [name, address, port] = [names.get(place), addresses.get(place), ports.get(place).or(ports.first())]
                .map(|text| text.copied().filter(|text| !text.is_empty()));
            let port = port.map_or(Ok(DEFAULT_PORT), str::parse);
            let port = port.map_err(|_| parameters.must_be("port", "a number up to 65535"))?;
            let name = name.or(address).unwrap_or_else(|| local_server(port)).to_owned();
            if name.starts_with('@') {
                return Err(parameters.must_be("host", "a name, an address or a folder, not an abstract socket"));
            }
            let address = address.map(str::parse).transpose();
            Ok(Host { name, address: address.map_err(|_| parameters.must_be("hostaddr", "an IP address"))?, port })
        };
        (0..count).map(host).collect()
    }

    pub fn is_socket(&self) -> bool {
        self.address.is_none() && self.name.starts_with('/')
    }
}

fn local_server(port: u16) -> &'static str {
    let has_socket = |folder: &&str| Path::new(folder).join(format!(".s.PGSQL.{port}")).exists();
    SOCKET_FOLDERS.into_iter().find(has_socket).unwrap_or("localhost")
}

impl fmt::Display for Host {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Host { name, port, .. } = self;
        if name.contains(':') {
            write!(out, "[{name}]:{port}")
        } else {
            write!(out, "{}:{port}", name.replace('/', "%2F"))
        }
    }
}
