//! When a connection has been quiet for too long.
//!
//! hyper's own header timer would also close idle keep-alives, and HTTP/2 has none.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

const HEADERS_TIME: Duration = Duration::from_secs(10);
/// Longer than the 60 s for which proxies usually keep a connection, so that they close first.
const IDLE_TIME: Duration = Duration::from_secs(65);
const STALL_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    /// A request was begun, or a connection opened, and its headers have not all come.
    Headers,
    Idle,
    /// The client has stopped reading.
    Stalled,
}

pub struct Activity(Mutex<State>);

struct State {
    in_flight: usize,
    /// HTTP/2 has bytes between requests, such as pings, that begin no request.
    is_multiplexed: bool,
    idle_since: Instant,
    headers_since: Option<Instant>,
    stalled_since: Option<Instant>,
}

/// A request that is being answered.
pub struct InFlight(Arc<Activity>);

impl Activity {
    pub fn new() -> Arc<Activity> {
        let now = Instant::now();
        let state = State {
            in_flight: 0,
            is_multiplexed: false,
            idle_since: now,
            headers_since: Some(now),
            stalled_since: None,
        };
        Arc::new(Activity(Mutex::new(state)))
    }

    pub fn note_bytes_read(&self) {
        let mut state = self.0.lock();
        if state.in_flight == 0 && !state.is_multiplexed {
            state.headers_since.get_or_insert_with(Instant::now);
        }
    }

    pub fn note_write(&self, is_blocked: bool) {
        let mut state = self.0.lock();
        state.stalled_since = is_blocked.then(|| state.stalled_since.unwrap_or_else(Instant::now));
    }

    pub fn begin_request(self: &Arc<Self>, is_multiplexed: bool) -> InFlight {
        let mut state = self.0.lock();
        state.in_flight += 1;
        state.is_multiplexed = is_multiplexed;
        state.headers_since = None;
        InFlight(self.clone())
    }

    pub fn is_idle_for(&self, span: Duration) -> bool {
        let state = self.0.lock();
        state.headers_since.is_none() && state.idle_since.elapsed() >= span
    }

    /// Waits until a limit is passed. No limit is shorter than `HEADERS_TIME`, so looking that often misses
    /// none, and requests need not reset a timer.
    pub async fn lapse(&self) -> Lapse {
        loop {
            let (now, next) = (Instant::now(), self.next_lapse());
            match next {
                Some((due, lapse)) if due <= now => return lapse,
                Some((due, _)) => tokio::time::sleep_until(due.min(now + HEADERS_TIME)).await,
                None => tokio::time::sleep(HEADERS_TIME).await,
            }
        }
    }

    fn next_lapse(&self) -> Option<(Instant, Lapse)> {
        let state = self.0.lock();
        let limits = [
            state.headers_since.map(|since| (since + HEADERS_TIME, Lapse::Headers)),
            state.stalled_since.map(|since| (since + STALL_TIME, Lapse::Stalled)),
            (state.in_flight == 0 && state.headers_since.is_none())
                .then(|| (state.idle_since + IDLE_TIME, Lapse::Idle)),
        ];
        limits.into_iter().flatten().min_by_key(|&(due, _)| due)
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        let mut state = self.0.0.lock();
        state.in_flight -= 1;
        state.idle_since = Instant::now();
    }
}
