//! The memory that all connections together may hold.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use tokio::sync::Notify;

/// As it fills, heavy connections are refused and dropped, then new ones are refused, and at last none may grow.
pub struct Budget {
    limit: usize,
    used: AtomicUsize,
    tightened: Notify,
}

#[derive(Debug, thiserror::Error)]
#[error("connections hold all the memory that they may")]
pub struct Exhausted;

impl Budget {
    pub fn new(limit: usize) -> Arc<Budget> {
        Arc::new(Budget { limit, used: AtomicUsize::new(0), tightened: Notify::new() })
    }

    /// What dropping connections should bring it down to.
    pub fn comfortable(&self) -> usize {
        self.sixteenths(12)
    }

    pub fn is_tight(&self) -> bool {
        self.used.load(Relaxed) > self.sixteenths(13)
    }

    /// Whether this is too much for one client to hold while memory is tight.
    pub fn is_greedy(&self, bytes: usize) -> bool {
        bytes > self.sixteenths(1)
    }

    pub fn takes_connections(&self) -> bool {
        self.used.load(Relaxed) <= self.sixteenths(15)
    }

    /// The bytes are counted even if that passes the limit, since they exist. The caller must then drop them.
    pub fn take(&self, bytes: usize) -> Result<(), Exhausted> {
        let used = self.used.fetch_add(bytes, Relaxed) + bytes;
        if self.is_tight() {
            self.tightened.notify_one();
        }
        if used <= self.limit { Ok(()) } else { Err(Exhausted) }
    }

    pub fn give_back(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
    }

    /// Waits until something has been taken while it was tight.
    pub async fn tightened(&self) {
        self.tightened.notified().await;
    }

    fn sixteenths(&self, count: usize) -> usize {
        self.limit / 16 * count
    }
}
