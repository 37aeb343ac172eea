//! A saved report may come from anyone, so its text is cleaned and bounded before it is shown.

use crate::problem::{Feedback, Lesson, Outcome, Verdict, View};
use crate::report::repeat_command;
use crate::run::Report;
use crate::text::{counted, number, one_line, printable, shortened};

const LONGEST_LINE: usize = 400;
const LONGEST_PROSE: usize = 2000;
const FIRST_LINES: usize = 30;
const LAST_LINES: usize = 10;
const MOST_GROUPS: usize = 50;
const MOST_MOVES: usize = 20;
const MOST_FAILED_TESTS: usize = 20;

/// `outcome` with only what `feedback` allows, and nothing that could steer or flood a screen.
pub fn safe_copy(outcome: &Outcome, feedback: Feedback) -> Outcome {
    let mut copy = outcome.clone();
    copy.restrict_to(feedback);
    copy.groups.truncate(MOST_GROUPS);
    let mut lines = vec![&mut copy.solution, &mut copy.language];
    lines.extend(&mut copy.saved_in);
    lines.extend(copy.groups.iter_mut().flat_map(|group| [&mut group.name, &mut group.note]));
    if let Some(failure) = &mut copy.failure {
        failure.diagnostics = both_ends(&failure.diagnostics);
        failure.stderr = both_ends(&failure.stderr);
        failure.last_moves.drain(..failure.last_moves.len().saturating_sub(MOST_MOVES));
        for exchange in &mut failure.last_moves {
            lines.push(&mut exchange.said);
            lines.extend(&mut exchange.reply);
        }
    }
    lines.into_iter().for_each(|line| *line = shortened(&one_line(&line), LONGEST_LINE));
    copy.message = shortened(&one_line(&copy.message), LONGEST_PROSE);
    copy
}

/// A safe copy for the replay of one test, without a standard error that the replay shows in full.
pub fn safe_for_replay(outcome: &Outcome, test: &str, feedback: Feedback) -> Outcome {
    let mut copy = safe_copy(outcome, feedback);
    let shown = copy.details.as_ref().and_then(|details| details.last_print(test));
    if let Some(failure) = copy.failure.as_mut().filter(|it| it.stderr.lines().next_back() == shown)
    {
        failure.stderr.clear();
    }
    copy
}

/// The account of a safe copy. Commands hold the seed, so there are some only with the `report`.
pub fn lessons(view: View, report: Option<&Report>) -> Vec<Lesson> {
    let outcome = view.outcome;
    let mut lessons = match &outcome.details {
        Some(details) => details.lessons(view),
        None => outcome.failure.iter().map(Lesson::of_failure).chain(of_tests(outcome)).collect(),
    };
    for Lesson { title, facts, why, repeat, commands, .. } in &mut lessons {
        let texts =
            facts.iter_mut().flat_map(|(label, value)| [label, value]).chain([title]).chain(why);
        texts.for_each(|text| *text = shortened(&one_line(&text), LONGEST_PROSE));
        let again = repeat
            .as_ref()
            .and_then(|(purpose, test)| Some((*purpose, repeat_command(report?, outcome, test)?)));
        commands.splice(..0, again);
        commands.retain(|_| report.is_some());
    }
    lessons
}

fn of_tests(Outcome { tests, .. }: &Outcome) -> Option<Lesson> {
    let failed = Vec::from_iter(tests.iter().filter(|test| test.verdict != Verdict::Accepted));
    let (right, all) = (number(tests.len() - failed.len()), counted(tests.len(), "test"));
    let title = format!("{right} of {all} accepted");
    let facts = failed.iter().map(|test| (test.verdict.to_string(), test.name.to_string()));
    let facts = facts.take(MOST_FAILED_TESTS);
    (!tests.is_empty()).then(|| Lesson { title, facts: facts.collect(), ..Lesson::default() })
}

pub fn safe_results(report: &Report) -> Vec<Outcome> {
    report.results.iter().map(|outcome| safe_copy(outcome, report.feedback)).collect()
}

/// A compiler's first error is at the top, and a traceback's cause at the bottom.
fn both_ends(output: &str) -> String {
    let output = printable(output);
    let mut lines: Vec<String> =
        output.trim_end().lines().map(|line| shortened(line, LONGEST_LINE)).collect();
    if lines.len() > FIRST_LINES + LAST_LINES + 1 {
        let middle = FIRST_LINES..lines.len() - LAST_LINES;
        let gap = format!("… {} left out …", counted(middle.len(), "line"));
        lines.splice(middle, [gap]);
    }
    lines.join("\n")
}
