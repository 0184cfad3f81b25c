//! Shares of the pool, so that no kind of work can starve another.

use tokio::sync::{Semaphore, SemaphorePermit};

#[derive(Clone, Copy, Debug)]
pub enum Lane {
    /// Reads of single rows, which the write path needs too.
    Game,
    /// Pages of many rows.
    List,
    /// Deadlines and other background work.
    Upkeep,
}

pub struct Lanes {
    game: Semaphore,
    list: Semaphore,
    upkeep: Semaphore,
}

impl Lanes {
    /// One connection is left for the writer. In a small pool the lanes overlap, and take turns.
    pub fn new(connections: usize) -> Lanes {
        let (list, upkeep) = ((connections / 4).max(1), (connections / 5).max(1));
        let game = connections.saturating_sub(list + upkeep + 1).max(1);
        Lanes { game: Semaphore::new(game), list: Semaphore::new(list), upkeep: Semaphore::new(upkeep) }
    }

    pub async fn enter(&self, lane: Lane) -> SemaphorePermit<'_> {
        let places = match lane {
            Lane::Game => &self.game,
            Lane::List => &self.list,
            Lane::Upkeep => &self.upkeep,
        };
        places.acquire().await.expect("a lane is never closed")
    }
}
