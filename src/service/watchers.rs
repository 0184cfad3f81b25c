//! Those waiting for a game to change. They share its newest state; nothing queues.

use std::sync::Arc;

use prometheus::IntGauge;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::Record;
use super::registry::{Lease, Registry};
use crate::metrics::Counted;

/// Moves only forward, so news may be published late, twice or out of order.
#[derive(Default)]
enum Seen {
    #[default]
    Nothing,
    Game(Arc<Record>),
    Gone,
}

pub struct Watchers {
    channels: Registry<watch::Sender<Seen>>,
    count: IntGauge,
}

pub struct Watcher {
    seen: watch::Receiver<Seen>,
    stopping: CancellationToken,
    _lease: Lease<watch::Sender<Seen>>,
    _counted: Counted,
}

pub enum News {
    Changed(Arc<Record>),
    Gone,
    Stopping,
}

impl Watchers {
    pub fn new(count: IntGauge) -> Watchers {
        Watchers { channels: Registry::default(), count }
    }

    pub fn subscribe(&self, id: Uuid, stopping: CancellationToken) -> Watcher {
        let (lease, channel) = self.channels.lease(id);
        Watcher { seen: channel.subscribe(), stopping, _lease: lease, _counted: Counted::new(&self.count) }
    }

    /// `None` says that the game has been removed.
    pub fn publish(&self, id: Uuid, record: Option<&Arc<Record>>) {
        let Some(channel) = self.channels.get(id) else { return };
        channel.send_if_modified(|seen| {
            *seen = match (&*seen, record) {
                (Seen::Gone, _) => return false,
                (Seen::Game(old), Some(new)) if old.version >= new.version => return false,
                (_, Some(new)) => Seen::Game(new.clone()),
                (_, None) => Seen::Gone,
            };
            true
        });
    }

    /// The version that a game's watchers have, if it has any.
    pub fn version(&self, id: Uuid) -> Option<u64> {
        match &*self.channels.get(id)?.borrow() {
            Seen::Game(record) => Some(record.version),
            Seen::Nothing | Seen::Gone => None,
        }
    }

    pub fn ids(&self) -> Vec<Uuid> {
        self.channels.ids()
    }
}

impl Watcher {
    /// Waits for the game to pass `version`. Safe to cancel.
    pub async fn after(&mut self, version: u64) -> News {
        let is_news = |seen: &Seen| match seen {
            Seen::Nothing => false,
            Seen::Game(record) => record.version > version,
            Seen::Gone => true,
        };
        tokio::select! {
            biased;
            seen = self.seen.wait_for(is_news) => match seen.as_deref() {
                Ok(Seen::Game(record)) => News::Changed(record.clone()),
                _ => News::Gone,
            },
            () = self.stopping.cancelled() => News::Stopping,
        }
    }
}
