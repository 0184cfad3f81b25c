//! A quick look for a win by fours alone, which every node takes before it trusts the evaluation.

use super::node::Searcher;
use crate::engine::board::{Threat, Urgency};
use crate::engine::budget::Spent;
use crate::engine::tuning::LEAF_FOURS;
use crate::game::Seat;

impl Searcher<'_> {
    /// The plies of a win by fours alone, if a quick look finds one. Nobody may have a line to complete, nor the attacker a fork.
    #[inline]
    pub(in crate::engine) fn win_by_fours(&mut self, attacker: Seat) -> Result<Option<i32>, Spent> {
        if !self.board.has(attacker, Threat::FourPlus) && !self.board.has(attacker, Threat::FourAndOpenThree) {
            return Ok(None);
        }
        self.continue_fours(attacker, None, LEAF_FOURS)
    }

    /// Tries only fours that build something else too, and after the first only those in line with the last.
    fn continue_fours(&mut self, attacker: Seat, last: Option<usize>, fours_left: u8) -> Result<Option<i32>, Spent> {
        let urgency = self.board.urgency(attacker);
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
            let plies = self.block_and_continue(attacker, cell, fours_left - 1);
            self.board.undo(four);
            if let Some(plies) = plies? {
                return Ok(Some(plies + 2));
            }
        }
        Ok(None)
    }

    fn block_and_continue(&mut self, attacker: Seat, four: usize, fours_left: u8) -> Result<Option<i32>, Spent> {
        match self.board.urgency(attacker.other()) {
            Urgency::Lost => Ok(Some(1)),
            Urgency::Block(cell) => {
                let block = self.board.play(cell, attacker.other());
                let plies = self.continue_fours(attacker, Some(four), fours_left);
                self.board.undo(block);
                plies
            }
            _ => Ok(None),
        }
    }
}
