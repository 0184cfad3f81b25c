//! The move ordering: a move's rating is the sum of the weights of its features.
//!
//! Five features describe the move's own cell. The others are *crossings*: free cells in line with the move in which
//! a player also has a strong shape in another direction. They show what the move prepares or spoils for later.

use crate::engine::board::{Board, CELL_SLOTS, CellSet, Shape, Threat};
use crate::engine::vectors::widened;
use crate::game::{Rules, Seat};

/// The mover's blend, the opponent's, both threats together, and the offset from each player's latest mark.
const CELL_FEATURES: usize = 5;
/// The weights that each of those can choose from.
const CHOICES: usize = 256;
/// Offsets beyond this count as this.
const FARTHEST: usize = 6;
const CELL_WEIGHTS: usize = CELL_FEATURES * CHOICES;
const CELL_BITS: u32 = CELL_SLOTS.ilog2();
/// Of more crossings than this for one player, only the last count.
const MOST_BUSY: usize = 64;

/// The choice for each offset, with no offset in the middle.
static OFFSETS: [u8; SPAN * SPAN] = {
    let (mut offsets, mut place) = ([0; _], 0);
    while place < offsets.len() {
        let (down, across) = ((place / SPAN).abs_diff(SPAN / 2), (place % SPAN).abs_diff(SPAN / 2));
        let (down, across) =
            (if down < FARTHEST { down } else { FARTHEST }, if across < FARTHEST { across } else { FARTHEST });
        offsets[place] = (down << 4 | across) as u8;
        place += 1;
    }
    offsets
};
const SPAN: usize = (2 * Rules::LONGEST).next_power_of_two();

/// By cell.
pub(in crate::engine) type Ratings = [i16; CELL_SLOTS];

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

const PER_PRESSURE: usize = CELL_WEIGHTS + CROSSINGS;
pub const POLICY_WEIGHTS: usize = 3 * PER_PRESSURE - CROSSINGS;

pub(in crate::engine) struct Policy(Box<[i16; POLICY_WEIGHTS]>);

impl Policy {
    pub(super) fn new(weights: &[i16]) -> Option<Policy> {
        weights.to_vec().try_into().ok().map(Policy)
    }

    /// Pushes each of the cells with its rating and its bonus, as [`rated`] reads them.
    pub(in crate::engine) fn rate(
        &self,
        situation: &Situation,
        cells: CellSet,
        bonuses: &Ratings,
        stack: &mut Vec<i32>,
    ) {
        widened! {
            fn push(weights: &[i16], situation: &Situation, cells: CellSet, bonuses: &Ratings, stack: &mut Vec<i32>) {
                let (of_cell, of_crossings) = weights.split_first_chunk::<CELL_WEIGHTS>().expect("they fit");
                let (mut ratings, mut busy, start) = (*bonuses, Busy::NONE, stack.len());
                stack.resize(start + cells.len(), 0);
                let (moves, mut count) = (&mut stack[start..], 0);
                cells.for_each(
                    #[inline(always)]
                    |cell| {
                        let features = situation.cell_features(cell, &mut busy);
                        let rating = features.iter().map(|&index| i32::from(of_cell[index])).sum::<i32>();
                        moves[count] = rating << CELL_BITS | cell as i32;
                        count += 1;
                    },
                );
                situation.for_each_crossing(&busy, |cell, index| {
                    ratings[cell % CELL_SLOTS] = ratings[cell % CELL_SLOTS].wrapping_add(of_crossings[index]);
                });
                for entry in moves {
                    *entry += i32::from(ratings[*entry as usize % CELL_SLOTS]) << CELL_BITS;
                }
            }
        }
        push(&self.0[situation.first_weight()..], situation, cells, bonuses, stack);
    }
}

/// The cell and its rating. Both are in one number, so that the best move is the greatest.
#[inline(always)]
pub(in crate::engine) fn rated(entry: i32) -> (usize, i32) {
    (entry as usize % CELL_SLOTS, entry >> CELL_BITS)
}

/// The crossings of the mover, and then of the opponent.
struct Busy {
    cells: [[u16; MOST_BUSY]; 2],
    counts: [usize; 2],
}

