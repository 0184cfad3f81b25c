//! Hands out a node's moves, the most likely first, and rates them only if the remembered one is not enough.

use super::node::Searcher;
use super::visit::Visit;
use crate::engine::board::CELL_SLOTS;
use crate::engine::model::Situation;
use crate::engine::tuning::{HISTORY_LIMIT, HISTORY_PER_PLY, KILLER_BONUS, PLY};

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) cell: usize,
    /// How many moves of its node came before it.
    pub(super) rank: usize,
    /// How far its rating falls short of the best in its node.
    pub(super) shortfall: i32,
}

/// One node's part of the stack, in which a move is its rating and its cell in one number.
pub(super) struct Moves {
    visit: Visit,
    remembered: Option<usize>,
    start: usize,
    /// Where the moves not yet handed out begin, once they are rated.
    next: Option<usize>,
    best_rating: i32,
}

impl Moves {
    #[inline]
    pub(super) fn new(searcher: &Searcher, visit: Visit, remembered: Option<usize>) -> Moves {
        Moves { visit, remembered, start: searcher.stack.len(), next: None, best_rating: 0 }
    }

    #[inline]
    pub(super) fn pick(&mut self, searcher: &mut Searcher, rank: usize) -> Option<Move> {
        if let Some(cell) = self.remembered.filter(|_| rank == 0) {
            return Some(Move { cell, rank, shortfall: 0 });
        }
        if self.next.is_none() {
            self.rate(searcher);
        }
        loop {
            let next = self.next.unwrap_or(self.start);
            let rest = &mut searcher.stack[next..];
            let best = rest.iter().copied().max()?;
            rest.swap(0, rest.iter().position(|&other| other == best)?);
            let (rating, cell) = (best >> CELL_SLOTS.ilog2(), best as usize % CELL_SLOTS);
            if self.next.replace(next + 1).is_none() {
                self.best_rating = rating;
            }
            if Some(cell) != self.remembered {
                return Some(Move { cell, rank, shortfall: self.best_rating - rating });
            }
        }
    }

    #[inline]
    pub(super) fn finish(self, searcher: &mut Searcher) {
        searcher.stack.truncate(self.start);
    }

    fn rate(&self, searcher: &mut Searcher) {
        let Visit { mover, ply, .. } = self.visit;
        let situation = Situation::of(searcher.board, mover);
        let History { earned, killers } = &searcher.history;
        let (earned, killer) = (&earned[mover.index()], usize::from(killers[ply as usize % KILLERS]));
        searcher.policy.rate(&situation, situation.candidates(), |cell, rating| {
            let bonus = i32::from(earned[cell % CELL_SLOTS]) + if cell == killer { KILLER_BONUS } else { 0 };
            searcher.stack.push((rating + bonus) << CELL_SLOTS.ilog2() | cell as i32);
        });
    }
}

const KILLERS: usize = 64;

/// How moves have fared elsewhere in this search, which adds to their ratings.
pub(super) struct History {
    /// By player and cell.
    earned: [[i16; CELL_SLOTS]; 2],
    /// For each ply, the last move that was too good for the opponent to allow.
    killers: [u16; KILLERS],
}

impl History {
    pub(super) fn new() -> History {
        History { earned: [[0; CELL_SLOTS]; 2], killers: [u16::MAX; KILLERS] }
    }

    /// Moves a cell's rating up or down, by less the further it has already moved.
    #[inline]
    pub(super) fn note(&mut self, visit: Visit, cell: usize, refutes: bool) {
        let mut bonus = (HISTORY_PER_PLY * (visit.depth.max(0) + PLY) / PLY).min(HISTORY_LIMIT / 2);
        if refutes {
            self.killers[visit.ply as usize % KILLERS] = cell as u16;
        } else {
            bonus /= -4;
        }
        let earned = &mut self.earned[visit.mover.index()][cell % CELL_SLOTS];
        *earned += (bonus - i32::from(*earned) * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}
