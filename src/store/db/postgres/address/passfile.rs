//! libpq's password file: lines of `host:port:database:user:password`.

use std::fs;
use std::path::Path;

/// The password of the first line that matches. As in libpq, a file that others may read is passed over.
pub fn password(file: &Path, hosts: &[&str], port: u16, database: &str, user: &str) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&fs::metadata(file).ok()?) & 0o077 != 0 {
        tracing::warn!(file = %file.display(), "the password file is ignored, as others can read it: chmod 600 it");
        return None;
    }
    let wanted = [hosts, &[&port.to_string()], &[database], &[user]];
    let mut lines = text.lines().filter(|line| !line.starts_with('#')).map(fields).filter(|line| line.len() > 4);
    let matches = |(field, wanted): (&String, &&[&str])| field == "*" || wanted.contains(&field.as_str());
    lines.find(|line| line.iter().zip(&wanted).all(matches)).map(|line| line[4..].join(":"))
}

fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut letters) = (Vec::new(), String::new(), line.chars());
    while let Some(letter) = letters.next() {
        match letter {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(letters.next().unwrap_or('\\')),
            _ => field.push(letter),
        }
    }
    fields.push(field);
    fields
}
