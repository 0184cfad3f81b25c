//! What a mark in a free cell would make along one direction.

use std::sync::atomic::{AtomicU8, Ordering};

use crate::engine::tuning::MEMOISED_WIN_LENGTH;

/// Named as in five in a row, whatever the win length: a four lacks one mark, a three lacks two, and so on.
/// The shapes from `Three` up are exact, and proofs rest on them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine) enum Shape {
    /// The cell is taken, or no line through it can be completed.
    #[default]
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    /// One more mark, in just one cell, makes an open four.
    OpenThree,
    /// Several cells make an open four.
    WideThree,
    /// One cell completes a line.
    Four,
    /// Several cells complete a line.
    OpenFour,
    Five,
}

impl Shape {
    pub(in crate::engine) const ALL: [Shape; 13] = {
        use Shape::*;
        [Dead, One, OpenOne, Two, OpenTwo, WideTwo, WidestTwo, Three, OpenThree, WideThree, Four, OpenFour, Five]
    };
}

/// Player 1's shape in the low four bits, and player 2's in the high four.
pub(in crate::engine) type ShapePair = u8;

/// The cells within reach on both sides of a cell, a bit each, for each player. Off the board both are set.
pub(super) type Stretch = [u64; 2];

/// The pairs that any call has worked out, with their bits flipped so that 0 is a blank. Each win length has a part.
static MEMO: [AtomicU8; 2 << (4 * MEMOISED_WIN_LENGTH - 2)] = [const { AtomicU8::new(0) }; _];

/// Classifies stretches, and remembers the answers where there are few enough.
#[derive(Clone, Copy)]
pub(super) struct Shapes {
    win_length: usize,
    /// How many ways one player's marks can lie in a stretch.
    stretches_of_one: u64,
    memo: &'static [AtomicU8],
}

impl Shapes {
    pub(super) fn new(win_length: usize) -> Shapes {
        let stretches = if win_length <= MEMOISED_WIN_LENGTH { 1 << (4 * win_length - 2) } else { 0 };
        Shapes { win_length, stretches_of_one: 1 << (2 * win_length - 1), memo: &MEMO[stretches..2 * stretches] }
    }

    #[inline(always)]
    pub(super) fn of(self, [first, second]: Stretch) -> ShapePair {
        let Some(slot) = self.memo.get((first.wrapping_mul(self.stretches_of_one) | second) as usize) else {
            return work_out(first, second, self.win_length, None);
        };
        match slot.load(Ordering::Relaxed) {
            0 => work_out(first, second, self.win_length, Some(slot)),
            known => !known,
        }
    }
}

#[cold]
fn work_out(first: u64, second: u64, win_length: usize, slot: Option<&AtomicU8>) -> ShapePair {
    let pair = classify(first, second, win_length) as u8 | (classify(second, first, win_length) as u8) << 4;
    slot.inspect(|slot| slot.store(!pair, Ordering::Relaxed));
    pair
}

/// The cells of the stretch that would complete a line once its middle is marked.
pub(super) fn completions(own: u64, blocked: u64, win_length: usize) -> u64 {
    gaps(own, blocked, win_length).filter(|gap| gap.is_power_of_two()).fold(0, |all, gap| all | gap)
}

/// What each live line through the middle would still lack.
fn gaps(own: u64, blocked: u64, win_length: usize) -> impl Iterator<Item = u64> {
    let own = own | 1 << (win_length - 1);
    let lines = (0..win_length).map(move |start| ((1 << win_length) - 1) << start);
    lines.filter(move |line| line & blocked == 0).map(move |line| line & !own)
}

fn classify(own: u64, blocked: u64, win_length: usize) -> Shape {
    if own >> (win_length - 1) & 1 == 1 {
        return Shape::Dead;
    }
    let mut lines_lacking = [0; 5];
    gaps(own, blocked, win_length).for_each(|gap| lines_lacking[gap.count_ones().min(4) as usize] += 1);
    let Some(least) = lines_lacking.iter().position(|&lines| lines > 0) else { return Shape::Dead };
    match (least, lines_lacking[least]) {
        (0, _) => Shape::Five,
        (1, _) if completions(own, blocked, win_length).is_power_of_two() => Shape::Four,
        (1, _) => Shape::OpenFour,
        (2, _) => classify_three(own, blocked, win_length),
        (3, 1) => Shape::Two,
        (3, 2) => Shape::OpenTwo,
        (3, 3) => Shape::WideTwo,
        (3, _) => Shape::WidestTwo,
        (_, ..=2) => Shape::One,
        _ => Shape::OpenOne,
    }
}

fn classify_three(own: u64, blocked: u64, win_length: usize) -> Shape {
    let free = (0..2 * win_length - 1).map(|place| 1 << place).filter(|cell| (own | blocked) & cell == 0);
    match free.filter(|cell| completions(own | cell, blocked, win_length).count_ones() >= 2).count() {
        0 => Shape::Three,
        1 => Shape::OpenThree,
        _ => Shape::WideThree,
    }
}
