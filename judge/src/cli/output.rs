//! Where a report goes, and in which format.

use super::terminal;
use crate::error::{Error, Result};
use crate::file::{folder_of, write_whole};
use crate::report;
use crate::run::Report;
use crate::text::path_name;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Html,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Report")]
pub struct OutputOptions {
    /// The report's format
    #[arg(long, default_value = "text")]
    format: Format,
    /// Write the report to this file and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputOptions {
    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        self.output.iter().try_for_each(|path| check_destination(path, inputs))
    }

    pub fn write(&self, report: &Report) -> Result<()> {
        let destination = self.output.as_deref();
        match self.format {
            Format::Text => deliver_text(destination, &report::text::render(report)),
            Format::Html => {
                deliver(destination, |out| out.write_all(report::html::render(report).as_bytes()))
            }
            Format::Json => deliver(destination, |out| {
                serde_json::to_writer_pretty(&mut *out, report)?;
                writeln!(out)
            }),
        }
    }
}

/// Refuses, before any work is done, a file that cannot be written or that is one of the inputs.
pub fn check_destination(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let real = path.canonicalize().ok();
    let problem = if path.is_dir() {
        "it is a folder"
    } else if !folder_of(path).is_dir() {
        "its folder does not exist"
    } else if real.is_some() && inputs.iter().any(|input| input.canonicalize().ok() == real) {
        "it is one of this command's inputs"
    } else {
        return Ok(());
    };
    Err(Error::Input(format!("cannot write to {}: {problem}", path_name(path))))
}

pub fn deliver(
    destination: Option<&Path>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    match destination {
        Some(path) => write_whole(path, content),
        None => terminal::print_with(content),
    }
}

/// Text keeps its colours only on a terminal.
pub fn deliver_text(destination: Option<&Path>, text: &str) -> Result<()> {
    match destination {
        Some(path) => {
            write_whole(path, |out| write!(out, "{}", anstream::adapter::strip_str(text)))
        }
        None => terminal::print(text),
    }
}
