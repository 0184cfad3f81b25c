//! Shows without search that the defender can block every one of the attacker's lines.

use super::MAX_CELLS;
use super::choices::cells;
use crate::engine::potential::{COMPLETE, weight};

/// Whether pairing and the Erdős–Selfridge bound together cover the lines, some of which it removes.
pub(super) fn can_all_be_blocked(lines: &mut Vec<u64>, attacker_to_move: bool) -> bool {
    while remove_paired(lines) {}
    let potential: u32 = lines.iter().map(|line| weight(line.count_ones())).sum();
    potential < COMPLETE && (!attacker_to_move || potential + heaviest_cell(lines) < COMPLETE)
}

/// A line with two cells of its own is harmless: the defender answers one with the other and loses no time.
fn remove_paired(lines: &mut Vec<u64>) -> bool {
    let (_, shared) = lines.iter().fold((0, 0), |(seen, shared), line| (seen | line, shared | seen & line));
    let before = lines.len();
    lines.retain(|line| {
        let own = line & !shared;
        own & own.wrapping_sub(1) == 0
    });
    lines.len() < before
}

/// The most that one mark can add to the potential.
fn heaviest_cell(lines: &[u64]) -> u32 {
    let mut through = [0; MAX_CELLS];
    for &line in lines {
        cells(line).for_each(|cell| through[cell] += weight(line.count_ones()));
    }
    through.into_iter().fold(0, u32::max)
}
