//! The suite of `findpairs`.

use super::choice::{Case, Choice};
use super::game::Task;
use super::game::findpairs::Class;
use super::record::{Played, Record};
use super::sharing::{self, Marked};
use super::testdata;
use crate::error::Result;
use crate::problem::*;
use crate::text::{counted, number};

/// The one group, with no points, that cases of the user's own make.
pub const OWN_GROUP: &str = "cases";

/// The cases of `examples`, `common` and `edge`, each shortest first.
pub fn standard_cases(seed: u64) -> Result<[Vec<Case>; 3]> {
    let layouts = |is_edge: bool| {
        let classes = Class::all().filter(|class| (class.unseen == 1) == is_edge);
        classes
            .map(|class| Case { known: class.layout(seed), answer: class.answer() as i64 })
            .collect()
    };
    Ok([shortest_first(testdata::published()?.into_cases()?), layouts(false), layouts(true)])
}

/// A plan's cases in the order in which they are judged and marked.
fn cases_by_group(choice: &Choice, seed: u64) -> Result<Vec<Vec<Case>>> {
    match choice {
        Choice::Cases { cases } => Ok(vec![shortest_first(cases.clone())]),
        _ => standard_cases(seed).map(Vec::from),
    }
}

fn shortest_first(mut cases: Vec<Case>) -> Vec<Case> {
    cases.sort_by_key(|case| case.known.as_str().len());
    cases
}

pub fn size_of(choice: &Choice) -> Result<f64, String> {
    match choice {
        Choice::Cases { cases } if cases.is_empty() => Err("there are no cases".into()),
        Choice::Cases { cases } => Ok(cases.len() as f64 / Class::all().count() as f64),
        Choice::Standard | Choice::Extended { .. } => Ok(1.0),
        _ => Err("findpairs has cases, not games: choose them with --testdata or --case".into()),
    }
}

/// A case is named by its place, since its input may have to stay secret.
fn name(group: &str, index: usize) -> String {
    format!("{group}/{}", index + 1)
}

pub fn planned(choice: &Choice, seed: u64) -> Result<Vec<PlannedTest>> {
    let names = if choice.is_scored() { Task::FindPairs.groups() } else { vec![(OWN_GROUP, 0.0)] };
    let groups = names.into_iter().zip(cases_by_group(choice, seed)?);
    let tests = groups.flat_map(|((group, _), cases)| {
        let test = move |(index, case): (_, Case)| PlannedTest {
            name: name(group, index),
            selector: case.known.to_string(),
        };
        cases.into_iter().enumerate().map(test)
    });
    Ok(tests.collect())
}

/// From the groups' marks. Where those are withheld, only a group that is all right has any.
pub fn results(outcome: &Outcome, last_verdicts: &[Verdict]) -> Vec<TestResult> {
    let mut tests = Vec::new();
    for (place, group) in outcome.groups.iter().enumerate() {
        let all_right = group.total.filter(|total| group.passed == Some(*total)).unwrap_or(0);
        let marks = group
            .cases
            .clone()
            .unwrap_or_else(|| RIGHT.to_string().repeat(all_right.min(MAX_TESTS as usize)));
        let last_failure = marks.rfind(FAILED);
        let last_verdict = *last_verdicts.get(place).unwrap_or(&outcome.verdict);
        for (index, mark) in marks.char_indices().filter(|(_, mark)| *mark != NOT_REACHED) {
            let failed =
                if Some(index) == last_failure { last_verdict } else { Verdict::WrongAnswer };
            let verdict = if mark == RIGHT { Verdict::Accepted } else { failed };
            tests.push(TestResult::new(name(&group.name, index), verdict));
        }
    }
    tests
}

pub fn judge(trial: &Trial) -> Result<Played> {
    let groups = cases_by_group(Choice::of(trial.request.plan), trial.request.seed)?;
    trial.request.progress.planned(groups.iter().map(Vec::len).sum());
    let marked = sharing::mark(trial, &groups)?;
    let shares = marked.iter().map(share).collect();
    let last_verdict =
        |group: &Marked| group.faults.last().map_or(Verdict::Accepted, |(fault, _)| fault.verdict);
    let record =
        Record { last_verdicts: marked.iter().map(last_verdict).collect(), ..Record::default() };
    let faults = marked.into_iter().filter_map(|group| group.faults.into_iter().next());
    let fault =
        faults.min_by_key(|(_, failure)| failure.case.as_ref().map(|case| case.input.len()));
    Ok(Played { fault, shares, record })
}

fn share(Marked { marks, faults }: &Marked) -> Group {
    let (right, total) = (marks.matches(RIGHT).count(), counted(marks.len(), "case"));
    let note = match faults[..] {
        [] => format!("all {total} right"),
        _ if marks.contains(NOT_REACHED) => format!("stopped with {right} of {total} right"),
        _ => format!("{} of {total} right", number(right)),
    };
    let (score, cases) = (f64::from(faults.is_empty()), Some(marks.clone()));
    Group { score, note, passed: Some(right), total: Some(marks.len()), cases, ..Group::default() }
}
