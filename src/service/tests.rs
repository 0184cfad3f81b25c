//! The write path against a store that misbehaves on cue, in paused time.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::*;
use crate::game::{Access, Moment, Move, Setup, Target};
use crate::store::tests::{open, setup};
use crate::store::{KeyHash, Listing, Page, Residence, Saved, StoreError, Write};

#[derive(Clone, Copy, Default)]
struct Faults {
    save_takes: Duration,
    /// The save is made, and then reported as failed.
    loses_answer: bool,
}

struct Faulty {
    inner: Box<dyn Store>,
    faults: Arc<Mutex<Faults>>,
    started: Instant,
}

#[async_trait]
impl Store for Faulty {
    fn residence(&self) -> Residence {
        Residence::Exclusive
    }

    fn now(&self) -> Moment {
        Moment::EPOCH.plus(self.started.elapsed())
    }

    async fn save(&self, write: &Write) -> Result<Saved, StoreError> {
        let faults = *self.faults.lock();
        sleep(faults.save_takes).await;
        let saved = self.inner.save(write).await;
        if faults.loses_answer { Err(StoreError::Unavailable("cut".into())) } else { saved }
    }

    async fn load(&self, id: Uuid) -> Result<Option<Arc<Record>>, StoreError> {
        self.inner.load(id).await
    }

    async fn find_by_creation_key(&self, key: KeyHash) -> Result<Option<Arc<Record>>, StoreError> {
        self.inner.find_by_creation_key(key).await
    }

    async fn list(&self, listing: &Listing) -> Result<Page, StoreError> {
        self.inner.list(listing).await
    }

    async fn due(&self, now: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError> {
        self.inner.due(now, limit).await
    }

    async fn unchanged_since(&self, cutoff: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError> {
        self.inner.unchanged_since(cutoff, limit).await
    }

    async fn check(&self) -> Result<(), StoreError> {
        self.inner.check().await
    }

    async fn close(&self) {}
}

struct Rig {
    service: Arc<Service>,
    faults: Arc<Mutex<Faults>>,
    id: Uuid,
}

impl Rig {
    async fn with(setup: Setup) -> Rig {
        let faults = Arc::new(Mutex::default());
        let store =
            Box::new(Faulty { inner: open("memory").await, faults: Arc::clone(&faults), started: Instant::now() });
        let config = Config { memory_games: 10, retention: None, think: seconds(1), admin_key: Some("admin".into()) };
        let service = Service::start(store, config, Arc::new(Metrics::new()), CancellationToken::new());
        Rig { id: service.create(setup, None).await.unwrap().record.id, service, faults }
    }

    async fn play(&self, cell: i64) -> Result<u64, Error> {
        let command = Command::Move(Move { target: Target::Numbered(cell), player: None });
        Ok(self.service.change(self.id, &command, &Caller::default()).await?.record.version)
    }

    async fn version(&self) -> u64 {
        self.service.read(self.id).await.unwrap().version
    }

    async fn watcher(&self) -> Watcher {
        self.service.watch(self.id).await.unwrap().1
    }
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

async fn hears_version_2(watcher: &mut Watcher, within: Duration) -> bool {
    matches!(timeout(within, watcher.after(1)).await, Ok(News::Changed(record)) if record.version == 2)
}

#[tokio::test(start_paused = true)]
async fn a_save_is_unseen_until_it_is_durable_and_finishes_if_its_caller_goes() {
    let rig = Rig::with(setup(Access::Link)).await;
    let mut watcher = rig.watcher().await;
    rig.faults.lock().save_takes = seconds(3);
    assert!(timeout(seconds(1), rig.play(1)).await.is_err());
    assert!(!hears_version_2(&mut watcher, seconds(1)).await);
    assert_eq!(rig.version().await, 1);
    assert!(rig.service.locks.try_lock(rig.id).is_none());

    rig.service.close().await;
    assert!(hears_version_2(&mut watcher, Duration::ZERO).await);
    assert_eq!(rig.version().await, 2);
}

#[tokio::test(start_paused = true)]
async fn a_hung_store_is_reported_within_five_seconds_to_everyone_waiting() {
    let rig = Rig::with(setup(Access::Link)).await;
    rig.faults.lock().save_takes = seconds(600);
    let queued = async {
        sleep(seconds(1)).await;
        timeout(seconds(5), rig.play(2)).await
    };
    let unavailable = || Ok(Err(Error::StorageUnavailable));
    assert_eq!(tokio::join!(timeout(seconds(5), rig.play(1)), queued), (unavailable(), unavailable()));
}

#[tokio::test(start_paused = true)]
async fn a_save_with_an_unknown_result_is_published_but_never_repeated() {
    let rig = Rig::with(setup(Access::Link)).await;
    let mut watcher = rig.watcher().await;
    rig.faults.lock().loses_answer = true;
    assert_eq!(rig.play(1).await, Err(Error::StorageUnavailable));
    assert!(hears_version_2(&mut watcher, seconds(1)).await);
    assert_eq!(rig.version().await, 2);
}

#[tokio::test(start_paused = true)]
async fn a_long_wait_for_the_lock_is_busy_and_a_stranger_does_not_wait() {
    for (access, error) in [(Access::Link, Error::GameBusy), (Access::Private, Error::TokenRequired)] {
        let rig = Rig::with(setup(access)).await;
        let _held = rig.service.locks.lock(rig.id).await;
        assert_eq!(rig.play(1).await, Err(error));
        assert_eq!(rig.version().await, 1);
    }
}

#[tokio::test(start_paused = true)]
async fn watchers_hear_of_a_timeout_within_a_second_and_leave_nothing_behind() {
    let rig = Rig::with(Setup { turn_seconds: Some(60), ..setup(Access::Link) }).await;
    let mut watcher = rig.watcher().await;
    assert!(!hears_version_2(&mut watcher, Duration::from_millis(59_990)).await);
    assert!(hears_version_2(&mut watcher, seconds(1)).await);
    drop(watcher);
    assert!(rig.service.storage.watchers.ids().is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_read_past_the_deadline_saves_the_timeout_unless_a_save_is_under_way() {
    let rig = Rig::with(Setup { turn_seconds: Some(1), ..setup(Access::Link) }).await;
    let saving = rig.service.locks.lock(rig.id).await;
    sleep(Duration::from_millis(1100)).await;
    assert_eq!(rig.version().await, 1);
    drop(saving);
    assert_eq!(rig.version().await, 2);
}

#[tokio::test(start_paused = true)]
async fn a_game_that_has_waited_an_hour_leaves_the_public_list() {
    let rig = Rig::with(Setup { guest: None, ..setup(Access::Public) }).await;
    let listed = async |bearer| {
        rig.service.list(PageRequest { status: None, after: None, limit: 9 }, bearer).await.unwrap().games.len()
    };
    sleep(seconds(3599)).await;
    assert_eq!(listed(None).await, 1);
    sleep(seconds(2)).await;
    assert_eq!([listed(None).await, listed(Some("admin")).await], [0, 1]);
}
