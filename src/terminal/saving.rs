//! Keeping a game in a file as it goes on.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::game::{Game, Word};
use crate::records::{self, RecordFormat};

pub struct SaveFile {
    pub path: PathBuf,
    format: RecordFormat,
}

impl SaveFile {
    /// It never takes the place of a file that holds anything.
    pub fn create(path: PathBuf) -> io::Result<SaveFile> {
        let format = path.extension().and_then(|ending| RecordFormat::from_word(ending.to_str()?));
        let format = format.ok_or_else(|| failure(&path, "its name must end in .sgf or .psq"))?;
        match File::options().create(true).append(true).open(&path).and_then(|file| file.metadata()) {
            Ok(found) if found.len() == 0 => Ok(SaveFile { path, format }),
            Ok(_) => Err(failure(&path, "it exists. Choose another name")),
            Err(error) => Err(failure(&path, error)),
        }
    }

    pub fn write(&self, game: &Game) -> io::Result<()> {
        fs::write(&self.path, records::write(game, self.format)).map_err(|error| failure(&self.path, error))
    }
}

fn failure(path: &Path, why: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot save to {path:?}: {why}"))
}
