//! A rule of thumb for how much a move deserves a look. The lower levels and the provers go by it.

use std::cmp::Reverse;

use super::{Board, CellSet};
use crate::engine::tuning::{BLOCKING_PULL, BUILDING_PULL, SHAPE_PULL, THREAT_PULL};
use crate::game::Seat;

impl Board {
    /// How much a mark in the cell would build for that player.
    pub(in crate::engine) fn pull(&self, cell: usize, seat: Seat) -> i32 {
        let shape_pull = |direction| SHAPE_PULL[self.prospect(cell).shape(seat, direction) as usize];
        THREAT_PULL[self.threat(cell, seat) as usize] + (0..4).map(shape_pull).sum::<i32>()
    }

    /// What a move builds and what it blocks.
    pub(in crate::engine) fn appeal(&self, cell: usize, mover: Seat) -> i32 {
        BUILDING_PULL * self.pull(cell, mover) + BLOCKING_PULL * self.pull(cell, mover.other())
    }

    /// Pushes the cells on a stack of moves, most appealing first.
    pub(in crate::engine) fn push_by_appeal(&self, cells: CellSet, mover: Seat, stack: &mut Vec<(i32, u16)>) {
        let start = stack.len();
        stack.extend(cells.into_iter().map(|cell| (self.appeal(cell, mover), cell as u16)));
        stack[start..].sort_unstable_by_key(|&(appeal, _)| Reverse(appeal));
    }
}
