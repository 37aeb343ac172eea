//! Standard output and standard error, with colour only where it is wanted.

use crate::error::{Blame, Result};
use anstyle::AnsiColor;
use std::io::{self, BufWriter, Write};

/// Prints text. Colour codes are dropped for a pipe, and under `NO_COLOR`.
pub fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    unless_reader_left(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// Prints bytes as they are.
pub fn print_with(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    unless_reader_left(content(&mut out).and_then(|()| out.flush()))
}

/// A line on standard error, where it cannot mix with a report.
pub fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn complain(text: &str) {
    let red = AnsiColor::Red.on_default().bold();
    note(&format!("{red}error:{red:#} {}", text.replace('\n', "\n  │ ")));
}

/// `judge run | head` is no failure: the exit status still tells the verdict.
fn unless_reader_left(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.blame_host("cannot write to standard output"),
    }
}
