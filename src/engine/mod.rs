//! The computer opponent and the analysis of positions.
//!
//! A call blocks its thread, owns all its tables and shares nothing. `docs/engine.md` explains the parts.

mod analysis;
mod board;
mod budget;
mod exact;
mod finding;
mod levels;
mod lines;
mod potential;
mod search;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod threats;
mod tuning;

use std::time::Duration;

use fastrand::Rng;

pub use self::analysis::{Analysis, MoveValue, Verdict};
use self::budget::Budget;
pub(crate) use self::exact::is_small;
use crate::game::{Cell, Level, Position};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most time to take. Boards of at most 16 cells are solved whatever it says.
    pub think: Duration,
    /// Decides between equal moves.
    pub seed: u64,
}

/// The computer's move, or `None` if play has ended.
pub fn choose_move(position: &Position, level: Level, limits: Limits) -> Option<Cell> {
    if position.outcome().is_some() {
        return None;
    }
    let rng = &mut Rng::with_seed(limits.seed);
    let index = match level {
        Level::Easy => levels::easy(position, rng),
        Level::Medium => levels::medium(position, rng),
        Level::Hard => levels::hard(position, Budget::time(limits.think), rng),
    };
    index.map(|index| position.rules().cell_at(index))
}

/// What can be proved about every legal move, or `None` if play has ended.
pub fn analyse(position: &Position, limits: Limits) -> Option<Analysis> {
    let in_play = position.outcome().is_none();
    in_play.then(|| survey::analyse(position, Budget::time(limits.think), &mut Rng::with_seed(limits.seed)))
}
