//! Migrations, safe when several replicas start at once.

use super::connection::Connection;
use super::deadline::Deadline;
use super::session::{Tenure, UNHURRIED};
use super::{Address, DbError, OpenFailure, Options};

/// The lock's number spells "noughts". Whoever comes second waits, and then finds the work done.
const LOCK: &str = "SELECT pg_advisory_xact_lock(x'6e6f7567687473'::bigint)";
const LEDGER: &str = "CREATE TABLE noughts_migrations (
    version    bigint      PRIMARY KEY,
    applied_at timestamptz NOT NULL DEFAULT now()
)";

/// An index that costs every write, and so is in no migration.
pub struct Index {
    pub name: &'static str,
    pub definition: &'static str,
}

/// A schema that is current is only read, which takes no right to create anything.
pub async fn migrate(connection: &Connection, address: &Address, options: &Options) -> Result<(), OpenFailure> {
    let encoding = Deadline::start().bound(connection.script("SHOW server_encoding")).await;
    let encoding = encoding.map_err(|error| address.unreachable(error))?;
    if let Some(other) =
        encoding.as_ref().and_then(|row| row.get(0)).filter(|&name| !matches!(name, "UTF8" | "SQL_ASCII"))
    {
        let advice = "which cannot hold every name; create the database with ENCODING 'UTF8'";
        return Err(OpenFailure::Unusable(format!("{address} is encoded in {other}, {advice}")));
    }
    let begin = format!("BEGIN ISOLATION LEVEL READ COMMITTED; {}; {UNHURRIED}", Tenure::Transaction.settings());
    Deadline::start().bound(connection.script(&begin)).await.map_err(|error| {
        OpenFailure::Unusable(format!(
            "cannot use {address}: {error}; a pooler must be in session mode or transaction mode"
        ))
    })?;
    let found = apply(connection, options).await.map_err(|error| {
        let advice = "start once as a user who can create and alter noughts_ tables, and grant this one their rows";
        OpenFailure::Unusable(format!("cannot set up {address}: {error}; {advice}"))
    })?;
    if found > options.migrations.len() as i64 { Err(OpenFailure::NewerSchema(found)) } else { Ok(()) }
}

/// Returns the version that the schema had before.
async fn apply(connection: &Connection, options: &Options) -> Result<i64, DbError> {
    connection.script(LOCK).await?;
    create_if_missing(connection, "noughts_migrations", LEDGER).await?;
    let found = connection.number("SELECT coalesce(max(version), 0) FROM noughts_migrations").await?;
    for (version, migration) in (1i64..).zip(options.migrations).skip(found as usize) {
        connection.script(migration).await?;
        connection.script(&format!("INSERT INTO noughts_migrations (version) VALUES ({version})")).await?;
    }
    if found <= options.migrations.len() as i64 {
        if let Some(index) = &options.optional_index {
            create_if_missing(connection, index.name, index.definition).await?;
        }
        connection.script(include_str!("revoke.sql")).await?;
    }
    connection.script("COMMIT").await?;
    Ok(found)
}

/// `IF NOT EXISTS` would need the right to create, and stop other replicas' writes, even with nothing to do.
async fn create_if_missing(connection: &Connection, name: &str, definition: &str) -> Result<(), DbError> {
    if connection.number(&format!("SELECT count(to_regclass('{name}'))")).await? == 0 {
        connection.script(definition).await?;
    }
    Ok(())
}
