//! Which moves the solver must try, and in what order. A line is the bitboard of the cells that it lacks.

use std::iter::from_fn;

use super::MAX_CELLS;
use crate::engine::potential::weight;
use crate::engine::tuning::SOLVER_ATTACK_BIAS;

/// What one player's live lines add up to.
pub(super) struct Outlook {
    /// The weight of the lines through each cell.
    through: [u32; MAX_CELLS],
    /// The cells on any line.
    useful: u64,
    /// The cells that threaten to win at once.
    forcing: u64,
    /// The cells that make two such threats.
    pub(super) forks: u64,
    /// The cells where an opposing mark leaves no fork.
    fork_stoppers: u64,
}

impl Outlook {
    pub(super) fn of(lines: &[u64]) -> Outlook {
        let mut outlook = Outlook { through: [0; MAX_CELLS], useful: 0, forcing: 0, forks: 0, fork_stoppers: !0 };
        let mut in_two_pairs = 0;
        for &line in lines {
            let lacking = line.count_ones();
            outlook.useful |= line;
            cells(line).for_each(|cell| outlook.through[cell] += weight(lacking));
            if lacking == 2 {
                in_two_pairs |= outlook.forcing & line;
                outlook.forcing |= line;
            }
        }
        cells(in_two_pairs).for_each(|cell| outlook.note_fork(lines, 1 << cell));
        outlook
    }

    /// Two lines may lack the same pair of cells, which is no fork.
    fn note_fork(&mut self, lines: &[u64], cell: u64) {
        let pairs = lines.iter().filter(|&&line| line & cell != 0 && line.count_ones() == 2);
        let threats = pairs.fold(0, |all, line| all | line) & !cell;
        if threats.count_ones() >= 2 {
            self.forks |= cell;
            self.fork_stoppers &= if threats.count_ones() == 2 { cell | threats } else { cell };
        }
    }
}

/// The moves that are neither idle nor lost to a fork. Neither player may be able to win at once.
pub(super) fn playable(mover: &Outlook, waiter: &Outlook) -> u64 {
    (mover.useful | waiter.useful) & (waiter.fork_stoppers | mover.forcing)
}

/// For each cell, the cells that lie on every one of its lines. Any of those is at least as good a move.
pub(super) fn betters(lines: &[u64]) -> [u64; MAX_CELLS] {
    let mut betters = [!0; MAX_CELLS];
    for &line in lines {
        cells(line).for_each(|cell| betters[cell] &= line);
    }
    betters
}

/// Forcing moves come first, since they leave one reply. An attacker cares more to build than to block.
pub(super) fn most_promising(choices: u64, mover: &Outlook, waiter: &Outlook, attacking: bool) -> Option<usize> {
    let building = if attacking { SOLVER_ATTACK_BIAS } else { 1 };
    let forcing = choices & mover.forcing;
    cells(if forcing == 0 { choices } else { forcing })
        .max_by_key(|&cell| building * mover.through[cell] + waiter.through[cell])
}

/// The cells that complete a line.
pub(super) fn winning_cells(lines: &[u64]) -> u64 {
    lines.iter().filter(|&&line| line & line.wrapping_sub(1) == 0).fold(0, |all, line| all | line)
}

pub(super) fn cells(mut set: u64) -> impl Iterator<Item = usize> {
    from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}
