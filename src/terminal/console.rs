//! Questions and answers, at a terminal or through a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, ErrorKind, Read, Write};

/// The rest of a longer line is skipped, so that endless input takes no memory.
const LINE_BYTES: u64 = 4096;

pub struct Console<'a> {
    pub input: &'a mut dyn BufRead,
    pub output: &'a mut dyn Write,
}

impl Console<'_> {
    pub fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.output, "{line}")
    }

    /// Asks until `read` accepts the answer, giving its reason each time it does not.
    pub fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T, String>) -> io::Result<T> {
        loop {
            write!(self.output, "{question}: ")?;
            self.output.flush()?;
            let Some(line) = self.read_line()? else {
                self.say("")?;
                return Err(io::Error::new(ErrorKind::UnexpectedEof, "the input ended before the game did"));
            };
            let text = str::from_utf8(&line).map_err(|_| "That is not UTF-8 text.".into());
            match text.and_then(|text| read(text.trim_start_matches('\u{FEFF}').trim())) {
                Ok(answer) => return Ok(answer),
                Err(reason) => self.say(reason)?,
            }
        }
    }

    /// `None` at the end of the input.
    pub fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        match (&mut self.input).take(LINE_BYTES).read_until(b'\n', &mut line)? as u64 {
            0 => return Ok(None),
            LINE_BYTES if !line.ends_with(b"\n") => _ = self.input.skip_until(b'\n')?,
            _ => {}
        }
        Ok(Some(line))
    }
}
