//! Keeps the provider's keys fresh. One task does all the fetching, so no request can hurry it or cut it short.

use std::sync::Arc;
use std::time::Duration;

use prometheus::IntGauge;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use super::key_set::KeySet;
use super::source::Source;
use crate::metrics::Metrics;
use crate::vital::vital;

/// A key that has been withdrawn works for this long at most.
const FETCH_EVERY: Duration = Duration::from_secs(300);
const AFTER_FAILURE: Duration = Duration::from_secs(30);
const ASKED_AT_MOST_EVERY: Duration = Duration::from_secs(10);

pub struct Provider {
    state: watch::Sender<State>,
    asked: Notify,
}

#[derive(Default)]
struct State {
    keys: Arc<KeySet>,
    /// Rises when the keys change.
    edition: u64,
    is_fetching: bool,
    asked_at: Option<Instant>,
}

impl Provider {
    pub fn start(source: Source, metrics: &Metrics, stopping: CancellationToken) -> Arc<Provider> {
        let state = watch::Sender::new(State { is_fetching: true, ..State::default() });
        let provider = Arc::new(Provider { state, asked: Notify::new() });
        let fetching = provider.clone().keep_fetching(source, metrics.sign_in_failures.clone());
        tokio::spawn(vital("sign-in keys", async move { _ = stopping.run_until_cancelled(fetching).await }));
        provider
    }

    pub fn edition(&self) -> u64 {
        self.state.borrow().edition
    }

    /// With their edition.
    pub fn keys(&self) -> (Arc<KeySet>, u64) {
        let state = self.state.borrow();
        (state.keys.clone(), state.edition)
    }

    /// Asks for a fetch unless one was asked for lately, and waits for any that is under way.
    pub async fn look_again(&self) {
        self.state.send_if_modified(|state| {
            if !state.is_fetching && state.asked_at.is_none_or(|time| time.elapsed() >= ASKED_AT_MOST_EVERY) {
                (state.is_fetching, state.asked_at) = (true, Some(Instant::now()));
                self.asked.notify_one();
            }
            false
        });
        _ = self.state.subscribe().wait_for(|state| !state.is_fetching).await;
    }

    async fn keep_fetching(self: Arc<Self>, source: Source, failures: IntGauge) {
        let mut last_failure = None;
        loop {
            self.state.send_modify(|state| state.is_fetching = true);
            let fetched = source.fetch().await;
            match &fetched {
                Err(cause) if last_failure.as_ref() != Some(cause) => {
                    tracing::warn!(
                        cause,
                        "the sign-in provider's keys cannot be fetched; any that are known go on working"
                    );
                }
                Ok(_) if last_failure.is_some() => tracing::info!("the sign-in provider's keys are fetched again"),
                _ => {}
            }
            last_failure = fetched.as_ref().err().cloned();
            failures.set(if fetched.is_ok() { 0 } else { failures.get() + 1 });
            self.state.send_modify(|state| {
                state.is_fetching = false;
                if let Some(keys) = fetched.ok().filter(|keys| *keys != *state.keys) {
                    (state.keys, state.edition) = (keys.into(), state.edition + 1);
                }
            });
            _ = timeout(if last_failure.is_some() { AFTER_FAILURE } else { FETCH_EVERY }, self.asked.notified()).await;
        }
    }
}
