use std::array;
use std::ops::{BitAnd, BitOr};

const WORDS: usize = (19 * 19usize).div_ceil(64);

/// A set of cells, which iterates in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine) struct CellSet([u64; WORDS]);

impl CellSet {
    pub(in crate::engine) fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub(in crate::engine) fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    pub(in crate::engine) fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub(in crate::engine) fn is_empty(&self) -> bool {
        self.0 == [0; WORDS]
    }
}

impl BitOr for CellSet {
    type Output = CellSet;

    fn bitor(self, other: CellSet) -> CellSet {
        CellSet(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;

    fn bitand(self, other: CellSet) -> CellSet {
        CellSet(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> CellSet {
        let mut set = CellSet::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl IntoIterator for CellSet {
    type Item = usize;
    type IntoIter = Cells;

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

    fn next(&mut self) -> Option<usize> {
        while *self.rest.get(self.word)? == 0 {
            self.word += 1;
        }
        let bits = self.rest[self.word];
        self.rest[self.word] = bits & (bits - 1);
        Some(self.word * 64 + bits.trailing_zeros() as usize)
    }
}
