//! The exact solver, for positions with few enough free cells to fit a bitboard.

mod blocking;
mod choices;
mod keys;
mod solver;

use std::cmp::Reverse;

use self::solver::{Solver, UNHURRIED};
use super::analysis::Verdict;
use super::budget::{Budget, Spent};
use super::finding::{Finding, Goal};
use super::tuning::{ALWAYS_SOLVED_CELLS, ENDGAME_FREE_CELLS};
use crate::game::{Position, Rules};

/// The most free cells whose marks, as digits in base 3, fit a 64-bit key with room to spare.
const MAX_CELLS: usize = 36;
const _: () = assert!(ALWAYS_SOLVED_CELLS <= MAX_CELLS && ENDGAME_FREE_CELLS <= MAX_CELLS);

/// Whether every position under these rules is solved exactly, in milliseconds, whatever the think time.
pub(crate) fn is_small(rules: Rules) -> bool {
    rules.cell_count() <= ALWAYS_SOLVED_CELLS
}

pub(super) fn is_worth_trying(position: &Position) -> bool {
    let cells = position.rules().cell_count();
    cells <= MAX_CELLS || cells - position.moves().len() <= ENDGAME_FREE_CELLS
}

/// Adds verdicts, then distances, to the findings, which must be those of all legal moves in reading order.
pub(super) fn solve(position: &Position, findings: &mut [Finding], goal: Goal, budget: Budget) -> Result<(), Spent> {
    let mut solver = Solver::new(position, budget);
    let mut order: Vec<usize> = (0..findings.len()).collect();
    order.sort_by_cached_key(|&choice| Reverse(solver.promise(choice)));
    for choice in order {
        // One win is enough here, since measuring tries the other moves for a shorter one.
        if goal != Goal::EveryMove && findings.iter().any(|finding| finding.verdict == Verdict::Win) {
            break;
        }
        if findings[choice].verdict == Verdict::Unknown {
            let verdict = verdict_of(&mut solver, choice)?;
            findings[choice].prove(verdict, UNHURRIED, false);
        }
    }
    measure(&mut solver, findings, goal)
}

fn verdict_of(solver: &mut Solver, choice: usize) -> Result<Verdict, Spent> {
    for verdict in [Verdict::Win, Verdict::Loss] {
        if solver.leads_to(choice, verdict, UNHURRIED)? {
            return Ok(verdict);
        }
    }
    Ok(Verdict::Draw)
}

/// Finds the lengths of the wins and losses, shortest first.
fn measure(solver: &mut Solver, findings: &mut [Finding], goal: Goal) -> Result<(), Spent> {
    let Some(best) = findings.iter().copied().min_by(Finding::by_merit) else { return Ok(()) };
    let verdicts = match goal {
        Goal::EveryMove => &[Verdict::Win, Verdict::Loss][..],
        _ if matches!(best.verdict, Verdict::Win | Verdict::Loss) => &[best.verdict],
        _ => &[],
    };
    for moves in 0..=UNHURRIED {
        for (choice, finding) in findings.iter_mut().enumerate() {
            for &verdict in verdicts {
                if finding.could_be(verdict, moves) && solver.leads_to(choice, verdict, moves)? {
                    finding.prove(verdict, moves, true);
                }
            }
        }
        if goal != Goal::EveryMove && findings.iter().any(|finding| finding.wins_within(moves)) {
            break;
        }
    }
    Ok(())
}
