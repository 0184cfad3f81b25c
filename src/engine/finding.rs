use std::cmp::Ordering;

use super::analysis::{MoveValue, Verdict};
use crate::game::{Position, Rules};

/// How much a caller needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Work may stop once the shortest win is found.
    BestMove,
    /// The same, but a lone defence is tested too, and with more effort.
    Outcome,
    EveryMove,
}

impl Goal {
    /// Whether a win within `moves`, or the lack of any choice, has settled what is wanted.
    pub(super) fn is_met(self, findings: &[Finding], moves: u8) -> bool {
        // An unmeasured loss may still be the longest defence.
        let playable = findings.iter().filter(|finding| finding.verdict != Verdict::Loss || !finding.measured);
        let has_win = || findings.iter().any(|finding| finding.wins_within(moves));
        match self {
            Goal::BestMove => has_win() || playable.count() <= 1,
            Goal::Outcome => has_win(),
            Goal::EveryMove => false,
        }
    }
}

/// What has been proved so far about one legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Finding {
    /// The cell's place in reading order.
    pub(super) cell: usize,
    pub(super) verdict: Verdict,
    /// For a win or a loss, the winner needs at most this many moves after this one.
    pub(super) within: u8,
    /// Whether the winner also needs at least that many.
    pub(super) measured: bool,
}

impl Finding {
    /// A blank finding for each legal move, in reading order.
    pub(super) fn blanks(position: &Position) -> Vec<Finding> {
        let blank = |cell| Finding { cell, verdict: Verdict::Unknown, within: 0, measured: false };
        position.legal_moves().map(|cell| blank(position.rules().index(cell))).collect()
    }

    /// The first of the best, among at least one.
    pub(super) fn best(findings: &[Finding]) -> Finding {
        findings.iter().copied().min_by(Finding::by_merit).expect("a game in play has a legal move")
    }

    /// What is proved for a player who chooses among these moves.
    pub(super) fn verdict_of(findings: &[Finding]) -> Verdict {
        let is_open = findings.iter().any(|finding| finding.verdict == Verdict::Unknown);
        match Finding::best(findings).verdict {
            Verdict::Draw if is_open => Verdict::Unknown,
            verdict => verdict,
        }
    }

    pub(super) fn prove(&mut self, verdict: Verdict, within: u8, measured: bool) {
        *self = Finding { cell: self.cell, verdict, within, measured };
    }

    /// Whether a proof of that win or loss within `moves` would be news.
    pub(super) fn could_be(&self, verdict: Verdict, moves: u8) -> bool {
        self.verdict == Verdict::Unknown || (self.verdict == verdict && !self.measured && self.within >= moves)
    }

    pub(super) fn wins_within(&self, moves: u8) -> bool {
        self.verdict == Verdict::Win && self.within <= moves
    }

    /// Better moves first, going by the bounds on their lengths.
    pub(super) fn by_merit(&self, other: &Finding) -> Ordering {
        rank(self.verdict, self.within.into()).cmp(&rank(other.verdict, other.within.into()))
    }

    /// Better moves first, going only by what is published: an unmeasured game counts as a long one.
    pub(super) fn by_published_merit(&self, other: &Finding) -> Ordering {
        let published = |finding: &Finding| rank(finding.verdict, finding.plies().unwrap_or(u16::MAX));
        published(self).cmp(&published(other))
    }

    pub(super) fn publish(&self, rules: Rules) -> MoveValue {
        MoveValue { cell: rules.cell_at(self.cell), verdict: self.verdict, plies: self.plies() }
    }

    fn plies(&self) -> Option<u16> {
        match self.verdict {
            Verdict::Win if self.measured => Some(2 * u16::from(self.within) + 1),
            Verdict::Loss if self.measured => Some(2 * u16::from(self.within)),
            _ => None,
        }
    }
}

fn rank(verdict: Verdict, length: u16) -> (u8, u16) {
    match verdict {
        Verdict::Win => (0, length),
        Verdict::Draw => (1, 0),
        Verdict::Unknown => (2, 0),
        Verdict::Loss => (3, u16::MAX - length),
    }
}
