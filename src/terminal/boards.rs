//! The board as `noughts play` shows it.

use std::fmt::Write;

use crate::game::{Cell, Game, Labels, Rules, column_label};

pub fn is_classic(rules: Rules) -> bool {
    rules.cell_count() == 9
}

/// Too large for its rows to be counted at a glance.
pub fn is_large(rules: Rules) -> bool {
    rules.cell_count() > 16
}

pub fn draw(game: &Game) -> String {
    match game.position().rules() {
        rules if is_classic(rules) => numbered(game),
        rules if is_large(rules) => framed(game),
        _ => game.draw_board(Labels::Without),
    }
}

/// In words, and on a large board by its name too.
pub fn place(rules: Rules, cell: Cell) -> String {
    rules.describe(cell, if is_large(rules) { Labels::With } else { Labels::Without })
}

/// A ruled grid, in which an empty cell shows its number.
fn numbered(game: &Game) -> String {
    let rows = game.position().rows().enumerate().map(|(row, marks)| {
        let cells = marks.iter().enumerate().map(|(column, mark)| match mark {
            Some(seat) => game.seated(*seat).symbol.to_string(),
            None => (row * 3 + column + 1).to_string(),
        });
        format!(" {}\n", cells.collect::<Vec<_>>().join(" | "))
    });
    rows.collect::<Vec<_>>().join("---+---+---\n")
}

/// With rows and columns to the left and above, cells' names to the right and below, and the last move in brackets.
fn framed(game: &Game) -> String {
    let (position, rules, width) = (game.position(), game.position().rules(), game.cell_width());
    let edge = |label: fn(u8) -> String| {
        let labels = (1..=rules.columns()).map(|column| format!("{:>1$} ", label(column), width + 1));
        format!("   {}\n", String::from_iter(labels).trim_end())
    };
    let mut text = edge(|column| column.to_string());
    for (row, marks) in (1..).zip(position.rows()) {
        _ = write!(text, "{row:2} ");
        for (column, &mark) in (1..).zip(marks) {
            let is_last = position.moves().last().is_some_and(|last| (last.row(), last.column()) == (row, column));
            let [before, after] = if is_last { ['[', ']'] } else { [' ', ' '] };
            _ = write!(text, "{before}{}{after}", game.draw_cell(mark, width));
        }
        _ = writeln!(text, " {:2}", rules.row_label(row));
    }
    text + &edge(|column| column_label(column).into())
}
