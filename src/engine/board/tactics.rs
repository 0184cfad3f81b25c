//! Exact facts about the next few moves.

use super::shape::{Shape, completions};
use super::{Board, CellSet, Threat};
use crate::game::Seat;

/// The most pressing thing on the board for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Urgency {
    /// The mover can complete a line.
    Five,
    /// The opponent can complete a line in two cells.
    Lost,
    /// The opponent can complete a line in this cell.
    Block(usize),
    /// The mover can fork, and so wins with the move after.
    Fork,
    /// The opponent is ready to fork.
    Parry,
    Calm,
}

impl Board {
    pub(in crate::engine) fn urgency(&self, mover: Seat) -> Urgency {
        let waiter = mover.other();
        if self.has(mover, Threat::Five) {
            Urgency::Five
        } else if self.has(waiter, Threat::Five) {
            let mut fives = self.threats(waiter, Threat::Five, Threat::Five).into_iter();
            fives.next().filter(|_| fives.next().is_none()).map_or(Urgency::Lost, Urgency::Block)
        } else if self.has(mover, Threat::Fork) {
            Urgency::Fork
        } else if self.has(waiter, Threat::Fork) {
            Urgency::Parry
        } else {
            Urgency::Calm
        }
    }

    /// The moves that force the opponent to block, short of a fork.
    pub(in crate::engine) fn fours(&self, seat: Seat) -> CellSet {
        self.threats(seat, Threat::Four, Threat::FourAndOpenThree)
    }

    /// Under [`Urgency::Parry`], the moves that leave the opponent no fork. All others but fours lose.
    pub(in crate::engine) fn parries(&self, mover: Seat) -> CellSet {
        let forks = self.threats(mover.other(), Threat::Fork, Threat::Fork);
        forks.into_iter().fold(self.free, |parries, fork| parries & self.stoppers(fork, mover.other()))
    }

    /// Under [`Urgency::Calm`], every move that makes a four or prepares a fork, and a few that do neither.
    pub(in crate::engine) fn attacks(&self, seat: Seat) -> CellSet {
        let prospects = &self.prospects[seat.index()];
        let mut attacks = self.threats(seat, Threat::OpenThree, Threat::FourAndOpenThree);
        // A closed three prepares a fork if one of its gaps already makes a four.
        for four in self.fours(seat) {
            for direction in (0..4).filter(|&direction| prospects.at(four).shapes[direction] >= Shape::Three) {
                let around = self.lanes.free_around(four, direction);
                around
                    .filter(|&cell| prospects.at(cell).shapes[direction] == Shape::Three)
                    .for_each(|cell| attacks.insert(cell));
            }
        }
        attacks
    }

    /// The free cells that could share a line with this one.
    pub(in crate::engine) fn in_line_with(&self, cell: usize) -> CellSet {
        (0..4).flat_map(|direction| self.lanes.free_around(cell, direction)).collect()
    }

    /// The fork's own cell, and the cells that it threatens unless there is one to spare.
    fn stoppers(&self, fork: usize, owner: Seat) -> CellSet {
        let shapes = self.prospects[owner.index()].at(fork).shapes;
        let threatened = (0..4).filter(|&direction| shapes[direction] >= Shape::Four).flat_map(|direction| {
            let stretch = self.lanes.stretch(fork, direction);
            let bits =
                completions(stretch[owner.index()], stretch[owner.other().index()], self.rules.win_length().into());
            self.lanes.cells_of(fork, direction, bits)
        });
        let mut count = 0;
        let threatened: CellSet = threatened.inspect(|_| count += 1).collect();
        let mut stoppers = if count == 2 { threatened } else { CellSet::default() };
        stoppers.insert(fork);
        stoppers
    }
}
