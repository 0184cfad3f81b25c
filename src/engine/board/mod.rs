//! A board of any size that keeps, move by move, what each player could make in each free cell.
//!
//! Cells are places in reading order. The board does not know whose turn it is, so a search can pass.

mod blend;
mod cell_set;
mod geometry;
mod ordering;
mod prospects;
mod shape;
mod tactics;
#[cfg(test)]
mod tests;
mod threat;
mod tracks;

use self::blend::Blend;
pub(super) use self::cell_set::CellSet;
use self::geometry::Geometry;
pub(super) use self::prospects::{CELL_SLOTS, Change};
use self::prospects::{Prospect, Prospects, Summary};
use self::shape::Shapes;
pub(super) use self::shape::{Shape, ShapePair};
pub(super) use self::tactics::Urgency;
pub(super) use self::threat::Threat;
use self::tracks::Tracks;
use super::vectors::widened;
use crate::game::{Position, Rules, Seat};

pub(super) struct Board {
    rules: Rules,
    tracks: Tracks,
    shapes: Shapes,
    prospects: Prospects,
    free: CellSet,
    /// The cells close to some mark, taken or not.
    near_marks: CellSet,
    geometry: &'static Geometry,
    /// Each player's last mark, or the middle of the board.
    latest: [usize; 2],
    hash: u64,
}

/// What it takes to undo a move.
#[must_use]
pub(super) struct Played {
    cell: usize,
    seat: Seat,
    near_marks: CellSet,
    latest: usize,
    summary: Summary,
}

impl Board {
    pub(super) fn new(position: &Position) -> Board {
        let rules = position.rules();
        let middle = usize::from(rules.rows() / 2) * usize::from(rules.columns()) + usize::from(rules.columns() / 2);
        let mut board = Board {
            rules,
            tracks: Tracks::new(rules),
            shapes: Shapes::new(rules.win_length().into()),
            prospects: Prospects::new(),
            free: (0..rules.cell_count()).collect(),
            near_marks: CellSet::default(),
            geometry: Geometry::of(rules),
            latest: [middle; 2],
            hash: 0,
        };
        for &cell in position.moves() {
            board.mark(rules.index(cell), position.mark(cell).expect("a move leaves a mark"));
        }
        let pairs = |cell| [0, 1, 2, 3].map(|direction| board.shapes.of(board.tracks.stretch(cell, direction)));
        board.prospects.fill(board.free, pairs);
        board
    }

    #[inline(always)]
    pub(super) fn play(&mut self, cell: usize, seat: Seat) -> Played {
        widened! {
            fn take(board: &mut Board, cell: usize, seat: Seat) {
                board.mark(cell, seat);
                board.reshape::<0>(cell);
                board.reshape::<1>(cell);
                board.reshape::<2>(cell);
                board.reshape::<3>(cell);
                board.prospects.summarise();
            }
        }
        let summary = self.prospects.summary;
        let played = Played { cell, seat, near_marks: self.near_marks, latest: self.latest(seat), summary };
        take(self, cell, seat);
        played
    }

    #[inline(always)]
    fn reshape<const DIRECTION: usize>(&mut self, cell: usize) {
        let shapes = self.shapes;
        let pairs = self.tracks.stretches_around(cell, DIRECTION).map(|(cell, stretch)| (cell, shapes.of(stretch)));
        self.prospects.set_pairs(DIRECTION, self.tracks.span(), pairs);
    }

    /// Takes back the latest move that is still on the board.
    pub(super) fn undo(&mut self, Played { cell, seat, near_marks, latest, summary }: Played) {
        self.tracks.toggle(cell, seat);
        self.hash ^= self.geometry.mark_hashes[cell][seat.index()];
        self.free.insert(cell);
        self.near_marks = near_marks;
        self.latest[seat.index()] = latest;
        self.prospects.restore(summary);
    }

    #[inline(always)]
    pub(super) fn latest(&self, seat: Seat) -> usize {
        self.latest[seat.index()]
    }

    /// Row and column.
    #[inline(always)]
    pub(super) fn coordinates(&self, cell: usize) -> [u8; 2] {
        self.geometry.coordinates[cell % CELL_SLOTS]
    }

    #[inline(always)]
    pub(super) fn free(&self) -> CellSet {
        self.free
    }

    /// The free cells close to a mark. Failing that, the middle of an empty board, or any free cell.
    pub(super) fn nearby(&self) -> CellSet {
        let nearby = self.near_marks & self.free;
        if !nearby.is_empty() {
            return nearby;
        }
        if !self.near_marks.is_empty() {
            return self.free;
        }
        let is_central = |place: u8, side: u8| (2 * place).abs_diff(side + 1) <= 2;
        let (rows, columns) = (self.rules.rows(), self.rules.columns());
        let middle =
            self.rules.cells().filter(|cell| is_central(cell.row(), rows) && is_central(cell.column(), columns));
        middle.map(|cell| self.rules.index(cell)).collect()
    }

    /// The other free cells that one line in that direction could share with the cell.
    #[inline(always)]
    pub(super) fn free_around(&self, cell: usize, direction: usize) -> impl Iterator<Item = usize> {
        self.tracks.free_around(cell, direction)
    }

    /// A hash of the marks and of who is to move.
    pub(super) fn key(&self, mover: Seat) -> u64 {
        if mover == Seat::One { self.hash } else { !self.hash }
    }

    #[inline(always)]
    pub(super) fn prospect(&self, cell: usize) -> Prospect {
        self.prospects.at(cell)
    }

    #[inline(always)]
    pub(super) fn blend(&self, cell: usize, seat: Seat) -> Blend {
        self.prospects.blend(cell, seat)
    }

    #[inline(always)]
    pub(super) fn threat(&self, cell: usize, seat: Seat) -> Threat {
        self.blend(cell, seat).threat
    }

    #[inline(always)]
    fn mark(&mut self, cell: usize, seat: Seat) {
        self.tracks.toggle(cell, seat);
        self.hash ^= self.geometry.mark_hashes[cell][seat.index()];
        self.free.remove(cell);
        self.near_marks = self.near_marks | self.geometry.surroundings[cell];
        self.latest[seat.index()] = cell;
    }
}
