//! Proves wins in which every move of the attacker threatens to win.
//!
//! The attacker's moves are pruned but the defender's never are, so a win is a proof and a failure is not.

use crate::engine::board::{Board, CellSet, Urgency};
use crate::engine::budget::{Budget, Spent};
use crate::engine::table::Table;
use crate::game::Seat;

/// Up to this many moves, every win is a sequence of threats, so a failure with [`Weapons::All`] is a proof too.
pub(super) const COMPLETE_MOVES: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weapons {
    Fours,
    /// Fours, and moves that prepare a fork.
    All,
}

/// A claim that `attacker` completes a line within `moves` moves of their own.
#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub(super) attacker: Seat,
    pub(super) moves: u8,
    pub(super) weapons: Weapons,
}

impl Attack {
    /// Whether the attack one move shorter could miss nothing.
    pub(super) fn is_exact_if_first_to_succeed(self) -> bool {
        self.weapons == Weapons::All && self.moves <= COMPLETE_MOVES + 1
    }
}

pub(super) struct Prover<'a> {
    board: &'a mut Board,
    /// The most moves that have failed. Wins are not kept, so a clash of hashes cannot invent one.
    failures: Table<u8>,
    stack: Vec<(i32, u16)>,
    pub(super) budget: Budget,
    /// Set when an attack fails for lack of moves, so that a longer one might work.
    pub(super) cut_short: bool,
}

impl Prover<'_> {
    pub(super) fn new(board: &mut Board, budget: Budget) -> Prover<'_> {
        let failures = Table::new(board.free().len(), budget.expected_nodes());
        Prover { board, failures, stack: Vec::new(), budget, cut_short: false }
    }

    /// The moves of `mover` after which [`Prover::succeeds_after`] could hold.
    pub(super) fn first_moves(&self, attack: Attack, mover: Seat) -> CellSet {
        let is_calm = mover == attack.attacker && self.board.urgency(mover) == Urgency::Calm;
        if is_calm { self.board.attacks(mover) } else { self.board.free() }
    }

    /// Whether the attack succeeds after `mover`, who may be either side, plays there without completing a line.
    pub(super) fn succeeds_after(&mut self, attack: Attack, cell: usize, mover: Seat) -> Result<bool, Spent> {
        self.budget.spend()?;
        let played = self.board.play(cell, mover);
        let succeeds = if mover == attack.attacker { self.survives_defence(attack) } else { self.succeeds(attack) };
        self.board.undo(played);
        succeeds
    }

    /// Whether the attack succeeds after a move of the attacker that threatens nothing, whatever the reply.
    pub(super) fn succeeds_after_quiet(&mut self, attack: Attack, cell: usize) -> Result<bool, Spent> {
        self.budget.spend()?;
        let played = self.board.play(cell, attack.attacker);
        let (defender, replies) = (attack.attacker.other(), self.board.free());
        let is_quiet = self.board.urgency(defender) == Urgency::Calm && !replies.is_empty();
        let escapes = if is_quiet { self.has_good_move(attack, replies, defender) } else { Ok(true) };
        self.board.undo(played);
        Ok(!escapes?)
    }

    /// Whether the attack succeeds with the attacker to move.
    pub(super) fn succeeds(&mut self, attack: Attack) -> Result<bool, Spent> {
        let urgency = self.board.urgency(attack.attacker);
        let needed = match urgency {
            Urgency::Lost => return Ok(false),
            Urgency::Five => 1,
            Urgency::Fork | Urgency::Block(_) => 2,
            Urgency::Parry | Urgency::Calm => 3,
        };
        if attack.moves < needed {
            self.cut_short = true;
            return Ok(false);
        }
        match urgency {
            Urgency::Five | Urgency::Fork => Ok(true),
            Urgency::Block(cell) => {
                self.succeeds_after(Attack { moves: attack.moves - 1, ..attack }, cell, attack.attacker)
            }
            _ => self.recall_or_try_threats(attack),
        }
    }

    fn recall_or_try_threats(&mut self, attack: Attack) -> Result<bool, Spent> {
        let key = self.board.key(attack.attacker) ^ attack.weapons as u64;
        if let Some(failed) = self.failures.get(key).filter(|&failed| failed >= attack.moves) {
            self.cut_short |= failed != u8::MAX;
            return Ok(false);
        }
        let threats = match attack.weapons {
            Weapons::Fours => self.board.fours(attack.attacker),
            Weapons::All => self.board.attacks(attack.attacker),
        };
        let cut_short_elsewhere = std::mem::take(&mut self.cut_short);
        let succeeds = self.has_good_move(Attack { moves: attack.moves - 1, ..attack }, threats, attack.attacker)?;
        if !succeeds {
            self.failures.set(key, if self.cut_short { attack.moves } else { u8::MAX });
        }
        self.cut_short |= cut_short_elsewhere;
        Ok(succeeds)
    }

    /// Whether the attack succeeds with the defender to move.
    fn survives_defence(&mut self, attack: Attack) -> Result<bool, Spent> {
        let defender = attack.attacker.other();
        match self.board.urgency(defender) {
            Urgency::Lost => Ok(attack.moves >= 1),
            Urgency::Block(cell) => self.succeeds_after(attack, cell, defender),
            Urgency::Parry if attack.moves < 2 => {
                self.cut_short = true;
                Ok(false)
            }
            Urgency::Parry if attack.weapons == Weapons::All => {
                let escapes = self.has_good_move(attack, self.board.parries(defender), defender)?
                    || self.has_good_move(attack, self.board.fours(defender), defender)?;
                Ok(!escapes)
            }
            _ => Ok(false),
        }
    }

    /// Whether one of the cells gives `mover` the result that they want.
    fn has_good_move(&mut self, attack: Attack, cells: CellSet, mover: Seat) -> Result<bool, Spent> {
        let start = self.stack.len();
        self.board.push_by_appeal(cells, mover, &mut self.stack);
        let mut found = false;
        for index in start..self.stack.len() {
            found = self.succeeds_after(attack, self.stack[index].1.into(), mover)? == (mover == attack.attacker);
            if found {
                break;
            }
        }
        self.stack.truncate(start);
        Ok(found)
    }
}
