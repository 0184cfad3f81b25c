//! Every setting, as a flag and as a variable. The variable is also the flag's value name, so that
//! an error names both.

use std::error::Error;
use std::net::IpAddr;
use std::num::NonZero;
use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use clap::builder::{BoolishValueParser, RangedU64ValueParser};
use clap::{ArgAction, Args, ValueEnum};
use ipnet::IpNet;
use tracing_subscriber::filter::Targets;

use super::environment::{self, ADMIN_KEY, DATABASE_URL, READ_KEY};
use super::feed::FeedSettings;
use super::sign_in::SignInSettings;
use crate::api::Allowances;
use crate::engine::Limits;
use crate::service;
use crate::store::Location;

/// The default limit, for which the default memory is sized.
const CONNECTIONS: usize = 20_000;

#[derive(Args)]
pub struct Endpoint {
    /// The address to listen on; 0.0.0.0 is every interface
    #[arg(long, env = "NOUGHTS_HOST", value_name = "NOUGHTS_HOST", default_value = "127.0.0.1")]
    pub host: String,

    // Not NOUGHTS_PORT: Kubernetes sets that for a Service named noughts.
    /// The port; 0 takes any free one
    #[arg(long, env = "PORT", value_name = "PORT", default_value_t = 8080)]
    pub port: u16,
}

#[derive(Args)]
pub struct Database {
    /// sqlite://PATH, postgres://USER:PASSWORD@HOST/DATABASE, or memory. It may be in a file, named by
    /// NOUGHTS_DATABASE_URL_FILE [default: sqlite://noughts.db]
    #[arg(long, env = DATABASE_URL, value_name = DATABASE_URL, hide_env_values = true)]
    #[arg(help_heading = "Storage")]
    database_url: Option<String>,
}

#[derive(Args)]
pub struct Settings {
    #[command(flatten)]
    pub endpoint: Endpoint,

    #[command(flatten)]
    pub database: Database,

    /// The most connections that this process holds to PostgreSQL
    #[arg(long, env = "NOUGHTS_DATABASE_CONNECTIONS", value_name = "NOUGHTS_DATABASE_CONNECTIONS")]
    #[arg(default_value_t = 12, value_parser = RangedU64ValueParser::<usize>::new().range(1..=1000))]
    #[arg(help_heading = "Storage")]
    pub database_connections: usize,

    /// Games held in memory. With a database the rest load on demand; without one, no more are created
    #[arg(long, env = "NOUGHTS_MEMORY_GAMES", value_name = "NOUGHTS_MEMORY_GAMES", default_value_t = 1_000_000)]
    #[arg(value_parser = at_least_one::<usize>(), help_heading = "Storage")]
    pub memory_games: usize,

    /// The most memory for the games held in front of a database, in MiB
    #[arg(long, env = "NOUGHTS_CACHE_MIB", value_name = "NOUGHTS_CACHE_MIB", default_value_t = 96)]
    #[arg(value_parser = at_least_one::<usize>(), help_heading = "Storage")]
    pub cache_mib: usize,

    /// Remove games unchanged for this long (30d, 12h, 5m, 2s), or never
    #[arg(long, env = "NOUGHTS_RETENTION", value_name = "NOUGHTS_RETENTION", default_value = "never")]
    #[arg(value_parser = retention, help_heading = "Storage")]
    pub retention: Retention,

    /// Origins whose pages may call the API: * or a comma-separated list
    #[arg(long, env = "NOUGHTS_CORS_ORIGINS", value_name = "NOUGHTS_CORS_ORIGINS", default_value = "*")]
    #[arg(value_parser = origins, help_heading = "Access")]
    pub cors_origins: Origins,

    /// The operator's bearer token, to list and delete any game. When set, /metrics needs it. It may be in a file,
    /// named by NOUGHTS_ADMIN_KEY_FILE
    #[arg(long, env = ADMIN_KEY, value_name = ADMIN_KEY, hide_env_values = true)]
    #[arg(help_heading = "Access")]
    pub admin_key: Option<String>,

    /// A bearer token that reads all that the admin key does, and changes nothing. It may be in a file, named by
    /// NOUGHTS_READ_KEY_FILE
    #[arg(long, env = READ_KEY, value_name = READ_KEY, hide_env_values = true)]
    #[arg(help_heading = "Access")]
    pub read_key: Option<String>,

    #[command(flatten, next_help_heading = "Sign-in by JWT")]
    pub sign_in: SignInSettings,

    #[command(flatten, next_help_heading = "Feed and webhook")]
    pub feed: FeedSettings,

    /// Whether anybody but the admin may make an account
    #[arg(long, env = "NOUGHTS_SIGN_UP", value_name = "NOUGHTS_SIGN_UP", default_value = "true")]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new(), help_heading = "Access")]
    pub sign_up: bool,

