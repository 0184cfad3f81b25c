use std::fmt;

use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;

use crate::store::OpenError;

/// How to reach the database. It displays without the password.
pub struct Address(PgConnectOptions);

impl Address {
    pub fn parse(url: &str) -> Result<Address, &'static str> {
        const ADVICE: &str = "use postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any of @ / ? # in the password \
                              percent-encoded, and sslmode one of disable, prefer, require, verify-ca, verify-full";
        let (_, rest) = url.split_once("://").ok_or(ADVICE)?;
        // Such a URL would parse with part of its password taken for the host, and then be printed.
        if rest.find(['/', '?', '#']).is_some_and(|end| rest[end..].contains('@')) {
            return Err(ADVICE);
        }
        let options: PgConnectOptions = url.parse().map_err(|_| ADVICE)?;
        let name = options.get_application_name().unwrap_or("noughts").to_owned();
        Ok(Address(options.application_name(&name).disable_statement_logging()))
    }

    pub(super) fn options(&self) -> &PgConnectOptions {
        &self.0
    }

    pub(super) fn unreachable(&self, cause: impl fmt::Display) -> OpenError {
        OpenError(format!("cannot use {self}: {cause}; see that it is running, and check --database-url"))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (user, host, port) = (self.0.get_username(), self.0.get_host(), self.0.get_port());
        write!(out, "postgres://{user}@{host}:{port}/{}", self.0.get_database().unwrap_or(user))
    }
}
