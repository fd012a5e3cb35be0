//! Standard output, for a reader that may leave early.

use std::io::{self, Write};

/// A reader that has had enough, such as `head`, is no error.
pub fn unless_reader_left(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub fn print(text: &str) -> io::Result<()> {
    unless_reader_left(io::stdout().lock().write_all(text.as_bytes()))
        .map_err(|error| io::Error::other(format!("cannot write to standard output: {error}")))
}
