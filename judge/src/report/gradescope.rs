//! Gradescope's `results.json`.

use super::json::json_text;
use super::{text, verdict_line};
use crate::catalog;
use crate::problem::{Feedback, Group, Outcome, Verdict, round_down};
use crate::run::Report;
use crate::sheet::Tone;
use crate::text::printable;
use serde_json::{Value, json};

/// Points by group, the feedback that `level` allows, and a leaderboard entry.
///
/// Several results are the tasks of one assignment, and their points add up.
pub fn render(report: &Report, level: Feedback) -> String {
    let mut results = report.results.clone();
    results.iter_mut().for_each(Outcome::conceal);
    let label = |outcome: &Outcome, name: &str| match results.len() {
        1 => name.to_owned(),
        _ => format!("{}: {name}", outcome.task),
    };
    let score = round_down(results.iter().map(score).sum());
    let mut tests = Vec::new();
    let mut leaderboard = vec![json!({ "name": "Score", "value": score })];
    for outcome in &results {
        tests.extend(groups(outcome).iter().map(|group| test(label(outcome, &group.name), group)));
        let name = format!("Wasted {}s", catalog::terms(outcome).unit);
        let entry =
            |waste| json!({ "name": label(outcome, &name), "value": waste, "order": "asc" });
        leaderboard.extend(wasted(outcome).map(entry));
    }
    let feedback: Vec<String> =
        results.iter().map(|outcome| text::outcome(outcome, level)).collect();
    // The top-level text is set in a proportional font, which would break the tables and drawings.
    tests.push(
        json!({ "name": "Feedback", "output": feedback.join("\n"), "output_format": "text" }),
    );
    let verdicts: Vec<String> =
        results.iter().map(|outcome| label(outcome, &verdict_line(outcome))).collect();
    let seconds = |outcome: &Outcome| outcome.timing.build_seconds + outcome.timing.play_seconds;
    json_text(&json!({
        "score": score,
        "execution_time": results.iter().map(seconds).sum::<f64>().ceil() as u64,
        "output": printable(verdicts.join("\n")),
        "output_format": "text",
        "tests": tests,
        "leaderboard": leaderboard,
    }))
}

/// The result when nothing could be judged. A fault of the judge, its host or its settings gets no
/// score at all, so that it never stands as a 0 in a gradebook.
pub fn without_result(message: &str, is_students_fault: bool) -> String {
    let message = printable(message);
    json_text(&if is_students_fault {
        json!({
            "score": 0.0,
            "output": format!("There is nothing to judge: {message}"),
            "output_format": "text",
            "tests": [],
            "leaderboard": [{ "name": "Score", "value": 0.0 }],
        })
    } else {
        json!({
            "output": format!("The autograder failed, through no fault of this submission. Please tell the course staff: {message}"),
            "output_format": "text",
        })
    })
}

/// Tests of the teacher's own have no groups, and earn all of the points or none.
fn score(outcome: &Outcome) -> f64 {
    let all_or_nothing = if outcome.verdict == Verdict::Accepted { outcome.max_score } else { 0.0 };
    outcome.score.unwrap_or(all_or_nothing)
}

fn groups(outcome: &Outcome) -> Vec<Group> {
    if outcome.score.is_some() {
        return outcome.groups.clone();
    }
    let (name, note) = ("all".to_owned(), outcome.verdict.to_string());
    let (score, max_score) = (score(outcome), outcome.max_score);
    vec![Group { name, score, max_score, note, ..Group::default() }]
}

fn test(name: String, group: &Group) -> Value {
    let mut test = json!({
        "name": name,
        "score": group.score,
        "status": if Tone::of_group(group) == Tone::Good { "passed" } else { "failed" },
        "output": group.note,
        "output_format": "text",
        "visibility": "visible",
    });
    if group.max_score.is_finite() {
        test["max_score"] = group.max_score.into();
    }
    test
}

/// Over the tests that every accepted solution meets. Failing early wastes little, and wins nothing.
fn wasted(outcome: &Outcome) -> Option<u64> {
    let wastes =
        outcome.measured().iter().filter(|test| !test.bonus).filter_map(|test| test.wasted());
    wastes.reduce(u64::saturating_add).filter(|_| outcome.verdict == Verdict::Accepted)
}
