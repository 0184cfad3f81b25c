//! Hands out a node's moves, the most likely first, and rates them only if the remembered one is not enough.

use super::visit::{Move, Visit};
use crate::engine::board::{Board, CELL_SLOTS};
use crate::engine::model::{Policy, Ratings, Situation, rated};
use crate::engine::tuning::{HISTORY_LIMIT, HISTORY_PER_PLY, KILLER_BONUS, PLY};
use crate::engine::vectors::widened;

const KILLERS: usize = 64;

/// What one search knows of the order in which to try moves.
pub(super) struct Order<'a> {
    policy: &'a Policy,
    /// The rated moves of every node from the root to the current one.
    stack: Vec<i32>,
    /// For each player, how moves have fared elsewhere in this search, which adds to their ratings.
    earned: [Ratings; 2],
    /// For each ply, the last move that was too good for the opponent to allow.
    killers: [u16; KILLERS],
}

/// One node's part of the stack.
pub(super) struct Moves {
    visit: Visit,
    remembered: Option<usize>,
    start: usize,
    /// Where the moves not yet handed out begin, once they are rated.
    next: Option<usize>,
    best_rating: i32,
}

impl Order<'_> {
    pub(super) fn new(policy: &Policy) -> Order<'_> {
        Order { policy, stack: Vec::new(), earned: [[0; CELL_SLOTS]; 2], killers: [u16::MAX; KILLERS] }
    }

    #[inline]
    pub(super) fn start(&self, visit: Visit, remembered: Option<usize>) -> Moves {
        Moves { visit, remembered, start: self.stack.len(), next: None, best_rating: 0 }
    }

    #[inline]
    pub(super) fn pick(&mut self, moves: &mut Moves, board: &Board, rank: usize) -> Option<Move> {
        if let Some(cell) = moves.remembered.filter(|_| rank == 0) {
            return Some(Move { cell, rank, shortfall: 0 });
        }
        if moves.next.is_none() {
            self.rate(board, moves.visit);
        }
        loop {
            let next = moves.next.unwrap_or(moves.start);
            let (cell, rating) = rated(take_greatest(&mut self.stack[next..])?);
            if moves.next.replace(next + 1).is_none() {
                moves.best_rating = rating;
            }
            if Some(cell) != moves.remembered {
                return Some(Move { cell, rank, shortfall: moves.best_rating - rating });
            }
        }
    }

    #[inline]
    pub(super) fn finish(&mut self, moves: Moves) {
        self.stack.truncate(moves.start);
    }

    fn rate(&mut self, board: &Board, Visit { mover, ply, .. }: Visit) {
        let situation = Situation::of(board, mover);
        let (earned, killer) = (&mut self.earned[mover.index()], self.killers[ply as usize % KILLERS]);
        earned[usize::from(killer) % CELL_SLOTS] += KILLER_BONUS;
        self.policy.rate(&situation, situation.candidates(), earned, &mut self.stack);
        earned[usize::from(killer) % CELL_SLOTS] -= KILLER_BONUS;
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

widened! {
    /// The first entry takes its place. No two are equal.
    fn take_greatest(entries: &mut [i32]) -> Option<i32> {
        let (first, mut greatest) = (*entries.first()?, i32::MIN);
        for &entry in &*entries {
            greatest = greatest.max(entry);
        }
        for entry in entries {
            *entry = if *entry == greatest { first } else { *entry };
        }
        Some(greatest)
    }
}
