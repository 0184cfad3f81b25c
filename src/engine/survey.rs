//! Runs the provers that suit a position, each on its share of the budget.

use fastrand::Rng;

use super::analysis::{Analysis, Verdict};
use super::board::{Board, CellSet};
use super::budget::Budget;
use super::finding::{Finding, Goal};
use super::tuning::{
    ALWAYS_SEEN_MOVES, SOLVER_SHARE_OF_ANALYSIS, SOLVER_SHARE_OF_MOVE, THREATS_SHARE_BEFORE_SOLVER,
    THREATS_SHARE_OF_ANALYSIS, THREATS_SHARE_OF_MOVE,
};
use super::{exact, potential, search, threats};
use crate::game::Position;

pub(super) fn analyse(position: &Position, budget: Budget, rng: &mut Rng) -> Analysis {
    let (mut findings, board) = survey(position, Goal::EveryMove, &budget);
    findings.sort_by(Finding::by_published_merit);
    if let Some(mut board) = board.filter(|_| findings[0].verdict == Verdict::Unknown) {
        let favourite = search::best_move(&mut board, position.to_move(), unrefuted(&findings), budget, rng);
        findings.sort_by_key(|finding| Some(finding.cell) != favourite);
    }
    Analysis { moves: findings.iter().map(|finding| finding.publish(position.rules())).collect() }
}

/// A finding for each legal move in reading order, and the board for a search if one was built.
///
/// A stage that runs out of budget keeps what it has proved, so its error is of no further interest.
pub(super) fn survey(position: &Position, goal: Goal, budget: &Budget) -> (Vec<Finding>, Option<Board>) {
    let mut findings = Finding::blanks(position);
    if exact::is_small(position.rules()) {
        _ = exact::solve(position, &mut findings, goal, Budget::unlimited());
        return (findings, None);
    }
    let solvable = exact::is_worth_trying(position);
    let (threats_share, solver_share) = match goal {
        Goal::BestMove => (THREATS_SHARE_OF_MOVE, SOLVER_SHARE_OF_MOVE),
        Goal::EveryMove => (THREATS_SHARE_OF_ANALYSIS, SOLVER_SHARE_OF_ANALYSIS),
    };
    let threats_share = if solvable { THREATS_SHARE_BEFORE_SOLVER } else { threats_share };
    let mut board = Board::new(position);
    potential::prove_draws(position, &mut findings);
    _ = threats::prove(&mut board, position.to_move(), &mut findings, goal, budget.share(threats_share));
    if solvable && !goal.is_met(&findings, ALWAYS_SEEN_MOVES + 1) {
        _ = exact::solve(position, &mut findings, goal, budget.share(solver_share));
    }
    (findings, Some(board))
}

/// The moves not proved to lose.
pub(super) fn unrefuted(findings: &[Finding]) -> CellSet {
    findings.iter().filter(|finding| finding.verdict != Verdict::Loss).map(|finding| finding.cell).collect()
}