    /// Whether creating, joining, seeking, lists and analysis work without an account
    #[arg(long, env = "NOUGHTS_GUESTS", value_name = "NOUGHTS_GUESTS", default_value = "true")]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new(), help_heading = "Access")]
    pub guests: bool,

    /// Whether players may use analysis and review
    #[arg(long, env = "NOUGHTS_ANALYSIS", value_name = "NOUGHTS_ANALYSIS", default_value = "true")]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new(), help_heading = "Access")]
    pub analysis: bool,

    /// Requests a second per client address, with a burst of ten seconds' worth; 0 is off
    #[arg(long, env = "NOUGHTS_RATE_LIMIT", value_name = "NOUGHTS_RATE_LIMIT", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=100_000_000), help_heading = "Limits")]
    pub rate_limit: u32,

    /// Open streams and long polls per client address; off with the rate limit
    #[arg(long, env = "NOUGHTS_CLIENT_STREAMS", value_name = "NOUGHTS_CLIENT_STREAMS", default_value_t = 1000)]
    #[arg(value_parser = at_least_one::<usize>(), help_heading = "Limits")]
    pub client_streams: usize,

    /// New games an hour per client address, all of which may be made at once; off with the rate limit
    #[arg(long, env = "NOUGHTS_CLIENT_GAMES", value_name = "NOUGHTS_CLIENT_GAMES", default_value = "36000")]
    #[arg(value_parser = at_least_one::<u32>(), help_heading = "Limits")]
    pub client_games: u32,

    /// New accounts an hour per client address, all of which may be made at once; off with the rate limit
    #[arg(long, env = "NOUGHTS_CLIENT_ACCOUNTS", value_name = "NOUGHTS_CLIENT_ACCOUNTS", default_value = "3000")]
    #[arg(value_parser = at_least_one::<u32>(), help_heading = "Limits")]
    pub client_accounts: u32,

    /// Open connections
    #[arg(long, env = "NOUGHTS_MAX_CONNECTIONS", value_name = "NOUGHTS_MAX_CONNECTIONS", default_value_t = CONNECTIONS)]
    #[arg(value_parser = at_least_one::<usize>(), help_heading = "Limits")]
    pub max_connections: usize,

    /// Memory for all connections together, in MiB [default: 256, and more in step with over 20,000 connections]
    #[arg(long, env = "NOUGHTS_CONNECTION_MIB", value_name = "NOUGHTS_CONNECTION_MIB")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(16..=1_000_000), help_heading = "Limits")]
    pub connection_mib: Option<usize>,

    /// Networks whose X-Forwarded-For and X-Forwarded-Prefix are believed, separated by commas
    #[arg(long, env = "NOUGHTS_TRUSTED_PROXIES", value_name = "NOUGHTS_TRUSTED_PROXIES", default_value = "none")]
    #[arg(value_parser = networks, help_heading = "Limits")]
    pub trusted_proxies: Networks,

    /// The computer's time for a move or an analysis, 10 to 5000 ms
    #[arg(long, env = "NOUGHTS_THINK_MS", value_name = "NOUGHTS_THINK_MS", default_value_t = Limits::USUAL_MS)]
    #[arg(value_parser = clap::value_parser!(u64).range(Limits::THINK_MS), help_heading = "Limits")]
    pub think_ms: u64,

    /// What to log: a level, or a filter such as warn,noughts=debug
    #[arg(long, env = "NOUGHTS_LOG", value_name = "NOUGHTS_LOG", default_value = "info", value_parser = log_filter)]
    #[arg(help_heading = "Logging")]
    pub log: Targets,

    /// How to write the log
    #[arg(long, env = "NOUGHTS_LOG_FORMAT", value_name = "NOUGHTS_LOG_FORMAT", default_value = "text")]
    #[arg(ignore_case = true, help_heading = "Logging")]
    pub log_format: LogFormat,

    /// Log a line per request
    #[arg(long, env = "NOUGHTS_ACCESS_LOG", value_name = "NOUGHTS_ACCESS_LOG", default_value = "false")]
    #[arg(action = ArgAction::Set, num_args = 0..=1, default_missing_value = "true")]
    #[arg(value_parser = BoolishValueParser::new(), help_heading = "Logging")]
    pub access_log: bool,
}

/// `None` is never.
#[derive(Clone)]
pub struct Retention(pub Option<Duration>);

/// `None` is every origin.
#[derive(Clone)]
pub struct Origins(pub Option<Vec<HeaderValue>>);

