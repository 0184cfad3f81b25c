//! Runs the engine off the async threads, in lanes that cannot hold each other up. A busy lane thinks less.

use std::net::IpAddr;
use std::num::NonZero;
use std::time::Duration;

use prometheus::{IntCounter, IntGauge};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::Error;
use super::fair::FairQueue;
use crate::engine::{self, Assessment, Limits, Review};
use crate::game::{Cell, Position, Strength};
use crate::metrics::{Counted, Metrics};

/// A search aims to be answered within its think time and this.
const SLACK: Duration = Duration::from_millis(700);
const LONGEST_WAIT: Duration = Duration::from_millis(4500);
const SHORTEST_THINK: Duration = Duration::from_millis(2);
/// A review is counted in nodes, and seldom needs half of this.
const REVIEW_THINK: Duration = Duration::from_millis(3500);

pub struct Thinker {
    think: Duration,
    stopping: CancellationToken,
    quick_moves: Lane,
    slow_moves: Lane,
    /// For replies that could not wait for their turn among the slow ones.
    hurried_moves: Lane,
    quick_analysis: Lane,
    slow_analysis: Lane,
    reviews: Lane,
}

struct Lane {
    queue: FairQueue,
    length: IntGauge,
    /// `None` where the searches take no notice of their time.
    shortened: Option<IntCounter>,
}

#[derive(Clone, Copy)]
struct Timing {
    think: Duration,
    /// When the answer is wanted by.
    within: Duration,
    longest_wait: Duration,
}

impl Timing {
    fn usual(think: Duration) -> Timing {
        Timing { think, within: think + SLACK, longest_wait: LONGEST_WAIT }
    }
}

impl Thinker {
    pub fn new(think: Duration, metrics: &Metrics, stopping: CancellationToken) -> Thinker {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let lane = |name, cores_a_thread: usize, is_timed: bool| Lane {
            queue: FairQueue::new(cores.div_ceil(cores_a_thread)),
            length: metrics.engine_queue.with_label_values(&[name]),
            shortened: is_timed.then(|| metrics.searches_shortened.with_label_values(&[name])),
        };
        Thinker {
            think,
            stopping,
            quick_moves: lane("quick_moves", 2, false),
            slow_moves: lane("slow_moves", 2, true),
            hurried_moves: lane("hurried_moves", 4, true),
            quick_analysis: lane("quick_analysis", 4, false),
            slow_analysis: lane("slow_analysis", 4, true),
            reviews: lane("reviews", 4, true),
        }
    }

    /// Hurries so as to answer within `time_left`, if that is given, even when its lane is busy.
    pub async fn choose_move(
        &self,
        client: IpAddr,
        position: &Position,
        strength: Strength,
        time_left: Option<Duration>,
    ) -> Result<Cell, Error> {
        let search = || {
            let position = position.clone();
            move |limits| engine::move_at(&position, strength, limits)
        };
        let usual = Timing::usual(self.think);
        if engine::is_quick(strength) || engine::is_small(position.rules()) {
            return self.run(&self.quick_moves, client, usual, search()).await;
        }
        let Some(left) = time_left.filter(|&left| left < usual.within.max(LONGEST_WAIT)) else {
            return self.run(&self.slow_moves, client, usual, search()).await;
        };
        let hasty = Timing { within: left.min(usual.within), longest_wait: left, ..usual };
        match self.run(&self.slow_moves, client, hasty, search()).await {
            Err(Error::EngineBusy) => {
                self.run(&self.hurried_moves, client, Timing { within: Duration::ZERO, ..usual }, search()).await
            }
            found => found,
        }
    }

    pub async fn assess(&self, client: IpAddr, position: Position) -> Result<Assessment, Error> {
        let lane = if engine::is_small(position.rules()) { &self.quick_analysis } else { &self.slow_analysis };
        self.run(lane, client, Timing::usual(self.think), move |limits| engine::assess(&position, limits)).await
    }

    pub async fn review(&self, client: IpAddr, game: Position, placed: usize) -> Result<Review, Error> {
        let lane = if engine::is_small(game.rules()) { &self.quick_analysis } else { &self.reviews };
        self.run(lane, client, Timing::usual(REVIEW_THINK), move |limits| {
            Some(engine::review(&game, placed, limits.think))
        })
        .await
    }

    async fn run<T: Send + 'static>(
        &self,
        lane: &Lane,
        client: IpAddr,
        timing: Timing,
        search: impl FnOnce(Limits) -> Option<T> + Send + 'static,
    ) -> Result<T, Error> {
        let (due, counted) = (Instant::now() + timing.within, Counted::new(&lane.length));
        let turn = tokio::select! {
            biased;
            turn = lane.queue.turn(client, timing.longest_wait) => turn.ok_or(Error::EngineBusy)?,
            () = self.stopping.cancelled() => return Err(Error::Stopping),
        };
        let fair_time = due.saturating_duration_since(Instant::now()).mul_f64(turn.share.min(1.0));
        let think = fair_time.max(SHORTEST_THINK).min(timing.think);
        if let Some(shortened) = lane.shortened.as_ref().filter(|_| think < timing.think) {
            shortened.inc();
        }
        let found = tokio::task::spawn_blocking(move || {
            // Held by the search itself, which runs on if its client hangs up.
            let _held = (turn, counted);
            search(Limits { think, seed: fastrand::u64(..) })
        });
        let found = found.await.map_err(|error| Error::Internal(format!("the search failed: {error}")))?;
        found.ok_or_else(|| Error::Internal("the search found no move".into()))
    }
}
