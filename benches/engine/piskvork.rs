//! An outside opponent: a program that speaks the Piskvork protocol on its standard input and output.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use noughts::game::{Cell, Position, Rules};

use crate::Result;
use crate::matches::Player;

/// Some programs drop a command that comes hard on their own move.
const BREATHER: Duration = Duration::from_millis(20);

pub struct Program {
    path: PathBuf,
    think: Duration,
    /// A fresh process plays each game.
    process: Option<Process>,
}

impl Program {
    pub fn new(path: &Path, think: Duration) -> Program {
        Program { path: path.into(), think, process: None }
    }
}

impl Player for Program {
    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn prepare(&mut self, rules: Rules) -> Result<()> {
        let process = self.process.insert(Process::spawn(&self.path)?);
        let answer = process.ask(&format!("START {}", rules.rows()))?;
        if answer != "OK" {
            return Err(format!("the program would not start a game: {answer}").into());
        }
        // Rule 0 is free-style, where a longer line also wins. A match time of 0 is no limit.
        let think = self.think.as_millis();
        Ok(writeln!(process.input, "INFO rule 0\nINFO timeout_match 0\nINFO timeout_turn {think}")?)
    }

    fn choose(&mut self, position: &Position, _seed: u64) -> Result<Cell> {
        let process = self.process.as_mut().ok_or("no game was started")?;
        let question = match position.moves().last() {
            Some(&last) if process.knows_board => format!("TURN {}", coordinates(last)),
            _ => whole_board(position.moves()),
        };
        process.knows_board = true;
        let answer = process.ask(&question)?;
        Ok(parse_cell(position.rules(), &answer).ok_or(format!("the program's answer is not a cell: {answer}"))?)
    }
}

struct Process {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    knows_board: bool,
    ready_at: Instant,
}

impl Process {
    fn spawn(path: &Path) -> Result<Process> {
        let mut child = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("the program has no pipes")?;
        Ok(Process { child, input, output: BufReader::new(output), knows_board: false, ready_at: Instant::now() })
    }

    /// Sends a command and returns the first line that is not just commentary.
    fn ask(&mut self, command: &str) -> Result<String> {
        std::thread::sleep(self.ready_at.saturating_duration_since(Instant::now()));
        self.input.write_all(format!("{command}\n").as_bytes())?;
        for line in (&mut self.output).lines() {
            let line = line?.trim().to_owned();
            if !(line.is_empty() || line.starts_with("MESSAGE") || line.starts_with("DEBUG")) {
                self.ready_at = Instant::now() + BREATHER;
                return Ok(line);
            }
        }
        Err("the program ended without answering".into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if it has already gone.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The protocol counts from 0 and puts the column first.
fn coordinates(cell: Cell) -> String {
    format!("{},{}", cell.column() - 1, cell.row() - 1)
}

fn parse_cell(rules: Rules, text: &str) -> Option<Cell> {
    let (column, row) = text.split_once(',')?;
    let place = |text: &str| text.trim().parse::<u8>().ok().map(|place| i64::from(place) + 1);
    rules.cell(place(row)?, place(column)?)
}

/// Owner 1 is the program, which is to move, and 2 is its opponent.
fn whole_board(moves: &[Cell]) -> String {
    let mark = |(index, &cell): (usize, &Cell)| format!("{},{}\n", coordinates(cell), 1 + (moves.len() - index) % 2);
    format!("BOARD\n{}DONE", moves.iter().enumerate().map(mark).collect::<String>())
}
