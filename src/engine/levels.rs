//! The three ways of choosing a move, which the strengths mix. Each gives a cell's place in reading order, and needs a
//! game in play.

use std::time::Duration;

use fastrand::Rng;

use super::analysis::Verdict;
use super::board::{Board, CellSet, Threat, Urgency};
use super::budget::Budget;
use super::finding::{Finding, Goal};
use super::model::Model;
use super::search;
use super::survey::survey;
use super::tuning::{DRAWN_GAME_SHARE, MARKS_THAT_SET_FORM, MEDIUM_WHIM_PERCENT, Manner, QUICK_NODES, STRENGTHS};
use crate::game::{Position, Strength};

pub(super) fn choose(position: &Position, strength: Strength, think: Duration, rng: &mut Rng) -> Option<usize> {
    let (usual, range, lapse) = STRENGTHS[usize::from(strength.number()) - 1].clone();
    let lapses = form(position).i32(range);
    match if lapses > 0 && rng.i32(0..100) < lapses { lapse } else { usual } {
        Manner::Glance(glances) => easy(position, glances, rng),
        Manner::ByRule => medium(position, rng),
        Manner::Search(nodes) => hard(position, Budget::within(nodes, think), rng),
    }
}

/// The same for one side throughout a game, though no call remembers another.
fn form(position: &Position) -> Rng {
    let first_marks = position.moves().iter().take(MARKS_THAT_SET_FORM).map(|&cell| position.rules().index(cell));
    let mix = |mut rng: Rng, cell| Rng::with_seed(rng.u64(..) ^ cell as u64);
    first_marks.fold(Rng::with_seed(position.to_move().index() as u64), mix)
}

/// Whether its moves take about a millisecond at most, whatever the think time.
pub(crate) fn is_quick(strength: Strength) -> bool {
    !matches!(STRENGTHS[usize::from(strength.number()) - 1].0, Manner::Search(nodes) if nodes > QUICK_NODES)
}

/// Takes a win. Otherwise glances at a few cells and takes the best for itself, blind to the opponent.
fn easy(position: &Position, glances: usize, rng: &mut Rng) -> Option<usize> {
    let (board, mover) = (Board::new(position), position.to_move());
    if board.has(mover, Threat::Five) {
        return rng.choice(listed(board.threats(mover, Threat::Five, Threat::Five)));
    }
    let nearby = listed(board.nearby());
    (0..glances).filter_map(|_| rng.choice(&nearby).copied()).max_by_key(|&cell| board.pull(cell, mover))
}

/// Wins, blocks, forks and answers a coming fork, but does not ask where its own forcing moves lead.
fn medium(position: &Position, rng: &mut Rng) -> Option<usize> {
    let (board, mover) = (Board::new(position), position.to_move());
    let parries =
        || Some(board.parries(mover)).filter(|parries| board.urgency(mover) == Urgency::Parry && !parries.is_empty());
    let choices = board.forced(mover).or_else(parries).unwrap_or_else(|| board.nearby());
    choices.into_iter().max_by_key(|&cell| board.appeal(cell, mover) * (100 + rng.i32(0..=MEDIUM_WHIM_PERCENT)))
}

/// Plays the shortest win that it can prove, the longest defence when all is lost, and otherwise searches.
pub(super) fn hard(position: &Position, budget: Budget, rng: &mut Rng) -> Option<usize> {
    let (findings, board) = survey(position, Goal::BestMove, &budget);
    let best = Finding::best(&findings);
    let equals = findings.iter().filter(|finding| finding.by_merit(&best).is_eq()).map(|finding| finding.cell);
    let Some(mut board) = board.filter(|_| matches!(best.verdict, Verdict::Draw | Verdict::Unknown)) else {
        return rng.choice(equals.collect::<Vec<_>>());
    };
    // Among proved draws a short search is enough to keep giving the opponent chances to go wrong.
    let is_drawn = findings.iter().all(|finding| finding.verdict != Verdict::Unknown);
    let budget = if is_drawn { budget.share(DRAWN_GAME_SHARE) } else { budget };
    let unrefuted = findings.iter().filter(|finding| finding.verdict != Verdict::Loss).map(|finding| finding.cell);
    if unrefuted.clone().count() == 1 {
        return Some(best.cell);
    }
    let (model, mover) = (Model::built_in(position.rules()), position.to_move());
    search::best_move(&mut board, model, mover, unrefuted.collect(), budget, rng).map(|choice| choice.cell)
}

fn listed(cells: CellSet) -> Vec<usize> {
    cells.into_iter().collect()
}
