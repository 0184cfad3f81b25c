//! Moves that have arrived and are not yet answered. A game does not time out under one that came in time.

use std::sync::Arc;

use parking_lot::Mutex;
use uuid::Uuid;

use crate::game::Moment;
use crate::service::registry::{Lease, Registry};

type Times = Arc<Mutex<Vec<Moment>>>;

#[derive(Default)]
pub struct Arrivals(Registry<Times>);

/// The move is pending until this is dropped.
pub struct PendingMove {
    pub arrived: Moment,
    times: Times,
    _lease: Lease<Times>,
}

impl Arrivals {
    pub fn note(&self, game: Uuid, arrived: Moment) -> PendingMove {
        let (lease, times) = self.0.lease(game);
        times.lock().push(arrived);
        PendingMove { arrived, times, _lease: lease }
    }

    pub fn any_before(&self, game: Uuid, deadline: Moment) -> bool {
        self.0.get(game).is_some_and(|times| times.lock().iter().any(|&arrived| arrived < deadline))
    }
}

impl Drop for PendingMove {
    fn drop(&mut self) {
        let mut times = self.times.lock();
        if let Some(place) = times.iter().position(|&time| time == self.arrived) {
            times.swap_remove(place);
        }
    }
}
