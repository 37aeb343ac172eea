//! Marks findPairs cases as if each ran afresh, while letting them share a process for speed.
//!
//! A failure in a shared process counts only if it repeats alone. If one does not, the solution
//! leaves state behind or answers one line only, and each case gets a fresh start.

use super::Loss;
use crate::error::Result;
use crate::run::trial::Trial;
use crate::run::{Case, FailedCase, Failure, Limits, Questions, Verdict, in_order};
use crate::sandbox::Sandbox;
use std::ops::ControlFlow::{Break, Continue};

pub const RIGHT: char = '+';
pub const FAILED: char = 'x';
pub const NOT_REACHED: char = '?';

const SHARED_TIME_FACTOR: f64 = 5.0;
/// Failures tried alone before the rest are believed. One is enough to lose the group.
const FAILURES_TO_REPEAT: usize = 4;

pub struct Marked {
    pub marks: String,
    pub first_fault: Option<Loss>,
}

impl Marked {
    fn new(marks: impl Iterator<Item = bool>, total: usize, first_fault: Option<Loss>) -> Marked {
        let marks = marks
            .map(|right| if right { RIGHT } else { FAILED })
            .chain(std::iter::repeat(NOT_REACHED));
        Marked { marks: marks.take(total).collect(), first_fault }
    }
}

pub fn mark(trial: &Trial, groups: &[Vec<Case>]) -> Result<Vec<Marked>> {
    let shared = in_order(
        trial.settings.jobs,
        groups.len(),
        || trial.sandbox(),
        |sandbox, index| {
            let marked = mark_together(trial, sandbox, &groups[index])?;
            trial.progress.judged(marked.as_ref().map_or(0, |marked| marked.marks.len()));
            Ok(Continue(marked))
        },
    )?;
    let settle = |(marked, cases): (Option<Marked>, &Vec<Case>)| {
        marked.map_or_else(|| mark_apart(trial, cases), Ok)
    };
    shared.into_iter().zip(groups).map(settle).collect()
}

/// `None` if the solution cannot be trusted with a shared process.
fn mark_together(trial: &Trial, sandbox: &mut Sandbox, cases: &[Case]) -> Result<Option<Marked>> {
    // A solution that hangs on everything is found out within one time limit and not six.
    if let Some(fault) = ask_alone(trial, sandbox, &cases[0])?.filter(ends_the_group) {
        return Ok(Some(Marked::new([false].into_iter(), cases.len(), Some(fault))));
    }
    let rights = ask_together(trial, sandbox, cases)?;
    if let Some(marked) = confirm(trial, sandbox, cases, &rights)? {
        return Ok(Some(marked));
    }
    let Some(mut afresh) =
        trial.program.afresh_sandbox(trial.limits.memory_bytes(), trial.progress.cancel())?
    else {
        return Ok(None);
    };
    let rights = ask_together(trial, &mut afresh, cases)?;
    confirm(trial, sandbox, cases, &rights)
}

/// Whether each case was right, up to and including the one at which the process failed.
fn ask_together(trial: &Trial, sandbox: &mut Sandbox, cases: &[Case]) -> Result<Vec<bool>> {
    let mut questions = Questions::new(cases);
    let limits =
        Limits { cpu_seconds: SHARED_TIME_FACTOR * trial.limits.cpu_seconds, ..trial.limits };
    let hearing = trial.hold(&mut questions, sandbox, limits)?;
    let mut rights: Vec<bool> =
        questions.answers().iter().zip(cases).map(|(given, case)| *given == case.answer).collect();
    if hearing.fault.is_some() {
        rights.truncate(cases.len() - 1);
        rights.push(false);
    }
    Ok(rights)
}

/// Tries a spread of the failures alone, always with the first and the last.
fn confirm(
    trial: &Trial,
    sandbox: &mut Sandbox,
    cases: &[Case],
    rights: &[bool],
) -> Result<Option<Marked>> {
    let failures: Vec<usize> = (0..rights.len()).filter(|index| !rights[*index]).collect();
    let tries = failures.len().min(FAILURES_TO_REPEAT);
    let mut first_fault = None;
    for step in 0..tries {
        let index = failures[step * (failures.len() - 1) / (tries - 1).max(1)];
        let Some(fault) = ask_alone(trial, sandbox, &cases[index])? else { return Ok(None) };
        first_fault.get_or_insert(fault);
    }
    Ok(Some(Marked::new(rights.iter().copied(), cases.len(), first_fault)))
}

fn mark_apart(trial: &Trial, cases: &[Case]) -> Result<Marked> {
    let faults = in_order(
        trial.settings.jobs,
        cases.len(),
        || trial.sandbox(),
        |sandbox, index| {
            let fault = ask_alone(trial, sandbox, &cases[index])?.map(Box::new);
            trial.progress.judged(1);
            Ok(if fault.as_deref().is_some_and(ends_the_group) {
                Break(fault)
            } else {
                Continue(fault)
            })
        },
    )?;
    let first_fault = faults.iter().find_map(|fault| fault.as_deref().cloned());
    Ok(Marked::new(faults.iter().map(Option::is_none), cases.len(), first_fault))
}

/// Wrong answers are cheap to count; any other fault may cost a whole time limit each time.
fn ends_the_group((fault, _): &Loss) -> bool {
    fault.verdict != Verdict::WrongAnswer
}

fn ask_alone(trial: &Trial, sandbox: &mut Sandbox, case: &Case) -> Result<Option<Loss>> {
    let mut question = Questions::new(std::slice::from_ref(case));
    let hearing = trial.hold(&mut question, sandbox, trial.limits)?;
    let answered = question.answers().first().copied();
    let is_wrong = answered.is_some_and(|answer| answer != case.answer);
    // The answer was written before anything else could go wrong, so it is the first fault.
    let fault =
        is_wrong.then(|| Verdict::WrongAnswer.because("it gave a wrong answer")).or(hearing.fault);
    Ok(fault.map(|fault| {
        let reasoning = is_wrong.then(|| case.known.class().explain());
        let case =
            FailedCase { known: case.known.clone(), expected: case.answer, answered, reasoning };
        (
            fault,
            Failure {
                case: Some(case),
                stderr: trial.program.tidy(&hearing.ending.stderr),
                ..Failure::default()
            },
        )
    }))
}
