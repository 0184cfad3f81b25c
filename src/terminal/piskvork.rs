//! `noughts piskvork`: the engine as a brain for a gomoku manager, by the protocol of Piskvork and Gomocup.

use std::io;
use std::time::Duration;

use super::console::Console;
use crate::engine::{self, Limits};
use crate::game::{Cell, Level, Position, Rules, Seat};

/// The protocol's numbers for the owners of marks.
const OWN: Seat = Seat::One;
const OPPONENT: Seat = Seat::Two;
const WIN_LENGTH: i64 = 5;
const LEAST_MEMORY_MIB: i64 = 32;
/// For the pipes, and for a busy machine.
const SPARE_MS: i64 = 30;
/// A move takes at most this part of the match's remaining time.
const MOVES_AHEAD: i64 = 20;
const OTHER_RULES: [(i64, &str); 4] = [(1, "exactly five"), (2, "a continuous game"), (4, "renju"), (8, "caro")];

struct Brain {
    rules: Option<Rules>,
    /// In the order given.
    marks: Vec<(Cell, Seat)>,
    /// Between `BOARD` and `DONE`: any fault in the lines so far.
    board: Option<Result<(), String>>,
    turn_ms: i64,
    left_ms: Option<i64>,
    memory: i64,
    rule: i64,
}

pub fn run() -> io::Result<()> {
    let mut console = Console { input: &mut io::stdin().lock(), output: &mut io::stdout().lock() };
    let turn_ms = Limits::USUAL_MS as i64;
    let mut brain = Brain { rules: None, marks: Vec::new(), board: None, turn_ms, left_ms: None, memory: 0, rule: 0 };
    while let Some(line) = console.read_line()? {
        let line = String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_lowercase();
        if line == "end" {
            break;
        }
        match brain.answer(&line) {
            Ok(None) => {}
            Ok(Some(answer)) => console.say(answer)?,
            Err(why) => console.say(format_args!("ERROR {why}"))?,
        }
    }
    Ok(())
}

