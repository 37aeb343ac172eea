//! One solution's result.

use crate::problem::{Failure, Feedback, Lesson, Medium, Outcome, Verdict, View};
use crate::report::view;
use crate::run::Report;
use crate::sheet::{ACCENT, BOLD, DIM, Sheet, Tone, colour, paint};
use crate::text::sentence;

pub fn write(sheet: &mut Sheet, outcome: &Outcome, feedback: Feedback, report: Option<&Report>) {
    write_verdict(sheet, outcome);
    let was_built = outcome.verdict != Verdict::CompileError;
    if was_built {
        write_groups(sheet, outcome);
    }
    let lessons = view::lessons(View { outcome, feedback, medium: Medium::Terminal }, report);
    lessons.iter().for_each(|lesson| write_lesson(sheet, outcome, lesson));
    if was_built {
        sheet.gap();
        view::usage(outcome).iter().for_each(|line| sheet.line(paint(DIM, line)));
    }
}

fn write_verdict(sheet: &mut Sheet, outcome: &Outcome) {
    let tone = Tone::of_verdict(outcome);
    let strong = colour(tone).bold();
    sheet.gap();
    let (mark, name) = (paint(strong, tone.mark()), paint(BOLD, &outcome.solution));
    sheet.margin_line(format_args!("{mark} {name}"));
    sheet.line(paint(DIM, view::kind(outcome)));
    sheet.gap();
    let score = outcome.score.map(|score| {
        let points = view::out_of(score, outcome.max_score);
        format!(", {} points", paint(colour(Tone::of_score(outcome)).bold(), points))
    });
    sheet.line(paint(strong, outcome.verdict) + &score.unwrap_or_default());
    sheet.remark(tone, &sentence(&outcome.message));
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

fn write_lesson(sheet: &mut Sheet, outcome: &Outcome, lesson: &Lesson) {
    if !lesson.title.is_empty() {
        sheet.heading(&lesson.title);
    }
    let facts = lesson.facts.iter().map(|(label, value)| vec![paint(DIM, label), value.clone()]);
    sheet.table("<<", &facts.collect::<Vec<_>>());
    sheet.append(&lesson.drawing);
    if let Some(why) = &lesson.why {
        sheet.remark(Tone::Fair, why);
    }
    if let Some(failure) = outcome.failure.as_ref().filter(|_| lesson.shows_failure) {
        write_evidence(sheet, failure);
    }
    for (purpose, line) in &lesson.commands {
        sheet.heading(purpose);
        sheet.line(paint(ACCENT, line));
    }
}

/// What the solution and its compiler wrote.
pub fn write_evidence(sheet: &mut Sheet, failure: &Failure) {
    if !failure.last_moves.is_empty() {
        let rows = failure.last_moves.iter().map(|exchange| {
            let reply = exchange.reply.as_ref().map(|reply| paint(DIM, format_args!("→ {reply}")));
            vec![format!("{} {}", paint(DIM, "│"), exchange.said), reply.unwrap_or_default()]
        });
        sheet.heading("Last moves");
        sheet.table("<<", &rows.collect::<Vec<_>>());
    }
    view::outputs(failure).for_each(|(title, output)| sheet.quote(title, output));
}
