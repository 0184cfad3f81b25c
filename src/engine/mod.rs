//! The computer opponent and the analysis of positions.
//!
//! A call blocks its thread, and no call affects the result of another. `docs/engine.md` explains the parts.

mod analysis;
mod board;
mod budget;
mod chance;
mod exact;
mod finding;
#[doc(hidden)]
pub mod lab;
mod levels;
mod lines;
mod model;
pub(crate) mod openings;
mod potential;
mod review;
mod search;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod threats;
mod tuning;
mod vectors;

use std::time::Duration;

use fastrand::Rng;

pub use self::analysis::{Analysis, Assessment, MoveValue, Verdict};
use self::budget::{Budget, Meter};
pub(crate) use self::exact::is_small;
pub(crate) use self::levels::is_quick;
pub(crate) use self::review::{Judgement, Review, ReviewedMove};
use crate::game::{Cell, Level, Position, Strength};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most time to take. Boards of at most 16 cells are solved whatever it says.
    pub think: Duration,
    /// Decides between equal moves.
    pub seed: u64,
}

impl Limits {
    /// What a person may set `think` to, and its default.
    pub(crate) const THINK_MS: std::ops::RangeInclusive<u64> = 10..=5000;
    pub(crate) const USUAL_MS: u64 = 500;
}

/// The computer's move, or `None` if play has ended.
pub fn choose_move(position: &Position, level: Level, limits: Limits) -> Option<Cell> {
    move_at(position, level.into(), limits)
}

/// The same at any strength.
pub(crate) fn move_at(position: &Position, strength: Strength, limits: Limits) -> Option<Cell> {
    if position.outcome().is_some() {
        return None;
    }
    let index = levels::choose(position, strength, limits.think, &mut Rng::with_seed(limits.seed));
    index.map(|index| position.rules().cell_at(index))
}

/// What can be proved about every legal move, or `None` if play has ended.
pub fn analyse(position: &Position, limits: Limits) -> Option<Analysis> {
    assess(position, limits).map(|assessment| assessment.analysis)
}

/// The analysis with the mover's chance, or `None` if play has ended.
pub fn assess(position: &Position, limits: Limits) -> Option<Assessment> {
    let in_play = position.outcome().is_none();
    in_play.then(|| survey::assess(position, Budget::time(limits.think), &mut Rng::with_seed(limits.seed)))
}

/// A judgement of each move that led to the position, finished or not. The first so many were `placed` by the
/// server, and are not blamed. It is cut short if it would take longer.
pub(crate) fn review(game: &Position, placed: usize, within: Duration) -> Review {
    review::review(game, placed, review::usual_nodes(game), &Meter::new(within))
}
