use std::error::Error;
use std::fs::{self, File};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use super::file::{connect, schema_version};
use crate::store::OpenError;

/// Copies one snapshot, without the lock that the server holds. `copy` appears whole or not at all.
pub fn back_up(database: &Path, copy: &Path) -> Result<(), OpenError> {
    if !database.is_file() {
        return Err(OpenError(format!("there is no database at {}; name it with --database-url", database.display())));
    }
    if copy.exists() {
        return Err(OpenError(format!("{} exists already; choose a new file for the backup", copy.display())));
    }
    let source = connect(database, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    schema_version(&source, database)?;
    let partial = copy.with_added_extension(format!("partial-{}", std::process::id()));
    write_copy(&source, database, &partial, copy).map_err(|error| {
        _ = fs::remove_file(&partial);
        OpenError(format!("cannot write the backup {}: {error}", copy.display()))
    })
}

fn write_copy(source: &Connection, database: &Path, partial: &Path, copy: &Path) -> Result<(), Box<dyn Error>> {
    let file = File::create_new(partial)?;
    // It holds the same secrets, so no more people may read it.
    #[cfg(unix)]
    file.set_permissions(fs::Permissions::from_mode(file.metadata()?.mode() & (database.metadata()?.mode() | 0o600)))?;
    // An absolute path cannot be mistaken for a `file:` URI.
    source.execute("VACUUM INTO ?1", [std::path::absolute(partial)?.to_str().ok_or("its name is not UTF-8")?])?;
    file.sync_all()?;
    fs::rename(partial, copy)?;
    #[cfg(unix)]
    File::open(std::path::absolute(copy)?.parent().ok_or("it has no folder")?)?.sync_all()?;
    Ok(())
}
