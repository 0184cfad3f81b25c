//! The database's clock, so that all replicas agree on deadlines.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::{Access, DbError};
use crate::game::Moment;

const SAMPLE_EVERY: Duration = Duration::from_secs(10);
const NOW: &str = "SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint";

pub struct Clock {
    micros_ahead: AtomicI64,
}

impl Clock {
    pub async fn new(access: &Access) -> Result<Clock, DbError> {
        Ok(Clock { micros_ahead: measure_offset(access).await?.into() })
    }

    pub fn now(&self) -> Moment {
        Moment(own_micros() + self.micros_ahead.load(Relaxed))
    }

    pub async fn keep_in_step(self: Arc<Self>, access: Arc<Access>) {
        loop {
            tokio::time::sleep(SAMPLE_EVERY).await;
            if let Ok(offset) = measure_offset(&access).await {
                self.micros_ahead.store(offset, Relaxed);
            }
        }
    }
}

/// A sample can be wrong by half its round trip, so this believes the quickest of three.
async fn measure_offset(access: &Access) -> Result<i64, DbError> {
    let mut best = (i64::MAX, 0);
    for _ in 0..3 {
        let sent = own_micros();
        let theirs = access.number(NOW).await?;
        let received = own_micros();
        best = best.min(((received - sent).abs(), theirs - sent.midpoint(received)));
    }
    Ok(best.1)
}

fn own_micros() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as i64
}
