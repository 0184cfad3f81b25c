//! Whether the store is working, as far as its last answers show.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use prometheus::IntCounter;
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::Error;
use super::patience::Patience;
use crate::store::StoreError;

/// Probes are never rate-limited, so they share one answer for this long.
const CHECK_HOLDS_FOR: Duration = Duration::from_millis(250);

pub struct Health {
    failing: AtomicBool,
    last_check: Mutex<Option<(Instant, Result<(), Error>)>>,
    errors: IntCounter,
}

impl Health {
    pub fn new(errors: IntCounter) -> Health {
        Health { failing: false.into(), last_check: None.into(), errors }
    }

    /// Bounds a call to the store in time. An outage is logged when it begins, not for every call.
    pub async fn watch<T>(
        &self,
        patience: Patience,
        call: impl Future<Output = Result<T, StoreError>>,
    ) -> Result<T, Error> {
        let cause = match patience.within(call).await {
            Some(Ok(answer)) => return Ok(answer),
            Some(Err(unreadable @ StoreError::Unreadable { .. })) => {
                return Err(Error::Internal(unreadable.to_string()));
            }
            Some(Err(StoreError::Unavailable(cause))) => cause,
            None => "no answer in time".into(),
        };
        self.errors.inc();
        if !self.failing.swap(true, Relaxed) {
            tracing::error!(cause, "storage is unavailable");
        }
        Err(Error::StorageUnavailable)
    }

    /// Only a write ends an outage: a full disk can still be read.
    pub fn note_write(&self) {
        if self.is_failing() && self.failing.swap(false, Relaxed) {
            tracing::info!("storage is back");
        }
    }

    pub fn is_failing(&self) -> bool {
        self.failing.load(Relaxed)
    }

    pub async fn check(&self, probe: impl Future<Output = Result<(), StoreError>>) -> Result<(), Error> {
        let patience = Patience::start();
        let mut last = patience.within(self.last_check.lock()).await.ok_or(Error::StorageUnavailable)?;
        if let Some((_, result)) = last.as_ref().filter(|(checked, _)| checked.elapsed() < CHECK_HOLDS_FOR) {
            return result.clone();
        }
        let result = self.watch(patience, probe).await.inspect(|()| self.note_write());
        *last = Some((Instant::now(), result.clone()));
        result
    }
}
