//! Giving new events their places, and waking those who wait for them.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::Feed;
use crate::service::jobs::Forever;
use crate::service::storage::Job;
use crate::service::time_limit::TimeLimit;
use crate::store::{ReadKind, events};

/// For the events of a replica that has died.
const LOOK_EVERY: Duration = Duration::from_millis(500);
/// Lets the events that come meanwhile share a transaction.
const LEAST_PAUSE: Duration = Duration::from_millis(250);
const FOLLOW_EVERY: Duration = Duration::from_millis(200);

impl Feed {
    pub(super) async fn keep_numbering(self: Arc<Self>) -> Forever {
        let (storage, delivered) = (&self.storage, self.webhook.as_ref().map_or(&[][..], |webhook| &webhook.kinds));
        loop {
            while storage.ask(TimeLimit::start(), events::are_any_new).await? {
                let (newest, count) = storage.transact_for(Job::Feed, events::number(delivered, storage.now())).await?;
                self.newest.send_replace(newest);
                self.numbered.notify_one();
                if count < events::BATCH {
                    sleep(LEAST_PAUSE).await;
                }
            }
            _ = timeout(LOOK_EVERY, storage.recording.added.notified()).await;
        }
    }

    /// One query finds what other replicas have numbered, however many readers wait.
    pub(super) async fn keep_following(self: Arc<Self>) -> Forever {
        loop {
            sleep(FOLLOW_EVERY).await;
            if self.newest.receiver_count() > 0 {
                let found =
                    self.storage.ask(TimeLimit::start(), |store| events::extent(store, ReadKind::Background, None));
                let found = found.await?.map_or(0, |extent| extent.newest.number);
                self.newest.send_if_modified(|known| std::mem::replace(known, found) != found);
            }
        }
    }
}
