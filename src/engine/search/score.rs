//! Scores, from the mover's side. A win scores less the further it is from the root.

pub(super) const INFINITE: i32 = 32_000;
const WIN: i32 = 31_000;
/// No evaluation reaches this, and every win exceeds it.
pub(super) const DECISIVE: i32 = 30_000;

pub(super) fn win_at(ply: i32) -> i32 {
    WIN - ply
}

pub fn is_decisive(score: i32) -> bool {
    score.abs() > DECISIVE
}

/// The score as seen from `plies` further down the tree, which lets the table hold it for any path.
pub(super) fn seen_from(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}
