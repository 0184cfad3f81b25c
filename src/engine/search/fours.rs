//! A quick look for a win by fours alone, which every node takes before it trusts the evaluation.

use crate::engine::board::{Board, Threat, Urgency};
use crate::engine::budget::{Budget, Spent};
use crate::engine::tuning::LEAF_FOURS;
use crate::game::Seat;

/// The plies of a win, if one was found.
type Found = Result<Option<i32>, Spent>;

/// Nobody may have a line to complete, nor the attacker a fork.
#[inline]
pub(in crate::engine) fn win_by_fours(board: &mut Board, attacker: Seat, budget: &mut Budget) -> Found {
    if !board.has(attacker, Threat::FourPlus) && !board.has(attacker, Threat::FourAndOpenThree) {
        return Ok(None);
    }
    Run { board, attacker, budget }.go_on(None, LEAF_FOURS)
}

struct Run<'a> {
    board: &'a mut Board,
    attacker: Seat,
    budget: &'a mut Budget,
}

impl Run<'_> {
    /// Tries only fours that build something else too, and after the first only those in line with the last.
    fn go_on(&mut self, last: Option<usize>, fours_left: u8) -> Found {
        let (attacker, urgency) = (self.attacker, self.board.urgency(self.attacker));
        let fours = match urgency {
            Urgency::Fork => return Ok(Some(3)),
            _ if fours_left == 0 => return Ok(None),
            Urgency::Block(cell) if self.board.threat(cell, attacker) >= Threat::Four => [cell].into_iter().collect(),
            Urgency::Calm | Urgency::Parry => self.board.threats(attacker, Threat::FourPlus, Threat::FourAndOpenThree),
            _ => return Ok(None),
        };
        let last = last.filter(|_| !matches!(urgency, Urgency::Block(_)));
        for cell in fours {
            if last.is_some_and(|last| !self.board.are_in_line(last, cell)) {
                continue;
            }
            self.budget.spend()?;
            let four = self.board.play(cell, attacker);
            let plies = self.block_and_go_on(cell, fours_left - 1);
            self.board.undo(four);
            if let Some(plies) = plies? {
                return Ok(Some(plies + 2));
            }
        }
        Ok(None)
    }

    fn block_and_go_on(&mut self, four: usize, fours_left: u8) -> Found {
        match self.board.urgency(self.attacker.other()) {
            Urgency::Lost => Ok(Some(1)),
            Urgency::Block(cell) => {
                let block = self.board.play(cell, self.attacker.other());
                let plies = self.go_on(Some(four), fours_left);
                self.board.undo(block);
                plies
            }
            _ => Ok(None),
        }
    }
}
