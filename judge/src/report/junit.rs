//! JUnit XML: a suite for each solution, with a case for its verdict, each group and each gate.

use super::view::out_of;
use super::{Gate, account, points, verdict_line};
use crate::catalog;
use crate::problem::{Group, Outcome, Verdict};
use crate::run::Report;
use crate::sheet::Tone;
use crate::text::one_line;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::collections::HashMap;
use std::time::Duration;

/// A case fails only for what fails the run, so the file agrees with the exit status.
pub fn render(report: &Report, gates: &[Gate]) -> String {
    let mut xml = quick_junit::Report::new("judge");
    let mut uses = HashMap::new();
    for (index, outcome) in report.results.iter().enumerate() {
        // GitLab drops a case whose names it has seen before.
        let name = one_line(&outcome.solution);
        let name = match uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name} ({count})"),
        };
        let own_gates = Vec::from_iter(gates.iter().filter(|gate| gate.result == index));
        xml.add_test_suite(suite(&name, report, outcome, &own_gates));
    }
    xml.set_time(xml.test_suites.iter().filter_map(|suite| suite.time).sum());
    let text = xml.to_string().expect("XML can be written to memory");
    // A CI runner would obey `##[…]` if the file were printed.
    text.replace("##", "#&#35;")
}

fn suite(name: &str, report: &Report, outcome: &Outcome, gates: &[&Gate]) -> TestSuite {
    let seconds = outcome.timing.build_seconds + outcome.timing.play_seconds;
    let time = Duration::try_from_secs_f32(seconds as f32).unwrap_or_default().min(LONGEST_RUN);
    let is_accepted = outcome.verdict == Verdict::Accepted;
    let kind = outcome.verdict.to_string();
    let mut verdict =
        case("verdict", is_accepted, &kind, &verdict_line(outcome), &account(report, outcome));
    verdict.set_time(time);
    let groups = outcome.groups.iter().map(|group| group_case(outcome, group));
    let gates = gates.iter().map(|gate| {
        case(gate.name, gate.passed, gate.name, &one_line(&gate.message), &gate.account())
    });

    let mut suite = TestSuite::new(name);
    suite.set_time(time);
    let terms = catalog::terms(outcome);
    let properties = [
        ("task", Some(outcome.task.to_string())),
        ("language", Some(one_line(&outcome.language))),
        ("seed", Some(report.seed.to_string())),
        ("score", outcome.score.map(points)),
        (
            &format!("wasted-{}s", terms.unit),
            terms.is_measured.then(|| outcome.wasted().to_string()),
        ),
    ];
    for (property, value) in properties {
        suite.add_properties(value.as_deref().map(|value| (property, value)));
    }
    for mut case in [verdict].into_iter().chain(groups).chain(gates) {
        case.set_classname(name).time.get_or_insert_default();
        suite.add_test_case(case);
    }
    suite
}

/// Keeps the sum of a saved report's times from overflowing.
const LONGEST_RUN: Duration = Duration::from_secs(u32::MAX as u64);

/// An accepted solution may lose points; it is `--min-score` that makes that a failure.
fn group_case(outcome: &Outcome, group: &Group) -> TestCase {
    let score = outcome.score.map(|_| format!("{} points: ", out_of(group.score, group.max_score)));
    let message = score.unwrap_or_default() + &one_line(&group.note);
    let passed = outcome.verdict == Verdict::Accepted || Tone::of_group(group) == Tone::Good;
    let kind = outcome.verdict.to_string();
    case(&one_line(&group.name), passed, &kind, &message, &message)
}

fn case(name: &str, passed: bool, kind: &str, message: &str, details: &str) -> TestCase {
    let mut case = TestCase::new(name, TestCaseStatus::success());
    if passed {
        case.set_system_out(details);
    } else {
        case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        case.status.set_type(kind).set_message(message).set_description(details);
    }
    case
}
