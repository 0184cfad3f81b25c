//! Runs the engine off the async threads, in lanes that cannot hold each other up.

use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use prometheus::IntGauge;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::Error;
use crate::engine::{self, Analysis, Limits};
use crate::game::{Cell, Level, Position};
use crate::metrics::{Counted, Metrics};

/// No search waits longer than this for its turn, and no lane admits more than it could start in that time.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// Roughly the longest search in a quick lane.
const QUICK_SEARCH: Duration = Duration::from_millis(5);
const SHORTEST_THINK: Duration = Duration::from_millis(10);

pub struct Thinker {
    think: Duration,
    stopping: CancellationToken,
    quick_moves: Lane,
    slow_moves: Lane,
    quick_analysis: Lane,
    slow_analysis: Lane,
}

struct Lane {
    /// One for each search that is running or waiting.
    places: Arc<Semaphore>,
    threads: Arc<Semaphore>,
    length: IntGauge,
}

impl Thinker {
    pub fn new(think: Duration, metrics: &Metrics, stopping: CancellationToken) -> Thinker {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let lane = |name, threads: usize, search: Duration| Lane {
            places: Semaphore::new(threads * (1 + LONGEST_WAIT.div_duration_f32(search) as usize)).into(),
            threads: Semaphore::new(threads).into(),
            length: metrics.engine_queue.with_label_values(&[name]),
        };
        Thinker {
            think,
            stopping,
            quick_moves: lane("quick_moves", cores.div_ceil(2), QUICK_SEARCH),
            slow_moves: lane("slow_moves", cores.div_ceil(2), think),
            quick_analysis: lane("quick_analysis", cores.div_ceil(4), QUICK_SEARCH),
            slow_analysis: lane("slow_analysis", cores.div_ceil(4), think),
        }
    }

    /// Hurries so as to answer within `time_left`, if that is given, even when its lane is busy.
    pub async fn choose_move(
        &self,
        position: Position,
        level: Level,
        time_left: Option<Duration>,
    ) -> Result<Cell, Error> {
        let due = Instant::now() + time_left.unwrap_or(Duration::MAX).min(LONGEST_WAIT + self.think);
        let search = || {
            let (position, think) = (position.clone(), self.think);
            move || {
                let think = due.saturating_duration_since(Instant::now()).clamp(SHORTEST_THINK, think);
                engine::choose_move(&position, level, limits(think))
            }
        };
        // Only `hard` uses the think time.
        if level != Level::Hard || engine::is_small(position.rules()) {
            return self.run(&self.quick_moves, LONGEST_WAIT, search()).await;
        }
        let Some(short) = time_left.filter(|&left| left < LONGEST_WAIT) else {
            return self.run(&self.slow_moves, LONGEST_WAIT, search()).await;
        };
        match self.run(&self.slow_moves, short, search()).await {
            Err(Error::EngineBusy) => {
                let glance = move || engine::choose_move(&position, level, limits(SHORTEST_THINK));
                self.run(&self.quick_moves, LONGEST_WAIT, glance).await
            }
            found => found,
        }
    }

    pub async fn analyse(&self, position: Position) -> Result<Analysis, Error> {
        let lane = if engine::is_small(position.rules()) { &self.quick_analysis } else { &self.slow_analysis };
        let limits = limits(self.think);
        self.run(lane, LONGEST_WAIT, move || engine::analyse(&position, limits)).await
    }

    async fn run<T: Send + 'static>(
        &self,
        lane: &Lane,
        wait: Duration,
        search: impl FnOnce() -> Option<T> + Send + 'static,
    ) -> Result<T, Error> {
        let place = lane.places.clone().try_acquire_owned().map_err(|_| Error::EngineBusy)?;
        let counted = Counted::new(&lane.length);
        let thread = tokio::select! {
            biased;
            thread = tokio::time::timeout(wait, lane.threads.clone().acquire_owned()) => thread.map_err(|_| Error::EngineBusy)?,
            () = self.stopping.cancelled() => return Err(Error::Stopping),
        };
        let found = tokio::task::spawn_blocking(move || {
            // Held by the search itself, which runs on if its client hangs up.
            let _held = (place, thread, counted);
            search()
        });
        let found = found.await.map_err(|error| Error::Internal(format!("the search failed: {error}")))?;
        found.ok_or_else(|| Error::Internal("the search found no move".into()))
    }
}

fn limits(think: Duration) -> Limits {
    Limits { think, seed: fastrand::u64(..) }
}
