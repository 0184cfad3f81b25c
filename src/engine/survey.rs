//! Runs the provers that suit a position, each on its share of the budget.

use fastrand::Rng;

use super::analysis::{Analysis, Assessment, Verdict};
use super::board::Board;
use super::budget::Budget;
use super::chance::Odds;
use super::finding::{Finding, Goal};
use super::model::Model;
use super::tuning::{
    ALWAYS_SEEN_MOVES, SOLVER_SHARE_OF_ANALYSIS, SOLVER_SHARE_OF_MOVE, THREATS_SHARE_BEFORE_SOLVER,
    THREATS_SHARE_OF_ANALYSIS, THREATS_SHARE_OF_MOVE, THREATS_SHARE_OF_REVIEW,
};
use super::{exact, potential, search, threats};
use crate::game::Position;

pub(super) fn assess(position: &Position, budget: Budget, rng: &mut Rng) -> Assessment {
    let (mut findings, board) = survey(position, Goal::EveryMove, &budget);
    let Prospect { finding: favourite, chance } = prospect(position, &findings, board, budget, rng);
    findings.sort_by(Finding::by_published_merit);
    if findings[0].verdict == Verdict::Unknown {
        findings.sort_by_key(|finding| finding.cell != favourite.cell);
    }
    let moves = findings.iter().map(|finding| finding.publish(position.rules())).collect();
    Assessment { analysis: Analysis { moves }, chance }
}

/// The best of some moves, and the mover's expected score after it.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub(super) finding: Finding,
    pub(super) chance: f64,
}

/// Searches where the findings, of which there must be some, leave the outcome open.
pub(super) fn prospect(
    position: &Position,
    findings: &[Finding],
    board: Option<Board>,
    budget: Budget,
    rng: &mut Rng,
) -> Prospect {
    let best = Finding::best(findings);
    let proved = Prospect { finding: best, chance: best.verdict.score().unwrap_or(0.5) };
    let Some(mut board) = board.filter(|_| Finding::verdict_of(findings) == Verdict::Unknown) else { return proved };
    let open = || findings.iter().filter(|finding| finding.verdict == Verdict::Unknown);
    let (model, mover) = (Model::built_in(position.rules()), position.to_move());
    let choice = search::best_move(&mut board, model, mover, open().map(|open| open.cell).collect(), budget, rng);
    let searched = choice.and_then(|choice| {
        Some(Prospect {
            finding: *open().find(|finding| finding.cell == choice.cell)?,
            chance: Odds::FITTED.chance(choice.score, position),
        })
    });
    searched.filter(|searched| best.verdict != Verdict::Draw || searched.chance > proved.chance).unwrap_or(proved)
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
        Goal::Outcome => (THREATS_SHARE_OF_REVIEW, SOLVER_SHARE_OF_MOVE),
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
