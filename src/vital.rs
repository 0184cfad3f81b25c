//! Background work that the process cannot do without.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;

/// Ends the process if the work panics, so that it is restarted and never seems well without it.
pub async fn vital<T>(task: &'static str, work: impl Future<Output = T>) -> T {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|_| {
        tracing::error!(task, "a vital task failed, so the server stops");
        std::process::exit(70)
    })
}
