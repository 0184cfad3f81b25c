//! Migrations, safe when several replicas start at once.

use sqlx::{Connection, PgConnection};

use super::Address;
use super::pool::{Pool, in_time};
use crate::store::OpenError;

/// `noughts_migrations` lists those applied. Never edit a released one.
const MIGRATIONS: [&str; 1] = [include_str!("../../../migrations/postgres/0001_games.sql")];

/// The lock's number spells "noughts". Whoever comes second waits, and then finds the work done.
const PREPARE: &str = "SET LOCAL statement_timeout = 0;
    SELECT pg_advisory_xact_lock(x'6e6f7567687473'::bigint);
    CREATE TABLE IF NOT EXISTS noughts_migrations (
        version    bigint      PRIMARY KEY,
        applied_at timestamptz NOT NULL DEFAULT now()
    )";

/// `IF NOT EXISTS` would stop other replicas' writes even when there is nothing to do.
const INDEX_AGES: &str = "DO $$ BEGIN
    IF to_regclass('noughts_games_by_age') IS NULL THEN
        CREATE INDEX noughts_games_by_age ON noughts_games (updated_at);
    END IF;
END $$";

pub async fn migrate(pool: &Pool, address: &Address, indexes_ages: bool) -> Result<(), OpenError> {
    let mut connection = in_time(pool.connect()).await.map_err(|error| address.unreachable(error))?;
    let encoding = sqlx::query_scalar("SELECT current_setting('server_encoding')").fetch_one(&mut connection);
    let encoding: String = in_time(encoding).await.map_err(|error| address.unreachable(error))?;
    if !matches!(encoding.as_str(), "UTF8" | "SQL_ASCII") {
        let advice = "which cannot hold every name; create the database with ENCODING 'UTF8'";
        return Err(OpenError(format!("{address} is encoded in {encoding}, {advice}")));
    }
    let found = apply(&mut connection, indexes_ages).await.map_err(|error| {
        OpenError(format!(
            "cannot set up {address}: {error}; use a database where this user can create noughts_ tables"
        ))
    })?;
    _ = in_time(connection.close()).await;
    if found > MIGRATIONS.len() as i64 {
        Err(OpenError::newer_schema(address, found, MIGRATIONS.len()))
    } else {
        Ok(())
    }
}

/// Returns the version that the schema had before.
async fn apply(connection: &mut PgConnection, indexes_ages: bool) -> sqlx::Result<i64> {
    let mut transaction = connection.begin().await?;
    sqlx::raw_sql(PREPARE).execute(&mut *transaction).await?;
    let latest = sqlx::query_scalar("SELECT coalesce(max(version), 0) FROM noughts_migrations");
    let found: i64 = latest.fetch_one(&mut *transaction).await?;
    for (version, migration) in (1..).zip(MIGRATIONS).filter(|&(version, _)| version > found) {
        sqlx::raw_sql(migration).execute(&mut *transaction).await?;
        let note = sqlx::query("INSERT INTO noughts_migrations (version) VALUES ($1)").bind(version);
        note.execute(&mut *transaction).await?;
    }
    if indexes_ages && found <= MIGRATIONS.len() as i64 {
        sqlx::raw_sql(INDEX_AGES).execute(&mut *transaction).await?;
    }
    transaction.commit().await?;
    Ok(found)
}
