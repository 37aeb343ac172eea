//! A [`Report`] in each format. Nothing here runs a solution.

mod command;
pub mod github;
pub mod gradescope;
pub mod html;
pub mod junit;
pub mod markdown;
mod ranking;
pub mod text;
mod view;

pub use command::repeat_command;
pub use ranking::{Ranked, ranking};
pub use view::points;

use crate::game::findpairs::Known;
use crate::run::{Outcome, Report};
use crate::text::one_line;
use anstyle::AnsiColor;
use serde::Serialize;
use std::io::{self, Write};

/// A condition that a CI job sets on one result, and how it turned out.
#[derive(Clone, Debug, Serialize)]
pub struct Gate {
    /// `baseline` or `min-score`.
    pub name: &'static str,
    /// An index into the report's `results`.
    #[serde(skip)]
    pub result: usize,
    pub solution: String,
    pub passed: bool,
    pub message: String,
    /// The evidence, as indented lines of plain text.
    #[serde(skip)]
    pub details: Vec<String>,
}

impl Gate {
    /// The message and the evidence. Each line is one line, and starts with the judge's own words.
    pub fn account(&self) -> String {
        let mark = if self.passed { view::Tone::Good } else { view::Tone::Bad }.mark();
        let details = self.details.iter().map(|line| format!("  {line}"));
        let lines = [format!("{mark} {}", self.message)].into_iter().chain(details);
        lines.map(|line| github::defused(one_line(line).trim_end()) + "\n").collect()
    }

    /// [`Gate::account`] for a terminal.
    pub fn in_colour(&self) -> String {
        let style = if self.passed { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
        format!("{style}{}", self.account().replacen('\n', &format!("{style:#}\n"), 1))
    }
}

/// The command that runs one findPairs case again.
pub fn repeat_case_command(outcome: &Outcome, known: &Known) -> String {
    command::case_command(outcome, known)
}

/// Writes indented JSON with each game on one line, which halves a large report.
pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Layout::default()))?;
    writeln!(out)
}

fn json_text(value: &serde_json::Value) -> String {
    let mut bytes = Vec::new();
    write_json(&mut bytes, value).expect("a JSON value can be written to memory");
    crate::text::decode(&bytes)
}

/// `illegal-move: card 1 is already face up`.
fn verdict_line(outcome: &Outcome) -> String {
    match outcome.message.as_str() {
        "" => outcome.verdict.to_string(),
        message => format!("{}: {}", outcome.verdict, one_line(message)),
    }
}

/// One solution's part of the text report with no colour, but with its commands and the seed.
fn account(report: &Report, outcome: &Outcome) -> String {
    let coloured = if report.results.len() == 1 {
        text::render(report)
    } else {
        let (sandbox, plan) = (report.sandbox.clone(), report.plan.clone());
        text::render(&Report { sandbox, plan, results: vec![outcome.clone()], ..*report })
    };
    anstream::adapter::strip_str(&coloured).to_string()
}

#[derive(Default)]
struct Layout {
    depth: usize,
    is_empty: bool,
}

impl Layout {
    /// That of a result's list of games. What lies deeper stays on one line.
    const DEEPEST_BROKEN: usize = 4;

    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> io::Result<()> {
        (self.depth, self.is_empty) = (self.depth + 1, true);
        out.write_all(bracket.as_bytes())
    }

    fn separate(&mut self, out: &mut (impl Write + ?Sized), is_first: bool) -> io::Result<()> {
        self.is_empty = false;
        match (self.depth <= Self::DEEPEST_BROKEN, is_first) {
            (true, true) => write!(out, "\n{:1$}", "", 2 * self.depth),
            (true, false) => write!(out, ",\n{:1$}", "", 2 * self.depth),
            (false, true) => Ok(()),
            (false, false) => out.write_all(b", "),
        }
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> io::Result<()> {
        if self.depth <= Self::DEEPEST_BROKEN && !self.is_empty {
            write!(out, "\n{:1$}", "", 2 * self.depth - 2)?;
        }
        (self.depth, self.is_empty) = (self.depth - 1, false);
        out.write_all(bracket.as_bytes())
    }
}

impl serde_json::ser::Formatter for Layout {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "[")
    }

    fn begin_array_value<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.separate(out, is_first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "{")
    }

    fn begin_object_key<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.separate(out, is_first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "}")
    }

    /// Leaves no `##` for a CI runner to take as a command.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        out.write_all(text.replace("##", r"#\u0023").as_bytes())
    }
}
