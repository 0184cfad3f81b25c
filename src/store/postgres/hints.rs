//! Telling other replicas what has changed, by `NOTIFY`. A lost hint costs only time.

use std::sync::Arc;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use uuid::Uuid;

use super::pool::{Pool, in_time};
use crate::store::StoreError;

/// Ids, each with the version it has reached.
pub type Hints = Vec<(Uuid, u64)>;

const CHANNEL: &str = "noughts";
/// A hint takes at most 54 bytes, and a payload must stay under 8,000.
const HINTS_PER_PAYLOAD: usize = 140;
const QUEUE_LENGTH: usize = 256;
/// Notifying takes a lock on the whole server, so a busy replica gathers its hints for this long.
const PAUSE: Duration = Duration::from_millis(10);
const PING_AFTER: Duration = Duration::from_secs(5);
const RECONNECT_AFTER: Duration = Duration::from_millis(500);

/// Sends on the hints given to it, outside the write transaction, where they would serialise commits.
pub fn announce(pool: Arc<Pool>, tasks: &mut JoinSet<()>) -> mpsc::Sender<Hints> {
    let (sender, mut inbox) = mpsc::channel::<Hints>(QUEUE_LENGTH);
    tasks.spawn(async move {
        let mut batches = Vec::new();
        while inbox.recv_many(&mut batches, QUEUE_LENGTH).await > 0 {
            let hints: Hints = batches.drain(..).flatten().collect();
            let payloads: Vec<String> = hints.chunks(HINTS_PER_PAYLOAD).map(encode).collect();
            let notify = sqlx::query("SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload");
            _ = pool.run(notify.bind(CHANNEL).bind(payloads)).await;
            tokio::time::sleep(PAUSE).await;
        }
    });
    sender
}

pub fn listen(options: PgConnectOptions, tasks: &mut JoinSet<()>) -> mpsc::Receiver<Hints> {
    let (heard, receiver) = mpsc::channel(QUEUE_LENGTH);
    tasks.spawn(async move {
        loop {
            if let Err(error) = listen_until_cut(options.clone(), &heard).await {
                tracing::debug!(cause = error.to_string(), "not listening to other replicas");
            }
            tokio::time::sleep(RECONNECT_AFTER).await;
        }
    });
    receiver
}

async fn listen_until_cut(options: PgConnectOptions, heard: &mpsc::Sender<Hints>) -> Result<(), StoreError> {
    // A listener can only be made from a pool. This one is thrown away with it.
    let pool = PgPoolOptions::new().max_connections(1).max_lifetime(None).idle_timeout(None).connect_lazy_with(options);
    let mut listener = in_time(PgListener::connect_with(&pool)).await?;
    listener.eager_reconnect(false);
    in_time(listener.listen(CHANNEL)).await?;
    loop {
        match tokio::time::timeout(PING_AFTER, listener.try_recv()).await {
            Ok(received) => match received? {
                Some(notification) => _ = heard.try_send(decode(notification.payload())),
                None => return Ok(()),
            },
            // Listening again changes nothing, and shows that the server is still there.
            Err(_quiet) => {
                _ = in_time(sqlx::raw_sql(sqlx::AssertSqlSafe(format!("LISTEN {CHANNEL}"))).execute(&mut listener))
                    .await?
            }
        }
    }
}

fn encode(hints: &[(Uuid, u64)]) -> String {
    hints.iter().map(|(id, version)| format!("{}:{version} ", id.simple())).collect()
}

fn decode(payload: &str) -> Hints {
    let hint = |text: &str| text.split_once(':').and_then(|(id, version)| id.parse().ok().zip(version.parse().ok()));
    payload.split(' ').filter_map(hint).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_payload_fits_and_reads_back() {
        let hints = vec![(Uuid::new_v4(), u64::MAX); HINTS_PER_PAYLOAD];
        assert!(encode(&hints).len() < 8000);
        assert_eq!(decode(&encode(&hints)), hints);
    }
}
