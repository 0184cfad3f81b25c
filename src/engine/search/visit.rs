//! The question put to a node, and how much effort its moves deserve.

use crate::engine::model::LOGIT;
use crate::engine::tuning::{
    MOVES_TRIED, PLY, PRINCIPAL_RELIEF, REDUCTION_BY_RANK, REDUCTION_BY_SHORTFALL, ROOT_REDUCTION_PERCENT,
    SHORTFALL_TRIED,
};
use crate::game::Seat;

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) cell: usize,
    /// How many moves of its node came before it.
    pub(super) rank: usize,
    /// How far its rating falls short of the best in its node.
    pub(super) shortfall: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) mover: Seat,
    /// In fractions of a ply: see [`PLY`].
    pub(super) depth: i32,
    pub(super) ply: i32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

impl Visit {
    pub(super) fn reply(self, cost: i32) -> Visit {
        let Visit { mover, depth, ply, alpha, beta } = self;
        Visit { mover: mover.other(), depth: depth - cost, ply: ply + 1, alpha: -beta, beta: -alpha }
    }

    pub(super) fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// A quantity that starts at `base` and grows with the depth.
    #[inline]
    pub(super) fn by_depth(self, [base, per_ply]: [i32; 2]) -> i32 {
        base + per_ply * self.depth.max(0) / PLY
    }

    /// Whether the move of that rank comes too late to be tried.
    #[inline]
    pub(super) fn is_too_late(self, rank: usize) -> bool {
        100 * (rank as i32 + 1) > self.by_depth(MOVES_TRIED)
    }

    /// The further the position's score seems to be below alpha, the fewer moves could make up for it.
    #[inline]
    pub(super) fn is_too_unlikely(self, next: Move, guess: i32) -> bool {
        next.shortfall > self.by_depth(SHORTFALL_TRIED) - (self.alpha - guess).clamp(0, 4 * LOGIT) / 2
    }

    /// How much less deeply than the first a later move is searched, until it does better.
    #[inline]
    pub(super) fn reduction(self, Move { rank, shortfall, .. }: Move) -> i32 {
        let lateness = log(rank as i32 + 1) * REDUCTION_BY_RANK + shortfall * REDUCTION_BY_SHORTFALL / 16;
        let relief = if self.is_principal() { PRINCIPAL_RELIEF } else { 0 };
        let reduction = (log(self.depth.max(0) / PLY + 1) * lateness / 1024 - relief).max(0);
        if self.ply == 0 { reduction * ROOT_REDUCTION_PERCENT / 100 } else { reduction }
    }
}

/// About 16 times the natural logarithm of a positive number. Whole numbers keep a search the same on any machine.
#[inline]
fn log(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    11 * (whole - 1) + ((11 * number + (1 << whole >> 1)) >> whole)
}
