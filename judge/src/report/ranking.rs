//! Several solutions in order of merit.

use crate::catalog;
use crate::problem::{Gap, Outcome, Verdict, Yardstick};
use serde::Serialize;
use std::cmp::{Ordering, Reverse};

/// A solution's place among those of its task.
#[derive(Clone, Copy, Debug)]
pub struct Ranked<'a> {
    /// Counted from 1. Equals share a place.
    pub place: usize,
    pub outcome: &'a Outcome,
    /// Over all its tests.
    pub measure: u64,
    /// To the one above it, if both were accepted and their tests have figures.
    pub gap: Option<Gap>,
}

/// The same as JSON has it.
#[derive(Serialize)]
pub struct Place {
    place: usize,
    solution: String,
    /// An index into the report's `results`.
    result: usize,
    gap: Option<Gap>,
    /// From the one above it. `None` where there is no `gap`.
    told_apart: Option<bool>,
}

impl Ranked<'_> {
    /// Where it is among the outcomes that were ranked.
    pub fn position_in(&self, outcomes: &[Outcome]) -> usize {
        outcomes.element_offset(self.outcome).unwrap_or_default()
    }
}

pub fn places(outcomes: &[Outcome]) -> Vec<Place> {
    let place = |entry: Ranked| Place {
        place: entry.place,
        solution: entry.outcome.solution.clone(),
        result: entry.position_in(outcomes),
        gap: entry.gap,
        told_apart: entry.gap.map(|gap| !gap.could_be_chance()),
    };
    ranking(outcomes).into_iter().map(place).collect()
}

/// How far `own` is behind `other`, if both were accepted and their tests have figures.
pub fn gap(other: &Outcome, own: &Outcome) -> Option<Gap> {
    let are_accepted = [other, own].iter().all(|it| it.verdict == Verdict::Accepted);
    Yardstick::of(own).filter(|_| are_accepted)?.gap_between(other, own)
}

/// Task by task, best first: by score, then by verdict, then by the tests' own figures.
pub fn ranking(outcomes: &[Outcome]) -> Vec<Ranked<'_>> {
    let entry =
        |outcome| Ranked { place: 1, outcome, measure: Outcome::measure(outcome), gap: None };
    let mut entries: Vec<Ranked> = outcomes.iter().map(entry).collect();
    let order = |Ranked { outcome, .. }: &Ranked| {
        (catalog::all().position(|task| task.id() == outcome.task), outcome.task.clone())
    };
    entries.sort_by(|a, b| order(a).cmp(&order(b)).then_with(|| by_merit(a, b)));
    for rivals in entries.chunk_by_mut(|a, b| a.outcome.task == b.outcome.task) {
        for index in 1..rivals.len() {
            let is_tied = by_merit(&rivals[index - 1], &rivals[index]).is_eq();
            rivals[index].place = if is_tied { rivals[index - 1].place } else { index + 1 };
            rivals[index].gap = gap(rivals[index - 1].outcome, rivals[index].outcome);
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
    // Chosen tests give no score in all, but may each have one.
    let loss = |Ranked { outcome, .. }: &Ranked| {
        let yardstick = Yardstick::of(outcome).filter(|it| *it != Yardstick::Waste);
        let own = yardstick.filter(|_| outcome.score.is_none());
        own.map_or(0.0, |it| it.loss(it.figures(outcome).iter().sum()) + 0.0)
    };
    let by_score = score(b).total_cmp(&score(a));
    by_score.then_with(|| tie_break(a).cmp(&tie_break(b))).then_with(|| loss(a).total_cmp(&loss(b)))
}
