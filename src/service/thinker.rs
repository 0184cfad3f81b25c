//! Runs the engine off the async threads, in lanes that cannot hold each other up.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use prometheus::IntGauge;
use tokio::sync::Semaphore;

use super::Error;
use crate::engine::{self, Analysis, Limits};
use crate::game::{Cell, Level, Position};
use crate::metrics::{Counted, Metrics};

/// No search waits longer than this for its turn, and no lane admits more than it could start in that time.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// Roughly the longest search in a quick lane.
const QUICK_SEARCH: Duration = Duration::from_millis(5);

pub struct Thinker {
    think: Duration,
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
    pub fn new(think: Duration, metrics: &Metrics) -> Thinker {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let lane = |name, threads: usize, search: Duration| Lane {
            places: Semaphore::new(threads * (1 + LONGEST_WAIT.div_duration_f32(search) as usize)).into(),
            threads: Semaphore::new(threads).into(),
            length: metrics.engine_queue.with_label_values(&[name]),
        };
        Thinker {
            think,
            quick_moves: lane("quick_moves", cores.div_ceil(2), QUICK_SEARCH),
            slow_moves: lane("slow_moves", cores.div_ceil(2), think),
            quick_analysis: lane("quick_analysis", cores.div_ceil(4), QUICK_SEARCH),
            slow_analysis: lane("slow_analysis", cores.div_ceil(4), think),
        }
    }

    pub async fn choose_move(&self, position: Position, level: Level) -> Result<Cell, Error> {
        // Only `hard` uses the think time.
        let is_quick = level != Level::Hard || engine::is_small(position.rules());
        let lane = if is_quick { &self.quick_moves } else { &self.slow_moves };
        let limits = self.limits();
        lane.run(move || engine::choose_move(&position, level, limits)).await
    }

    pub async fn analyse(&self, position: Position) -> Result<Analysis, Error> {
        let lane = if engine::is_small(position.rules()) { &self.quick_analysis } else { &self.slow_analysis };
        let limits = self.limits();
        lane.run(move || engine::analyse(&position, limits)).await
    }

    fn limits(&self) -> Limits {
        Limits { think: self.think, seed: fastrand::u64(..) }
    }
}

impl Lane {
    async fn run<T: Send + 'static>(&self, search: impl FnOnce() -> Option<T> + Send + 'static) -> Result<T, Error> {
        let place = self.places.clone().try_acquire_owned().map_err(|_| Error::EngineBusy)?;
        let counted = Counted::new(&self.length);
        let thread = tokio::time::timeout(LONGEST_WAIT, self.threads.clone().acquire_owned()).await;
        let thread = thread.map_err(|_| Error::EngineBusy)?;
        let found = tokio::task::spawn_blocking(move || {
            // Held by the search itself, which runs on if its client hangs up.
            let _held = (place, thread, counted);
            search()
        });
        let found = found.await.map_err(|error| Error::Internal(format!("the search failed: {error}")))?;
        found.ok_or_else(|| Error::Internal("the search found no move".into()))
    }
}
