//! What a URL asks of TLS.

use std::path::{Path, PathBuf};

use rustls::SupportedProtocolVersion;
use rustls::version::{TLS12, TLS13};
use tokio_postgres::config::SslNegotiation;

use super::parameters::Parameters;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum SslMode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

const MODES: [(&str, SslMode); 6] = [
    ("disable", SslMode::Disable),
    ("allow", SslMode::Allow),
    ("prefer", SslMode::Prefer),
    ("require", SslMode::Require),
    ("verify-ca", SslMode::VerifyCa),
    ("verify-full", SslMode::VerifyFull),
];
const VERSIONS: [(&str, u8); 4] = [("TLSv1", 0), ("TLSv1.1", 1), ("TLSv1.2", 2), ("TLSv1.3", 3)];

#[derive(Clone)]
pub struct Security {
    pub mode: SslMode,
    pub roots: Roots,
    pub revoked: Option<Pem>,
    /// Our own certificate and its key.
    pub identity: Option<(Pem, Pem)>,
    pub versions: Vec<&'static SupportedProtocolVersion>,
    pub sends_name: bool,
    pub negotiation: SslNegotiation,
}

#[derive(Clone)]
pub enum Roots {
    /// The public authorities, as built in.
    Public,
    System,
    Only(Pem),
}

/// A parameter that gives a PEM file's path, or its very text.
#[derive(Clone)]
pub struct Pem {
    pub parameter: &'static str,
    value: String,
}

impl Security {
    pub(super) fn of(parameters: &Parameters, home: Option<&Path>) -> Result<Security, String> {
        let pem = |parameter, default| {
            let default = home.map(|home| home.join(".postgresql").join(default)).filter(|path| path.exists());
            let given = parameters.text(parameter).map(String::from);
            given.or(default.map(|path: PathBuf| path.display().to_string())).map(|value| Pem { parameter, value })
        };
        let roots = match pem("sslrootcert", "root.crt") {
            Some(pem) if pem.value == "system" => Roots::System,
            pem => pem.map_or(Roots::Public, Roots::Only),
        };
        let mode = mode(parameters, &roots)?;
        let negotiations = [("postgres", SslNegotiation::Postgres), ("direct", SslNegotiation::Direct)];
        let negotiation = parameters.choice("sslnegotiation", &negotiations)?.unwrap_or(SslNegotiation::Postgres);
        if negotiation == SslNegotiation::Direct && mode < SslMode::Require {
            return Err(parameters.must_be("sslmode", "require or stricter with sslnegotiation=direct"));
        }
        let may_identify = parameters.choice("sslcertmode", &[("allow", true), ("disable", false)])?.unwrap_or(true);
        let identity =
            match (pem("sslcert", "postgresql.crt").filter(|_| may_identify), pem("sslkey", "postgresql.key")) {
                (Some(_), None) => return Err("sslcert needs sslkey too".into()),
                (certificate, key) => certificate.zip(key),
            };
        let (revoked, versions) = (pem("sslcrl", "root.crl"), versions(parameters)?);
        let sends_name = parameters.choice("sslsni", &[("0", false), ("1", true)])?.unwrap_or(true);
        Ok(Security { mode, roots, revoked, identity, versions, sends_name, negotiation })
    }
}

fn mode(parameters: &Parameters, roots: &Roots) -> Result<SslMode, String> {
    let required = parameters.choice("requiressl", &[("0", None), ("1", Some(SslMode::Require))])?.flatten();
    match (parameters.choice("sslmode", &MODES)?.or(required), roots) {
        (None | Some(SslMode::VerifyFull), Roots::System) => Ok(SslMode::VerifyFull),
        (_, Roots::System) => Err(parameters.must_be("sslmode", "verify-full with sslrootcert=system")),
        (Some(SslMode::Require), Roots::Only(_)) => Ok(SslMode::VerifyCa),
        (mode, _) => Ok(mode.unwrap_or(SslMode::Prefer)),
    }
}

fn versions(parameters: &Parameters) -> Result<Vec<&'static SupportedProtocolVersion>, String> {
    let least = parameters.choice("ssl_min_protocol_version", &VERSIONS)?.unwrap_or(2).max(2);
    match (least, parameters.choice("ssl_max_protocol_version", &VERSIONS)?.unwrap_or(3)) {
        (2, 2) => Ok(vec![&TLS12]),
        (2, 3) => Ok(vec![&TLS13, &TLS12]),
        (3, 3) => Ok(vec![&TLS13]),
        _ => Err(parameters.must_be("ssl_max_protocol_version", "at least TLSv1.2, and at least the minimum")),
    }
}

impl Pem {
    pub fn read(&self) -> Result<Vec<u8>, String> {
        if self.value.contains("-----BEGIN") {
            return Ok(self.value.clone().into_bytes());
        }
        std::fs::read(&self.value).map_err(|error| format!("cannot read {} {:?}: {error}", self.parameter, self.value))
    }
}
