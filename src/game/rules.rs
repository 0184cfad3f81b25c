use std::ops::RangeInclusive;

/// A board's shape and the length of line that wins on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    rows: u8,
    columns: u8,
    win_length: u8,
}

/// A place on a board, counted from 1. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidRules {
    #[error("a board's sides must be from {} to {}", Rules::SHORTEST, Rules::LONGEST)]
    Side,
    #[error("must be at least {}, and at most the board's longer side, which is {longest}", Rules::SHORTEST)]
    WinLength { longest: u8 },
}

impl Rules {
    /// Of a side, and so of a winning line.
    pub(crate) const SHORTEST: usize = 3;
    pub(crate) const LONGEST: usize = 20;
    pub(crate) const SIDES: RangeInclusive<i64> = Self::SHORTEST as i64..=Self::LONGEST as i64;
    pub(crate) const MOST_CELLS: usize = Self::LONGEST * Self::LONGEST;

    /// Without a `win_length`, takes the one that makes a good game on that board.
    pub fn new(rows: i64, columns: i64, win_length: Option<i64>) -> Result<Rules, InvalidRules> {
        if !Self::SIDES.contains(&rows) || !Self::SIDES.contains(&columns) {
            return Err(InvalidRules::Side);
        }
        let win_length = win_length.unwrap_or(match rows.min(columns) {
            ..=4 => 3,
            5..=9 => 4,
            _ => 5,
        });
        let longest = rows.max(columns);
        if !(Self::SHORTEST as i64..=longest).contains(&win_length) {
            return Err(InvalidRules::WinLength { longest: longest as u8 });
        }
        Ok(Rules { rows: rows as u8, columns: columns as u8, win_length: win_length as u8 })
    }

    /// All that makes two rules the same. Stored keys and hashes are made from it, in this order.
    pub(crate) fn identity(self) -> [u8; 3] {
        let Rules { rows, columns, win_length } = self;
        [rows, columns, win_length]
    }

    pub(crate) fn from_identity([rows, columns, win_length]: [i64; 3]) -> Option<Rules> {
        Rules::new(rows, columns, Some(win_length)).ok()
    }

    pub fn rows(self) -> u8 {
        self.rows
    }

    pub fn columns(self) -> u8 {
        self.columns
    }

    pub fn win_length(self) -> u8 {
        self.win_length
    }

    pub(crate) fn cell_count(self) -> usize {
        usize::from(self.rows) * usize::from(self.columns)
    }

    /// The cell at that row and column, or `None` if it is off the board.
    pub fn cell(self, row: i64, column: i64) -> Option<Cell> {
        let on_board = (1..=self.rows.into()).contains(&row) && (1..=self.columns.into()).contains(&column);
        on_board.then_some(Cell { row: row as u8, column: column as u8 })
    }

    /// The cell with that number, counting along the rows from 1.
    pub(crate) fn numbered_cell(self, number: i64) -> Option<Cell> {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        (index < self.cell_count()).then(|| self.cell_at(index))
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (1..=self.rows).flat_map(move |row| (1..=self.columns).map(move |column| Cell { row, column }))
    }

    /// A cell's place in reading order, from 0.
    pub(crate) fn index(self, cell: Cell) -> usize {
        usize::from(cell.row - 1) * usize::from(self.columns) + usize::from(cell.column - 1)
    }

    /// The inverse of [`Rules::index`].
    pub(crate) fn cell_at(self, index: usize) -> Cell {
        debug_assert!(index < self.cell_count());
        let columns = usize::from(self.columns);
        Cell { row: (index / columns) as u8 + 1, column: (index % columns) as u8 + 1 }
    }

    pub(super) fn step(self, from: Cell, (down, right): (i64, i64)) -> Option<Cell> {
        self.cell(i64::from(from.row) + down, i64::from(from.column) + right)
    }
}

impl Cell {
    pub fn row(self) -> u8 {
        self.row
    }

    pub fn column(self) -> u8 {
        self.column
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_win_length_follows_the_shorter_side() {
        for (rows, columns, expected) in [(3, 3, 3), (4, 19, 3), (5, 5, 4), (19, 9, 4), (10, 10, 5)] {
            assert_eq!(Rules::new(rows, columns, None).unwrap().win_length(), expected);
        }
    }

    #[test]
    fn a_win_length_may_reach_the_longer_side_and_no_further() {
        assert!(Rules::new(3, 7, Some(7)).is_ok());
        for length in [2, 8, 259, i64::MIN] {
            assert_eq!(Rules::new(3, 7, Some(length)), Err(InvalidRules::WinLength { longest: 7 }));
        }
    }

    #[test]
    fn a_column_past_the_edge_does_not_land_on_the_next_row() {
        let rules = Rules::new(3, 4, None).unwrap();
        for (row, column) in [(1, 5), (2, 0), (0, 1), (4, 1), (257, 1), (1, -1)] {
            assert_eq!(rules.cell(row, column), None);
        }
        assert_eq!(rules.numbered_cell(5), rules.cell(2, 1));
        assert_eq!([0, 13, i64::MIN].map(|number| rules.numbered_cell(number)), [None; 3]);
    }
}
