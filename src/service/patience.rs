use std::time::Duration;

use tokio::time::Instant;

/// Leaves a second of the five within which a failing database must be reported.
const PATIENCE: Duration = Duration::from_secs(4);

/// How long one request will wait, in all, for its game's lock and for the store.
#[derive(Clone, Copy)]
pub struct Patience(Instant);

impl Patience {
    pub fn start() -> Patience {
        Patience(Instant::now() + PATIENCE)
    }

    /// Whether too little is left to start on the store, which would then be blamed for the delay.
    pub fn is_spent(self) -> bool {
        self.0 <= Instant::now() + Duration::from_millis(500)
    }

    pub async fn within<T>(self, work: impl Future<Output = T>) -> Option<T> {
        tokio::time::timeout_at(self.0, work).await.ok()
    }

    /// Does not count the time that `work` takes.
    pub async fn excusing<T>(&mut self, work: impl Future<Output = T>) -> T {
        let started = Instant::now();
        let output = work.await;
        self.0 += started.elapsed();
        output
    }
}
