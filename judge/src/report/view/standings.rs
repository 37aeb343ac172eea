//! A ranking as a table.

use super::{Tone, number, points};
use crate::game::Task;
use crate::report::{Ranked, ranking};
use crate::run::{GameResult, Outcome};

pub struct Standings<'a> {
    pub task: Task,
    /// What follows the place, the solution and the verdict.
    pub columns: Vec<&'static str>,
    /// Each with a figure for each of `columns`.
    pub rows: Vec<(Ranked<'a>, Vec<String>)>,
}

type Figure = fn(&Ranked) -> Option<String>;

/// A solution that failed played fewer games, so its flips are left out.
const FIGURES: [(&str, Figure); 3] = [
    ("score", |entry| entry.outcome.score.map(points)),
    ("flips", |entry| played_all(entry.outcome).then(|| number(entry.flips))),
    ("wasted", |Ranked { outcome, .. }| {
        let wasted = outcome.games().iter().filter_map(GameResult::wasted);
        played_all(outcome).then(|| number(wasted.fold(0, u64::saturating_add)))
    }),
];

fn played_all(outcome: &Outcome) -> bool {
    Tone::of_verdict(outcome) == Tone::Good && outcome.games.is_some()
}

impl<'a> Standings<'a> {
    /// One for each task that has several solutions.
    pub fn all(outcomes: &'a [Outcome]) -> Vec<Self> {
        let entries = ranking(outcomes);
        let tasks = entries.chunk_by(|a, b| a.outcome.task == b.outcome.task);
        tasks.filter(|rivals| rivals.len() > 1).map(Standings::of).collect()
    }

    fn of(rivals: &[Ranked<'a>]) -> Self {
        let is_used =
            |(_, figure): &(_, Figure)| rivals.iter().any(|entry| figure(entry).is_some());
        let (columns, figures): (_, Vec<Figure>) = FIGURES.into_iter().filter(is_used).unzip();
        let row = |entry: &Ranked<'a>| {
            let cells =
                figures.iter().map(|figure| figure(entry).unwrap_or_else(|| "–".to_owned()));
            (*entry, cells.collect())
        };
        Standings { task: rivals[0].outcome.task, columns, rows: rivals.iter().map(row).collect() }
    }
}
