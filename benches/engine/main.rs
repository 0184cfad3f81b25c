//! Measures the engine's speed and strength on one core. `docs/engine.md` has the results.
//!
//! `cargo bench --bench engine -- [speed] [levels] [outside] [--think MS] [--games N] [--grace MS] [PROGRAM]`
//!
//! With no part named, all three run. `PROGRAM` is the path of an opponent that speaks the Piskvork protocol.
//! `--grace` adds to the time that it is told it has, for a program that keeps some back as a safety margin.

mod matches;
mod piskvork;
mod speed;

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use noughts::game::Level;

use self::matches::{Computer, play_match};
use self::piskvork::Program;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PARTS: [&str; 3] = ["speed", "levels", "outside"];

struct Options {
    parts: Vec<String>,
    think: Duration,
    grace: Duration,
    games: u64,
    program: Option<PathBuf>,
}

impl Options {
    fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Options> {
        let mut options = Options {
            parts: Vec::new(),
            think: Duration::from_millis(500),
            grace: Duration::ZERO,
            games: 40,
            program: None,
        };
        while let Some(argument) = arguments.next() {
            let mut number =
                || arguments.next().and_then(|text| text.parse().ok()).ok_or(format!("{argument} needs a number"));
            match argument.as_str() {
                // Cargo adds this one.
                "--bench" => {}
                "--think" => options.think = Duration::from_millis(number()?),
                "--grace" => options.grace = Duration::from_millis(number()?),
                "--games" => options.games = number()?,
                part if PARTS.contains(&part) => options.parts.push(argument),
                path if PathBuf::from(path).is_file() => options.program = Some(path.into()),
                _ => {
                    return Err(
                        format!("{argument} is not a part ({}), an option or a program", PARTS.join(", ")).into()
                    );
                }
            }
        }
        Ok(options)
    }

    fn wants(&self, part: &str) -> bool {
        self.parts.is_empty() || self.parts.iter().any(|wanted| wanted == part)
    }
}

fn main() -> Result<()> {
    let options = Options::parse(std::env::args().skip(1))?;
    let computer = |level| Computer { level, think: options.think };
    if options.wants("speed") {
        speed::report(options.think)?;
    }
    if options.wants("levels") {
        for (stronger, weaker) in [(Level::Medium, Level::Easy), (Level::Hard, Level::Medium)] {
            play_match([&mut computer(stronger), &mut computer(weaker)], options.games)?;
        }
    }
    if options.wants("outside") {
        match &options.program {
            Some(path) => play_match(
                [&mut computer(Level::Hard), &mut Program::new(path, options.think + options.grace)],
                options.games,
            )?,
            None => println!("No match against an outside opponent was played: give the path of a Piskvork program."),
        }
    }
    Ok(())
}
