//! A saved report may come from anyone, so its text is cleaned and bounded before it is shown.

use crate::run::{Feedback, Outcome, Report};
use crate::text::{counted, one_line, printable};

const LONGEST_LINE: usize = 400;
const LONGEST_PROSE: usize = 2000;
const FIRST_LINES: usize = 30;
const LAST_LINES: usize = 10;
const MOST_GROUPS: usize = 50;
const MOST_MOVES: usize = 20;
const MOST_REPLAYS: usize = 8;

/// `outcome` with only what `feedback` allows, and nothing that could steer or flood a screen.
pub fn safe_copy(outcome: &Outcome, feedback: Feedback) -> Outcome {
    let mut copy = outcome.clone();
    copy.restrict_to(feedback);
    copy.groups.truncate(MOST_GROUPS);
    copy.replays.truncate(MOST_REPLAYS);
    let mut lines = vec![&mut copy.solution, &mut copy.language];
    lines.extend(copy.groups.iter_mut().flat_map(|group| [&mut group.name, &mut group.note]));
    let mut prose = vec![&mut copy.message];
    prose.extend(copy.waste.iter_mut().flat_map(|waste| &mut waste.reason));
    if let Some(failure) = &mut copy.failure {
        failure.diagnostics = both_ends(&failure.diagnostics);
        failure.stderr = both_ends(&failure.stderr);
        failure.last_moves.drain(..failure.last_moves.len().saturating_sub(MOST_MOVES));
        for exchange in &mut failure.last_moves {
            lines.push(&mut exchange.said);
            lines.extend(&mut exchange.reply);
        }
        prose.extend(failure.case.iter_mut().flat_map(|case| &mut case.reasoning));
    }
    lines.into_iter().for_each(|line| *line = shortened(&one_line(&line), LONGEST_LINE));
    prose.into_iter().for_each(|text| *text = shortened(&one_line(&text), LONGEST_PROSE));
    copy
}

pub fn safe_results(report: &Report) -> Vec<Outcome> {
    report.results.iter().map(|outcome| safe_copy(outcome, report.feedback)).collect()
}

fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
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
