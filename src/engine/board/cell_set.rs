use std::ops::{BitAnd, BitOr};

use crate::game::Rules;

const WORDS: usize = Rules::MOST_CELLS.div_ceil(64);

/// A set of cells, which iterates in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine) struct CellSet([u64; WORDS]);

impl CellSet {
    #[inline(always)]
    pub(in crate::engine) fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    /// Quicker than the iterator.
    #[inline(always)]
    pub(in crate::engine) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut rest) in self.0.into_iter().enumerate() {
            while rest != 0 {
                visit(64 * index + rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
        }
    }

    #[inline(always)]
    pub(super) fn filter(mut self, mut keeps: impl FnMut(usize) -> bool) -> CellSet {
        for (index, word) in self.0.iter_mut().enumerate() {
            let mut rest = std::mem::take(word);
            while rest != 0 {
                let place = rest.trailing_zeros() as usize;
                *word |= u64::from(keeps(64 * index + place)) << place;
                rest &= rest - 1;
            }
        }
        self
    }

    #[inline(always)]
    pub(in crate::engine) fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    #[inline(always)]
    pub(in crate::engine) fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub(in crate::engine) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(in crate::engine) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}

impl BitOr for CellSet {
    type Output = CellSet;

    #[inline(always)]
    fn bitor(mut self, other: CellSet) -> CellSet {
        for word in 0..WORDS {
            self.0[word] |= other.0[word];
        }
        self
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;

    #[inline(always)]
    fn bitand(mut self, other: CellSet) -> CellSet {
        for word in 0..WORDS {
            self.0[word] &= other.0[word];
        }
        self
    }
}

impl FromIterator<usize> for CellSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> CellSet {
        let mut set = CellSet::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl IntoIterator for CellSet {
    type Item = usize;
    type IntoIter = Cells;

    #[inline(always)]
    fn into_iter(self) -> Cells {
        Cells { rest: self.0, word: 0 }
    }
}

pub(in crate::engine) struct Cells {
    rest: [u64; WORDS],
    word: usize,
}

impl Iterator for Cells {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while *self.rest.get(self.word)? == 0 {
            self.word += 1;
        }
        let bits = self.rest[self.word];
        self.rest[self.word] = bits & (bits - 1);
        Some(self.word * 64 + bits.trailing_zeros() as usize)
    }
}
