//! Background work. A job that fails or panics is started again, so the server never runs on without one.

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use super::Error;

const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// What a job returns: it ends only by failing.
pub type Forever = Result<Infallible, Error>;

/// Jobs run until this is cancelled.
pub struct Jobs(pub CancellationToken);

impl Jobs {
    pub fn start<T, F>(&self, job: &'static str, owner: &Arc<T>, run: impl Fn(Arc<T>) -> F + Send + 'static)
    where
        T: Send + Sync + 'static,
        F: Future<Output = Forever> + Send + 'static,
    {
        let owner = owner.clone();
        self.keep_running(job, Box::new(move || run(owner.clone()).boxed()));
    }

    fn keep_running(&self, job: &'static str, run: Box<dyn Fn() -> BoxFuture<'static, Forever> + Send>) {
        tokio::spawn(self.0.clone().run_until_cancelled_owned(async move {
            let mut logged = String::new();
            loop {
                let cause = match AssertUnwindSafe(run()).catch_unwind().await {
                    Ok(Err(Error::Internal(cause))) => Some(cause),
                    Err(_) => Some("it panicked".into()),
                    // Storage logs its own failures, and the rest pass.
                    Ok(Err(_)) => None,
                };
                if let Some(cause) = cause.filter(|cause| *cause != logged) {
                    tracing::error!(job, cause, "a background job failed, and is started again");
                    logged = cause;
                }
                tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            }
        }));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_job_is_started_again_after_a_panic_and_after_an_error() {
        let starts = Arc::new(AtomicU32::new(0));
        Jobs(CancellationToken::new()).start("test", &starts, async |starts| match starts.fetch_add(1, Relaxed) {
            0 => panic!("on cue"),
            1 => Err(Error::StorageUnavailable),
            _ => std::future::pending().await,
        });
        tokio::time::sleep(Duration::from_secs(9)).await;
        assert_eq!(starts.load(Relaxed), 3);
    }
}