impl Brain {
    fn answer(&mut self, line: &str) -> Result<Option<String>, String> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (command, self.board.take()) {
            ("", board) => self.board = board,
            ("done", Some(board)) => return board.and_then(|()| self.play()).map(Some),
            (_, Some(board)) => self.board = Some(board.and_then(|()| self.place_listed(line))),
            ("info", None) => self.note(rest.trim()),
            ("board", None) => (self.marks, self.board) = (Vec::new(), Some(Ok(()))),
            ("swap2board", None) => self.board = Some(Err("the swap2 opening is not played".into())),
            (command, None) => return self.obey(command, rest).map(Some),
        }
        Ok(None)
    }

    fn obey(&mut self, command: &str, rest: &str) -> Result<String, String> {
        match (command, numbers(rest).as_deref()) {
            ("start", Some(&[side])) => self.start(side, side),
            ("rectstart", Some(&[columns, rows])) => self.start(rows, columns),
            ("restart", _) => self.rules().and_then(|rules| self.start(rules.rows().into(), rules.columns().into())),
            ("begin", _) => self.play(),
            ("turn", Some(&[x, y])) => self.place(x, y, OPPONENT).and_then(|()| self.play()),
            ("takeback", Some(&[x, y])) => {
                let cell = self.cell(x, y)?;
                let place = self.marks.iter().position(|&(marked, _)| marked == cell).ok_or("that cell is empty")?;
                self.marks.remove(place);
                Ok("OK".into())
            }
            ("about", _) => Ok(format!(r#"name="noughts", version="{}""#, env!("CARGO_PKG_VERSION"))),
            ("start", _) => Err("START takes a size, such as 20".into()),
            ("rectstart" | "turn" | "takeback", _) => Err("that command takes two numbers, such as 7,7".into()),
            _ => Ok("UNKNOWN no such command".into()),
        }
    }

    /// The protocol allows no answer here, so what cannot be done is told at the next move.
    fn note(&mut self, info: &str) {
        let (key, value) = info.split_once(char::is_whitespace).unwrap_or((info, ""));
        match (key, value.trim().parse()) {
            ("timeout_turn", Ok(ms)) => self.turn_ms = ms,
            ("timeout_match", Ok(ms)) => self.left_ms = (ms > 0).then_some(ms),
            ("time_left", Ok(ms)) => self.left_ms = Some(ms),
            ("max_memory", Ok(bytes)) => self.memory = bytes,
            ("rule", rule) => self.rule = rule.unwrap_or(i64::MIN),
            _ => {}
        }
    }

    fn start(&mut self, rows: i64, columns: i64) -> Result<String, String> {
        let rules = Rules::new(rows, columns, Some(WIN_LENGTH));
        (self.rules, self.marks) = (rules.ok(), Vec::new());
        rules.map(|_| "OK".into()).map_err(|_| format!("the size must be from {WIN_LENGTH} to {}", Rules::LONGEST))
    }

    fn rules(&self) -> Result<Rules, String> {
        Ok(self.rules.ok_or("START must come first")?)
    }

    fn cell(&self, x: i64, y: i64) -> Result<Cell, String> {
        self.rules()?.cell(y.saturating_add(1), x.saturating_add(1)).ok_or(format!("{x},{y} is off the board"))
    }

    fn place(&mut self, x: i64, y: i64, owner: Seat) -> Result<(), String> {
        let cell = self.cell(x, y)?;
        if self.marks.iter().any(|&(marked, _)| marked == cell) {
            return Err(format!("{x},{y} is taken"));
        }
        self.marks.push((cell, owner));
        Ok(())
    }

    fn place_listed(&mut self, line: &str) -> Result<(), String> {
        match numbers(line).as_deref() {
            Some(&[x, y, owner]) => {
                self.place(x, y, Seat::from_number(owner).ok_or("a continuous game is not played")?)
            }
            _ => Err("each line of BOARD must be like 7,7,1".into()),
        }
    }

    fn play(&mut self) -> Result<String, String> {
        if self.rule != 0 {
            let name = OTHER_RULES.iter().find(|(bit, _)| self.rule & bit != 0).map_or("that rule", |(_, name)| name);
            return Err(format!("{name} is not played: only rule 0, in which five or more in a row win"));
        }
        if (1..LEAST_MEMORY_MIB << 20).contains(&self.memory) {
            return Err(format!("max_memory must be at least {LEAST_MEMORY_MIB} MiB"));
        }
        let limits = Limits { think: self.think(), seed: fastrand::u64(..) };
        let position = Position::composed(self.rules()?, &self.marks, OWN);
        let cell = position.and_then(|position| engine::choose_move(&position, Level::Hard, limits));
        let cell = cell.ok_or("the game is over")?;
        self.marks.push((cell, OWN));
        Ok(format!("{},{}", cell.column() - 1, cell.row() - 1))
    }

    fn think(&self) -> Duration {
        let allowed = self.turn_ms.min(self.left_ms.map_or(i64::MAX, |left| left / MOVES_AHEAD)).max(0);
        Duration::from_millis((allowed - SPARE_MS.min(allowed / 2) - allowed / 50) as u64)
    }
}

fn numbers(text: &str) -> Option<Vec<i64>> {
    text.split(',').map(|number| number.trim().parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_thinks_for_less_than_the_turn_and_a_small_part_of_the_match() {
        let think = |turn_ms, left_ms| {
            Brain { rules: None, marks: Vec::new(), board: None, turn_ms, left_ms, memory: 0, rule: 0 }
                .think()
                .as_millis()
        };
        let limits =
            [(5000, None), (5000, Some(i32::MAX.into())), (5000, Some(2000)), (20, None), (0, None), (900, Some(-5))];
        assert_eq!(limits.map(|(turn, left)| think(turn, left)), [4870, 4870, 68, 10, 0, 0]);
    }
}
