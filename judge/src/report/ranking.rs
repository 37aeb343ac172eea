//! Several solutions in order of merit.

use crate::catalog;
use crate::problem::{Outcome, Verdict};
use std::cmp::{Ordering, Reverse};

/// A solution's place among those of its task.
#[derive(Clone, Copy, Debug)]
pub struct Ranked<'a> {
    /// Counted from 1. Equals share a place.
    pub place: usize,
    pub outcome: &'a Outcome,
    /// Over all its tests.
    pub measure: u64,
}

/// Task by task, best first: by score, then by verdict, then by the smaller measure.
pub fn ranking(outcomes: &[Outcome]) -> Vec<Ranked<'_>> {
    let entry = |outcome| Ranked { place: 1, outcome, measure: Outcome::measure(outcome) };
    let mut entries: Vec<Ranked> = outcomes.iter().map(entry).collect();
    let order = |Ranked { outcome, .. }: &Ranked| {
        (catalog::all().position(|task| task.id() == outcome.task), outcome.task.clone())
    };
    entries.sort_by(|a, b| order(a).cmp(&order(b)).then_with(|| by_merit(a, b)));
    for rivals in entries.chunk_by_mut(|a, b| a.outcome.task == b.outcome.task) {
        for index in 1..rivals.len() {
            let is_tied = by_merit(&rivals[index - 1], &rivals[index]).is_eq();
            rivals[index].place = if is_tied { rivals[index - 1].place } else { index + 1 };
        }
    }
    entries
}

fn by_merit(a: &Ranked, b: &Ranked) -> Ordering {
    let score = |entry: &Ranked| entry.outcome.merit();
    // Failing early uses little, so among failures the one that got further comes first.
    let tie_break = |&Ranked { outcome, measure, .. }: &Ranked| {
        let failed_after =
            (outcome.verdict != Verdict::Accepted).then(|| Reverse(outcome.measured().len()));
        (failed_after, measure)
    };
    score(b).total_cmp(&score(a)).then_with(|| tie_break(a).cmp(&tie_break(b)))
}
