//! The command line.

mod backup;
mod copy;

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::api;
use crate::game::is_unprintable;
use crate::server::{self, Database, Endpoint, Settings};
use crate::terminal::{piskvork, play, review};

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run the service (the default)
    Serve(Box<Settings>),
    /// Play at this terminal, with no server
    Play(play::Options),
    /// Judge each move of an SGF or PSQ record, with no server
    Review(review::Options),
    /// Play five in a row for a manager such as Piskvork or c-gomoku-cli
    Piskvork,
    /// Ask a running server whether it is ready; exits with 1 if not
    Health(Endpoint),
    /// Print the OpenAPI document
    Openapi,
    /// Copy the SQLite database, even while it is in use
    Backup {
        /// The new file, or - for standard output
        file: PathBuf,
        #[command(flatten)]
        database: Database,
    },
    /// Copy everything to an empty database: from SQLite to PostgreSQL, or back. Stop the servers first
    Copy {
        /// The empty database: postgres://USER:PASSWORD@HOST/DATABASE or sqlite://PATH
        #[arg(long, value_name = "URL")]
        to: String,
        #[command(flatten)]
        database: Database,
    },
}

/// Runs the `noughts` program with this process's arguments and environment.
pub fn run() -> ExitCode {
    let (message, status) = match parse(std::env::args_os().collect()).map(execute) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (error.to_string(), 1),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => (usage_error(&error), 2),
    };
    let line: String =
        message.chars().map(|character| if is_unprintable(character) { ' ' } else { character }).collect();
    _ = writeln!(io::stderr(), "noughts: {line}");
    ExitCode::from(status)
}

fn parse(mut arguments: Vec<OsString>) -> Result<Command, clap::Error> {
    // Piskvork knows a brain by its file's name, and gives it no arguments.
    if matches!(&arguments[..], [program] if Path::new(program).file_name().is_some_and(is_a_brains_name)) {
        return Ok(Command::Piskvork);
    }
    let cli = Cli::command();
    // The server's settings are read only when serving, so that a bad one cannot stop another command.
    let names_a_command = arguments.get(1).is_some_and(|first| cli.find_subcommand(first).is_some());
    let about = cli.get_about().cloned().unwrap_or_default();
    let cli = if names_a_command { cli } else { Settings::augment_args(cli).about(about) };
    let matches = match cli.try_get_matches_from(&arguments) {
        Ok(matches) => matches,
        Err(error) => {
            let Some(place) = late_command(&error, &arguments) else { return Err(error) };
            arguments[1..=place].rotate_right(1);
            return parse(arguments);
        }
    };
    match Cli::from_arg_matches(&matches)?.command {
        Some(command) => Ok(command),
        None => Box::from_arg_matches(&matches).map(Command::Serve),
    }
}

fn is_a_brains_name(name: &OsStr) -> bool {
    name.as_encoded_bytes().to_ascii_lowercase().starts_with(b"pbrain-")
}

/// Where the command is, if clap's complaint is that it follows its flags.
fn late_command(error: &clap::Error, arguments: &[OsString]) -> Option<usize> {
    let name = error.get(ContextKind::InvalidSubcommand).filter(|_| error.kind() == ErrorKind::ArgumentConflict)?;
    let name = name.to_string();
    let place = arguments.iter().skip(1).position(|argument| *argument == *name)? + 1;
    (place > 1 && Cli::command().find_subcommand(name).is_some()).then_some(place)
}

fn execute(command: Command) -> Result<(), Box<dyn Error>> {
    match command {
        Command::Serve(settings) => server::run(*settings)?,
        Command::Play(options) => play::run(options)?,
        Command::Review(options) => unless_unread(review::run(options))?,
        Command::Piskvork => piskvork::run()?,
        Command::Health(endpoint) => {
            server::probe(&endpoint)?;
            writeln!(io::stdout(), "ready")?;
        }
        Command::Openapi => unless_unread(io::stdout().write_all(api::openapi_document().as_bytes()))?,
        Command::Backup { file, database } => backup::back_up(&database.location()?, &file)?,
        Command::Copy { to, database } => copy::copy(&database.location()?, &to)?,
    }
    Ok(())
}

/// A reader such as `head` may stop early.
fn unless_unread(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// clap's complaint as one line, without any URL that it quotes: that may hold a password.
fn usage_error(error: &clap::Error) -> String {
    let text = error.to_string();
    let complaint = text.trim_start_matches("error: ").split("\n\nUsage:").next().unwrap_or_default();
    let complaint = complaint.split("\n\nFor more information").next().unwrap_or_default();
    let words = complaint.split_whitespace().map(|word| if may_hold_password(word) { "'<URL>'" } else { word });
    format!("{} (see --help)", words.collect::<Vec<_>>().join(" "))
}

fn may_hold_password(text: &str) -> bool {
    text.contains("://") && text.contains(['@', '?']) || text.contains("password=")
}
