//! A ranking as a table.

use super::points;
use crate::catalog;
use crate::problem::{Outcome, Verdict};
use crate::report::{Ranked, ranking};
use crate::text::number;

pub struct Standings<'a> {
    pub task: &'a str,
    /// What follows the place, the solution and the verdict.
    pub columns: Vec<String>,
    /// Each with a figure for each of `columns`.
    pub rows: Vec<(Ranked<'a>, Vec<String>)>,
}

/// A solution that failed met fewer tests, so its measures are left out.
fn figures(&Ranked { outcome, measure, .. }: &Ranked) -> [Option<String>; 3] {
    let met_all = outcome.verdict == Verdict::Accepted && !outcome.measured().is_empty();
    let shown = |amount| met_all.then(|| number(amount));
    [outcome.score.map(points), shown(measure), shown(outcome.wasted())]
}

impl<'a> Standings<'a> {
    /// One for each task that has several solutions.
    pub fn all(outcomes: &'a [Outcome]) -> Vec<Self> {
        let entries = ranking(outcomes);
        let tasks = entries.chunk_by(|a, b| a.outcome.task == b.outcome.task);
        tasks.filter(|rivals| rivals.len() > 1).map(Standings::of).collect()
    }

    fn of(rivals: &[Ranked<'a>]) -> Self {
        let task = &rivals[0].outcome.task;
        let titles = [
            "score".into(),
            format!("{}s", catalog::terms(rivals[0].outcome).unit),
            "wasted".into(),
        ];
        let used = Vec::from_iter(
            (0..3).filter(|&column| rivals.iter().any(|entry| figures(entry)[column].is_some())),
        );
        let row = |entry: &Ranked<'a>| {
            let cells =
                used.iter().map(|&column| figures(entry)[column].take().unwrap_or("–".into()));
            (*entry, cells.collect())
        };
        let columns = used.iter().map(|&column| titles[column].clone()).collect();
        Standings { task, columns, rows: rivals.iter().map(row).collect() }
    }
}
