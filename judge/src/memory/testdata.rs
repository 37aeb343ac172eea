//! findPairs test data: the built-in cases, and a user's own in any usual table format.

use super::choice::Case;
use super::game::findpairs::Known;
use crate::error::{Error, Result};
use crate::problem::MAX_TESTS;
use crate::text::{self, excerpt};
use std::path::Path;

pub(super) const PUBLISHED: &str = include_str!("../../../testdata/findpairs.tsv");
const MAX_BYTES: u64 = 64 << 20;
const KNOWN_HEADINGS: &[&str] = &["known", "input"];
const ANSWER_HEADINGS: &[&str] = &["answer", "expected", "output", "result", "returns"];

pub struct TestData {
    pub name: String,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub line: u64,
    pub known: Known,
    /// `None` in a file that lists inputs only.
    pub answer: Option<i64>,
}

/// TopCoder's 114 published cases.
pub fn published() -> Result<TestData> {
    parse("the built-in cases".into(), PUBLISHED)
}

pub fn read(path: &Path) -> Result<TestData> {
    parse(text::path_name(path), &text::read(path, MAX_BYTES)?)
}

impl TestData {
    /// One sentence for each row that the solver disagrees with.
    pub fn wrong_answers(&self) -> impl Iterator<Item = String> {
        self.rows.iter().filter_map(|Row { line, known, answer }| {
            let (given, right) = ((*answer)?, known.answer() as i64);
            (given != right).then(|| {
                format!("{}, line {line}: the answer to {known} is {right}, not {given}", self.name)
            })
        })
    }

    /// Refuses data with a wrong answer, which would give a right solution a wrong verdict.
    pub fn into_cases(self) -> Result<Vec<Case>> {
        if let Some(wrong) = self.wrong_answers().next() {
            return refuse!("{wrong} (`judge verify` lists every wrong answer)");
        }
        Ok(self.rows.into_iter().map(|row| Case::from(row.known)).collect())
    }
}

impl From<Known> for Case {
    fn from(known: Known) -> Case {
        Case { answer: known.answer() as i64, known }
    }
}

/// A cell without the spaces and quotes that people and spreadsheets put around it.
pub fn bare(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’\u{feff}".contains(c))
}

fn parse(name: String, source: &str) -> Result<TestData> {
    let at = |line: u64, cause: String| Error::Input(format!("{name}, line {line}: {cause}"));
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let is_remark =
        |line: &str| line.trim_start().starts_with('#') && heading_row(&cells(line)).is_none();
    let lines = (1..).zip(source.lines()).filter(|(_, line)| !is_remark(line));
    let table = lines
        .map(|(number, line)| (number, cells(line)))
        .filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    // Whatever stands above the header, or above the first case if there is no header, is a title.
    let mut above_cases = table
        .clone()
        .take_while(|(_, cells)| !cells.iter().any(|cell| cell.parse::<Known>().is_ok()));
    let header = above_cases.find_map(|(line, cells)| Some((line, heading_row(&cells)?)));
    let columns = header.map(|(_, columns)| columns);
    let table = table.skip_while(|(line, cells)| {
        header.map_or(!resembles_case(cells), |(last, _)| *line <= last)
    });
    let mut rows: Vec<Row> = Vec::new();
    for (line, mut cells) in table.filter(|(_, cells)| heading_row(cells).is_none()) {
        if columns.is_none() {
            cells.retain(|cell| !cell.is_empty());
            if cells.len() > 2 {
                return Err(at(
                    line,
                    "a case has two columns; with more, name them `known` and `answer` in a header"
                        .into(),
                ));
            }
        }
        let (known_column, answer_column) = columns.unwrap_or((0, Some(1)));
        let cell = |column: usize| cells.get(column).copied().filter(|cell| !cell.is_empty());
        let known = cell(known_column).unwrap_or_default();
        let known = known.parse().map_err(|why| {
            at(line, format!("`{}` breaks the constraints: {why}", excerpt(known)))
        })?;
        let answer = answer_column.and_then(cell).map(|answer| {
            whole_number(answer).ok_or_else(|| {
                at(line, format!("the answer `{}` is not a whole number", excerpt(answer)))
            })
        });
        let row = Row { line, known, answer: answer.transpose()? };
        if let Some(first) =
            rows.first().filter(|first| first.answer.is_some() != row.answer.is_some())
        {
            let unanswered = if row.answer.is_none() { row.line } else { first.line };
            return Err(at(unanswered, "this case has no answer, though others have".into()));
        }
        if rows.len() == MAX_TESTS as usize {
            return Err(at(line, format!("a file may have at most {MAX_TESTS} cases")));
        }
        rows.push(row);
    }
    if rows.is_empty() {
        return refuse!(
            "{name} has no cases: each line needs a `known` string and its answer, such as `-X 1`"
        );
    }
    Ok(TestData { name, rows })
}

/// Splits at the line's separator, outside quotes. Each line is read alone, so a stray quote in
/// a title cannot swallow the cases below it.
fn cells(line: &str) -> Vec<&str> {
    let separator = ['\t', ';', ',', '|']
        .into_iter()
        .find(|separator| split(line.trim(), *separator).nth(1).is_some());
    match separator {
        Some(separator) => split(line, separator).map(bare).collect(),
        None => line.split_whitespace().map(bare).collect(),
    }
}

fn split(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    line.split(move |c| {
        quoted ^= c == '"';
        c == separator && !quoted
    })
}

/// The columns of the input and the answer, if these cells are a header.
fn heading_row(cells: &[&str]) -> Option<(usize, Option<usize>)> {
    let find = |names: &[&str]| {
        cells.iter().position(|cell| names.iter().any(|name| cell.eq_ignore_ascii_case(name)))
    };
    let (known, answer) = (find(KNOWN_HEADINGS)?, find(ANSWER_HEADINGS));
    (answer.is_some() || cells.iter().filter(|cell| !cell.is_empty()).count() == 1)
        .then_some((known, answer))
}

/// Generous, so that a bad first case is refused and not skipped as a title.
fn resembles_case(cells: &[&str]) -> bool {
    let is_row_of_cards = |cell: &&str| cell.parse::<Known>().is_ok() || cell.contains("--");
    match cells.iter().copied().filter(|cell| !cell.is_empty()).collect::<Vec<_>>()[..] {
        [_, answer] if whole_number(answer).is_some() => true,
        [known] | [known, _] if known.contains('-') && !known.contains([' ', '=']) => true,
        ref cells => cells.iter().any(is_row_of_cards),
    }
}

/// Spreadsheets write 5 as `5.0` or `5,00`.
fn whole_number(cell: &str) -> Option<i64> {
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}
