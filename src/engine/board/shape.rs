//! What a mark in a free cell would make along one direction.

use crate::engine::tuning::MEMOISED_WIN_LENGTH;

/// Named as in five in a row, whatever the win length: a four lacks one mark, a three lacks two, and so on.
/// The shapes from `Three` up are exact, and proofs rest on them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine) enum Shape {
    /// No line through the cell can be completed.
    #[default]
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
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

/// The cells within reach on both sides of a free cell, a bit each, for each player. Off the board both are set.
pub(super) type Stretch = [u64; 2];

/// Classifies stretches, and remembers the answers where there are few enough.
pub(super) struct Shapes {
    win_length: usize,
    memo: Vec<Option<[Shape; 2]>>,
}

impl Shapes {
    pub(super) fn new(win_length: usize) -> Shapes {
        let stretches = if win_length <= MEMOISED_WIN_LENGTH { 1 << (4 * win_length - 2) } else { 0 };
        Shapes { win_length, memo: vec![None; stretches] }
    }

    #[inline]
    pub(super) fn of(&mut self, [first, second]: Stretch) -> [Shape; 2] {
        let length = self.win_length;
        let both = || [classify(first, second, length), classify(second, first, length)];
        match self.memo.get_mut((first << (2 * length - 1) | second) as usize) {
            Some(known) => *known.get_or_insert_with(both),
            None => both(),
        }
    }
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

#[inline(never)]
fn classify(own: u64, blocked: u64, win_length: usize) -> Shape {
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
        (3, _) => Shape::WideTwo,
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
