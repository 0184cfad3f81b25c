//! What the search keeps of a position in its table.

use super::score::{is_decisive, seen_from};
use super::visit::Visit;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    score: i16,
    pub(super) estimate: i16,
    /// Past the board if no move stood out.
    best: u16,
    pub(super) depth: u8,
    bound: Bound,
}

#[derive(Clone, Copy)]
enum Bound {
    AtLeast,
    AtMost,
    Exact,
    /// There is no score, only the estimate.
    Estimated,
    /// Nor is there a quick win by fours.
    EstimatedWithoutFours,
}

impl Entry {
    #[inline]
    pub(super) fn new(visit: Visit, score: i32, estimate: i32, best: Option<usize>) -> Entry {
        let bound = match score {
            _ if score >= visit.beta => Bound::AtLeast,
            _ if score <= visit.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        Entry {
            score: seen_from(score, visit.ply) as i16,
            estimate: estimate as i16,
            best: best.map_or(u16::MAX, |cell| cell as u16),
            depth: visit.depth.clamp(0, u8::MAX.into()) as u8,
            bound,
        }
    }

    #[inline]
    pub(super) fn unsearched(estimate: i32, tried_fours: bool) -> Entry {
        let bound = if tried_fours { Bound::EstimatedWithoutFours } else { Bound::Estimated };
        Entry { score: estimate as i16, estimate: estimate as i16, best: u16::MAX, depth: 0, bound }
    }

    #[inline]
    pub(super) fn tried_fours(self) -> bool {
        !matches!(self.bound, Bound::Estimated)
    }

    #[inline]
    pub(super) fn best(self) -> Option<usize> {
        (self.best != u16::MAX).then_some(self.best.into())
    }

    /// The score, if it settles the question.
    #[inline]
    pub(super) fn answer(self, visit: Visit) -> Option<i32> {
        let score = seen_from(self.score.into(), -visit.ply);
        let (settles, is_final) = match self.bound {
            Bound::AtLeast => (score >= visit.beta, score > 0),
            Bound::AtMost => (score <= visit.alpha, score < 0),
            Bound::Exact => (true, true),
            Bound::Estimated | Bound::EstimatedWithoutFours => return None,
        };
        (settles && (i32::from(self.depth) >= visit.depth || (is_final && is_decisive(score)))).then_some(score)
    }

    /// The estimate, moved as far as the remembered score shows that it should be.
    #[inline]
    pub(super) fn best_guess(self) -> i32 {
        let (score, estimate) = (i32::from(self.score), i32::from(self.estimate));
        match self.bound {
            _ if is_decisive(score) => estimate,
            Bound::AtLeast => estimate.max(score),
            Bound::AtMost => estimate.min(score),
            _ => score,
        }
    }
}
