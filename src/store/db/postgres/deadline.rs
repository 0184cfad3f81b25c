use std::time::Duration;

use tokio::time::Instant;

use super::DbError;

/// The server gives up on a statement a little sooner: see `session.rs`.
pub const TIME_LIMIT: Duration = Duration::from_secs(3);

/// When to stop waiting for the database.
#[derive(Clone, Copy)]
pub struct Deadline(Instant);

impl Deadline {
    pub fn start() -> Deadline {
        Deadline::after(TIME_LIMIT)
    }

    pub fn after(limit: Duration) -> Deadline {
        Deadline(Instant::now() + limit)
    }

    pub async fn bound<T>(self, work: impl Future<Output = Result<T, DbError>>) -> Result<T, DbError> {
        tokio::time::timeout_at(self.0, work).await.unwrap_or_else(|_| Err(DbError::silence()))
    }
}
