//! PostgreSQL, shared by any number of replicas.

mod address;
mod clock;
mod hints;
mod pool;
mod schema;
mod writer;

pub use address::Address;

use std::sync::Arc;

use async_trait::async_trait;
use sqlx::Row as _;
use tokio::sync::{Mutex, mpsc};
use tokio::task::JoinSet;
use uuid::Uuid;

use self::clock::Clock;
use self::pool::{Pool, Query};
use self::writer::Writer;
use super::queue::CommitQueue;
use super::{
    Change, Cursor, KeyHash, Listing, OpenError, Page, Record, Residence, Saved, Store, StoreError, Write, document,
};
use crate::game::Moment;
use crate::metrics::Metrics;

const BY_ID: &str = "SELECT id, document FROM noughts_games WHERE id = $1";
const BY_CREATION_KEY: &str = "SELECT id, document FROM noughts_games WHERE creation_key = $1";
const DUE: &str = "SELECT id FROM noughts_games WHERE deadline <= $1 ORDER BY deadline LIMIT $2";
const UNCHANGED: &str = "SELECT id FROM noughts_games WHERE updated_at <= $1 ORDER BY updated_at LIMIT $2";
const PAGE: &str = "SELECT game.created_at, game.id, game.document
    FROM unnest($1::smallint[], $2::bigint[]) AS section (shelf, since)
    CROSS JOIN LATERAL (
        SELECT id, created_at, document FROM noughts_games
        WHERE shelf = section.shelf AND created_at >= section.since AND (created_at, id) < ($3, $4)
        ORDER BY created_at DESC, id DESC LIMIT $5
    ) AS game
    ORDER BY game.created_at DESC, game.id DESC LIMIT $5";
const CHANGES: &str = "SELECT known.id, game.document
    FROM unnest($1::uuid[], $2::bigint[]) AS known (id, version)
    LEFT JOIN noughts_games AS game ON game.id = known.id
    WHERE game.version IS NULL OR game.version > known.version";

pub struct PostgresStore {
    pool: Arc<Pool>,
    clock: Arc<Clock>,
    queue: CommitQueue,
    heard: Mutex<mpsc::Receiver<hints::Hints>>,
    /// Ended when the store is closed or dropped.
    background: Mutex<JoinSet<()>>,
}

impl PostgresStore {
    pub async fn open(
        address: &Address,
        indexes_ages: bool,
        metrics: Arc<Metrics>,
    ) -> Result<PostgresStore, OpenError> {
        let pool = Arc::new(Pool::new(address.options().clone()));
        schema::migrate(&pool, address, indexes_ages).await?;
        let clock = Arc::new(Clock::new(&pool).await.map_err(|error| address.unreachable(error))?);
        let mut background = JoinSet::new();
        background.spawn(clock.clone().keep_in_step(pool.clone()));
        let heard = Mutex::new(hints::listen(address.options().clone(), &mut background));
        let writer = Writer::new(pool.clone(), hints::announce(pool.clone(), &mut background));
        let queue = CommitQueue::start(writer, metrics);
        Ok(PostgresStore { pool, clock, queue, heard, background: background.into() })
    }

    async fn one_game(&self, query: Query) -> Result<Option<Arc<Record>>, StoreError> {
        let rows = self.pool.read(query).await?;
        rows.first().map(|row| document::decode(row.try_get(0)?, row.try_get(1)?)).transpose()
    }

    async fn ids_up_to(&self, query: &'static str, end: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError> {
        let rows = self.pool.read(sqlx::query(query).bind(end.0).bind(limit as i64)).await?;
        Ok(rows.iter().map(|row| row.try_get(0)).collect::<Result<_, _>>()?)
    }
}

#[async_trait]
impl Store for PostgresStore {
    fn residence(&self) -> Residence {
        Residence::Shared
    }

    fn now(&self) -> Moment {
        self.clock.now()
    }

    async fn load(&self, id: Uuid) -> Result<Option<Arc<Record>>, StoreError> {
        self.one_game(sqlx::query(BY_ID).bind(id)).await
    }

    async fn find_by_creation_key(&self, key: KeyHash) -> Result<Option<Arc<Record>>, StoreError> {
        self.one_game(sqlx::query(BY_CREATION_KEY).bind(key.0)).await
    }

    async fn save(&self, write: &Write) -> Result<Saved, StoreError> {
        self.queue.save(write).await
    }

    async fn list(&self, listing: &Listing) -> Result<Page, StoreError> {
        let Listing { sections, before, .. } = listing;
        let (shelves, since): (Vec<_>, Vec<_>) = sections.iter().map(|part| (part.shelf.0, part.since.0)).unzip();
        let query = sqlx::query(PAGE).bind(shelves).bind(since).bind(before.created_at.0).bind(before.id);
        let mut found = Vec::new();
        for row in self.pool.read(query.bind(listing.lookahead() as i64)).await? {
            found.push((Cursor { created_at: Moment(row.try_get(0)?), id: row.try_get(1)? }, row));
        }
        listing.page(found, |id, row| Ok(document::decode_among_many(id, row.try_get(2)?)))
    }

    async fn due(&self, now: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError> {
        self.ids_up_to(DUE, now, limit).await
    }

    async fn unchanged_since(&self, cutoff: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError> {
        self.ids_up_to(UNCHANGED, cutoff, limit).await
    }

    async fn changes(&self, known: &[(Uuid, u64)]) -> Result<Vec<Change>, StoreError> {
        let (ids, versions): (Vec<_>, Vec<_>) = known.iter().map(|&(id, version)| (id, version as i64)).unzip();
        let mut changes = Vec::new();
        for row in self.pool.read(sqlx::query(CHANGES).bind(ids).bind(versions)).await? {
            let id = row.try_get(0)?;
            match row.try_get::<Option<&str>, _>(1)?.map(|text| document::decode_among_many(id, text)) {
                Some(None) => {}
                record => changes.push(Change { id, record: record.flatten() }),
            }
        }
        Ok(changes)
    }

    async fn hints(&self) -> Vec<(Uuid, u64)> {
        let mut payloads = Vec::new();
        if self.heard.lock().await.recv_many(&mut payloads, usize::MAX).await == 0 {
            std::future::pending::<()>().await;
        }
        payloads.concat()
    }

    async fn check(&self) -> Result<(), StoreError> {
        self.queue.probe().await
    }

    async fn close(&self) {
        self.queue.close().await;
        self.background.lock().await.shutdown().await;
        self.pool.close().await;
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        StoreError::Unavailable(format!("PostgreSQL: {error}"))
    }
}
