//! Keys that tell positions apart without collisions, and are equal for mirror images.

use std::array;

use crate::game::{Cell, Position, Rules};

const SYMMETRIES: usize = 8;

/// The marks made since the root as a number in base 3, once for each way of turning or flipping the board.
#[derive(Clone, Copy, Default)]
pub(super) struct Images([u64; SYMMETRIES]);

impl Images {
    /// The images of a lone digit 1 in each free cell. A symmetry that the root lacks acts as the identity.
    pub(super) fn of_free_cells(position: &Position) -> Vec<Images> {
        let rules = position.rules();
        let free: Vec<Cell> = position.legal_moves().collect();
        let holds: [bool; SYMMETRIES] = array::from_fn(|symmetry| {
            let keeps = |cell| image(rules, cell, symmetry).is_some_and(|to| position.mark(to) == position.mark(cell));
            rules.cells().all(keeps)
        });
        let digit = |cell, symmetry: usize| {
            let moved = image(rules, cell, symmetry).filter(|_| holds[symmetry]).unwrap_or(cell);
            3u64.pow(free.partition_point(|&other| other < moved) as u32)
        };
        free.iter().map(|&cell| Images(array::from_fn(|symmetry| digit(cell, symmetry)))).collect()
    }

    pub(super) fn with_mark(self, cell: &Images, by_attacker: bool) -> Images {
        Images(array::from_fn(|symmetry| self.0[symmetry] + (cell.0[symmetry] << u8::from(by_attacker))))
    }

    pub(super) fn key(&self, attacker_to_move: bool) -> u64 {
        self.0.into_iter().fold(u64::MAX, u64::min) << 1 | u64::from(attacker_to_move)
    }
}

/// The bits of `symmetry` ask for a flip of the rows, a flip of the columns and a transposition.
fn image(rules: Rules, cell: Cell, symmetry: usize) -> Option<Cell> {
    let flipped =
        |bit: usize, place: u8, side: u8| i64::from(if symmetry & bit == 0 { place } else { side + 1 - place });
    let (row, column) = (flipped(1, cell.row(), rules.rows()), flipped(2, cell.column(), rules.columns()));
    if symmetry & 4 == 0 { rules.cell(row, column) } else { rules.cell(column, row) }
}
