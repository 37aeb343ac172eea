//! Where a report goes, and in which format.

mod actions;
mod destination;

pub use destination::check_destination;

use super::terminal;
use crate::compare::GatedReport;
use crate::error::{Error, Result};
use crate::file::{Content, folder_of, write_whole};
use crate::problem::{Feedback, Verdict};
use crate::report::{self, gradescope};
use crate::text::path_name;
use clap::ValueEnum;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Markdown,
    Html,
    Csv,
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
            Some("csv") => Format::Csv,
            _ => Format::Text,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Report")]
pub struct OutputOptions {
    /// The report's format [default: text, or what an --output of .json, .xml, .md, .html or .csv says]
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

impl OutputOptions {
    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        let mut taken = Vec::new();
        for path in self.targets().filter_map(|(_, path)| path) {
            check_destination(path, inputs)?;
            let by_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
            let real = path.canonicalize().ok().or_else(by_folder);
            if taken.contains(&real) && (path.is_file() || !path.exists()) {
                return refuse!("cannot write two reports to {}", path_name(path));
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
        let result = gradescope::without_result(&error.in_public(), is_students_fault);
        let mut targets = self.targets().filter(|(format, _)| *format == Format::Gradescope);
        targets.try_for_each(|(_, path)| deliver(path, |out| out.write_all(result.as_bytes())))
    }

    /// Writes every format, even after one has failed. `chosen` is the user's level, if any.
    pub fn write(&self, mut gated: GatedReport, chosen: Option<Feedback>) -> Result<()> {
        let GatedReport { report, old, .. } = &mut gated;
        report.results.iter_mut().chain(old).for_each(|one| one.restrict_to(report.feedback));
        if report.results.len() > 1 {
            gated.ranking = report::places(&report.results);
        }
        let each = self.targets().map(|target| write_one(target, &mut gated, chosen));
        let written = each.fold(Ok(()), Result::and);
        let printed = self.output.is_none().then(|| self.main_format());
        if printed != Some(Format::Text) {
            let failed = gated.gates.iter().filter(|gate| !gate.passed);
            failed.for_each(|gate| terminal::note(gate.account().trim_end()));
        }
        let stdout_has_data = printed.is_some_and(|format| format != Format::Text)
            || self.targets().any(|(_, path)| path.is_some_and(|path| path.starts_with("/dev")));
        written.and(actions::publish(&gated, stdout_has_data))
    }

    pub fn targets(&self) -> impl Iterator<Item = Target<'_>> {
        let others = self.also.iter().map(|(format, path)| (*format, Some(path.as_path())));
        [(self.main_format(), self.output.as_deref())].into_iter().chain(others)
    }

    fn main_format(&self) -> Format {
        self.format.unwrap_or(Format::implied_by(self.output.as_deref()))
    }
}

pub type Target<'a> = (Format, Option<&'a Path>);

fn write_one(
    (format, path): Target,
    gated: &mut GatedReport,
    chosen: Option<Feedback>,
) -> Result<()> {
    let GatedReport { report, gates, .. } = &*gated;
    let content = match format {
        Format::Text => return deliver_text(path, &text(gated)),
        Format::Json => {
            return gated.with_old(|all| deliver(path, |out| report::write_json(out, all)));
        }
        Format::Junit => report::junit::render(report, gates),
        Format::Markdown => report::markdown::render(report, gates),
        Format::Html => {
            return deliver_page(path, gated.with_old(|all| report::html::render(&all.report)));
        }
        Format::Csv => {
            return gated.with_old(|all| deliver(path, |out| report::csv::write(out, &all.report)));
        }
        Format::Gradescope => gradescope::render(report, chosen.unwrap_or(Feedback::Case)),
    };
    deliver(path, |out| out.write_all(content.as_bytes()))
}

/// A comparison shows the new solution's own report only if that has a failure to explain.
fn text(GatedReport { report, gates, old, .. }: &GatedReport) -> String {
    let has_failed = report.results.iter().any(|outcome| outcome.verdict != Verdict::Accepted);
    let own = (has_failed || old.is_none()).then(|| report::text::render(report));
    own.into_iter().chain(gates.iter().map(report::Gate::in_colour)).collect::<Vec<_>>().join("\n")
}

pub fn deliver(destination: Option<&Path>, content: impl Content) -> Result<()> {
    match destination {
        Some(path) => write_whole(path, content),
        None => terminal::print_with(content),
    }
}

pub fn deliver_page(destination: Option<&Path>, page: String) -> Result<()> {
    let is_logged = destination.is_none() && actions::is_running();
    let page = if is_logged { report::github::inert_page(&page) } else { page };
    deliver(destination, |out| out.write_all(page.as_bytes()))
}

/// Text keeps its colours only on a terminal.
pub fn deliver_text(destination: Option<&Path>, text: &str) -> Result<()> {
    let Some(path) = destination else { return terminal::print(text) };
    write_whole(path, |out| write!(out, "{}", anstream::adapter::strip_str(text)))
}
