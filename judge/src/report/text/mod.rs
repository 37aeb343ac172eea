//! Reports and replays for a terminal.

mod result;

use super::Ranked;
use super::view::{self, History, Standings, safe_copy};
use crate::catalog;
use crate::problem::{Feedback, Medium, Outcome, View};
use crate::run::Report;
use crate::sheet::{BOLD, DIM, Sheet, Tone, colour, paint};
use crate::text::{capitalised, sentence};

/// The whole report, in colour.
pub fn render(report: &Report) -> String {
    let outcomes = view::safe_results(report);
    let mut sheet = overview(&outcomes);
    for outcome in view::latest(&outcomes) {
        result::write(&mut sheet, outcome, report.feedback, Some(report));
    }
    sheet.gap();
    sheet.margin_line(paint(DIM, view::conditions(report)));
    sheet.finish()
}

/// The history and the rankings that a report of several results leads with.
pub(super) fn overview(outcomes: &[Outcome]) -> Sheet {
    let mut sheet = Sheet::default();
    History::of(outcomes).iter().for_each(|history| write_history(&mut sheet, history));
    Standings::all(outcomes).iter().for_each(|standings| write_ranking(&mut sheet, standings));
    sheet
}

/// One solution's part of the report, with no colour, no seed and no commands.
pub fn outcome(outcome: &Outcome, feedback: Feedback) -> String {
    let mut sheet = Sheet::default();
    result::write(&mut sheet, &safe_copy(outcome, feedback), feedback, None);
    anstream::adapter::strip_str(&sheet.finish()).to_string()
}

/// One test step by step, in colour, if it was kept and `feedback` allows.
pub fn replay(outcome: &Outcome, test: &str, feedback: Feedback) -> Option<String> {
    let (outcome, mut sheet) = (&view::safe_for_replay(outcome, test, feedback), Sheet::default());
    let view = View { outcome, feedback, medium: Medium::Terminal };
    let (_, drawing) = outcome.details.as_ref()?.replay(test, view)?;
    let noun = capitalised(catalog::terms(outcome).test);
    sheet.margin_line(format_args!("{noun} {test} of {}", paint(BOLD, &outcome.solution)));
    sheet.append(&drawing);
    if let Some(failure) = outcome.failure.as_ref().filter(|it| it.test.as_deref() == Some(test)) {
        result::write_evidence(&mut sheet, failure);
        sheet.gap();
        let verdict = format!("{} {}", Tone::Bad.mark(), outcome.verdict);
        sheet.margin_line(paint(colour(Tone::Bad).bold(), verdict));
        sheet.remark(Tone::Bad, &sentence(&outcome.message));
    }
    Some(sheet.finish())
}

fn write_ranking(sheet: &mut Sheet, standings: &Standings) {
    let titles = ["#", "solution", "verdict"]
        .into_iter()
        .chain(standings.columns.iter().map(String::as_str));
    let mut rows = vec![titles.map(|title| paint(DIM, title)).collect()];
    for (Ranked { place, outcome, .. }, figures) in &standings.rows {
        let verdict = paint(colour(Tone::of_verdict(outcome)), outcome.verdict);
        rows.push([&[place.to_string(), outcome.title(), verdict], &figures[..]].concat());
    }
    sheet.gap();
    sheet.margin_line(paint(BOLD, format_args!("Ranking for {}", standings.task)));
    sheet.table("><<>>>>", &rows);
    if let Some(legend) = &standings.legend {
        sheet.gap();
        textwrap::wrap(legend, 76).iter().for_each(|line| sheet.line(paint(DIM, line)));
    }
    standings.ties.iter().for_each(|tie| sheet.line(format_args!("≈ {tie}")));
}

fn write_history(sheet: &mut Sheet, history: &History) {
    let own = history.columns.iter().map(String::as_str);
    let titles = ["#", "report", "solution", "verdict"].into_iter().chain(own);
    let mut rows = vec![titles.map(|title| paint(DIM, title)).collect()];
    for (number, step) in (1..).zip(&history.steps) {
        let verdict = paint(colour(Tone::of_verdict(step.outcome)), step.outcome.verdict);
        let names =
            [format!("{number}"), step.report.into(), step.outcome.solution.clone(), verdict];
        rows.push([&names[..], &step.figures].concat());
    }
    sheet.margin_line(paint(BOLD, "History"));
    sheet.table("><<<>>>", &rows);
}
