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

/// Writes JSON in which no `##` is left for a CI runner to take as a command.
pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    /// The serialiser writes each run of unescaped text in one piece.
    struct Unpaired<'a>(&'a mut dyn Write);

    impl Write for Unpaired<'_> {
        fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
            if piece.contains(&b'#') {
                let escaped = String::from_utf8_lossy(piece).replace("##", r"#\u0023");
                return self.0.write_all(escaped.as_bytes()).map(|()| piece.len());
            }
            self.0.write_all(piece).map(|()| piece.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }

    serde_json::to_writer_pretty(Unpaired(out), value)?;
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
    let (sandbox, plan) = (report.sandbox.clone(), report.plan.clone());
    let alone = Report { sandbox, plan, results: vec![outcome.clone()], ..*report };
    anstream::adapter::strip_str(&text::render(&alone)).to_string()
}
