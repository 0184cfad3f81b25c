//! The marks as one word per player for each track: a row, a column or a diagonal.

use std::iter::from_fn;

use super::shape::Stretch;
use crate::game::{DIRECTIONS, Rules, Seat};

// A word holds the longest track with its padding at both ends, and a byte numbers every track.
const _: () = assert!(3 * Rules::LONGEST - 2 <= u64::BITS as usize && 8 * Rules::LONGEST <= u8::MAX as usize);

pub(super) struct Tracks {
    /// Bits that are off the board are set for both players.
    marks: Vec<[u64; 2]>,
    /// For each cell and direction, its track and its place along it.
    places: Vec<[(u8, u8); 4]>,
    strides: [usize; 4],
    /// How far a line through a cell can extend from it. Tracks are padded by as much.
    reach: usize,
}

impl Tracks {
    pub(super) fn new(rules: Rules) -> Tracks {
        let (rows, columns) = (rules.rows(), rules.columns());
        let per_direction = rows + columns;
        let places_of = |row, column| {
            let (falling, rising) = (row + columns - column, row + column);
            [
                (row, column),
                (per_direction + column, row),
                (2 * per_direction + falling, row),
                (3 * per_direction + rising, row),
            ]
        };
        let places: Vec<_> = rules.cells().map(|cell| places_of(cell.row() - 1, cell.column() - 1)).collect();
        let reach = usize::from(rules.win_length()) - 1;
        let mut marks = vec![[!0; 2]; 4 * usize::from(per_direction)];
        for &(track, place) in places.iter().flatten() {
            marks[usize::from(track)].iter_mut().for_each(|word| *word &= !(1 << (usize::from(place) + reach)));
        }
        let strides = DIRECTIONS.map(|(down, right)| (down * i64::from(columns) + right) as usize);
        Tracks { marks, places, strides, reach }
    }

    /// Makes a mark, or takes it back.
    #[inline(always)]
    pub(super) fn toggle(&mut self, cell: usize, seat: Seat) {
        for (track, place) in self.places[cell] {
            self.marks[usize::from(track)][seat.index()] ^= 1 << (usize::from(place) + self.reach);
        }
    }

    #[inline(always)]
    pub(super) fn stretch(&self, cell: usize, direction: usize) -> Stretch {
        let (track, place) = self.places[cell][direction];
        let ([first, second], mask) = (self.marks[usize::from(track)], (2 << (2 * self.reach)) - 1);
        [first >> place & mask, second >> place & mask]
    }

    /// The free cells within reach of a cell in one direction, apart from itself.
    #[inline(always)]
    pub(super) fn free_around(&self, cell: usize, direction: usize) -> impl Iterator<Item = usize> + use<> {
        let [first, second] = self.stretch(cell, direction);
        self.cells_of(cell, direction, !(first | second | 1 << self.reach) & ((2 << (2 * self.reach)) - 1))
    }

    /// The most cells that a stretch holds.
    pub(super) fn span(&self) -> usize {
        2 * self.reach + 1
    }

    /// A cell that has just been taken and the free cells around it, each with its own stretch.
    #[inline(always)]
    pub(super) fn stretches_around(&self, cell: usize, direction: usize) -> impl Iterator<Item = (usize, Stretch)> {
        let (track, place) = self.places[cell][direction];
        let [first, second] = self.marks[usize::from(track)];
        let (stride, reach, place) = (self.strides[direction], self.reach, usize::from(place));
        let mask = (2 << (2 * reach)) - 1;
        // Bit n stands for place n, since a stretch starts as far before its cell as the track is padded.
        let mut places = ((!(first | second) & mask << place) >> reach) | 1 << place;
        let origin = cell.wrapping_sub(place * stride);
        from_fn(move || {
            let place = (places != 0).then(|| places.trailing_zeros() as usize)?;
            places &= places - 1;
            Some((origin.wrapping_add(place * stride), [first >> place & mask, second >> place & mask]))
        })
    }

    /// The cells that some bits of a cell's stretch stand for.
    #[inline(always)]
    pub(super) fn cells_of(&self, cell: usize, direction: usize, mut bits: u64) -> impl Iterator<Item = usize> + use<> {
        let (stride, reach) = (self.strides[direction], self.reach);
        from_fn(move || {
            let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(cell + place * stride - reach * stride)
        })
    }
}
