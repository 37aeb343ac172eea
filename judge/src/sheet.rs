//! Lines, tables and quotations for a terminal.
//!
//! A CI runner obeys log lines that start with `::`, so other people's text never starts a line:
//! it follows a mark, a label or a gutter.

use crate::text::defused;
use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use unicode_width::UnicodeWidthStr;

const WIDTH: usize = 80;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

/// How well something went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Tone {
    Good,
    Fair,
    Bad,
}

impl Tone {
    pub fn mark(self) -> &'static str {
        match self {
            Tone::Good => "✓",
            Tone::Fair => "~",
            Tone::Bad => "✗",
        }
    }
}

pub fn colour(tone: Tone) -> Style {
    match tone {
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Fair => AnsiColor::Yellow.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
    }
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

fn width(text: &str) -> usize {
    strip_str(text).map(UnicodeWidthStr::width).sum()
}

#[derive(Default)]
pub struct Sheet(String);

impl Sheet {
    pub fn margin_line(&mut self, text: impl Display) {
        self.0 += text.to_string().trim_end();
        self.0.push('\n');
    }

    pub fn line(&mut self, text: impl Display) {
        self.margin_line(format_args!("  {text}"));
    }

    /// What another sheet has finished.
    pub fn append(&mut self, lines: &str) {
        self.0 += lines;
    }

    /// One empty line, however often it is asked for.
    pub fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    pub fn heading(&mut self, title: impl Display) {
        self.gap();
        self.line(paint(BOLD, title));
    }

    /// Prose, wrapped behind a coloured gutter.
    pub fn remark(&mut self, tone: Tone, text: &str) {
        let wrapping = textwrap::Options::new(WIDTH - 4)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(text, wrapping).iter().filter(|line| !line.is_empty()) {
            self.line(format_args!("{} {line}", paint(colour(tone), "│")));
        }
    }

    /// A program's output, line for line behind a gutter.
    pub fn quote(&mut self, title: &str, output: &str) {
        self.heading(title);
        output.lines().for_each(|line| self.line(format_args!("{} {line}", paint(DIM, "│"))));
    }

    /// `alignments` has a `<` or a `>` for each column.
    pub fn table(&mut self, alignments: &str, rows: &[Vec<String>]) -> &Sheet {
        let widest = |column| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| width(cell)).max()
        };
        let widths: Vec<usize> = (0..alignments.len()).map_while(widest).collect();
        for row in rows {
            let columns = row.iter().zip(&widths).zip(alignments.chars());
            let used = columns.filter(|((_, widest), _)| **widest > 0);
            let cells = used.map(|((cell, widest), alignment)| {
                let padding = " ".repeat(widest - width(cell));
                if alignment == '<' { format!("{cell}{padding}") } else { padding + cell }
            });
            self.line(cells.collect::<Vec<_>>().join("  "));
        }
        self
    }

    pub fn finish(&self) -> String {
        defused(&self.0)
    }
}
