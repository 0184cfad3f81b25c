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
use super::tuning::{DEEPEST_SEARCH, PLY};
use crate::game::Seat;

/// The most promising of the `allowed` moves, or `None` if there are none.
pub(super) fn best_move(
    board: &mut Board,
    mover: Seat,
    allowed: CellSet,
    budget: Budget,
    rng: &mut Rng,
) -> Option<usize> {
    let close = allowed & (board.nearby() | board.fours(mover) | board.fours(mover.other()));
    let mut moves: Vec<usize> = if close.is_empty() { allowed } else { close }.into_iter().collect();
    rng.shuffle(&mut moves);
    moves.sort_by_key(|&cell| Reverse(board.appeal(cell, mover)));
    if moves.len() > 1 {
        let deepest = DEEPEST_SEARCH.min(board.free().into_iter().count() as i32);
        let mut searcher = Searcher::new(board, budget);
        for plies in 1..=deepest {
            match promote_best(&mut searcher, mover, &mut moves, plies * PLY) {
                Ok(score) if !is_decisive(score) => {}
                _ => break,
            }
        }
    }
    moves.first().copied()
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
