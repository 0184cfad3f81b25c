//! The evaluation: a small network whose first layer is kept up move by move.
//!
//! Each free cell has some traits for each player: the weights of its four lines added up, less a threshold, and
//! never below zero. Their sums over the board, the mover's first, feed one hidden layer.

use std::array;

use super::{LOGIT, WEIGHT_UNIT};
use crate::engine::board::{Board, Change, Shape, ShapePair};
use crate::engine::vectors::widened;
use crate::game::Seat;

pub const TRAITS: usize = 32;
pub const HIDDEN: usize = 32;
/// One for each shape of the player with each shape of the opponent.
pub const LINE_FEATURES: usize = Shape::ALL.len() * Shape::ALL.len();
/// The sums are multiplied by this on their way into the hidden layer.
pub const SUM_SCALE: f32 = 0.25;
/// In order: traits by line feature, thresholds, hidden weights by input, hidden biases, output weights.
pub const NETWORK_WEIGHTS: usize = (LINE_FEATURES + 1) * TRAITS + (2 * TRAITS + 2) * HIDDEN;

/// Player 1's traits, then player 2's. Sums wrap, which on a freak board can only mislead the search.
type Traits = [i16; 2 * TRAITS];

/// A line on which neither player has anything is no feature, so that the empty part of a board counts for nothing.
pub(in crate::engine) fn line_feature(pair: ShapePair, seat: Seat) -> Option<usize> {
    let [own, other] = [seat, seat.other()].map(|seat| usize::from(pair >> (4 * seat.index()) & 15));
    (Shape::Two as usize..Shape::ALL.len()).contains(&own.max(other)).then_some(own * Shape::ALL.len() + other)
}

#[repr(align(64))]
pub(in crate::engine) struct Network {
    lines: [Traits; 256],
    thresholds: Traits,
    hidden: [[f32; HIDDEN]; 2 * TRAITS],
    biases: [f32; HIDDEN],
    output: [f32; HIDDEN],
}

impl Network {
    pub(super) fn new(weights: &[i16]) -> Network {
        let (lines, rest) = weights.split_at(LINE_FEATURES * TRAITS);
        let (thresholds, rest) = rest.split_at(TRAITS);
        let row =
            |row: usize, scale: f32| array::from_fn(|unit| f32::from(rest[row * HIDDEN + unit]) / WEIGHT_UNIT * scale);
        let line = |pair: usize, slot: usize| {
            line_feature(pair as u8, Seat::BOTH[slot / TRAITS])
                .map_or(0, |feature| lines[feature * TRAITS + slot % TRAITS])
        };
        Network {
            lines: array::from_fn(|pair| array::from_fn(|slot| line(pair, slot))),
            thresholds: array::from_fn(|slot| thresholds[slot % TRAITS]),
            hidden: array::from_fn(|input| row(input, SUM_SCALE / WEIGHT_UNIT)),
            biases: row(2 * TRAITS, 1.0),
            output: row(2 * TRAITS + 1, LOGIT as f32),
        }
    }

    #[inline(always)]
    fn add_line(&self, mut total: Traits, pair: ShapePair) -> Traits {
        let line = &self.lines[usize::from(pair)];
        for slot in 0..2 * TRAITS {
            total[slot] = total[slot].wrapping_add(line[slot]);
        }
        total
    }

    /// Replaces one cell's traits in the sums, given its lines' totals. The thresholds cancel out.
    #[inline(always)]
    fn exchange(&self, sums: &mut Traits, old: &Traits, new: &Traits) {
        for slot in 0..2 * TRAITS {
            let threshold = self.thresholds[slot];
            sums[slot] = sums[slot].wrapping_add(new[slot].max(threshold)).wrapping_sub(old[slot].max(threshold));
        }
    }

    #[inline(always)]
    fn apply(&self, mut sums: Traits, changes: &[Change]) -> Traits {
        for change in changes {
            let [old_pair, a, b, c] = change.old_pairs();
            let others = self.add_line(self.add_line(self.lines[usize::from(a)], b), c);
            self.exchange(&mut sums, &self.add_line(others, old_pair), &self.add_line(others, change.new_pair));
        }
        sums
    }

    #[inline(always)]
    fn score(&self, sums: &Traits, mover: Seat) -> i32 {
        let mut units = self.biases;
        for (input, weights) in self.hidden.iter().enumerate() {
            let sum = f32::from(sums[(input + mover.index() * TRAITS) % (2 * TRAITS)]);
            for unit in 0..HIDDEN {
                units[unit] += sum * weights[unit];
            }
        }
        // Four running totals, which the compiler may not make of one.
        let mut totals = [0.0; 4];
        for (units, weights) in units.as_chunks::<4>().0.iter().zip(self.output.as_chunks::<4>().0) {
            for slot in 0..4 {
                totals[slot] += if units[slot] > 0.0 { units[slot] } else { 0.0 } * weights[slot];
            }
        }
        totals.iter().sum::<f32>() as i32
    }
}

/// Follows one board, and catches up with its changes only when it is asked for a score.
pub(in crate::engine) struct Evaluator<'a> {
    network: &'a Network,
    /// The sums after so many changes, for some of the positions on the way to the current one.
    known: Vec<(usize, Traits)>,
}

impl<'a> Evaluator<'a> {
    pub(in crate::engine) fn new(network: &'a Network, board: &Board) -> Evaluator<'a> {
        let mut sums = [0; 2 * TRAITS];
        for cell in board.free() {
            let pairs = board.prospect(cell).pairs();
            let total = pairs.into_iter().fold([0; 2 * TRAITS], |total, pair| network.add_line(total, pair));
            network.exchange(&mut sums, &[0; 2 * TRAITS], &total);
        }
        Evaluator { network, known: vec![(board.changes().len(), sums)] }
    }

    /// The log odds of the player to move.
    pub(in crate::engine) fn score(&mut self, board: &Board, mover: Seat) -> i32 {
        widened! {
            fn catch_up(Evaluator { network, known }: &mut Evaluator, changes: &[Change], mover: Seat) -> i32 {
                let (seen, sums) = known[known.len() - 1];
                let sums = network.apply(sums, &changes[seen..]);
                if seen < changes.len() {
                    known.push((changes.len(), sums));
                }
                network.score(&sums, mover)
            }
        }
        catch_up(self, board.changes(), mover)
    }

    /// Must follow every undo.
    #[inline]
    pub(in crate::engine) fn forget_undone(&mut self, board: &Board) {
        if self.known.last().is_some_and(|(seen, _)| *seen > board.changes().len()) {
            self.known.truncate(self.known.len() - 1);
        }
    }
}
