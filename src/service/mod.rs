//! Everything that can be done to a game, with no word of HTTP or SQL.

mod cache;
mod change;
mod command;
mod create;
mod credentials;
mod decide;
mod error;
mod finish;
mod health;
mod lobby;
mod locks;
mod patience;
mod read;
mod registry;
mod storage;
mod tally;
mod thinker;
mod upkeep;
mod watchers;

pub use command::{Caller, Changed, Command, Versions};
pub use credentials::{Keyed, Token};
pub use error::Error;
pub use lobby::PageRequest;
pub use watchers::{News, Watcher};

pub use crate::store::{Cursor, Record};

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use self::credentials::AdminKey;
use self::locks::Locks;
use self::storage::Storage;
use self::thinker::Thinker;
use crate::metrics::Metrics;
use crate::store::Store;

pub struct Config {
    /// The size of the cache in front of a database.
    pub memory_games: usize,
    pub retention: Option<Duration>,
    pub think: Duration,
    pub admin_key: Option<String>,
}

pub struct Service {
    storage: Arc<Storage>,
    locks: Locks,
    thinker: Thinker,
    admin_key: AdminKey,
    retention: Option<Duration>,
    stopping: CancellationToken,
}

impl Service {
    /// Timers and watchers run until `stopping` is cancelled. Writes are taken until [`Service::close`].
    pub fn start(
        store: Box<dyn Store>,
        config: Config,
        metrics: Arc<Metrics>,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        let service = Arc::new(Service {
            thinker: Thinker::new(config.think, &metrics, stopping.clone()),
            storage: Arc::new(Storage::new(store, config.memory_games, metrics)),
            locks: Locks::default(),
            admin_key: AdminKey::new(config.admin_key.as_deref()),
            retention: config.retention,
            stopping,
        });
        tokio::spawn(service.stopping.clone().run_until_cancelled_owned(service.clone().keep_up()));
        service
    }

    pub async fn check_ready(&self) -> Result<(), Error> {
        if self.stopping.is_cancelled() { Err(Error::Stopping) } else { self.storage.check().await }
    }

    /// Lets anybody in if there is no admin key.
    pub fn admit_operator(&self, bearer: Option<&str>) -> Result<(), Error> {
        if self.admin_key.is_set() { self.admin_key.require(bearer) } else { Ok(()) }
    }

    /// Waits for the saves under way, then closes the store.
    pub async fn close(&self) {
        self.storage.close().await;
    }
}

#[cfg(test)]
mod tests;
