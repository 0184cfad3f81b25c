//! The move ordering: a move's rating is the sum of the weights of its features.
//!
//! Five features describe the move's own cell. The others are *crossings*: free cells in line with the move in which
//! a player also has a strong shape in another direction. They show what the move prepares or spoils for later.

use std::array;

use crate::engine::board::{Board, CELL_SLOTS, CellSet, Shape, Threat};
use crate::game::Seat;

/// The mover's blend, the opponent's, both threats together, and the offset from each player's latest mark.
const CELL_FEATURES: usize = 5;
/// The weights that each of those can choose from.
const CHOICES: usize = 256;
/// Offsets beyond this count as this.
const FARTHEST: u8 = 6;

/// A crossing has at least these shapes, across the move's line and along it.
const ACROSS: Shape = Shape::Three;
const ALONG: Shape = Shape::Two;
const SHAPES: usize = Shape::ALL.len();
/// One for each player, shape across, shape along, and shape along in the move's own cell.
const CROSSINGS: usize = 2 * (SHAPES - ACROSS as usize) * (SHAPES - ALONG as usize) * SHAPES;

/// The moves that face a fork are few, and are rated without crossings. So they come last, and lack those weights.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pressure {
    Calm,
    FourAndOpenThree,
    Fork,
}

const PER_PRESSURE: usize = CELL_FEATURES * CHOICES + CROSSINGS;
pub const POLICY_WEIGHTS: usize = 3 * PER_PRESSURE - CROSSINGS;

pub(in crate::engine) struct Policy(Box<[i16; POLICY_WEIGHTS]>);

impl Policy {
    pub(super) fn new(weights: &[i16]) -> Option<Policy> {
        weights.to_vec().try_into().ok().map(Policy)
    }

    /// Visits each of the cells with its rating.
    #[inline(always)]
    pub(in crate::engine) fn rate(&self, situation: &Situation, cells: CellSet, mut visit: impl FnMut(usize, i32)) {
        let weights = &self.0[situation.first_weight()..];
        let (of_cell, of_crossings) = weights.split_first_chunk::<{ CELL_FEATURES * CHOICES }>().expect("they fit");
        let mut ratings = [0i16; CELL_SLOTS];
        let mut busy = [CellSet::default(); 2];
        cells.for_each(|cell| {
            let features = situation.cell_features(cell, &mut busy);
            ratings[cell % CELL_SLOTS] = features.into_iter().fold(0, |sum, index| of_cell[index].wrapping_add(sum));
        });
        situation.for_each_crossing(busy, |cell, index| {
            ratings[cell % CELL_SLOTS] = ratings[cell % CELL_SLOTS].wrapping_add(of_crossings[index]);
        });
        cells.for_each(|cell| visit(cell, ratings[cell % CELL_SLOTS].into()));
    }
}

/// What all the moves of a position share.
pub(in crate::engine) struct Situation<'a> {
    board: &'a Board,
    /// The mover, and then the opponent.
    seats: [Seat; 2],
    pressure: Pressure,
    latest: [[u8; 2]; 2],
}

impl Situation<'_> {
    #[inline]
    pub(in crate::engine) fn of(board: &Board, mover: Seat) -> Situation<'_> {
        let seats = [mover, mover.other()];
        let pressure = match mover.other() {
            waiter if board.has(waiter, Threat::Fork) => Pressure::Fork,
            waiter if board.has(waiter, Threat::FourAndOpenThree) => Pressure::FourAndOpenThree,
            _ => Pressure::Calm,
        };
        Situation { board, seats, pressure, latest: seats.map(|seat| board.coordinates(board.latest(seat))) }
    }

    /// The moves worth rating, if nobody has a line to complete.
    pub(in crate::engine) fn candidates(&self) -> CellSet {
        let Situation { board, seats: [mover, _], .. } = *self;
        if self.pressure == Pressure::Fork { board.parries(mover) | board.fours(mover) } else { board.nearby() }
    }

    /// Visits each cell once for each of its features, with the place of that weight among all of the policy's.
    pub(in crate::engine) fn for_each_feature(&self, cells: CellSet, mut visit: impl FnMut(usize, usize)) {
        let (first, mut busy) = (self.first_weight(), [CellSet::default(); 2]);
        cells.for_each(|cell| {
            self.cell_features(cell, &mut busy).into_iter().for_each(|index| visit(cell, first + index));
        });
        self.for_each_crossing(busy, |cell, index| {
            if cells.contains(cell) {
                visit(cell, first + CELL_FEATURES * CHOICES + index);
            }
        });
    }

    fn first_weight(&self) -> usize {
        self.pressure as usize * PER_PRESSURE
    }

    /// Also adds the cell to the `busy` ones of each player for whom it is a crossing.
    #[inline(always)]
    fn cell_features(&self, cell: usize, busy: &mut [CellSet; 2]) -> [usize; CELL_FEATURES] {
        let (own, other) = (self.board.blend(cell, self.seats[0]), self.board.blend(cell, self.seats[1]));
        for (busy, blend) in busy.iter_mut().zip([own, other]) {
            if blend.threat >= Threat::ThreePlus {
                busy.insert(cell);
            }
        }
        let [row, column] = self.board.coordinates(cell);
        let offset = |from: [u8; 2]| row.abs_diff(from[0]).min(FARTHEST) << 4 | column.abs_diff(from[1]).min(FARTHEST);
        let threats = (own.threat as u8) << 4 | other.threat as u8;
        let choices = [own.kind, other.kind, threats, offset(self.latest[0]), offset(self.latest[1])];
        array::from_fn(|feature| feature * CHOICES + usize::from(choices[feature]))
    }

    #[inline(always)]
    fn for_each_crossing(&self, busy: [CellSet; 2], mut visit: impl FnMut(usize, usize)) {
        if self.pressure == Pressure::Fork {
            return;
        }
        for (side, seat) in self.seats.into_iter().enumerate() {
            let shape = |cell, direction| self.board.prospect(cell).shape_number(seat, direction);
            busy[side].for_each(|crossing| {
                let [a, b, c, d] = [0, 1, 2, 3].map(|direction| shape(crossing, direction));
                let others = [b.max(c.max(d)), a.max(c.max(d)), d.max(a.max(b)), c.max(a.max(b))];
                for (direction, (along, across)) in [a, b, c, d].into_iter().zip(others).enumerate() {
                    if along >= ALONG as usize && across >= ACROSS as usize {
                        let row = side * (SHAPES - ACROSS as usize) + across - ACROSS as usize;
                        let first = (row * (SHAPES - ALONG as usize) + along - ALONG as usize) * SHAPES;
                        let around = self.board.free_around(crossing, direction);
                        around.for_each(|cell| visit(cell, first + shape(cell, direction)));
                    }
                }
            });
        }
    }
}
