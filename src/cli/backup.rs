//! `noughts backup`.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::may_hold_password;
use crate::store::Location;

pub fn back_up(database: &Location, file: &Path) -> Result<(), Box<dyn Error>> {
    let name = file.to_string_lossy();
    if name.contains("://") || may_hold_password(&name) {
        let advice = "name the database to back up with --database-url, or fill another with `noughts copy --to`";
        return Err(format!("backup takes the name of a new file, not a URL; {advice}").into());
    }
    match database {
        Location::Sqlite(path) if name == "-" => to_standard_output(database, path),
        _ => {
            database.back_up(file)?;
            Ok(writeln!(io::stdout(), "saved {file:?}")?)
        }
    }
}

/// SQLite writes only to a file. It goes beside the database, since a container may have nowhere else to write.
fn to_standard_output(database: &Location, path: &Path) -> Result<(), Box<dyn Error>> {
    if io::stdout().is_terminal() {
        return Err("a backup is not text; redirect it, as in: noughts backup - > copy.db".into());
    }
    let scratch = path.with_added_extension(format!("backup-{}", uuid::Uuid::new_v4().simple()));
    database.back_up(&scratch)?;
    let copy = File::open(&scratch);
    fs::remove_file(&scratch)?;
    let mut output = io::stdout().lock();
    let written = io::copy(&mut copy?, &mut output).and_then(|_| output.flush());
    Ok(written.map_err(|error| format!("cannot write the backup: {error}"))?)
}