#[derive(Clone)]
pub struct Networks(pub Vec<IpNet>);

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl Settings {
    /// Reads the secrets that are in files, and checks that the settings go together. An empty key is none.
    pub(super) fn service(&self) -> Result<service::Config, String> {
        let key = |variable, given: &Option<String>| {
            environment::secret(variable, given.as_deref()).map(|key| key.filter(|key| !key.is_empty()))
        };
        let (admin_key, read_key) = (key(ADMIN_KEY, &self.admin_key)?, key(READ_KEY, &self.read_key)?);
        if read_key.is_some() && read_key == admin_key {
            return Err(format!("{READ_KEY} is the same as {ADMIN_KEY}, and so could change things; choose another"));
        }
        Ok(service::Config {
            memory_games: self.memory_games,
            cache_bytes: self.cache_mib.saturating_mul(1 << 20),
            retention: self.retention.0,
            think: Duration::from_millis(self.think_ms),
            admin_key,
            read_key,
            sign_in: self.sign_in.config()?,
            feed: self.feed.config()?,
            policy: service::Policy { sign_up: self.sign_up, guests: self.guests, analysis: self.analysis },
        })
    }

    pub(super) fn connection_bytes(&self) -> usize {
        let usual = (256 * self.max_connections.max(CONNECTIONS)).div_ceil(CONNECTIONS);
        self.connection_mib.unwrap_or(usual) * 1024 * 1024
    }

    /// Room for all of a client's streams, and for its other requests beside them.
    pub(super) fn client_connections(&self) -> usize {
        self.allowances().map_or(usize::MAX, |allowed| allowed.streams + 1000)
    }

    /// What each client may use. `None` if the rate limit is off.
    pub(super) fn allowances(&self) -> Option<Allowances> {
        Some(Allowances {
            requests_a_second: NonZero::new(self.rate_limit)?,
            streams: self.client_streams,
            games_an_hour: NonZero::new(self.client_games)?,
            accounts_an_hour: NonZero::new(self.client_accounts)?,
        })
    }
}

impl Database {
    pub fn location(&self) -> Result<Location, Box<dyn Error>> {
        let url = environment::secret(DATABASE_URL, self.database_url.as_deref())?;
        let location = Location::parse(url.as_deref().unwrap_or("sqlite://noughts.db"));
        Ok(location.map_err(|advice| format!("invalid --database-url ({DATABASE_URL}): {advice}"))?)
    }
}

fn at_least_one<T: TryFrom<u64>>() -> RangedU64ValueParser<T> {
    RangedU64ValueParser::new().range(1..=1_000_000_000)
}

fn retention(text: &str) -> Result<Retention, &'static str> {
    if text.eq_ignore_ascii_case("never") {
        return Ok(Retention(None));
    }
    let seconds = [('s', 1), ('m', 60), ('h', 3600), ('d', 86_400)].into_iter().find_map(|(unit, seconds)| {
        let count = text.strip_suffix(unit)?.parse::<u32>().ok().filter(|&count| count > 0)?;
        Some(u64::from(count) * seconds)
    });
    let seconds = seconds.ok_or("use never, or a number above 0 with s, m, h or d, such as 30d")?;
    Ok(Retention(Some(Duration::from_secs(seconds))))
}

fn origins(text: &str) -> Result<Origins, &'static str> {
    let origin = |text: &str| {
        let text = text.trim_end_matches('/').to_ascii_lowercase();
        let uri: Uri = text.parse().ok()?;
        let (scheme, host) = (uri.scheme_str()?, uri.authority()?.as_str());
        let is_bare = text == format!("{scheme}://{host}") && !host.contains(['*', '@']);
        // Browsers leave the scheme's own port out.
        let usual_port = if scheme == "https" { ":443" } else { ":80" };
        text.strip_suffix(usual_port).unwrap_or(&text).parse().ok().filter(|_| is_bare)
    };
    if text.trim() == "*" {
        return Ok(Origins(None));
    }
    let origins = items(text).map(origin).collect::<Option<_>>();
    Ok(Origins(Some(origins.ok_or("use *, or origins such as https://example.com, separated by commas")?)))
}

fn networks(text: &str) -> Result<Networks, &'static str> {
    let network = |text: &str| text.parse().ok().or_else(|| Some(text.parse::<IpAddr>().ok()?.into()));
    let networks = items(text).filter(|&item| item != "none").map(network).collect::<Option<_>>();
    networks.map(Networks).ok_or("use addresses or networks such as 10.0.0.0/8, separated by commas")
}

/// A bare word that is no level would be taken for a module's name, and silence everything else.
fn log_filter(text: &str) -> Result<Targets, &'static str> {
    let is_clear = |item: &str| item.contains('=') || item.parse::<tracing::level_filters::LevelFilter>().is_ok();
    let filter = items(text).collect::<Vec<_>>().join(",").parse().ok().filter(|_| items(text).all(is_clear));
    let filter = filter.filter(|_| items(text).next().is_some());
    filter.ok_or("use off, error, warn, info, debug or trace, or a filter such as warn,noughts=debug")
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty())
}