impl Busy {
    const NONE: Busy = Busy { cells: [[0; MOST_BUSY]; 2], counts: [0; 2] };

    /// Writing always and keeping sometimes is quicker than a branch that cannot be foreseen.
    #[inline(always)]
    fn offer(&mut self, side: usize, cell: usize, threat: Threat) {
        self.cells[side][self.counts[side] % MOST_BUSY] = cell as u16;
        self.counts[side] += usize::from(threat >= Threat::ThreePlus);
    }
}

/// What all the moves of a position share.
pub(in crate::engine) struct Situation<'a> {
    board: &'a Board,
    /// The mover, and then the opponent.
    seats: [Seat; 2],
    pressure: Pressure,
    /// For each player's latest mark, where the first cell lies in [`OFFSETS`].
    corners: [usize; 2],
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
        let corner = |seat| (SPAN + 1) * SPAN / 2 - spot(board, board.latest(seat));
        Situation { board, seats, pressure, corners: [corner(seats[0]), corner(seats[1])] }
    }

    /// The moves worth rating, if nobody has a line to complete.
    pub(in crate::engine) fn candidates(&self) -> CellSet {
        let Situation { board, seats: [mover, _], .. } = *self;
        if self.pressure == Pressure::Fork { board.parries(mover) | board.fours(mover) } else { board.nearby() }
    }

    /// Visits each cell once for each of its features, with the place of that weight among all of the policy's.
    pub(in crate::engine) fn for_each_feature(&self, cells: CellSet, mut visit: impl FnMut(usize, usize)) {
        let (first, mut busy) = (self.first_weight(), Busy::NONE);
        cells.for_each(|cell| {
            self.cell_features(cell, &mut busy).into_iter().for_each(|index| visit(cell, first + index));
        });
        self.for_each_crossing(&busy, |cell, index| {
            if cells.contains(cell) {
                visit(cell, first + CELL_WEIGHTS + index);
            }
        });
    }

    fn first_weight(&self) -> usize {
        self.pressure as usize * PER_PRESSURE
    }

    /// Also adds the cell to the `busy` ones of each player for whom it is a crossing.
    #[inline(always)]
    fn cell_features(&self, cell: usize, busy: &mut Busy) -> [usize; CELL_FEATURES] {
        let (own, other) = (self.board.blend(cell, self.seats[0]), self.board.blend(cell, self.seats[1]));
        busy.offer(0, cell, own.threat);
        busy.offer(1, cell, other.threat);
        let offset = |side: usize| OFFSETS[(self.corners[side] + spot(self.board, cell)) % OFFSETS.len()];
        let threats = (own.threat as u8) << 4 | other.threat as u8;
        let index = |feature, choice: u8| feature * CHOICES + usize::from(choice);
        [index(0, own.kind), index(1, other.kind), index(2, threats), index(3, offset(0)), index(4, offset(1))]
    }

    #[inline(always)]
    fn for_each_crossing(&self, busy: &Busy, mut visit: impl FnMut(usize, usize)) {
        if self.pressure == Pressure::Fork {
            return;
        }
        for (side, seat) in self.seats.into_iter().enumerate() {
            let shape = |cell, direction| self.board.prospect(cell).shape_number(seat, direction);
            for &crossing in &busy.cells[side][..busy.counts[side].min(MOST_BUSY)] {
                let crossing = usize::from(crossing);
                let [a, b, c, d] = [shape(crossing, 0), shape(crossing, 1), shape(crossing, 2), shape(crossing, 3)];
                let others = [b.max(c.max(d)), a.max(c.max(d)), d.max(a.max(b)), c.max(a.max(b))];
                for (direction, (along, across)) in [a, b, c, d].into_iter().zip(others).enumerate() {
                    if along >= ALONG as usize && across >= ACROSS as usize {
                        let row = side * (SHAPES - ACROSS as usize) + across - ACROSS as usize;
                        let first = (row * (SHAPES - ALONG as usize) + along - ALONG as usize) * SHAPES;
                        for cell in self.board.free_around(crossing, direction) {
                            visit(cell, first + shape(cell, direction));
                        }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn spot(board: &Board, cell: usize) -> usize {
    let [row, column] = board.coordinates(cell);
    usize::from(row) * SPAN + usize::from(column)
}
