//! A board of any size that keeps, move by move, what each player could make in each free cell.
//!
//! Cells are places in reading order. The board does not know whose turn it is, so a search can pass.

mod cell_set;
mod lanes;
mod ordering;
mod prospects;
mod shape;
mod tactics;
#[cfg(test)]
mod tests;
mod threat;

use fastrand::Rng;

pub(super) use self::cell_set::CellSet;
use self::lanes::Lanes;
use self::prospects::{Checkpoint, Prospects};
use self::shape::{Shape, Shapes};
pub(super) use self::tactics::Urgency;
pub(super) use self::threat::Threat;
use super::tuning::{NEARBY, TEMPO_WORTH};
use crate::game::{Position, Rules, Seat};

pub(super) struct Board {
    rules: Rules,
    lanes: Lanes,
    shapes: Shapes,
    prospects: [Prospects; 2],
    free: CellSet,
    /// The cells close to some mark, taken or not.
    near_marks: CellSet,
    surroundings: Vec<CellSet>,
    hash: u64,
    mark_hashes: Vec<[u64; 2]>,
}

/// What it takes to undo a move.
#[must_use]
pub(super) struct Played {
    cell: usize,
    seat: Seat,
    near_marks: CellSet,
    checkpoints: [Checkpoint; 2],
}

impl Board {
    pub(super) fn new(position: &Position) -> Board {
        let rules = position.rules();
        let mut rng = Rng::with_seed(0);
        let mut board = Board {
            rules,
            lanes: Lanes::new(rules),
            shapes: Shapes::new(rules.win_length().into()),
            prospects: Seat::BOTH.map(|_| Prospects::new(rules.cell_count())),
            free: (0..rules.cell_count()).collect(),
            near_marks: CellSet::default(),
            surroundings: surroundings(rules),
            hash: 0,
            mark_hashes: rules.cells().map(|_| [rng.u64(..), rng.u64(..)]).collect(),
        };
        for (index, &cell) in position.moves().iter().enumerate() {
            board.mark(rules.index(cell), position.mover(index));
        }
        for cell in board.free {
            (0..4).for_each(|direction| board.reclassify(cell, direction));
        }
        board
    }

    pub(super) fn play(&mut self, cell: usize, seat: Seat) -> Played {
        let checkpoints = self.prospects.each_ref().map(Prospects::checkpoint);
        let played = Played { cell, seat, near_marks: self.near_marks, checkpoints };
        self.mark(cell, seat);
        for direction in 0..4 {
            self.prospects.iter_mut().for_each(|prospects| prospects.set_shape(cell, direction, Shape::Dead));
            for neighbour in self.lanes.free_around(cell, direction) {
                self.reclassify(neighbour, direction);
            }
        }
        played
    }

    /// Takes back the latest move that is still on the board.
    pub(super) fn undo(&mut self, Played { cell, seat, near_marks, checkpoints }: Played) {
        self.lanes.toggle(cell, seat);
        self.hash ^= self.mark_hashes[cell][seat.index()];
        self.free.insert(cell);
        self.near_marks = near_marks;
        self.prospects.iter_mut().zip(checkpoints).for_each(|(prospects, checkpoint)| prospects.restore(checkpoint));
    }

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

    /// A hash of the marks and of who is to move.
    pub(super) fn key(&self, mover: Seat) -> u64 {
        if mover == Seat::One { self.hash } else { !self.hash }
    }

    pub(super) fn threat(&self, cell: usize, seat: Seat) -> Threat {
        self.prospects[seat.index()].threat(cell)
    }

    /// The free cells whose threat lies in that range. `Quiet` would bring in the taken ones too.
    pub(super) fn threats(&self, seat: Seat, weakest: Threat, strongest: Threat) -> CellSet {
        self.prospects[seat.index()].between(weakest, strongest)
    }

    pub(super) fn has(&self, seat: Seat, threat: Threat) -> bool {
        self.prospects[seat.index()].count(threat) > 0
    }

    /// How much a mark in the cell would build for that player.
    pub(super) fn pull(&self, cell: usize, seat: Seat) -> i32 {
        self.prospects[seat.index()].at(cell).pull.into()
    }

    /// A guess at how good the position is for the player to move.
    pub(super) fn evaluate(&self, mover: Seat) -> i32 {
        TEMPO_WORTH + self.prospects[mover.index()].worth(false) - self.prospects[mover.other().index()].worth(true)
    }

    fn mark(&mut self, cell: usize, seat: Seat) {
        self.lanes.toggle(cell, seat);
        self.hash ^= self.mark_hashes[cell][seat.index()];
        self.free.remove(cell);
        self.near_marks = self.near_marks | self.surroundings[cell];
    }

    #[inline]
    fn reclassify(&mut self, cell: usize, direction: usize) {
        let [first, second] = self.shapes.of(self.lanes.stretch(cell, direction));
        self.prospects[0].set_shape(cell, direction, first);
        self.prospects[1].set_shape(cell, direction, second);
    }
}

fn surroundings(rules: Rules) -> Vec<CellSet> {
    let offsets = (-NEARBY..=NEARBY).flat_map(|down| (-NEARBY..=NEARBY).map(move |right| (down, right)));
    let around =
        |row: i64, column: i64| offsets.clone().filter_map(move |(down, right)| rules.cell(row + down, column + right));
    rules
        .cells()
        .map(|cell| around(cell.row().into(), cell.column().into()).map(|near| rules.index(near)).collect())
        .collect()
}
