//! From a search's score to its player's expected score.

use super::tuning::{SCORE_PER_LOGIT, SUREST_GUESS};
use crate::game::Position;

/// The score at which the odds of winning are e to 1. It rises as the board fills, since a lead then has less room to
/// become a line.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    pub when_empty: f64,
    /// What it gains by the time that the board is full, in step with the square of the share that is marked.
    pub rise: f64,
}

impl Odds {
    pub const FITTED: Odds = Odds { when_empty: SCORE_PER_LOGIT[0], rise: SCORE_PER_LOGIT[1] };

    pub fn chance(self, score: i32, position: &Position) -> f64 {
        let filled = position.moves().len() as f64 / position.rules().cell_count() as f64;
        let logit = f64::from(score) / (self.when_empty + self.rise * filled * filled);
        (1.0 / (1.0 + (-logit).exp())).clamp(1.0 - SUREST_GUESS, SUREST_GUESS)
    }
}
