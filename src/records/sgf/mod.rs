//! The Smart Game Format, as gomoku programs use it. Black is player 1 when it is read, and the starter when written.

mod syntax;

use std::fmt::Write;

pub use self::syntax::games;
use self::syntax::{MainLine, escape};
use super::transcript::{Claim, Transcript, excerpt, rule_text, win_length_in};
use crate::game::{EndReason, Game, Seat, column_label};

const USUAL_SIDE: i64 = 15;

pub fn write(game: &Game) -> String {
    let (position, rules) = (game.position(), game.position().rules());
    let colour = |seat| if seat == position.first() { 'B' } else { 'W' };
    let (columns, rows) = (rules.columns(), rules.rows());
    let size = if rows == columns { rows.to_string() } else { format!("{columns}:{rows}") };
    let mut text =
        format!("(;GM[4]FF[4]CA[UTF-8]AP[noughts:{}]SZ[{size}]RU[{}]\n", env!("CARGO_PKG_VERSION"), rule_text(rules));
    for (seat, player) in game.players() {
        _ = write!(text, "P{}[{}]", colour(seat), escape(player.name.as_str()));
    }
    _ = match (game.end_reason(), game.winner().map(colour)) {
        (None, _) => Ok(()),
        (Some(EndReason::Aborted), _) => write!(text, "RE[Void]"),
        (Some(_), None) => write!(text, "RE[0]"),
        (Some(EndReason::Resignation), Some(winner)) => write!(text, "RE[{winner}+R]"),
        (Some(EndReason::Timeout), Some(winner)) => write!(text, "RE[{winner}+T]"),
        (Some(_), Some(winner)) => write!(text, "RE[{winner}+]"),
    };
    for (index, cell) in position.moves().iter().enumerate() {
        let (gap, mover) = (if index % 12 == 0 { "\n" } else { "" }, colour(position.mover(index)));
        _ = write!(text, "{gap};{mover}[{}{}]", column_label(cell.column()), column_label(cell.row()));
    }
    text + ")\n"
}

impl MainLine<'_> {
    pub(super) fn transcript(&self) -> Result<Transcript, String> {
        if let Some(kind) = self.first("GM").filter(|kind| !["", "1", "4", "5"].contains(&kind.as_str())) {
            return Err(format!(
                "GM[{}] is another game. Gomoku is GM[4], and some programs write 1 or 5.",
                excerpt(&kind)
            ));
        }
        let [columns, rows] = self.sides()?;
        let (mut first, mut moves) = (None, Vec::new());
        for (name, value) in &self.properties {
            let number = moves.len() + 1;
            let seat = match name.as_str() {
                "B" => Seat::One,
                "W" => Seat::Two,
                "AB" | "AW" | "AE" if !value.is_empty() => {
                    return Err(format!(
                        "Before move {number}, {name} places or removes marks. A game here has only moves."
                    ));
                }
                _ => continue,
            };
            if (seat == *first.get_or_insert(seat)) != (number % 2 == 1) {
                return Err(format!("Move {number} is by the same player as the one before. Players take turns here."));
            }
            moves.push(point(&self.text(value), rows.max(columns)).map_err(|why| format!("Move {number} {why}."))?);
        }
        let (names, win_length) = (["PB", "PW"].map(|name| self.first(name).unwrap_or_default()), self.first("RU"));
        let (first, win_length) = (first.unwrap_or(Seat::One), win_length.as_deref().and_then(win_length_in));
        Ok(Transcript { rows, columns, win_length, first, names, moves, result: self.result() })
    }

    fn sides(&self) -> Result<[i64; 2], String> {
        let Some(size) = self.first("SZ") else { return Ok([USUAL_SIDE; 2]) };
        let (columns, rows) = size.split_once(':').unwrap_or((&size, &size));
        let sides = columns.trim().parse().ok().zip(rows.trim().parse().ok());
        sides.map(Into::into).ok_or_else(|| format!("SZ[{}] is not a size, such as 15 or 15:13.", excerpt(&size)))
    }

    fn result(&self) -> Claim {
        let written = self.first("RE").unwrap_or_default();
        let result = written.to_lowercase().replace(' ', "");
        let (winner, how) = result.split_once('+').unwrap_or((&result, ""));
        // c-gomoku-cli gives the reason apart.
        let is_on_time = how.starts_with('t') || self.first("TE").is_some_and(|reason| reason.contains("time"));
        match winner {
            "" | "?" | "*" | "void" if how.is_empty() => {
                let rule = self.first("RU").unwrap_or_default().to_lowercase();
                if ["renju", "standard", "rif", "1", "4"].contains(&rule.as_str()) {
                    Claim::Inexact
                } else {
                    Claim::None
                }
            }
            "0" | "d" | "draw" | "jigo" | "1/2-1/2" => Claim::Draw,
            "b" | "black" | "1-0" => Claim::Win { winner: Seat::One, is_on_time },
            "w" | "white" | "0-1" => Claim::Win { winner: Seat::Two, is_on_time },
            _ => Claim::Unknown(excerpt(&written)),
        }
    }
}

/// A row and a column, from their letters.
fn point(text: &str, longer_side: i64) -> Result<[i64; 2], String> {
    let number = |letter: u8| i64::from(letter - b'a') + 1;
    match *text.to_ascii_lowercase().as_bytes() {
        // From 20×20 on, `tt` is a cell.
        [] | [b't', b't'] if text.is_empty() || longer_side < number(b't') => {
            Err("is a pass, which is not allowed here".into())
        }
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Ok([number(row), number(column)]),
        _ => Err(format!("is {:?}, and not two letters such as hh", excerpt(text))),
    }
}
