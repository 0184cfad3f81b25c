//! Connections, each query on them under a timeout.
//!
//! sqlx's own pool pings a returned connection with no timeout, so a silent server would pin all of it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sqlx::postgres::{PgArguments, PgConnectOptions, PgRow};
use sqlx::{Connection, PgConnection, Postgres};
use tokio::sync::Semaphore;

use crate::store::StoreError;

pub type Query = sqlx::query::Query<'static, Postgres, PgArguments>;

const TIMEOUT: Duration = Duration::from_secs(3);
const READERS: usize = 8;
const TRUSTED_FOR: Duration = Duration::from_millis(500);
const KEPT_FOR: Duration = Duration::from_secs(60);

/// The server gives up just before we do. Every query here is a few index lookups, so the planner is
/// held to those: a plan made while the table was small must still be right when it is large.
const SESSION: &str = "SET statement_timeout = 2500; SET idle_in_transaction_session_timeout = 10000;
    SET default_transaction_isolation = 'read committed'; SET client_min_messages = warning;
    SET plan_cache_mode = force_generic_plan; SET jit = off;
    SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

pub struct Pool {
    options: PgConnectOptions,
    /// Each with the time it was last used, newest last.
    idle: Mutex<Vec<(PgConnection, Instant)>>,
    readers: Arc<Semaphore>,
}

impl Pool {
    pub fn new(options: PgConnectOptions) -> Pool {
        Pool { options, idle: Mutex::default(), readers: Arc::new(Semaphore::new(READERS)) }
    }

    pub async fn connect(&self) -> sqlx::Result<PgConnection> {
        let mut connection = PgConnection::connect_with(&self.options).await?;
        sqlx::raw_sql(SESSION).execute(&mut connection).await?;
        Ok(connection)
    }

    /// Waits its turn. The query then runs to its end even if the caller goes, which saves the connection.
    pub async fn read(self: &Arc<Self>, query: Query) -> Result<Vec<PgRow>, StoreError> {
        let turn = self.readers.clone().acquire_owned().await.expect("the semaphore is never closed");
        let pool = self.clone();
        let task = tokio::spawn(async move {
            let _turn = turn;
            pool.run(query).await
        });
        task.await.map_err(|error| StoreError::Unavailable(error.to_string()))?
    }

    /// Runs at once, as its own transaction: for the store's few background tasks, which never queue
    /// behind readers.
    pub async fn run(&self, query: Query) -> Result<Vec<PgRow>, StoreError> {
        let attempt = async {
            let mut connection = self.take().await?;
            let rows = query.fetch_all(&mut connection).await?;
            self.idle.lock().push((connection, Instant::now()));
            Ok(rows)
        };
        // What broke one connection has most likely broken the others.
        in_time(attempt).await.inspect_err(|_| self.idle.lock().clear())
    }

    /// A connection that has lain idle may have been closed by the server, or forgotten by a firewall.
    async fn take(&self) -> sqlx::Result<PgConnection> {
        loop {
            let Some((mut connection, used)) = self.idle.lock().pop() else { break };
            if used.elapsed() < TRUSTED_FOR || used.elapsed() < KEPT_FOR && connection.ping().await.is_ok() {
                return Ok(connection);
            }
        }
        self.connect().await
    }

    pub async fn close(&self) {
        let idle = std::mem::take(&mut *self.idle.lock());
        for (connection, _) in idle {
            _ = in_time(connection.close()).await;
        }
    }
}

pub async fn in_time<T>(work: impl Future<Output = sqlx::Result<T>>) -> Result<T, StoreError> {
    let silent = |_| StoreError::Unavailable(format!("PostgreSQL did not answer within {} s", TIMEOUT.as_secs()));
    Ok(tokio::time::timeout(TIMEOUT, work).await.map_err(silent)??)
}
