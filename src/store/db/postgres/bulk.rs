//! One long transaction over whole tables, on a connection of its own.

use std::ops::Deref;

use super::connection::Connection;
use super::dial::Dialer;
use super::{Address, DbError, schema};

/// It sees one snapshot, and has no time limit except in waiting for a lock. Dropping it rolls it back.
pub struct Bulk(Connection);

impl Bulk {
    pub async fn begin(address: &Address) -> Result<Bulk, DbError> {
        let (connection, _) = Dialer::new(address).dial(None).await?;
        schema::begin(&connection, "REPEATABLE READ").await?;
        connection.script("SET LOCAL lock_timeout = '10s'").await?;
        Ok(Bulk(connection))
    }

    /// Migrates as part of this transaction, and returns the version that the schema had before.
    pub async fn migrate(&self, migrations: &[&str]) -> Result<i64, DbError> {
        schema::apply(self, migrations).await
    }

    pub async fn commit(self) -> Result<(), DbError> {
        self.script("COMMIT").await?;
        self.0.close().await;
        Ok(())
    }
}

impl Deref for Bulk {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.0
    }
}
