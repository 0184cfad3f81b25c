//! Cells as gomoku players write them: `h8` is the eighth column, and the eighth row from the bottom.

use super::{Cell, Labels, Rules, Target};

impl Target {
    /// In either case.
    pub fn named(text: &str) -> Option<Target> {
        let (&letter, digits) = text.trim().as_bytes().split_first()?;
        let digits = str::from_utf8(digits).ok()?.trim_start();
        let from_bottom = digits.parse().ok().filter(|_| digits.bytes().all(|digit| digit.is_ascii_digit()))?;
        letter
            .is_ascii_alphabetic()
            .then(|| Target::Named { column: letter.to_ascii_lowercase() - b'a' + 1, from_bottom })
    }
}

impl Rules {
    /// The number in the names of that row's cells.
    pub(crate) fn row_label(self, row: u8) -> u8 {
        self.rows() + 1 - row
    }

    pub(crate) fn cell_name(self, cell: Cell) -> String {
        format!("{}{}", column_label(cell.column()), self.row_label(cell.row()))
    }

    /// In words, and with labels by its name too.
    pub(crate) fn describe(self, cell: Cell, labels: Labels) -> String {
        let name = if labels == Labels::With { format!(" ({})", self.cell_name(cell)) } else { String::new() };
        format!("row {}, column {}{name}", cell.row(), cell.column())
    }
}

pub(crate) fn column_label(column: u8) -> char {
    char::from(b'a' + column - 1)
}

/// `h8i9` as `h8` and `i9`. Other text stays whole.
pub(crate) fn split_names(text: &str) -> Vec<&str> {
    let mut starts = Vec::from_iter(text.match_indices(|letter: char| letter.is_ascii_alphabetic()).map(|(at, _)| at));
    starts.push(text.len());
    let names = Vec::from_iter(starts.windows(2).map(|pair| text[pair[0]..pair[1]].trim()));
    let is_all_names = starts[0] == 0 && !names.is_empty() && names.iter().all(|name| Target::named(name).is_some());
    if is_all_names { names } else { vec![text] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_is_found_by_its_name_in_either_case() {
        for rules in [(3, 20), (20, 3), (15, 15)].map(|(rows, columns)| Rules::new(rows, columns, None).unwrap()) {
            for (cell, name) in rules.cells().map(|cell| (cell, rules.cell_name(cell))) {
                for written in [name.clone(), format!(" {} ", name.to_uppercase())] {
                    assert_eq!(Target::named(&written).unwrap().on(rules), Ok(cell));
                }
            }
            assert_eq!(rules.cell_name(rules.cell(rules.rows().into(), 1).unwrap()), "a1");
        }
        assert_eq!(column_label(9), 'i');
    }

    #[test]
    fn only_a_letter_and_a_number_make_a_name() {
        for text in ["", "h", "8", "8h", "hh8", "h-8", "h+8", "h8.0", "é8", "h8 9", "h99999"] {
            assert!(Target::named(text).is_none(), "{text}");
            assert_eq!(split_names(text), [text]);
        }
        assert_eq!(split_names("h8I9 j10"), ["h8", "I9", "j10"]);
    }
}
