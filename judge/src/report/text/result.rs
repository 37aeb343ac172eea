//! One solution's result.

use super::sheet::{ACCENT, BOLD, DIM, Sheet, colour, paint};
use super::{board, turns};
use crate::report::view::{self, Histogram, Lesson, Series, Tone};
use crate::run::{Feedback, Outcome, Report, Verdict};

const LONGEST_BAR: usize = 40;

pub fn write(sheet: &mut Sheet, outcome: &Outcome, feedback: Feedback, report: Option<&Report>) {
    write_verdict(sheet, outcome);
    let was_built = outcome.verdict != Verdict::CompileError;
    if was_built {
        write_groups(sheet, outcome);
    }
    let lessons = Lesson::all(outcome, feedback, report);
    let (failure, waste): (Vec<_>, _) = lessons.iter().partition(|lesson| lesson.failure.is_some());
    failure.iter().for_each(|lesson| write_lesson(sheet, lesson));
    write_flips(sheet, outcome);
    waste.iter().for_each(|lesson| write_lesson(sheet, lesson));
    if was_built {
        sheet.gap();
        view::usage(outcome).iter().for_each(|line| sheet.line(paint(DIM, line)));
    }
}

pub fn write_verdict(sheet: &mut Sheet, outcome: &Outcome) {
    let tone = Tone::of_verdict(outcome);
    let strong = colour(tone).bold();
    sheet.gap();
    sheet.margin_line(format_args!(
        "{} {}",
        paint(strong, tone.mark()),
        paint(BOLD, &outcome.solution)
    ));
    sheet.line(paint(DIM, view::kind(outcome)));
    sheet.gap();
    let score = outcome.score.map(|score| {
        let points = view::out_of(score, outcome.max_score);
        format!(", {} points", paint(colour(Tone::of_score(outcome)).bold(), points))
    });
    sheet.line(paint(strong, outcome.verdict) + &score.unwrap_or_default());
    sheet.remark(tone, &view::sentence(&outcome.message));
}

fn write_groups(sheet: &mut Sheet, outcome: &Outcome) {
    let rows = outcome.groups.iter().map(|group| {
        let tone = Tone::of_group(group);
        let score = outcome.score.map(|_| view::out_of(group.score, group.max_score));
        let name = format!("{} {}", paint(colour(tone), tone.mark()), group.name);
        vec![name, score.unwrap_or_default(), group.note.clone()]
    });
    sheet.gap();
    sheet.table("<><", &rows.collect::<Vec<_>>());
}

fn write_flips(sheet: &mut Sheet, outcome: &Outcome) {
    let all = Series::all(outcome);
    if all.is_empty() {
        return;
    }
    let mut rows = vec![Series::COLUMNS.map(|title| paint(DIM, title)).to_vec()];
    for series in &all {
        let mut cells = series.cells();
        cells[5] = paint(if series.has_waste() { colour(Tone::Fair) } else { DIM }, &cells[5]);
        rows.push(cells.to_vec());
    }
    sheet.heading("Mean flips in a finished game");
    sheet.table("<>>>>>>", &rows);
    if let Some(series) = Series::to_chart(&all) {
        write_histogram(sheet, series);
    }
}

fn write_histogram(sheet: &mut Sheet, series: &Series) {
    let Histogram { bars, tallest } = Histogram::of(series);
    let rows = bars.into_iter().map(|(flips, games)| {
        let bar = "▇".repeat((games * LONGEST_BAR).div_ceil(tallest));
        vec![flips, format!("{} {}", paint(ACCENT, bar), paint(DIM, view::number(games)))]
    });
    sheet.heading(format_args!("Flips in {}", series.title()));
    sheet.table("><", &rows.collect::<Vec<_>>());
}

fn write_lesson(sheet: &mut Sheet, lesson: &Lesson) {
    if !lesson.title.is_empty() {
        sheet.heading(&lesson.title);
    }
    let facts = lesson.facts.iter().map(|(label, value)| vec![paint(DIM, label), value.clone()]);
    sheet.table("<<", &facts.collect::<Vec<_>>());
    if let Some(game) = &lesson.game {
        sheet.line(game.summary());
        board::write_deck(sheet, game);
        sheet.gap();
        lesson.lead_up().iter().for_each(|step| turns::write_step(sheet, game, step));
    }
    if let Some(why) = &lesson.why {
        sheet.remark(Tone::Fair, why);
    }
    if let Some(failure) = lesson.failure {
        turns::write_evidence(sheet, failure);
    }
    for command in &lesson.commands {
        sheet.heading(command.purpose);
        sheet.line(paint(ACCENT, &command.line));
    }
}
