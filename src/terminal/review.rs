//! A game's review: at the end of `noughts play`, and as `noughts review`.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use encoding_rs::Encoding;

use super::boards::{self, place};
use super::console::Console;
use crate::engine::{self, Judgement, ReviewedMove};
use crate::game::{Applicant, Game, Moment, Name, Rules, Word};
use crate::records::{self, Choices, Unplayable};

const MOST_MIB: u64 = 16;

#[derive(Args)]
pub struct Options {
    /// An SGF or PSQ file, or - for standard input
    file: PathBuf,

    /// Which game, if the file holds several
    #[arg(long)]
    game: Option<usize>,

    /// How many in a row win [default: what the record says, or else 5]
    #[arg(long)]
    win_length: Option<i64>,

    /// The file's, such as gbk, if it is not UTF-8 and does not say so itself
    #[arg(long, value_parser = |name: &str| Encoding::for_label_no_replacement(name.as_bytes()).ok_or("no such charset"))]
    charset: Option<&'static Encoding>,

    /// In place of the record's name for player 1
    #[arg(long, value_name = "NAME", value_parser = Name::new)]
    player1: Option<Name>,

    /// The same for player 2
    #[arg(long, value_name = "NAME", value_parser = Name::new)]
    player2: Option<Name>,
}

pub fn run(Options { file, game, win_length, charset, player1, player2 }: Options) -> io::Result<()> {
    let failure = |why: &dyn std::fmt::Display| io::Error::other(format!("{}: {why}", file.display()));
    let source: Box<dyn Read> = if file.as_os_str() == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(&file).map_err(|error| failure(&error))?)
    };
    let mut bytes = Vec::new();
    if source.take((MOST_MIB << 20) + 1).read_to_end(&mut bytes).map_err(|error| failure(&error))? as u64
        > MOST_MIB << 20
    {
        return Err(failure(&format_args!("it is over {MOST_MIB} MiB")));
    }
    let players = [player1, player2].map(|name| Applicant { name, ..Applicant::default() });
    let setup = records::read(&bytes, Choices { game, win_length, charset, players }).map_err(
        |Unplayable { setting, why }| {
            let flag = setting.map(|name| format!(" (--{})", name.replace('_', "-")));
            failure(&(why + &flag.unwrap_or_default()))
        },
    )?;
    let (game, output) = (Game::new(setup, Moment::EPOCH).map_err(io::Error::other)?, &mut io::stdout().lock());
    writeln!(output, "{}\n{}", boards::draw(&game), game.describe())?;
    show(output, &game)
}

/// The end of the input means no.
pub(super) fn is_wanted(console: &mut Console) -> io::Result<bool> {
    let answer = console.ask("Review the game? (y/N)", |text| match text.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "" | "n" | "no" => Ok(false),
        _ => Err("Type y or n.".into()),
    });
    answer.or_else(|error| if error.kind() == ErrorKind::UnexpectedEof { Ok(false) } else { Err(error) })
}

pub(super) fn show(output: &mut dyn Write, game: &Game) -> io::Result<()> {
    let (review, rules) =
        (engine::review(game.position(), game.opening_plies(), Duration::MAX), game.position().rules());
    let turned = review.turning_point.map(|index| format!("The game turned at move {}. ", index + 1));
    writeln!(output, "\n{}Each move, and how its player stood after it:", turned.unwrap_or_default())?;
    for (number, reviewed) in (1..).zip(review.moves) {
        writeln!(output, "{number:>3}. {}, {}", game.seated(reviewed.player), describe(rules, reviewed))?;
    }
    Ok(())
}

fn describe(rules: Rules, ReviewedMove { cell, best, chance, judgement, proved, .. }: ReviewedMove) -> String {
    let outlook = match proved {
        true if chance > 0.5 => "won".into(),
        true if chance < 0.5 => "lost".into(),
        true => "drawn".into(),
        false => format!("{:.0}%", 100.0 * chance),
    };
    let advice =
        if judgement == Judgement::Best { String::new() } else { format!(" Best was {}.", place(rules, best)) };
    format!("{}: {}, {outlook}.{advice}", place(rules, cell), judgement.word())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_yes_asks_for_the_review() {
        for (typed, wanted) in [("y\n", true), ("what\n YES\r\n", true), ("\n", false), ("No\n", false), ("", false)] {
            let console = &mut Console { input: &mut typed.as_bytes(), output: &mut io::sink() };
            assert_eq!(is_wanted(console).unwrap(), wanted, "{typed:?}");
        }
    }
}
