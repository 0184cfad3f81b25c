//! What is found in the position before one move, with no knowledge of how the game went on.

use fastrand::Rng;

use crate::engine::analysis::Verdict;
use crate::engine::budget::Meter;
use crate::engine::finding::{Finding, Goal};
use crate::engine::survey::{Prospect, prospect, survey};
use crate::game::Position;

pub(super) struct Study {
    /// What it was given.
    pub(super) nodes: u64,
    /// `None` after the last move of an unfinished game.
    pub(super) played: Option<Finding>,
    /// Of the other moves, the best with each verdict.
    pub(super) others: Vec<Finding>,
    /// The best of them all. `None` if it cannot matter.
    pub(super) rival: Option<Prospect>,
}

impl Study {
    /// After that many of the game's moves.
    pub(super) fn of(game: &Position, moves: usize, nodes: u64, meter: &Meter) -> Study {
        let (mut position, budget) = (game.clone(), meter.budget(nodes));
        position.rewind(moves);
        let (mut others, board) = survey(&position, Goal::Outcome, &budget);
        let played = game
            .moves()
            .get(moves)
            .map(|&cell| others.remove(others.partition_point(|finding| finding.cell < game.rules().index(cell))));
        let has_won = played.is_some_and(|played| played.verdict == Verdict::Win);
        let needs_rival = !others.is_empty() && (!has_won || Finding::best(&others).measured);
        let rival = needs_rival.then(|| prospect(&position, &others, board, budget, &mut Rng::with_seed(0)));
        others.sort_by(Finding::by_merit);
        others.dedup_by_key(|finding| finding.verdict);
        Study { nodes, played, others, rival }
    }

    /// For a mark that its player did not choose.
    pub(super) fn without_rival(self) -> Study {
        Study { rival: None, ..self }
    }

    /// Whether more nodes could change the rival's chance.
    pub(super) fn is_open(&self) -> bool {
        self.rival.is_some() && Finding::verdict_of(&self.others) == Verdict::Unknown
    }
}
