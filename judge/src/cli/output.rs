//! Where a report goes, and in which format.

mod actions;
mod destination;

pub use destination::check_destination;

use super::terminal;
use crate::compare::GatedReport;
use crate::error::{Error, Result};
use crate::file::{folder_of, write_whole};
use crate::problem::{Feedback, Outcome, Verdict};
use crate::report::{self, gradescope};
use crate::run::Report;
use crate::text::path_name;
use clap::ValueEnum;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Markdown,
    Html,
    Gradescope,
}

impl Format {
    /// What the name of the file to write asks for.
    pub fn implied_by(output: Option<&Path>) -> Format {
        let extension = output.and_then(Path::extension).unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("json") => Format::Json,
            Some("xml") => Format::Junit,
            Some("md") => Format::Markdown,
            Some("html" | "htm") => Format::Html,
            _ => Format::Text,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Report")]
pub struct OutputOptions {
    /// The report's format [default: text, or what an --output of .json, .xml, .md or .html says]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write the report to this file and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write this format to this file, such as junit=report.xml. May be repeated
    #[arg(long, value_name = "FORMAT=FILE", value_parser = format_and_file)]
    also: Vec<(Format, PathBuf)>,
}

fn format_and_file(text: &str) -> Result<(Format, PathBuf), String> {
    let parts = text.split_once('=').filter(|(_, file)| !file.is_empty());
    let parsed =
        parts.and_then(|(format, file)| Some((Format::from_str(format, true).ok()?, file.into())));
    parsed.ok_or_else(|| {
        let values = Format::value_variants().iter().filter_map(Format::to_possible_value);
        let names: Vec<String> = values.map(|value| value.get_name().to_owned()).collect();
        format!("write FORMAT=FILE, where FORMAT is one of {}", names.join(", "))
    })
}

/// What a report is about.
pub enum Subject {
    Run,
    /// The report holds the new result only, as it is that one which passes or fails.
    Comparison {
        old: Vec<Outcome>,
    },
}

impl OutputOptions {
    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        let mut taken = Vec::new();
        for path in self.targets().filter_map(|(_, path)| path) {
            check_destination(path, inputs)?;
            let by_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
            let real = path.canonicalize().ok().or_else(by_folder);
            if taken.contains(&real) && (path.is_file() || !path.exists()) {
                return Err(Error::Input(format!(
                    "cannot write two reports to {}",
                    path_name(path)
                )));
            }
            taken.push(real);
        }
        Ok(())
    }

    pub fn is_for_gradescope(&self) -> bool {
        self.targets().any(|(format, _)| format == Format::Gradescope)
    }

    /// Gradescope needs a result whatever happened. No other format has one to write.
    pub fn write_without_result(&self, error: &Error, is_students_fault: bool) -> Result<()> {
        let result = gradescope::without_result(&error.to_string(), is_students_fault);
        let mut targets = self.targets().filter(|(format, _)| *format == Format::Gradescope);
        targets.try_for_each(|(_, path)| deliver(path, |out| out.write_all(result.as_bytes())))
    }

    /// Writes every format, even after one has failed. `chosen_feedback` is the user's, if any.
    pub fn write(
        &self,
        mut gated: GatedReport,
        mut subject: Subject,
        chosen_feedback: Option<Feedback>,
    ) -> Result<()> {
        let feedback = gated.report.feedback;
        gated.report.results.iter_mut().for_each(|outcome| outcome.restrict_to(feedback));
        if let Subject::Comparison { old } = &mut subject {
            old.iter_mut().for_each(|outcome| outcome.restrict_to(feedback));
        }
        let mut written = Ok(());
        for (format, path) in self.targets() {
            written =
                written.and(write_one(format, path, &mut gated, &mut subject, chosen_feedback));
        }
        let printed = self.output.is_none().then(|| self.main_format());
        if printed != Some(Format::Text) {
            let failed = gated.gates.iter().filter(|gate| !gate.passed);
            failed.for_each(|gate| terminal::note(gate.account().trim_end()));
        }
        let stdout_has_data = printed.is_some_and(|format| format != Format::Text)
            || self.targets().any(|(_, path)| path.is_some_and(|path| path.starts_with("/dev")));
        written.and(actions::publish(&gated, stdout_has_data))
    }

    fn targets(&self) -> impl Iterator<Item = (Format, Option<&Path>)> {
        let others = self.also.iter().map(|(format, path)| (*format, Some(path.as_path())));
        [(self.main_format(), self.output.as_deref())].into_iter().chain(others)
    }

    fn main_format(&self) -> Format {
        self.format.unwrap_or(Format::implied_by(self.output.as_deref()))
    }
}

fn write_one(
    format: Format,
    path: Option<&Path>,
    gated: &mut GatedReport,
    subject: &mut Subject,
    chosen_feedback: Option<Feedback>,
) -> Result<()> {
    let GatedReport { report, gates, .. } = &*gated;
    let content = match format {
        Format::Text => return deliver_text(path, &text(gated, subject)),
        Format::Json => {
            return with_old(gated, subject, |both| {
                deliver(path, |out| report::write_json(out, both))
            });
        }
        Format::Junit => report::junit::render(report, gates),
        Format::Markdown => report::markdown::render(report, gates),
        Format::Html => {
            let page = with_old(gated, subject, |both| report::html::render(&both.report));
            if path.is_none() && actions::is_running() {
                report::github::inert_page(&page)
            } else {
                page
            }
        }
        Format::Gradescope => gradescope::render(&Report {
            feedback: chosen_feedback.unwrap_or(Feedback::Case),
            ..report.clone()
        }),
    };
    deliver(path, |out| out.write_all(content.as_bytes()))
}

/// Lends the report with any old results in front. They are moved, as a copy may be megabytes.
fn with_old<T>(
    gated: &mut GatedReport,
    subject: &mut Subject,
    read: impl FnOnce(&GatedReport) -> T,
) -> T {
    let Subject::Comparison { old } = subject else { return read(gated) };
    let count = old.len();
    gated.report.results.splice(..0, old.drain(..));
    let result = read(gated);
    old.extend(gated.report.results.drain(..count));
    result
}

/// A comparison shows the new solution's own report only if that has a failure to explain.
fn text(GatedReport { report, gates, .. }: &GatedReport, subject: &Subject) -> String {
    let has_failed = report.results.iter().any(|outcome| outcome.verdict != Verdict::Accepted);
    let own = (has_failed || matches!(subject, Subject::Run)).then(|| report::text::render(report));
    own.into_iter().chain(gates.iter().map(report::Gate::in_colour)).collect::<Vec<_>>().join("\n")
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
