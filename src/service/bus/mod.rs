//! Word of changes, from whoever saves or learns of them to whoever watches.

mod mailbox;
mod news;

pub use mailbox::{Mail, WHOLE_LETTERS};
pub use news::News;

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use foldhash::fast::RandomState;
use prometheus::IntGauge;
use tokio::task::AbortHandle;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use self::mailbox::Mailbox;
use super::attendance::Stay;
use crate::metrics::Counted;
use crate::model::Record;
use crate::vital::vital;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    Game(Uuid),
    /// Every game of an account.
    Account(Uuid),
    /// The end of the account key, or of the external id, whose hash begins so.
    Key(Uuid),
    Tournament(Uuid),
}

pub struct Bus {
    /// A channel exists only while somebody listens.
    channels: DashMap<Topic, Channel, RandomState>,
    watchers: IntGauge,
    stopping: CancellationToken,
}

#[derive(Default)]
struct Channel {
    mailboxes: Vec<Arc<Mailbox>>,
    /// For a game, the newest that has been published, or 0.
    version: u64,
}

pub struct Subscription {
    pub mailbox: Arc<Mailbox>,
    /// Whoever listens is present for as long.
    pub stays: Vec<Stay>,
    bus: Arc<Bus>,
    topics: Box<[Topic]>,
    timer: Option<AbortHandle>,
    _counted: Counted,
}

impl Bus {
    /// Every subscription ends when `stopping` is cancelled.
    pub fn start(watchers: IntGauge, stopping: CancellationToken) -> Arc<Bus> {
        let bus = Arc::new(Bus { channels: DashMap::default(), watchers, stopping });
        let closing = bus.clone();
        tokio::spawn(vital("ending streams", async move {
            closing.stopping.cancelled().await;
            closing.end_all(|_| true);
        }));
        bus
    }

    pub fn subscribe(self: &Arc<Self>, topics: impl Into<Box<[Topic]>>) -> Subscription {
        let (topics, mailbox) = (topics.into(), Arc::new(Mailbox::default()));
        for &topic in &topics {
            self.channels.entry(topic).or_default().mailboxes.push(mailbox.clone());
        }
        if self.stopping.is_cancelled() {
            mailbox.end();
        }
        Subscription {
            mailbox,
            stays: Vec::new(),
            bus: self.clone(),
            topics,
            timer: None,
            _counted: Counted::new(&self.watchers),
        }
    }

    /// Tells the game's watchers, unless they have heard of that version, and the accounts. Returns what they were
    /// told, if there were any.
    pub fn publish(
        &self,
        id: Uuid,
        record: Option<&Arc<Record>>,
        accounts: impl IntoIterator<Item = Uuid>,
    ) -> Option<Arc<News>> {
        let (mut news, version) = (None, record.map_or(News::GONE, |record| record.version));
        let mut deliver = |channel: &Channel| {
            let news = news.get_or_insert_with(|| News::new(id, record.cloned()));
            channel.mailboxes.iter().for_each(|mailbox| mailbox.put(news));
        };
        if let Some(mut channel) = self.channels.get_mut(&Topic::Game(id)).filter(|channel| channel.version < version) {
            channel.version = version;
            deliver(&channel);
        }
        for account in accounts {
            self.channels.get(&Topic::Account(account)).inspect(|channel| deliver(channel));
        }
        news
    }

    pub fn poke(&self, topic: Topic) {
        self.channels.get(&topic).inspect(|channel| channel.mailboxes.iter().for_each(|mailbox| mailbox.poke()));
    }

    pub fn end(&self, topic: Topic) {
        self.channels.get(&topic).inspect(|channel| channel.mailboxes.iter().for_each(|mailbox| mailbox.end()));
    }

    pub fn end_all(&self, which: impl Fn(Topic) -> bool) {
        for channel in self.channels.iter().filter(|channel| which(*channel.key())) {
            channel.mailboxes.iter().for_each(|mailbox| mailbox.end());
        }
    }

    pub fn topics(&self) -> usize {
        self.channels.len()
    }

    pub fn has_listeners(&self, topic: Topic) -> bool {
        self.channels.contains_key(&topic)
    }

    /// Whether anybody would hear of a change to a game of those accounts.
    pub fn is_watched(&self, id: Uuid, accounts: [Option<Uuid>; 2]) -> bool {
        let mut topics = accounts.into_iter().flatten().map(Topic::Account).chain([Topic::Game(id)]);
        topics.any(|topic| self.has_listeners(topic))
    }

    /// The version that a game's own watchers have, if it has any.
    pub fn version(&self, id: Uuid) -> Option<u64> {
        self.channels.get(&Topic::Game(id)).map(|channel| channel.version)
    }

    pub fn watched<T>(&self, pick: impl Fn(Topic) -> Option<T>) -> Vec<T> {
        self.channels.iter().filter_map(|channel| pick(*channel.key())).collect()
    }

    /// With the version that each one's watchers have.
    pub fn watched_games(&self) -> Vec<(Uuid, u64)> {
        let watched = self.channels.iter().filter_map(|channel| match *channel.key() {
            Topic::Game(id) if channel.version != News::GONE => Some((id, channel.version)),
            _ => None,
        });
        watched.collect()
    }
}

impl Subscription {
    /// In a task of its own, so that other watchers pay nothing for it.
    pub fn end_after(&mut self, span: Duration) {
        let mailbox = self.mailbox.clone();
        let timer = tokio::spawn(async move {
            tokio::time::sleep(span).await;
            mailbox.end();
        });
        self.timer = Some(timer.abort_handle());
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.timer.iter().for_each(AbortHandle::abort);
        for topic in &self.topics {
            self.bus.channels.remove_if_mut(topic, |_, Channel { mailboxes, .. }| {
                if let Some(place) = mailboxes.iter().position(|mailbox| Arc::ptr_eq(mailbox, &self.mailbox)) {
                    mailboxes.swap_remove(place);
                }
                mailboxes.is_empty()
            });
        }
    }
}
