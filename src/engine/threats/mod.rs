//! Threat-sequence search: the wins and losses that can be proved on a board of any size.

mod prover;

use std::mem::replace;

use self::prover::{Attack, COMPLETE_MOVES, Prover, Weapons};
use super::analysis::Verdict;
use super::board::{Board, Threat};
use super::budget::{Budget, Spent};
use super::finding::{Finding, Goal};
use super::tuning::{ALWAYS_SEEN_MOVES, LONGEST_ATTACK};
use crate::game::Seat;

const _: () = assert!(ALWAYS_SEEN_MOVES < COMPLETE_MOVES);

/// Adds what threats prove to the findings. The shortest wins and losses are found even with no budget.
pub(super) fn prove(
    board: &mut Board,
    mover: Seat,
    findings: &mut [Finding],
    goal: Goal,
    budget: Budget,
) -> Result<(), Spent> {
    for finding in findings.iter_mut().filter(|finding| board.threat(finding.cell, mover) == Threat::Five) {
        finding.prove(Verdict::Win, 0, true);
    }
    let mut rounds = Rounds { prover: Prover::new(board, budget), mover, findings, goal };
    let budget = replace(&mut rounds.prover.budget, Budget::unlimited());
    rounds.deepen(Weapons::All, 1, ALWAYS_SEEN_MOVES)?;
    rounds.prover.budget = budget;
    // Fours leave one reply each, so even long runs of them cost little.
    rounds.deepen(Weapons::Fours, ALWAYS_SEEN_MOVES + 1, LONGEST_ATTACK)?;
    rounds.deepen(Weapons::All, ALWAYS_SEEN_MOVES + 1, LONGEST_ATTACK)?;
    if goal == Goal::EveryMove { rounds.try_quiet_moves() } else { Ok(()) }
}

struct Rounds<'a> {
    prover: Prover<'a>,
    mover: Seat,
    findings: &'a mut [Finding],
    goal: Goal,
}

impl Rounds<'_> {
    /// Tries every move against attacks of each length in turn, so that the shortest is found first.
    fn deepen(&mut self, weapons: Weapons, shortest: u8, longest: u8) -> Result<(), Spent> {
        for moves in shortest..=longest {
            if self.goal.is_met(self.findings, moves - 1) {
                break;
            }
            self.prover.cut_short = false;
            self.try_every_move(Attack { attacker: self.mover, moves, weapons })?;
            let counter = Attack { attacker: self.mover.other(), moves, weapons };
            // A mark never hurts its owner: what fails against a pass fails against any move.
            if !self.goal.is_met(self.findings, LONGEST_ATTACK) && self.prover.succeeds(counter)? {
                self.try_every_move(counter)?;
            }
            if !self.prover.cut_short && moves > COMPLETE_MOVES {
                break;
            }
        }
        Ok(())
    }

    /// Looks for wins that start without a threat. Each costs a proof for every reply, so these come last.
    fn try_quiet_moves(&mut self) -> Result<(), Spent> {
        for moves in COMPLETE_MOVES..=LONGEST_ATTACK {
            self.prover.cut_short = false;
            let attack = Attack { attacker: self.mover, moves, weapons: Weapons::All };
            for finding in self.findings.iter_mut().filter(|finding| finding.verdict == Verdict::Unknown) {
                if self.prover.succeeds_after_quiet(attack, finding.cell)? {
                    finding.prove(Verdict::Win, moves, attack.is_exact_if_first_to_succeed());
                }
            }
            if !self.prover.cut_short {
                break;
            }
        }
        Ok(())
    }

    fn try_every_move(&mut self, attack: Attack) -> Result<(), Spent> {
        let verdict = if attack.attacker == self.mover { Verdict::Win } else { Verdict::Loss };
        let worth_trying = self.prover.first_moves(attack, self.mover);
        for finding in self.findings.iter_mut().filter(|finding| worth_trying.contains(finding.cell)) {
            if finding.could_be(verdict, attack.moves)
                && self.prover.succeeds_after(attack, finding.cell, self.mover)?
            {
                finding.prove(verdict, attack.moves, attack.is_exact_if_first_to_succeed());
            }
        }
        Ok(())
    }
}
