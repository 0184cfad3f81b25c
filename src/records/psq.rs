//! Piskvork's format: a header, a line for each move, and then perhaps names, a code and a result.

use std::fmt::Write;

use super::transcript::{Claim, Transcript, excerpt, rule_text, win_length_in};
use crate::game::{EndReason, Game, Seat, Target};

const HEADER: &str = "piskvorky";
/// Piskvork takes a name that does not begin so for a program to run.
const PERSON: &str = "homo-";
/// Gomocup's last line is the result and the event. This is the event in our own.
const OURS: &str = "noughts";
const ON_TIME: &str = "on time";

pub fn write(game: &Game) -> String {
    let (position, rules) = (game.position(), game.position().rules());
    let mut text = format!("Piskvorky {}x{}, 0:0, {}\n", rules.columns(), rules.rows(), position.first().index());
    for (index, cell) in position.moves().iter().enumerate() {
        _ = writeln!(text, "{},{},{}", cell.column(), cell.row(), game.spent_ms(index).unwrap_or(0));
    }
    for seat in Seat::BOTH {
        let name = game.player(seat).map(|player| format!(" {}", player.name)).unwrap_or_default();
        _ = writeln!(text, "{PERSON}{}{name}", seat.number());
    }
    let result = match (game.end_reason(), game.winner()) {
        (None | Some(EndReason::Aborted), _) => -1,
        (_, winner) => winner.map_or(0, |seat| seat.number() as i8),
    };
    let how = if game.end_reason() == Some(EndReason::Timeout) { format!(",{ON_TIME}") } else { String::new() };
    _ = writeln!(text, "-1\n{result},{OURS},{}{how}", rule_text(rules));
    text.replace('\n', "\r\n")
}

/// `None` if the text is in another format.
pub fn read(text: &str) -> Option<Result<Transcript, String>> {
    let mut lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let header = lines.next()?.to_lowercase();
    Some(read_lines(header.strip_prefix(HEADER)?, &Vec::from_iter(lines)))
}

fn read_lines(header: &str, lines: &[&str]) -> Result<Transcript, String> {
    let Some(&[columns, rows, _, _, first @ (0 | 1)]) = numbers(header, &['x', ',', ':']).as_deref() else {
        return Err(
            "The first line must be like \"Piskvorky 20x20, 11:11, 0\". If the file's lines have been joined, as \
            curl -d joins them, send it with --data-binary."
                .into(),
        );
    };
    let moves = Vec::from_iter(lines.iter().map_while(|line| read_move(line)));
    let (names, result, win_length) = match lines[moves.len()..] {
        [] => (["", ""], Claim::None, None),
        [code] if is_code(code) => (["", ""], Claim::None, None),
        [one, two] | [one, two, _] | [one, two, _, _] if could_be_name(one) && could_be_name(two) => {
            let (result, win_length) = read_ending(&lines[moves.len() + 2..])?;
            ([one, two], result, win_length)
        }
        [line, ..] => {
            let (number, line) = (moves.len() + 1, excerpt(line));
            return Err(format!("Move {number}, {line:?}, is not a column, a row and a time, such as 8,8,0."));
        }
    };
    Ok(Transcript {
        rows,
        columns,
        win_length,
        first: Seat::BOTH[first as usize],
        names: names.map(name),
        moves,
        result,
    })
}

fn numbers(text: &str, separators: &[char]) -> Option<Vec<i64>> {
    text.split(separators).map(|number| number.trim().parse().ok()).collect()
}

fn read_move(line: &str) -> Option<[i64; 2]> {
    let ([column, row] | [column, row, _]) = numbers(line, &[','])?[..] else { return None };
    Some([row, column])
}

/// Piskvork's note of any error, which names no winner.
fn is_code(line: &str) -> bool {
    line.parse::<i8>().is_ok()
}

/// A spoilt move must not pass for a name.
fn could_be_name(line: &str) -> bool {
    line.contains(char::is_alphabetic)
        && Target::named(line).is_none()
        && line.split_once(',').is_none_or(|(start, _)| start.trim().parse::<i64>().is_err())
}

fn name(line: &str) -> String {
    let is_person = line.get(..PERSON.len()).is_some_and(|start| start.eq_ignore_ascii_case(PERSON));
    if is_person { line.split_once(' ').map_or("", |(_, name)| name) } else { line }.into()
}

/// The result and any winning length, from the lines after the names.
fn read_ending(lines: &[&str]) -> Result<(Claim, Option<i64>), String> {
    let last = match lines {
        [] => return Ok((Claim::None, None)),
        [code] if is_code(code) => return Ok((Claim::None, None)),
        [code, last] if is_code(code) => last.to_lowercase(),
        [stray, ..] => {
            return Err(format!("After the names, {:?} is not Piskvork's code, such as -1.", excerpt(stray)));
        }
    };
    let parts = Vec::from_iter(last.split(',').map(str::trim));
    let result = match (parts[0].parse(), parts.get(1)) {
        (Ok(-1), Some(_)) => Claim::None,
        (Ok(0), Some(_)) => Claim::Draw,
        (Ok(number @ 1..=2), Some(&OURS)) => {
            Claim::Win { winner: Seat::BOTH[number as usize - 1], is_on_time: parts.contains(&ON_TIME) }
        }
        // Gomocup numbers the programs as its draw did, and not by who started.
        (Ok(1..=2), Some(event)) if event.parse::<i64>().is_err() => {
            Claim::SomebodyWon { is_renju: event.contains("renju") }
        }
        _ => {
            return Err(format!(
                "The last line, {:?}, is not a result and an event, such as 1,Freestyle.",
                excerpt(&last)
            ));
        }
    };
    Ok((result, parts.into_iter().find_map(win_length_in)))
}
