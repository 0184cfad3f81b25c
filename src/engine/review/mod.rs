//! Judges every move of a game: all at a glance, and then again and again where the game seems to have turned.

mod judge;
mod study;

pub(crate) use self::judge::Judgement;
use self::judge::{Weighed, turning_point, weigh};
use self::study::Study;
use super::analysis::Verdict;
use super::budget::Meter;
use super::exact::is_small;
use super::tuning::{
    FIRST_LOOK_SHARE, LEAST_INTEREST, MEMOISED_WIN_LENGTH, NODES_FOR_A_STUDY, REVIEW_NODES, REVIEW_NODES_PER_MOVE,
    STUDY_GROWTH, TURNING_INTEREST, UNMEMOISED_NODE_COST,
};
use crate::game::{Cell, Position, Seat};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    pub(crate) moves: Vec<ReviewedMove>,
    /// An index of `moves`.
    pub(crate) turning_point: Option<usize>,
    /// Whether time ran out. Any other review of the same moves is the same.
    pub(crate) is_partial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ReviewedMove {
    pub(crate) player: Seat,
    pub(crate) cell: Cell,
    /// The move itself exactly when it is judged best.
    pub(crate) best: Cell,
    /// The player's expected score after the move.
    pub(crate) chance: f64,
    pub(crate) judgement: Judgement,
    /// Whether the outcome after the move is proved, which makes `chance` exact.
    pub(crate) proved: bool,
}

pub(super) fn usual_nodes(game: &Position) -> u64 {
    let cost = if usize::from(game.rules().win_length()) > MEMOISED_WIN_LENGTH { UNMEMOISED_NODE_COST } else { 1 };
    REVIEW_NODES.min(REVIEW_NODES_PER_MOVE * game.moves().len() as u64) / cost
}

pub(super) fn review(game: &Position, placed: usize, nodes: u64, meter: &Meter) -> Review {
    let count = game.moves().len() + usize::from(game.outcome().is_none() && !game.moves().is_empty());
    let glance = |moves| match moves < placed {
        true => Study::of(game, moves, 0, meter).without_rival(),
        false => Study::of(game, moves, nodes * FIRST_LOOK_SHARE / 100 / count as u64, meter),
    };
    // The end first, since it tells most if time runs out.
    let mut studies = Vec::from_iter((0..count).rev().map(glance));
    studies.reverse();
    let mut overhead = 0;
    while let Some(index) = most_wanting(game, &studies, nodes.saturating_sub(meter.used() + overhead)) {
        let deeper = Study::of(game, index, next_nodes(&studies[index]), meter);
        if meter.is_late() {
            break;
        }
        (studies[index], overhead) = (deeper, overhead + NODES_FOR_A_STUDY);
    }
    let weighed = weigh(game, &studies);
    let turning_point = turning_point(game, &weighed);
    let moves = weighed.iter().enumerate().map(|(index, one)| publish(game, index, one, turning_point == Some(index)));
    Review {
        moves: moves.collect(),
        turning_point,
        is_partial: meter.is_late() && count > 0 && !is_small(game.rules()),
    }
}

fn next_nodes(study: &Study) -> u64 {
    (STUDY_GROWTH * study.nodes).max(NODES_FOR_A_STUDY)
}

/// The study that has had the least for its interest, of those that the nodes left can deepen. A move that seems to give
/// up much is interesting, and so is the reply, whose study says how much.
fn most_wanting(game: &Position, studies: &[Study], nodes_left: u64) -> Option<usize> {
    let weighed = weigh(game, studies);
    let turned = turning_point(game, &weighed);
    let at_stake = |index: usize| weighed[index].drop() + if turned == Some(index) { TURNING_INTEREST } else { 0.0 };
    let verdict = |index: usize| weighed.get(index).map(|one| one.played.finding.verdict);
    let want = |index: usize| {
        let own = if index < weighed.len() { at_stake(index) } else { 0.0 };
        let earlier = index.checked_sub(1).filter(|&earlier| verdict(earlier) == Some(Verdict::Unknown));
        (LEAST_INTEREST + own + earlier.map_or(0.0, at_stake) / 2.0) / next_nodes(&studies[index]) as f64
    };
    let open = (0..studies.len()).filter(|&index| {
        studies[index].is_open() && verdict(index) != Some(Verdict::Win) && next_nodes(&studies[index]) <= nodes_left
    });
    open.max_by(|&one, &other| want(one).total_cmp(&want(other)))
}

fn publish(game: &Position, index: usize, weighed: &Weighed, is_turning_point: bool) -> ReviewedMove {
    let (cell, played) = (game.moves()[index], weighed.played);
    let judgement = weighed.judgement().max(if is_turning_point { Judgement::Mistake } else { Judgement::Best });
    let rival = weighed.rival.filter(|_| judgement != Judgement::Best);
    let best = rival.map_or(cell, |rival| game.rules().cell_at(rival.finding.cell));
    let proved = played.finding.verdict != Verdict::Unknown;
    ReviewedMove { player: game.mover(index), cell, best, chance: played.chance, judgement, proved }
}
