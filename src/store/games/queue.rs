//! Group commit: one writer takes whatever is queued and saves it in one transaction, with no timer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::row::RowWrite;
use crate::metrics::Metrics;
use crate::store::{Saved, StoreError, Write};
use crate::vital::vital;

const QUEUE_LENGTH: usize = 16_384;
const BATCH_LENGTH: usize = 512;
/// A write that has waited this long is dropped, so that it cannot land long after its client gave up.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// A database that saves writes in batches.
pub trait Committer: Send + 'static {
    /// Whether each write won. An empty batch asks only whether a write could be made. If the last batch
    /// `failed`, that takes really writing something: nothing less shows that a full disk has room again.
    fn commit(
        &mut self,
        writes: Vec<RowWrite>,
        failed: bool,
    ) -> impl Future<Output = Result<Vec<bool>, StoreError>> + Send;

    fn close(self) -> impl Future<Output = ()> + Send;
}

pub struct CommitQueue {
    jobs: mpsc::Sender<Job>,
    closing: CancellationToken,
    writer: tokio::sync::Mutex<Option<JoinHandle<()>>>,
}

struct Job {
    write: Option<RowWrite>,
    queued: Instant,
    won: oneshot::Sender<Result<bool, StoreError>>,
}

impl CommitQueue {
    pub fn start(committer: impl Committer, metrics: Arc<Metrics>) -> CommitQueue {
        let (jobs, inbox) = mpsc::channel(QUEUE_LENGTH);
        let closing = CancellationToken::new();
        let writer = tokio::spawn(vital("writer", write_batches(committer, inbox, closing.clone(), metrics)));
        CommitQueue { jobs, closing, writer: Some(writer).into() }
    }

    pub async fn save(&self, write: &Write) -> Result<Saved, StoreError> {
        Ok(if self.submit(Some(RowWrite::of(write))).await? { Saved::Done } else { Saved::Lost })
    }

    /// Goes through the queue like a write, and so fails when writes do.
    pub async fn probe(&self) -> Result<(), StoreError> {
        self.submit(None).await.map(drop)
    }

    pub async fn close(&self) {
        self.closing.cancel();
        if let Some(writer) = self.writer.lock().await.take() {
            _ = writer.await;
        }
    }

    async fn submit(&self, write: Option<RowWrite>) -> Result<bool, StoreError> {
        let (won, answer) = oneshot::channel();
        let queued = self.jobs.try_send(Job { write, queued: Instant::now(), won });
        queued.map_err(|_| StoreError::Unavailable("the write queue is full or closed".into()))?;
        answer.await.map_err(|_| StoreError::Unavailable("the write waited too long for the database".into()))?
    }
}

async fn write_batches(
    mut committer: impl Committer,
    mut inbox: mpsc::Receiver<Job>,
    closing: CancellationToken,
    metrics: Arc<Metrics>,
) {
    let (mut batch, mut failed) = (Vec::new(), false);
    loop {
        tokio::select! {
            taken = inbox.recv_many(&mut batch, BATCH_LENGTH) => if taken == 0 { break },
            () = closing.cancelled(), if !inbox.is_closed() => inbox.close(),
        }
        // Requests that have already arrived get to join this batch. An idle server loses no time by it.
        tokio::task::yield_now().await;
        let room = BATCH_LENGTH - batch.len();
        batch.extend(std::iter::from_fn(|| inbox.try_recv().ok()).take(room));
        let started = Instant::now();
        batch.retain(|job| started - job.queued < LONGEST_WAIT);
        if batch.is_empty() {
            continue;
        }
        // Probes go last, so that the writes line up with their results.
        batch.sort_by_key(|job| job.write.is_none());
        let writes: Vec<_> = batch.iter_mut().filter_map(|job| job.write.take()).collect();
        let size = writes.len();
        let results = committer.commit(writes, failed).await;
        failed = results.is_err();
        if size > 0 && !failed {
            metrics.commit_batch_size.observe(size as f64);
            metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        }
        for (index, job) in batch.drain(..).enumerate() {
            _ = job.won.send(results.as_ref().map(|won| won.get(index) == Some(&true)).map_err(Clone::clone));
        }
    }
    committer.close().await;
}
