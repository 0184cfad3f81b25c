//! Games in PostgreSQL, shared by any number of replicas.

mod hints;
mod writer;

use std::sync::Arc;

use async_trait::async_trait;
use uuid::Uuid;

use self::writer::Writer;
use super::db::postgres::{Address, DbError, Index, Lane, OpenFailure, Options, Params, Postgres};
use super::queue::CommitQueue;
use super::{
    Change, Cursor, KeyHash, Listing, Needs, OpenError, Page, Record, Residence, Saved, Store, StoreError, Write,
    document,
};
use crate::game::Moment;
use crate::metrics::Metrics;

/// Never edit a released one.
const MIGRATIONS: &[&str] = &[include_str!("../../../migrations/postgres/0001_games.sql")];
const BY_AGE: Index = Index {
    name: "noughts_games_by_age",
    definition: "CREATE INDEX noughts_games_by_age ON noughts_games (updated_at)",
};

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
    database: Arc<Postgres>,
    queue: CommitQueue,
}

impl PostgresStore {
    pub async fn open(address: &Address, needs: Needs, metrics: Arc<Metrics>) -> Result<PostgresStore, OpenError> {
        let options = Options {
            pool_size: needs.connections,
            migrations: MIGRATIONS,
            optional_index: needs.retention.then_some(BY_AGE),
        };
        let database = Arc::new(Postgres::open(address, options).await.map_err(|failure| match failure {
            OpenFailure::Unusable(cause) => OpenError(cause),
            OpenFailure::NewerSchema(found) => OpenError::newer_schema(address, found, MIGRATIONS.len()),
        })?);
        Ok(PostgresStore { queue: CommitQueue::start(Writer(database.clone()), metrics), database })
    }

    async fn one_game(&self, query: &str, params: Params<'_>) -> Result<Option<Arc<Record>>, StoreError> {
        let rows = self.database.read(Lane::Game, query, params).await?;
        rows.first().map(|row| document::decode(row.try_get(0)?, row.try_get(1)?)).transpose()
    }

    async fn ids_up_to(&self, query: &'static str, end: Moment, limit: usize) -> Result<Vec<Uuid>, StoreError> {
        let rows = self.database.read(Lane::Upkeep, query, &[&end.0, &(limit as i64)]).await?;
        Ok(rows.iter().map(|row| row.try_get(0)).collect::<Result<_, _>>()?)
    }
}

#[async_trait]
impl Store for PostgresStore {
    fn residence(&self) -> Residence {
        Residence::Shared
    }

    fn now(&self) -> Moment {
        self.database.now()
    }

    async fn load(&self, id: Uuid) -> Result<Option<Arc<Record>>, StoreError> {
        self.one_game(BY_ID, &[&id]).await
    }

    async fn find_by_creation_key(&self, key: KeyHash) -> Result<Option<Arc<Record>>, StoreError> {
        self.one_game(BY_CREATION_KEY, &[&&key.0[..]]).await
    }

    async fn save(&self, write: &Write) -> Result<Saved, StoreError> {
        self.queue.save(write).await
    }

    async fn list(&self, listing: &Listing) -> Result<Page, StoreError> {
        let Listing { sections, before, .. } = listing;
        let (shelves, since): (Vec<_>, Vec<_>) = sections.iter().map(|part| (part.shelf.0, part.since.0)).unzip();
        let params: Params = &[&shelves, &since, &before.created_at.0, &before.id, &(listing.lookahead() as i64)];
        let mut found = Vec::new();
        for row in self.database.read(Lane::List, PAGE, params).await? {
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
        for row in self.database.read(Lane::Upkeep, CHANGES, &[&ids, &versions]).await? {
            let id = row.try_get(0)?;
            match row.try_get::<_, Option<&str>>(1)?.map(|text| document::decode_among_many(id, text)) {
                Some(None) => {}
                record => changes.push(Change { id, record: record.flatten() }),
            }
        }
        Ok(changes)
    }

    async fn hints(&self) -> Vec<(Uuid, u64)> {
        self.database.heard().await.iter().flat_map(|payload| hints::decode(payload)).collect()
    }

    async fn check(&self) -> Result<(), StoreError> {
        self.queue.probe().await
    }

    async fn close(&self) {
        self.queue.close().await;
        self.database.close().await;
    }
}

impl From<DbError> for StoreError {
    fn from(error: DbError) -> StoreError {
        StoreError::Unavailable(format!("PostgreSQL: {error}"))
    }
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> StoreError {
        DbError::from(error).into()
    }
}
