//! A CI gate, as the formats show it.

use crate::sheet::Tone;
use crate::text::{defused, one_line};
use anstyle::AnsiColor;
use serde::Serialize;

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
        let mark = if self.passed { Tone::Good } else { Tone::Bad }.mark();
        let details = self.details.iter().map(|line| format!("  {line}"));
        let lines = [format!("{mark} {}", self.message)].into_iter().chain(details);
        lines.map(|line| defused(one_line(line).trim_end()) + "\n").collect()
    }

    /// [`Gate::account`] for a terminal.
    pub fn in_colour(&self) -> String {
        let style = if self.passed { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
        format!("{style}{}", self.account().replacen('\n', &format!("{style:#}\n"), 1))
    }
}
