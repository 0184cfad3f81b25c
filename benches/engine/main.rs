//! Measures the engine's speed and strength on one core, and fits its weights. `docs/engine.md` has the results.
//!
//! `cargo bench --bench engine -- --help` lists the parts and the options.

mod book;
mod chances;
mod fit;
mod matches;
mod openings;
mod parallel;
mod piskvork;
mod records;
mod reviews;
mod speed;

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use noughts::engine::lab::Model;
use noughts::game::Rules;

use self::matches::{Computer, Search, play_match};
use self::piskvork::Program;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Times of analyses and moves, and nodes a second
    Speed,
    /// How well calls keep to their time
    Limits,
    /// Each strength against the one below
    Levels,
    /// `hard` against --program
    Outside,
    /// --weights against the built-in ones
    Duel,
    /// How well `chance` foretells results
    Chances,
    /// Whether a review finds a planted losing move
    Reviews,
    /// Makes the weights anew
    Fit,
    /// Makes the balanced openings anew
    Book,
    /// How the starter scores from them
    Starts,
}

#[derive(Parser)]
struct Options {
    #[arg(default_values = ["speed", "limits"])]
    parts: Vec<Part>,
    /// The engine's milliseconds for a move
    #[arg(long, default_value_t = 500)]
    think: u64,
    /// The games of a match, or those that `chances` and `reviews` play
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u16).range(2..))]
    games: u16,
    /// The board's side
    #[arg(long, default_value_t = 15)]
    size: i64,
    /// The strengths that `levels` plays against the one below
    #[arg(long, value_delimiter = ',', default_value = "2,3,4,5,6,7,8,9,10")]
    strengths: Vec<u8>,
    /// Openings for a match, or games for `chances`, in place of our own: a line each, ending in `column,row` moves
    #[arg(long)]
    from: Option<PathBuf>,
    /// An opponent that speaks the Piskvork protocol
    #[arg(long)]
    program: Option<PathBuf>,
    /// That program's milliseconds for a move, if they are to differ
    #[arg(long)]
    their_think: Option<u64>,
    /// A file that `fit` wrote
    #[arg(long)]
    weights: Option<PathBuf>,
    /// The search for each move of `duel` and each position of `chances`
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// Where `fit` writes
    #[arg(long, default_value = "src/engine/model")]
    into: PathBuf,
    /// Cargo adds this one.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    options.parts.iter().try_for_each(|&part| run(part, &options))
}

fn run(part: Part, options: &Options) -> Result<()> {
    let (rules, think) = (Rules::new(options.size, options.size, None)?, Duration::from_millis(options.think));
    let (games, nodes) = (usize::from(options.games), options.nodes);
    let recorded = options.from.as_ref().map(|path| records::read(path, rules)).transpose()?;
    let openings = || recorded.clone().unwrap_or_else(|| openings::dealt(rules, games / 2));
    let computer = |strength| Computer { strength, think };
    match part {
        Part::Speed => speed::report(think),
        Part::Limits => speed::report_overrun().and_then(|()| speed::report_reviews()),
        Part::Levels => options.strengths.iter().try_for_each(|&strength| {
            play_match([&mut computer(strength), &mut computer(strength.saturating_sub(1))], &openings())
        }),
        Part::Outside => {
            let path = options.program.as_ref().ok_or("`outside` needs --program")?;
            let program = &mut Program::new(path, options.their_think.map_or(think, Duration::from_millis));
            play_match([&mut computer(10), program], &openings())
        }
        Part::Duel => {
            let text = std::fs::read_to_string(options.weights.as_ref().ok_or("`duel` needs --weights")?)?;
            let model = &Model::parse(&text).ok_or("the weights do not fit the model")?;
            let built_in = &mut Search { name: "built-in", model: Model::built_in(rules), nodes };
            play_match([&mut Search { name: "new", model, nodes }, built_in], &openings::for_match(rules, games / 2))
        }
        Part::Chances => {
            chances::report(recorded, rules, games, nodes);
            Ok(())
        }
        Part::Reviews => {
            reviews::report(rules, games);
            Ok(())
        }
        Part::Book => book::generate(book::FILE.as_ref()),
        Part::Starts => book::report(games, think),
        Part::Fit => fit::COURSES.iter().try_for_each(|course| fit::fit(course, &options.into)),
    }
}
