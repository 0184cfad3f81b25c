//! Iterative deepening over the pattern evaluation. It prunes freely, so it chooses moves and proves nothing.

mod leaf;
mod node;
mod score;

use std::cmp::Reverse;

use fastrand::Rng;

use self::node::{Searcher, Visit};
use self::score::{INFINITE, is_decisive};
use super::board::{Board, CellSet};
use super::budget::{Budget, Spent};
use super::tuning::{DEEPEST_SEARCH, PLY, SCORE_PER_LOGIT, SUREST_GUESS};
use crate::game::Seat;

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) cell: usize,
    score: i32,
}

impl Choice {
    /// The mover's expected score.
    pub(super) fn chance(self) -> f64 {
        (1.0 / (1.0 + (-f64::from(self.score) / SCORE_PER_LOGIT).exp())).clamp(1.0 - SUREST_GUESS, SUREST_GUESS)
    }
}

/// The most promising of the `allowed` moves, or `None` if there are none.
pub(super) fn best_move(
    board: &mut Board,
    mover: Seat,
    allowed: CellSet,
    budget: Budget,
    rng: &mut Rng,
) -> Option<Choice> {
    let close = allowed & (board.nearby() | board.fours(mover) | board.fours(mover.other()));
    let mut moves: Vec<usize> = if close.is_empty() { allowed } else { close }.into_iter().collect();
    rng.shuffle(&mut moves);
    moves.sort_by_key(|&cell| Reverse(board.appeal(cell, mover)));
    let deepest = DEEPEST_SEARCH.min(board.free().into_iter().count() as i32);
    let mut searcher = Searcher::new(board, budget);
    let mut score = searcher.estimate(mover);
    for plies in 1..=deepest {
        let Ok(found) = promote_best(&mut searcher, mover, &mut moves, plies * PLY) else { break };
        score = found;
        if is_decisive(score) {
            break;
        }
    }
    moves.first().map(|&cell| Choice { cell, score })
}

/// Brings each new best move to the front as it is found, so an unfinished round still counts.
fn promote_best(searcher: &mut Searcher, mover: Seat, moves: &mut [usize], depth: i32) -> Result<i32, Spent> {
    let mut visit = Visit { mover, depth, ply: 0, alpha: -INFINITE, beta: INFINITE };
    for rank in 0..moves.len() {
        let score = searcher.score_move(visit, moves[rank], rank)?;
        if score > visit.alpha {
            visit.alpha = score;
            moves[..=rank].rotate_right(1);
        }
    }
    Ok(visit.alpha)
}
