//! A row for each solution and test.

use super::assignments;
use crate::problem::{Outcome, TestResult, Verdict};
use crate::run::Report;
use crate::table;
use crate::text::one_line;
use std::io::{self, Write};

const COLUMNS: [&str; 11] = [
    "solution", "task", "test", "verdict", "score", "measure", "best", "wasted", "size", "env",
    "report",
];

/// A solution that reached no test has one row, with its own verdict.
pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let rows = report.results.iter().flat_map(|outcome| {
        let mut shown = outcome.clone();
        shown.restrict_to(report.feedback);
        let alone = shown.tests.is_empty().then(|| TestResult::new(String::new(), outcome.verdict));
        shown.tests.iter().chain(alone).map(move |test| row(outcome, &test))
    });
    table::write(out, [COLUMNS.map(String::from)].into_iter().chain(rows))
}

fn row(outcome: &Outcome, test: &TestResult) -> [String; COLUMNS.len()] {
    fn cell(number: Option<impl ToString>) -> String {
        number.map(|number| number.to_string()).unwrap_or_default()
    }
    [
        one_line(&outcome.solution),
        outcome.task.clone(),
        one_line(&test.name),
        test.verdict.to_string(),
        cell(test.score),
        cell(test.measure),
        cell(test.best),
        cell(test.wasted().filter(|_| test.verdict == Verdict::Accepted)),
        cell(test.size),
        assignments(&outcome.given.env),
        cell(outcome.saved_in.as_ref().map(one_line)),
    ]
}
