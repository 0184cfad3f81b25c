//! `noughts play`: a game at the terminal.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::boards::{self, is_classic, is_large};
use super::console::Console;
use super::review;
use super::saving::SaveFile;
use super::wishes::{self, HELP, Wish};
use crate::engine::{self, Limits};
use crate::game::{
    Action, Applicant, Cell, Game, Level, Moment, Name, OfferKind, Rules, Seat, Setup, Strength, Symbol, Word,
};

/// These games have no clock.
const NOW: Moment = Moment::EPOCH;

#[derive(Args)]
pub struct Options {
    /// The board's side, 3 to 20
    #[arg(long, default_value_t = 3, value_parser = side(), conflicts_with_all = ["rows", "columns"])]
    size: i64,

    /// Rows, for a board that is not square
    #[arg(long, requires = "columns", value_parser = side())]
    rows: Option<i64>,

    /// Columns, for a board that is not square
    #[arg(long, requires = "rows", value_parser = side())]
    columns: Option<i64>,

    /// How many in a row win [default: 3 up to 4×4, 4 up to 9×9, else 5]
    #[arg(long)]
    win_length: Option<i64>,

    /// Let the computer be player 2
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Level::words()).try_map(|word| Level::from_word(&word).ok_or("no such level")))]
    computer: Option<Level>,

    /// The same at a strength from 1 to 10: easy is 1, medium 4 and hard 10
    #[arg(long, conflicts_with = "computer", value_parser = clap::value_parser!(i64).range(Strength::NUMBERS))]
    strength: Option<i64>,

    /// Who starts, 1 or 2
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(i64).range(1..=2))]
    first_player: i64,

    /// The computer's time for a move, 10 to 5000 ms
    #[arg(long, env = "NOUGHTS_THINK_MS", value_name = "NOUGHTS_THINK_MS", default_value_t = Limits::USUAL_MS)]
    #[arg(value_parser = clap::value_parser!(u64).range(Limits::THINK_MS))]
    think_ms: u64,

    /// Review the game at its end without asking
    #[arg(long)]
    review: bool,

    /// Keep the game in a new .sgf or .psq file, move by move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn side() -> impl TypedValueParser<Value = i64> {
    clap::value_parser!(i64).range(Rules::SIDES)
}

pub fn run(options: Options) -> io::Result<()> {
    let mut console = Console { input: &mut io::stdin().lock(), output: &mut io::stdout().lock() };
    let (rows, columns) = (options.rows.unwrap_or(options.size), options.columns.unwrap_or(options.size));
    let rules = Rules::new(rows, columns, options.win_length);
    let rules = rules.map_err(|invalid| io::Error::other(format!("--win-length {invalid}")))?;
    let file = options.save.map(SaveFile::create).transpose()?;

    let computer = options.strength.and_then(Strength::new).or(options.computer.map(Strength::from));
    let mut players = [Applicant::default(), Applicant { computer, ..Applicant::default() }];
    if !is_classic(rules) {
        introduce(&mut console, &mut players)?;
    }
    if is_large(rules) {
        console.say(format_args!("\n{HELP}"))?;
    }
    let ([host, guest], first) = (players, Seat::from_number(options.first_player).unwrap_or(Seat::One));
    let game =
        Game::new(Setup { first, host, guest: Some(guest), ..Setup::on(rules) }, NOW).map_err(io::Error::other)?;
    let mut table = Table { console, game, think: Duration::from_millis(options.think_ms), file };
    table.play()?;
    // A script is not asked: it has no answer ready, and may read the result from the last line.
    let is_watched = io::stdin().is_terminal() && io::stdout().is_terminal();
    if options.review || (is_watched && table.game.is_over() && review::is_wanted(&mut table.console)?) {
        review::show(table.console.output, &table.game)?;
    }
    Ok(())
}

/// Asks for the names, and then for the symbols.
fn introduce(console: &mut Console, players: &mut [Applicant; 2]) -> io::Result<()> {
    let mut people: Vec<_> = (1..).zip(players).filter(|(_, player)| player.computer.is_none()).collect();
    for (number, player) in &mut people {
        let read = |text: &str| Name::new(text).map_err(|invalid| format!("A name {invalid}."));
        player.name = Some(console.ask(&format!("Player {number}'s name"), read)?);
    }
    let mut taken: Option<Symbol> = None;
    for (number, player) in &mut people {
        let read = |text: &str| match (Symbol::new(text), &taken) {
            (Err(invalid), _) => Err(format!("A symbol {invalid}.")),
            (Ok(symbol), Some(taken)) if taken.resembles(symbol.as_str()) => {
                Err(format!("{taken} is taken by player 1."))
            }
            (Ok(symbol), _) => Ok(symbol),
        };
        player.symbol = Some(console.ask(&format!("Player {number}'s symbol"), read)?);
        taken.clone_from(&player.symbol);
    }
    Ok(())
}

struct Table<'a> {
    console: Console<'a>,
    game: Game,
    think: Duration,
    file: Option<SaveFile>,
}

impl Table<'_> {
    /// Until the game ends, or a person quits.
    fn play(&mut self) -> io::Result<()> {
        loop {
            self.save()?;
            self.console.say(format_args!("\n{}\n{}", boards::draw(&self.game), self.game.describe()))?;
            if let Some(strength) = self.game.computer_to_move() {
                let cell = self.choose(strength);
                self.game.play(None, cell.into(), NOW).map_err(io::Error::other)?;
                self.console
                    .say(format_args!("The computer plays {}.", boards::place(self.game.position().rules(), cell)))?;
            } else if self.game.is_over() || !self.persons_turn()? {
                return Ok(());
            }
        }
    }

    /// Whether they go on.
    fn persons_turn(&mut self) -> io::Result<bool> {
        let rules = self.game.position().rules();
        loop {
            let unchanged = match wishes::ask(&mut self.console, rules)? {
                Wish::Play(target) => self.game.play(None, target, NOW).map_err(|refusal| refusal.to_string()),
                Wish::Undo => self
                    .game
                    .act(None, Action::Ask(OfferKind::Undo), NOW)
                    .map(drop)
                    .map_err(|refusal| refusal.to_string()),
                Wish::Hint => Err(format!("Try {}.", boards::place(rules, self.choose(Level::Hard.into())))),
                Wish::Save(path) => Err(self.start_saving(path).unwrap_or_else(|error| format!("Sorry, {error}."))),
                Wish::Help => Err(HELP.into()),
                Wish::Quit => return Ok(false),
            };
            match unchanged {
                Ok(()) => return Ok(true),
                Err(remark) => self.console.say(remark)?,
            }
        }
    }

    fn choose(&self, strength: Strength) -> Cell {
        let limits = Limits { think: self.think, seed: fastrand::u64(..) };
        engine::move_at(self.game.position(), strength, limits).expect("a game in progress has a free cell")
    }

    fn start_saving(&mut self, path: PathBuf) -> io::Result<String> {
        let file = match self.file.take_if(|file| file.path == path) {
            Some(same) => same,
            None => SaveFile::create(path)?,
        };
        file.write(&self.game)?;
        Ok(format!("Saved to {:?}, as each later move will be.", self.file.insert(file).path))
    }

    /// A failure is told once, and the game goes on, so that it can be saved elsewhere.
    fn save(&mut self) -> io::Result<()> {
        let Some(Err(error)) = self.file.as_ref().map(|file| file.write(&self.game)) else { return Ok(()) };
        self.file = None;
        self.console.say(format_args!("Sorry, {error}."))
    }
}
