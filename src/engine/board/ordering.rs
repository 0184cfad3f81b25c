use std::cmp::Reverse;

use super::{Board, CellSet};
use crate::engine::tuning::{BLOCKING_PULL, BUILDING_PULL};
use crate::game::Seat;

impl Board {
    /// How much a move deserves a look, for what it builds and what it blocks.
    pub(in crate::engine) fn appeal(&self, cell: usize, mover: Seat) -> i32 {
        BUILDING_PULL * self.pull(cell, mover) + BLOCKING_PULL * self.pull(cell, mover.other())
    }

    /// Pushes the cells on a search's stack of moves, most appealing first.
    pub(in crate::engine) fn push_by_appeal(&self, cells: CellSet, mover: Seat, stack: &mut Vec<(i32, u16)>) {
        let start = stack.len();
        stack.extend(cells.into_iter().map(|cell| (self.appeal(cell, mover), cell as u16)));
        stack[start..].sort_unstable_by_key(|&(appeal, _)| Reverse(appeal));
    }
}
