//! What every store promises.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use async_trait::async_trait;
use uuid::Uuid;

use super::{KeyHash, Listing, Page, Record, ShortId};
use crate::game::Moment;

#[async_trait]
pub trait Store: Send + Sync {
    fn residence(&self) -> Residence;

    /// The clock for deadlines and timestamps.
    fn now(&self) -> Moment {
        system_time()
    }

    async fn load(&self, id: Uuid) -> Result<Option<Arc<Record>>, StoreError>;

    async fn find_by_creation_key(&self, key: KeyHash) -> Result<Option<Arc<Record>>, StoreError>;

    /// All of the write or none of it, and durable once `Done`. After an error it may have been made.
    async fn save(&self, write: &Write) -> Result<Saved, StoreError>;

    /// One page, newest first, at a cost that does not grow with the number of games.
    async fn list(&self, listing: &Listing) -> Result<Page, StoreError>;

    /// Games whose deadline is at or before `now`, earliest first.
    async fn due(&self, now: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError>;

    /// Games last changed at or before `cutoff`, oldest first. Quick only if the store was opened for retention.
    async fn unchanged_since(&self, cutoff: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError>;

    /// Those of the `known` ids and versions that have moved on or gone.
    async fn changes(&self, known: &[(Uuid, u64)]) -> Result<Vec<Change>, StoreError> {
        let mut changes = Vec::new();
        for &(id, version) in known {
            let record = self.load(id).await?;
            if record.as_ref().is_none_or(|record| record.version > version) {
                changes.push(Change { id, record });
            }
        }
        Ok(changes)
    }

    /// Waits for word of ids and versions that another process may have saved. Word can be lost.
    async fn hints(&self) -> Vec<(Uuid, u64)> {
        std::future::pending().await
    }

    /// Whether the store could take a write now.
    async fn check(&self) -> Result<(), StoreError>;

    /// Finishes the writes already queued, and lets go of the database.
    async fn close(&self);
}

/// Where the truth is, and so how far a cache can be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Residence {
    /// In this process: a cache would add nothing.
    Memory,
    /// In a database that only this process changes.
    Exclusive,
    /// In a database that other replicas change too.
    Shared,
}

#[derive(Clone, Debug)]
pub enum Write {
    Insert(Arc<Record>),
    /// Made only if the stored version is still that of `old`, and `rematch` only with it.
    Replace {
        old: Arc<Record>,
        new: Arc<Record>,
        rematch: Option<Arc<Record>>,
    },
    /// Made only if the stored version is still this one.
    Delete(Arc<Record>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Done,
    /// Another write came first: the version has moved on, or the creation key is taken.
    Lost,
    AtCapacity,
}

/// A game as it is now, or `None` if it has been removed.
#[derive(Debug, PartialEq)]
pub struct Change {
    pub id: Uuid,
    pub record: Option<Arc<Record>>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Unavailable(String),
    #[error("stored game {} cannot be read: {cause}", ShortId(*id))]
    Unreadable { id: Uuid, cause: String },
}

/// Why a database cannot be used, and what to do about it, in one line and without a password.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OpenError(pub(super) String);

impl OpenError {
    pub(super) fn newer_schema(database: impl std::fmt::Display, found: i64, known: usize) -> OpenError {
        OpenError(format!(
            "{database} has schema version {found}, from a newer release than this one (version {known}); \
             run the newer release, or restore a backup made before the upgrade"
        ))
    }
}

pub(super) fn system_time() -> Moment {
    Moment::EPOCH.plus(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
}
