//! SQLite, owned by one process: a thread that writes, and a thread that reads.

mod backup;
mod file;
mod reader;
mod worker;
mod writer;

pub use backup::back_up;

use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use uuid::Uuid;

use self::worker::Worker;
use self::writer::Writer;
use super::queue::CommitQueue;
use super::{KeyHash, Listing, OpenError, Page, Record, Residence, Saved, Store, StoreError, Write};
use crate::game::Moment;
use crate::metrics::Metrics;

pub struct SqliteStore {
    reader: Worker,
    queue: CommitQueue,
}

impl SqliteStore {
    pub fn open(path: &Path, indexes_ages: bool, metrics: Arc<Metrics>) -> Result<SqliteStore, OpenError> {
        let file::Opened { lock, writing, reading } = file::open(path, indexes_ages)?;
        let writer = Writer::new(Worker::start("sqlite-writer", writing)?, lock);
        Ok(SqliteStore { reader: Worker::start("sqlite-reader", reading)?, queue: CommitQueue::start(writer, metrics) })
    }
}

#[async_trait]
impl Store for SqliteStore {
    fn residence(&self) -> Residence {
        Residence::Exclusive
    }

    async fn load(&self, id: Uuid) -> Result<Option<Arc<Record>>, StoreError> {
        self.reader.run(move |connection| reader::load(connection, id)).await
    }

    async fn find_by_creation_key(&self, key: KeyHash) -> Result<Option<Arc<Record>>, StoreError> {
        self.reader.run(move |connection| reader::find_by_creation_key(connection, key)).await
    }

    async fn save(&self, write: &Write) -> Result<Saved, StoreError> {
        self.queue.save(write).await
    }

    async fn list(&self, listing: &Listing) -> Result<Page, StoreError> {
        let listing = listing.clone();
        self.reader.run(move |connection| reader::list(connection, &listing)).await
    }

    async fn due(&self, now: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError> {
        self.reader.run(move |connection| reader::ids_up_to(connection, reader::DUE, now, limit)).await
    }

    async fn unchanged_since(&self, cutoff: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError> {
        self.reader.run(move |connection| reader::ids_up_to(connection, reader::UNCHANGED, cutoff, limit)).await
    }

    async fn check(&self) -> Result<(), StoreError> {
        self.queue.probe().await
    }

    async fn close(&self) {
        // The writer goes last: the last connection to close folds the log into the database.
        self.reader.stop().await;
        self.queue.close().await;
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        StoreError::Unavailable(format!("SQLite: {error}"))
    }
}
