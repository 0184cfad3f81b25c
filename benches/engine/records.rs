//! Games and openings from a file: one to a line, as `column,row` moves counted from 1, after the last tab if any.

use std::path::Path;

use noughts::game::{Position, Rules, Seat};

use crate::Result;

pub fn read(path: &Path, rules: Rules) -> Result<Vec<Position>> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    lines
        .map(|(line, number)| Ok(replay(line, rules).map_err(|error| format!("{}:{number}: {error}", path.display()))?))
        .collect()
}

fn replay(line: &str, rules: Rules) -> Result<Position> {
    let mut position = Position::new(rules, Seat::One);
    for word in line.trim().rsplit('\t').next().unwrap_or_default().split_whitespace() {
        let cell = word.split_once(',').and_then(|(column, row)| rules.cell(row.parse().ok()?, column.parse().ok()?));
        position.play(cell.ok_or(format!("{word} is not a cell of the board"))?)?;
    }
    Ok(position)
}
