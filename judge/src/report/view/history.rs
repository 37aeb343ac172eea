//! Saved results in order, each held against the one before it.

use super::points;
use crate::catalog;
use crate::problem::{Gap, Mean, Outcome, Verdict, Yardstick};
use crate::report::chart::{Chart, Mark};
use crate::report::ranking::gap;
use crate::sheet::Tone;

/// What stands for a result that was judged just now.
const NOW: &str = "now";

pub struct History<'a> {
    /// What follows the report, the solution and the verdict.
    pub columns: Vec<String>,
    pub steps: Vec<Step<'a>>,
    reports: Vec<&'a str>,
    unit: Option<String>,
}

pub struct Step<'a> {
    pub report: &'a str,
    pub outcome: &'a Outcome,
    /// One for each column.
    pub figures: Vec<String>,
    place: usize,
    /// The steps of one solution share this.
    line: usize,
    mean: Option<Mean>,
    change: Option<Gap>,
}

/// The results that end a history, or all if there is none.
pub fn latest(outcomes: &[Outcome]) -> &[Outcome] {
    outcomes.chunk_by(|a, b| a.saved_in == b.saved_in).next_back().unwrap_or_default()
}

impl<'a> History<'a> {
    /// `None` unless the results come from several reports.
    pub fn of(outcomes: &'a [Outcome]) -> Option<History<'a>> {
        let reports = Vec::from_iter(outcomes.chunk_by(|a, b| a.saved_in == b.saved_in));
        if reports.len() < 2 {
            return None;
        }
        // Where each report has one result, they are versions of one solution under any name.
        let is_one_line = reports.iter().all(|results| results.len() == 1);
        let yardstick = outcomes.iter().find_map(Yardstick::of);
        let has_scores = outcomes.iter().any(|outcome| outcome.score.is_some());
        let name = |results: &'a [Outcome]| results[0].saved_in.as_deref().unwrap_or(NOW);
        let mut steps: Vec<Step> = Vec::new();
        for (place, results) in reports.iter().enumerate() {
            for outcome in *results {
                let is_same = |other: &Outcome| is_one_line || other.solution == outcome.solution;
                let line = outcomes.iter().position(is_same).unwrap_or_default();
                let passed = steps.iter().rfind(|it| it.line == line && it.mean.is_some());
                let change = passed.and_then(|before| gap(before.outcome, outcome));
                let own = yardstick.filter(|_| outcome.verdict == Verdict::Accepted);
                let mean = own.and_then(|it| it.mean(&it.figures(outcome)));
                let cells = [
                    has_scores.then(|| outcome.score.map(points)),
                    yardstick.map(|_| mean.map(|it| it.in_words())),
                    yardstick.map(|_| change.map(in_words)),
                ];
                let figures = cells.into_iter().flatten().map(|it| it.unwrap_or("–".into()));
                let (report, figures) = (name(results), figures.collect());
                steps.push(Step { report, outcome, figures, place, line, mean, change });
            }
        }
        let unit = yardstick.map(|it| it.unit(catalog::terms(&outcomes[0])));
        let titles =
            [has_scores.then(|| "score".into()), unit.clone(), yardstick.map(|_| "change".into())];
        let (columns, reports) =
            (titles.into_iter().flatten().collect(), reports.into_iter().map(name));
        Some(History { columns, steps, reports: reports.collect(), unit })
    }

    pub fn charts(&self) -> Vec<Chart> {
        let of_means = self.unit.iter().flat_map(|unit| self.chart(unit, |step| step.mean));
        let score =
            |step: &Step| Some(Mean { tests: 1, mean: step.outcome.score?, interval: None });
        let passed = |Step { outcome, .. }: &Step| {
            let right = outcome.tests.iter().filter(|test| test.verdict == Verdict::Accepted);
            Some(Mean { tests: 1, mean: right.count() as f64, interval: None })
        };
        let charts = Vec::from_iter(of_means.chain(self.chart("score", score)));
        if charts.is_empty() {
            self.chart("tests accepted", passed).into_iter().collect()
        } else {
            charts
        }
    }

    fn chart(&self, title: &str, figure: impl Fn(&Step) -> Option<Mean>) -> Option<Chart> {
        let mark = |step: &Step| {
            let (outcome, figure) = (step.outcome, figure(step));
            let shown = figure.map_or(outcome.verdict.to_string(), |it| it.in_words());
            let tone = match step.change {
                _ if outcome.verdict != Verdict::Accepted => Some(Tone::Bad),
                Some(change) if change.is_behind() => Some(Tone::Fair),
                change => change.filter(Gap::is_ahead).map(|_| Tone::Good),
            };
            let label = format!("{}: {shown}", outcome.title());
            Mark { across: step.place as f64, figure, tone, line: Some(step.line), label }
        };
        let names = short_names(&self.reports);
        Chart::by_name(title, "report", names, self.steps.iter().map(mark).collect())
    }
}

/// The last part of each report's path that not all of them have, without the extension.
fn short_names(reports: &[&str]) -> Vec<String> {
    fn parts(path: &str) -> impl DoubleEndedIterator<Item = &str> {
        path.rsplit_once('.').map_or(path, |(stem, _)| stem).split('/')
    }
    let saved = || reports.iter().filter(|name| **name != NOW);
    let is_shared = |part: &&str| saved().all(|name| parts(name).any(|own| own == *part));
    let name = |path: &&str| {
        let own = parts(path).rfind(|part| !is_shared(part));
        own.or(parts(path).next_back()).unwrap_or_default().to_owned()
    };
    reports.iter().map(name).collect()
}

fn in_words(change: Gap) -> String {
    let size = crate::text::decimal(change.size.mean.abs());
    match (change.is_behind(), change.is_ahead()) {
        (true, _) => format!("{size} worse"),
        (_, true) => format!("{size} better"),
        _ => "≈".into(),
    }
}
