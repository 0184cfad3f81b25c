//! What each player could make in each free cell, with a trail of the changes. A search spends most of its time here.

use super::Board;
use super::blend::{BLENDS, Blend, Blends};
use super::cell_set::CellSet;
use super::shape::{Shape, ShapePair};
use super::threat::Threat;
use crate::game::{Rules, Seat};

/// More than any board has, and a power of two, so that a remainder stands in for a check of bounds.
pub(in crate::engine) const CELL_SLOTS: usize = (Rules::MOST_CELLS + 1).next_power_of_two();

/// A [`ShapePair`] for each direction, from the lowest byte up. A taken cell is dead in every direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine) struct Prospect(u32);

impl Prospect {
    #[inline(always)]
    pub(in crate::engine) fn pairs(self) -> [ShapePair; 4] {
        self.0.to_le_bytes()
    }

    #[inline(always)]
    pub(super) fn shape(self, seat: Seat, direction: usize) -> Shape {
        Shape::ALL[self.shape_number(seat, direction)]
    }

    #[inline(always)]
    pub(in crate::engine) fn shape_number(self, seat: Seat, direction: usize) -> usize {
        (self.0 >> (8 * direction + 4 * seat.index()) & 15) as usize
    }

    /// Whether either player has a shape from `Four` up.
    #[inline(always)]
    fn is_forcing(self) -> bool {
        const _: () = assert!(Shape::Four as u8 == 0b1010);
        self.0 & (self.0 << 1 | self.0 << 2) & 0x8888_8888 != 0
    }
}

/// A new pair of shapes in one direction of one cell.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Change {
    old: Prospect,
    cell: u16,
    shift: u8,
    pub(in crate::engine) new_pair: ShapePair,
}

impl Change {
    /// The pair that was replaced, and then the cell's other three.
    #[inline(always)]
    pub(in crate::engine) fn old_pairs(self) -> [ShapePair; 4] {
        self.old.0.rotate_right(self.shift.into()).to_le_bytes()
    }
}

/// The part of the prospects that is quicker to copy than to undo.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    /// The cells in which either player has a threat from `Four` up.
    forcing: CellSet,
    /// For each player, a bit for each threat that they have in those cells.
    threats: [u16; 2],
    changes: usize,
}

pub(super) struct Prospects {
    cells: Box<[Prospect; CELL_SLOTS]>,
    pub(super) summary: Summary,
    blends: &'static Blends,
    /// Oldest first, and then room for more.
    trail: Vec<Change>,
}

impl Board {
    /// What the moves made on this board have changed, oldest first.
    #[inline(always)]
    pub(in crate::engine) fn changes(&self) -> &[Change] {
        &self.prospects.trail[..self.prospects.summary.changes]
    }

    /// For `Four` or above.
    #[inline(always)]
    pub(in crate::engine) fn has(&self, seat: Seat, threat: Threat) -> bool {
        debug_assert!(threat >= Threat::Four);
        self.prospects.summary.threats[seat.index()] >> threat as u8 & 1 == 1
    }

    /// The free cells whose threat lies in that range, which starts at `Four` or above.
    #[inline(always)]
    pub(in crate::engine) fn threats(&self, seat: Seat, weakest: Threat, strongest: Threat) -> CellSet {
        debug_assert!(weakest >= Threat::Four);
        let prospects = &self.prospects;
        if prospects.summary.threats[seat.index()] & ((2 << strongest as u8) - (1 << weakest as u8)) == 0 {
            return CellSet::default();
        }
        prospects.summary.forcing.filter(|cell| (weakest..=strongest).contains(&prospects.blend(cell, seat).threat))
    }
}

impl Prospects {
    pub(super) fn new() -> Prospects {
        let cells = Box::new([Prospect::default(); CELL_SLOTS]);
        Prospects { cells, summary: Summary::default(), blends: &BLENDS, trail: Vec::new() }
    }

    /// Sets up the free cells, and leaves no trail.
    pub(super) fn fill(&mut self, free: CellSet, pairs: impl Fn(usize) -> [ShapePair; 4]) {
        free.into_iter().for_each(|cell| self.cells[cell] = Prospect(u32::from_le_bytes(pairs(cell))));
        self.summary.forcing = free;
        self.summarise();
    }

    #[inline(always)]
    pub(super) fn at(&self, cell: usize) -> Prospect {
        self.cells[cell % CELL_SLOTS]
    }

    #[inline(always)]
    pub(super) fn blend(&self, cell: usize, seat: Seat) -> Blend {
        let shapes = self.at(cell).0 >> (4 * seat.index()) & 0x0f0f_0f0f;
        self.blends[usize::from((shapes | shapes >> 12) as u16)]
    }

    /// Gives at most `most` cells their pairs in one direction. [`Prospects::summarise`] must follow.
    #[inline(always)]
    pub(super) fn set_pairs(&mut self, direction: usize, most: usize, pairs: impl Iterator<Item = (usize, ShapePair)>) {
        let mut end = self.summary.changes;
        if self.trail.len() < end + most {
            self.trail.resize(2 * (end + most), Change::default());
        }
        let (trail, cells, shift) = (&mut self.trail[..], &mut *self.cells, 8 * direction as u8);
        for (cell, new_pair) in pairs {
            let old = cells[cell % CELL_SLOTS];
            let new = Prospect(old.0 & !(0xff << shift) | u32::from(new_pair) << shift);
            cells[cell % CELL_SLOTS] = new;
            // Writing always and keeping sometimes is quicker than a branch that cannot be foreseen.
            trail[end] = Change { old, cell: cell as u16, shift, new_pair };
            end += usize::from(new != old);
            if Prospect(new_pair.into()).is_forcing() {
                self.summary.forcing.insert(cell);
            }
        }
        self.summary.changes = end;
    }

    #[inline(always)]
    pub(super) fn summarise(&mut self) {
        let mut threats = [0; 2];
        self.summary.forcing = self.summary.forcing.filter(|cell| {
            threats[0] |= 1 << self.blend(cell, Seat::One).threat as u8;
            threats[1] |= 1 << self.blend(cell, Seat::Two).threat as u8;
            self.at(cell).is_forcing()
        });
        self.summary.threats = threats;
    }

    /// Takes back every change since the summary was copied.
    #[inline(always)]
    pub(super) fn restore(&mut self, summary: Summary) {
        let cells = &mut *self.cells;
        for change in self.trail[summary.changes..self.summary.changes].iter().rev() {
            cells[usize::from(change.cell) % CELL_SLOTS] = change.old;
        }
        self.summary = summary;
    }
}
