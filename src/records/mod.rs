//! Games as gomoku programs keep them, in SGF and in Piskvork's PSQ. `docs/records.md` says how each is read.

mod psq;
mod sgf;
#[cfg(test)]
mod tests;
mod transcript;

use encoding_rs::{Encoding, UTF_8};

pub use self::transcript::{Choices, Unplayable};
use crate::game::{Game, Setup, word_enum};

word_enum! {
    /// Its word is a file's ending.
    pub enum RecordFormat {
        Sgf = "sgf",
        Psq = "psq",
    }
}

pub fn write(game: &Game, format: RecordFormat) -> String {
    match format {
        RecordFormat::Sgf => sgf::write(game),
        RecordFormat::Psq => psq::write(game),
    }
}

/// A `link` game with the record's board, names, moves and result. `Game::new` accepts those.
pub fn read(file: &[u8], choices: Choices) -> Result<Setup, Unplayable> {
    let charset = Encoding::for_bom(file).map(|(marked, _)| marked).or(choices.charset);
    let text = charset.unwrap_or(UTF_8).decode(file).0;
    let transcript = match psq::read(&text) {
        Some(game) => choose(vec![game?], choices.game)?,
        None if charset.is_some() => choose(sgf::games(text.as_bytes(), Some(UTF_8))?, choices.game)?.transcript()?,
        None => choose(sgf::games(file, None)?, choices.game)?.transcript()?,
    };
    transcript.into_setup(choices)
}

fn choose<G>(mut games: Vec<G>, number: Option<usize>) -> Result<G, Unplayable> {
    let (count, refuse) = (games.len(), |why| Err(Unplayable { setting: Some("game"), why }));
    match number.or((count == 1).then_some(1)) {
        Some(number) if (1..=count).contains(&number) => Ok(games.swap_remove(number - 1)),
        Some(_) => refuse(format!("There is no such game: the file holds {count}.")),
        None => refuse(format!("The file holds {count} games. Choose one, from 1 to {count}.")),
    }
}
