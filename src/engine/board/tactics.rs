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
    #[inline(always)]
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

    /// The moves that win at once, else those that block a line, else those that fork. `None` if there are none.
    pub(in crate::engine) fn forced(&self, mover: Seat) -> Option<CellSet> {
        match self.urgency(mover) {
            Urgency::Five => Some(self.threats(mover, Threat::Five, Threat::Five)),
            Urgency::Lost | Urgency::Block(_) => Some(self.threats(mover.other(), Threat::Five, Threat::Five)),
            Urgency::Fork => Some(self.threats(mover, Threat::Fork, Threat::Fork)),
            Urgency::Parry | Urgency::Calm => None,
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
        let shape = |cell, direction: usize| self.prospect(cell).shape(seat, direction);
        let mut attacks = self.free.filter(|cell| self.threat(cell, seat) >= Threat::OpenThree);
        // A closed three prepares a fork if one of its gaps already makes a four.
        for four in self.fours(seat) {
            for direction in (0..4).filter(|&direction| shape(four, direction) >= Shape::Three) {
                let around = self.tracks.free_around(four, direction);
                around.filter(|&cell| shape(cell, direction) == Shape::Three).for_each(|cell| attacks.insert(cell));
            }
        }
        attacks
    }

    /// Whether one line could hold both cells.
    #[inline(always)]
    pub(in crate::engine) fn are_in_line(&self, first: usize, second: usize) -> bool {
        let (first, second) = (self.coordinates(first), self.coordinates(second));
        let (down, across) = (first[0].abs_diff(second[0]), first[1].abs_diff(second[1]));
        (down == 0 || across == 0 || down == across) && down.max(across) < self.rules.win_length()
    }

    /// The fork's own cell, and the cells that it threatens unless there is one to spare.
    fn stoppers(&self, fork: usize, owner: Seat) -> CellSet {
        let makes_four = |&direction: &usize| self.prospect(fork).shape(owner, direction) >= Shape::Four;
        let threatened = (0..4).filter(makes_four).flat_map(|direction| {
            let stretch = self.tracks.stretch(fork, direction);
            let bits =
                completions(stretch[owner.index()], stretch[owner.other().index()], self.rules.win_length().into());
            self.tracks.cells_of(fork, direction, bits)
        });
        let mut count = 0;
        let threatened: CellSet = threatened.inspect(|_| count += 1).collect();
        let mut stoppers = if count == 2 { threatened } else { CellSet::default() };
        stoppers.insert(fork);
        stoppers
    }
}
