//! What a person may type on their turn.

use std::io;
use std::num::IntErrorKind;
use std::path::PathBuf;

use super::boards::{is_classic, is_large};
use super::console::Console;
use crate::game::{Rules, Target};

pub const HELP: &str = "Type a row and a column, such as 2 3, or a cell's name, such as c2: its letter, and its row \
    from the bottom.\nOr type undo, hint, save FILE or quit.";

pub enum Wish {
    Play(Target),
    Undo,
    Hint,
    Save(PathBuf),
    Help,
    Quit,
}

enum Answer {
    Number(i64),
    Whole(Wish),
}

/// The classic game asks for a cell, and any other for a row and then a column. A whole wish answers any of those.
pub fn ask(console: &mut Console, rules: Rules) -> io::Result<Wish> {
    let more = if is_large(rules) { " For other ways, type help." } else { "" };
    let mut ask = |what, highest: u8| {
        console.ask(&format!("{what} (1-{highest})"), |text| read(text, highest).map_err(|why| why + more))
    };
    let first = if is_classic(rules) { ask("Cell", 9)? } else { ask("Row", rules.rows())? };
    Ok(match first {
        Answer::Whole(wish) => wish,
        Answer::Number(cell) if is_classic(rules) => Wish::Play(Target::Numbered(cell)),
        Answer::Number(row) => match ask("Column", rules.columns())? {
            Answer::Whole(wish) => wish,
            Answer::Number(column) => Wish::Play(Target::At { row, column }),
        },
    })
}

fn read(text: &str, highest: u8) -> Result<Answer, String> {
    match text.parse::<i64>().map_err(|error| *error.kind()) {
        Ok(number) if (1..=highest.into()).contains(&number) => Ok(Answer::Number(number)),
        Ok(_) | Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
            Err(format!("That is out of range. Type a number from 1 to {highest}."))
        }
        Err(_) => match whole_wish(text) {
            Some(wish) => Ok(Answer::Whole(wish)),
            None => Err(format!("That is not a number. Type one number, from 1 to {highest}.")),
        },
    }
}

fn whole_wish(text: &str) -> Option<Wish> {
    let (word, rest) = text.split_once([' ', '\t', ',']).unwrap_or((text, ""));
    Some(match (word.to_lowercase().as_str(), rest.trim()) {
        ("undo", "") => Wish::Undo,
        ("hint", "") => Wish::Hint,
        ("quit" | "exit" | "q", "") => Wish::Quit,
        ("help" | "?" | "save", "") => Wish::Help,
        ("save", path) => Wish::Save(path.trim_matches(['"', '\'']).into()),
        (row, column) => match (row.parse(), column.trim_start_matches(',').trim().parse()) {
            (Ok(row), Ok(column)) => Wish::Play(Target::At { row, column }),
            _ => Wish::Play(Target::named(text)?),
        },
    })
}
