//! Reports and replays for a terminal.

mod board;
mod result;
mod sheet;
mod turns;

use super::Ranked;
use super::view::{self, Playback, Standings, Tone, safe_copy};
use crate::run::{Feedback, Outcome, Replay, Report};
use sheet::{BOLD, DIM, Sheet, colour, paint};

/// The whole report, in colour.
pub fn render(report: &Report) -> String {
    let outcomes = view::safe_results(report);
    let mut sheet = Sheet::default();
    for outcome in &outcomes {
        result::write(&mut sheet, outcome, report.feedback, Some(report));
    }
    Standings::all(&outcomes).iter().for_each(|standings| write_ranking(&mut sheet, standings));
    sheet.gap();
    sheet.margin_line(paint(DIM, view::conditions(report)));
    sheet.finish()
}

/// One solution's part of the report, with no colour, no seed and no commands.
pub fn outcome(outcome: &Outcome, feedback: Feedback) -> String {
    let mut sheet = Sheet::default();
    result::write(&mut sheet, &safe_copy(outcome, feedback), feedback, None);
    anstream::adapter::strip_str(&sheet.finish()).to_string()
}

/// One game turn by turn, in colour.
pub fn replay(outcome: &Outcome, replay: &Replay, feedback: Feedback) -> String {
    let outcome = safe_copy(outcome, feedback);
    let mut sheet = Sheet::default();
    if feedback == Feedback::Verdict {
        result::write_verdict(&mut sheet, &outcome);
        sheet.gap();
        sheet.line(view::REPLAY_WITHHELD);
    } else {
        sheet.margin_line(format_args!(
            "Game {} of {}",
            replay.game,
            paint(BOLD, &outcome.solution)
        ));
        turns::write(&mut sheet, &Playback::new(&outcome, replay, feedback));
    }
    sheet.finish()
}

fn write_ranking(sheet: &mut Sheet, standings: &Standings) {
    let titles = ["#", "solution", "verdict"].iter().chain(&standings.columns);
    let mut rows = vec![titles.map(|title| paint(DIM, title)).collect()];
    for (Ranked { place, outcome, .. }, figures) in &standings.rows {
        let verdict = paint(colour(Tone::of_verdict(outcome)), outcome.verdict);
        rows.push([&[place.to_string(), outcome.solution.clone(), verdict], &figures[..]].concat());
    }
    sheet.gap();
    sheet.margin_line(paint(BOLD, format_args!("Ranking for {}", standings.task)));
    sheet.table("><<>>>", &rows);
}
