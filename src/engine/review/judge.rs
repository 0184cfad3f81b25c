//! Judges the moves from their studies. It works backwards, so what is learnt of a position counts for the move before.

use super::study::Study;
use crate::engine::analysis::Verdict;
use crate::engine::finding::Finding;
use crate::engine::survey::Prospect;
use crate::engine::tuning::{BEST_DROP, BLUNDER_DROP, INACCURACY_DROP, LEVEL_CHANCE, MISTAKE_DROP};
use crate::game::{Outcome, Position, word_enum};

word_enum! {
    #[derive(PartialOrd, Ord)]
    pub(crate) enum Judgement {
        Best = "best",
        Good = "good",
        Inaccuracy = "inaccuracy",
        Mistake = "mistake",
        Blunder = "blunder",
    }
}

/// A move, with hindsight.
#[derive(Clone, Copy)]
pub(super) struct Weighed {
    pub(super) played: Prospect,
    pub(super) rival: Option<Prospect>,
}

/// One for each move.
pub(super) fn weigh(game: &Position, studies: &[Study]) -> Vec<Weighed> {
    let mut hindsight = match game.outcome() {
        Some(Outcome::FullBoard) => (Verdict::Draw, 0, 0.5),
        _ => (Verdict::Win, 0, 1.0),
    };
    let mut moves = Vec::from_iter(studies.iter().rev().filter_map(|study| {
        let played = study.played.map(|mut finding| {
            let (verdict, within, chance) = hindsight;
            if finding.verdict == Verdict::Unknown {
                finding.prove(verdict, within, false);
            }
            Prospect { finding, chance: finding.verdict.score().unwrap_or(chance) }
        });
        let replies = Vec::from_iter(study.others.iter().copied().chain(played.map(|played| played.finding)));
        let best_chance = study.rival.into_iter().chain(played).map(|reply| reply.chance).fold(0.0, f64::max);
        hindsight = before(&replies, best_chance);
        Some(Weighed { played: played?, rival: study.rival })
    }));
    moves.reverse();
    moves
}

/// What the replies to a move, and the best chance among them, say of it: its verdict, its length and its chance.
fn before(replies: &[Finding], best_chance: f64) -> (Verdict, u8, f64) {
    let (within, chance) = (Finding::best(replies).within, 1.0 - best_chance);
    match Finding::verdict_of(replies) {
        Verdict::Win => (Verdict::Loss, within.saturating_add(1), chance),
        Verdict::Loss => (Verdict::Win, within, chance),
        other => (other, 0, chance),
    }
}

/// The index of the loser's move that gave up most since they last stood level. `None` if they never had a chance.
pub(super) fn turning_point(game: &Position, moves: &[Weighed]) -> Option<usize> {
    let Some(Outcome::Line(winner)) = game.outcome() else { return None };
    let losers = || (0..moves.len()).filter(|&index| game.mover(index) != winner);
    let last_level = losers().rfind(|&index| moves[index].played.chance + moves[index].drop() >= LEVEL_CHANCE);
    let since = losers().filter(|&index| Some(index) >= last_level && moves[index].drop() > 0.0);
    since.rev().max_by(|&one, &other| moves[one].drop().total_cmp(&moves[other].drop()))
}

impl Weighed {
    /// The chance that it gave up.
    pub(super) fn drop(&self) -> f64 {
        self.rival.map_or(0.0, |rival| (rival.chance - self.played.chance).max(0.0))
    }

    pub(super) fn judgement(&self) -> Judgement {
        let (played, Some(Prospect { finding: rival, .. })) = (self.played.finding, self.rival) else {
            return Judgement::Best;
        };
        match self.drop() {
            // Two proved outcomes that differ are at least a half apart.
            drop if drop >= BLUNDER_DROP => Judgement::Blunder,
            drop if drop >= MISTAKE_DROP => Judgement::Mistake,
            _ if played.verdict == Verdict::Loss && rival.verdict != Verdict::Loss => Judgement::Mistake,
            drop if drop >= INACCURACY_DROP => Judgement::Inaccuracy,
            drop if drop >= BEST_DROP => Judgement::Good,
            // A proof passed over, a slower win or a quicker loss.
            _ if rival.verdict != played.verdict && rival.verdict == Verdict::Win => Judgement::Good,
            _ if rival.verdict == played.verdict && is_surely_better(rival, played) => Judgement::Good,
            _ => Judgement::Best,
        }
    }
}

/// For two moves with the same verdict. Lengths are measured shortest first.
fn is_surely_better(rival: Finding, played: Finding) -> bool {
    let shorter = if played.verdict == Verdict::Win { rival } else { played };
    shorter.measured && rival.by_published_merit(&played).is_lt()
}
