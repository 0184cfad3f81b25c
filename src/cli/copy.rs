//! `noughts copy`.

use std::error::Error;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crate::store::{self, Location, Progress};

const REPORT_EVERY: Duration = Duration::from_secs(1);

pub fn copy(from: &Location, to: &str) -> Result<(), Box<dyn Error>> {
    let to = Location::parse(to.trim()).map_err(|advice| format!("invalid --to: {advice}"))?;
    let (mut reported, mut counts) = (Instant::now(), Vec::new());
    let report = |progress: Progress| match progress {
        Progress::Copying { table, done, total } if done > 0 && reported.elapsed() >= REPORT_EVERY => {
            reported = Instant::now();
            _ = writeln!(io::stderr(), "{table}: {done} of {total}");
        }
        Progress::Copying { .. } | Progress::Verified { rows: 0, .. } => {}
        Progress::Verified { table, rows } => counts.push(format!("{table}: {rows}\n")),
        Progress::Warning(warning) => _ = writeln!(io::stderr(), "warning: {warning}"),
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let rows = runtime.block_on(store::copy(from, &to, report))?;
    Ok(writeln!(io::stdout(), "{}copied and verified {rows} rows from {from} to {to}", counts.concat())?)
}
