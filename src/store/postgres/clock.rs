//! The database's clock, so that all replicas agree on deadlines.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use sqlx::Row;

use super::pool::Pool;
use crate::game::Moment;
use crate::store::StoreError;
use crate::store::contract::system_time;

const SAMPLE_EVERY: Duration = Duration::from_secs(10);
const NOW: &str = "SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint";

pub struct Clock {
    micros_ahead: AtomicI64,
}

impl Clock {
    pub async fn new(pool: &Pool) -> Result<Clock, StoreError> {
        Ok(Clock { micros_ahead: measure_offset(pool).await?.into() })
    }

    pub fn now(&self) -> Moment {
        Moment(system_time().0 + self.micros_ahead.load(Ordering::Relaxed))
    }

    pub async fn keep_in_step(self: Arc<Self>, pool: Arc<Pool>) {
        loop {
            tokio::time::sleep(SAMPLE_EVERY).await;
            if let Ok(offset) = measure_offset(&pool).await {
                self.micros_ahead.store(offset, Ordering::Relaxed);
            }
        }
    }
}

/// A sample can be wrong by half its round trip, so this believes the quickest of three.
async fn measure_offset(pool: &Pool) -> Result<i64, StoreError> {
    let mut best = (i64::MAX, 0);
    for _ in 0..3 {
        let sent = system_time().0;
        let rows = pool.run(sqlx::query(NOW)).await?;
        let received = system_time().0;
        let theirs: i64 = rows.first().ok_or(sqlx::Error::RowNotFound)?.try_get(0)?;
        best = best.min(((received - sent).abs(), theirs - sent.midpoint(received)));
    }
    Ok(best.1)
}
