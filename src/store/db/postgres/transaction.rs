//! A write of several statements.

use tokio::sync::MutexGuard;
use tokio_postgres::Row;

use super::DbError;
use super::connection::Params;
use super::durability::Durability;
use super::pool::Lease;

/// Dropping it rolls it back, at the cost of its connection.
pub struct Transaction<'a> {
    lease: Lease<'a>,
    durability: &'a Durability,
    _turn: MutexGuard<'a, ()>,
}

impl<'a> Transaction<'a> {
    pub(super) fn new(lease: Lease<'a>, durability: &'a Durability, turn: MutexGuard<'a, ()>) -> Transaction<'a> {
        Transaction { lease, durability, _turn: turn }
    }

    pub async fn query(&self, sql: &str, params: Params<'_>) -> Result<Vec<Row>, DbError> {
        self.lease.bound(self.lease.query(sql, params)).await
    }

    async fn script(&self, sql: &str) -> Result<(), DbError> {
        self.lease.bound(self.lease.script(sql)).await.map(drop)
    }

    /// Runs them in order, in one round trip. The error is the first.
    pub async fn pipeline(&self, statements: &[(&str, Params<'_>)]) -> Result<Vec<Vec<Row>>, DbError> {
        self.lease.bound(self.lease.pipeline(statements)).await
    }

    /// Durable when this returns. After an error that is not a refusal, it may have been made.
    pub async fn commit(self) -> Result<(), DbError> {
        // A bare COMMIT of a failed transaction would roll back and report success.
        match self.durability.watch(self.script("SELECT; COMMIT")).await {
            Err(error) if error.is_refusal() => self.rollback().await.and(Err(error)),
            result => self.lease.finish(result),
        }
    }

    pub async fn rollback(self) -> Result<(), DbError> {
        self.script("ROLLBACK").await?;
        self.lease.finish(Ok(()))
    }
}
