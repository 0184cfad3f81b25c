//! Iterative deepening over the fitted model. It prunes freely, so it chooses moves and proves nothing.

mod fours;
mod memory;
mod moves;
mod node;
mod score;
mod visit;

use std::cmp::Reverse;

use fastrand::Rng;

pub(super) use self::fours::win_by_fours;
use self::node::Searcher;
pub use self::score::is_decisive;
use self::score::{DECISIVE, INFINITE};
use self::visit::{Move, Visit};
use super::board::{Board, CELL_SLOTS, CellSet};
use super::budget::{Budget, Spent};
use super::model::{Model, Situation, rated};
use super::tuning::{DECISIVE_ROUNDS, DEEPEST_SEARCH, FIRST_WINDOW, PLY, ROOT_SHORTFALL_TRIED};
use crate::game::Seat;

/// What a search found.
#[derive(Clone, Copy)]
pub struct Choice {
    pub(super) cell: usize,
    /// For the mover, in the model's units unless it is decisive.
    pub score: i32,
    /// The plies of the last round that finished.
    pub depth: i32,
}

/// The most promising of the `allowed` moves, or `None` if there are none.
pub(super) fn best_move(
    board: &mut Board,
    model: &Model,
    mover: Seat,
    allowed: CellSet,
    budget: Budget,
    rng: &mut Rng,
) -> Option<Choice> {
    let moves = root_moves(board, model, mover, allowed, rng);
    let deepest = DEEPEST_SEARCH.min(2 * board.free().len() as i32);
    let mut searcher = Searcher::new(board, model, budget);
    let choice = Choice { cell: moves.first()?.cell, score: searcher.estimate(mover), depth: 0 };
    let mut root = Root { searcher, mover, moves, choice };
    let mut decisive_rounds = 0;
    while root.choice.depth < deepest && decisive_rounds < DECISIVE_ROUNDS && root.deepen().is_ok() {
        decisive_rounds = if is_decisive(root.choice.score) { decisive_rounds + 1 } else { 0 };
    }
    Some(root.choice)
}

/// Best rated first, and equal ones by lot.
fn root_moves(board: &Board, model: &Model, mover: Seat, allowed: CellSet, rng: &mut Rng) -> Vec<Move> {
    let situation = Situation::of(board, mover);
    let likely = allowed & board.forced(mover).unwrap_or_else(|| situation.candidates());
    let mut entries = Vec::new();
    model.policy.rate(&situation, if likely.is_empty() { allowed } else { likely }, &[0; CELL_SLOTS], &mut entries);
    let mut rated = Vec::from_iter(entries.into_iter().map(rated));
    rng.shuffle(&mut rated);
    rated.sort_by_key(|&(_, rating)| Reverse(rating));
    rated.iter().map(|&(cell, rating)| Move { cell, rank: 0, shortfall: rated[0].1 - rating }).collect()
}

struct Root<'a> {
    searcher: Searcher<'a>,
    mover: Seat,
    moves: Vec<Move>,
    choice: Choice,
}

impl Root<'_> {
    /// Searches a ply deeper, in a window around the last score that widens until the new one falls inside.
    fn deepen(&mut self) -> Result<(), Spent> {
        let (plies, guess) = (self.choice.depth + 1, self.choice.score);
        let mut width = if plies < 4 || is_decisive(guess) { 2 * INFINITE } else { FIRST_WINDOW };
        let (mut alpha, mut beta) = ((guess - width).max(-INFINITE), (guess + width).min(INFINITE));
        loop {
            let score = self.promote_best(Visit { mover: self.mover, depth: plies * PLY, ply: 0, alpha, beta })?;
            width = (2 * width).min(2 * INFINITE);
            match score {
                _ if score <= alpha => alpha = (score - width).max(-INFINITE),
                _ if score >= beta => beta = (score + width).min(INFINITE),
                _ => break,
            }
        }
        self.choice.depth = plies;
        Ok(())
    }

    /// Brings each new best move to the front as it is found, so an unfinished round still counts.
    fn promote_best(&mut self, mut visit: Visit) -> Result<i32, Spent> {
        let mut best = -INFINITE;
        for rank in 0..self.moves.len() {
            let next = Move { rank, ..self.moves[rank] };
            if best > -DECISIVE && next.shortfall > visit.by_depth(ROOT_SHORTFALL_TRIED) {
                continue;
            }
            let score = self.searcher.score_move(visit, next)?;
            best = best.max(score);
            if score > visit.alpha {
                visit.alpha = score;
                self.choice = Choice { cell: next.cell, score, ..self.choice };
                self.moves[rank].shortfall = 0;
                self.moves[..=rank].rotate_right(1);
            }
            if score >= visit.beta {
                break;
            }
        }
        Ok(best)
    }
}
