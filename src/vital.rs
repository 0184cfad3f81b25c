//! Background work that the process cannot do without.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

/// Ends the process if the work panics, so that it is restarted and never seems well without it.
pub fn vital(task: &'static str, work: impl Future<Output = ()> + Send + 'static) -> BoxFuture<'static, ()> {
    guard(task, work.boxed()).boxed()
}

async fn guard(task: &'static str, work: BoxFuture<'static, ()>) {
    if AssertUnwindSafe(work).catch_unwind().await.is_err() {
        tracing::error!(task, "a vital task failed, so the server stops");
        std::process::exit(70)
    }
}
