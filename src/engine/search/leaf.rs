//! The search's horizon, where a run of fours is the only thing still played out.

use super::node::{Searcher, Visit};
use super::score::{DECISIVE, win_at};
use crate::engine::board::{Threat, Urgency};
use crate::engine::budget::Spent;
use crate::engine::tuning::LEAF_FOURS;
use crate::game::Seat;

impl Searcher<'_> {
    pub(super) fn score_leaf(&mut self, visit: Visit) -> Result<i32, Spent> {
        let estimate = self.estimate(visit.mover);
        if estimate >= visit.beta {
            return Ok(estimate);
        }
        Ok(self.win_by_fours(visit.mover)?.map_or(estimate, |plies| win_at(visit.ply + plies)))
    }

    pub(super) fn estimate(&self, mover: Seat) -> i32 {
        self.board.evaluate(mover).clamp(-DECISIVE + 1, DECISIVE - 1)
    }

    /// The plies of a win by fours alone, if a quick look finds one. Nobody may have a line to complete.
    pub(super) fn win_by_fours(&mut self, attacker: Seat) -> Result<Option<i32>, Spent> {
        self.continue_fours(attacker, None, LEAF_FOURS)
    }

    /// Tries only fours that build something else too, and after the first only those in line with the last.
    fn continue_fours(&mut self, attacker: Seat, last: Option<usize>, fours_left: u8) -> Result<Option<i32>, Spent> {
        let fours = match self.board.urgency(attacker) {
            Urgency::Fork => return Ok(Some(3)),
            _ if fours_left == 0 => return Ok(None),
            Urgency::Block(cell) if self.board.threat(cell, attacker) >= Threat::Four => [cell].into_iter().collect(),
            Urgency::Calm | Urgency::Parry => {
                let fours = self.board.threats(attacker, Threat::FourPlus, Threat::FourAndOpenThree);
                last.filter(|_| !fours.is_empty()).map_or(fours, |last| fours & self.board.in_line_with(last))
            }
            _ => return Ok(None),
        };
        for cell in fours {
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
