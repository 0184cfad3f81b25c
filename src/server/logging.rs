use std::io;

use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use super::settings::LogFormat;

/// Logs to standard error, panics too, so that every line is in the one format.
pub fn start(filter: &Targets, format: LogFormat) {
    // By default a log that cannot be written is reported to standard error, which would then panic.
    let lines = fmt::layer().with_writer(io::stderr).with_target(false).log_internal_errors(false);
    let filtered = tracing_subscriber::registry().with(filter.clone());
    match format {
        LogFormat::Text => filtered.with(lines).init(),
        LogFormat::Json => filtered.with(lines.json().flatten_event(true)).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(cause = panic.to_string(), "panic")));
}
