//! Marks findPairs cases as if each ran afresh, while letting them share a process for speed.
//!
//! A failure in a shared process counts only if it repeats alone. If one does not, the solution
//! leaves state behind or answers one line only, and each case gets a fresh start. A shared
//! process has only one case's time, so no case can borrow from the others.

use super::choice::Case;
use super::questions::Questions;
use crate::error::Result;
use crate::problem::{FAILED, FailedCase, Failure, NOT_REACHED, RIGHT, Rejection, Trial, Verdict};
use crate::sandbox::Sandbox;
use std::ops::ControlFlow::{Break, Continue};

/// By how much a batch shrinks when its process meets a limit.
const SHRINK: usize = 8;
/// Failures tried alone before the rest are believed. One is enough to lose the group.
const FAILURES_TO_REPEAT: usize = 4;

pub struct Marked {
    pub marks: String,
    /// Of some of the failing cases in order, the first and the last among them.
    pub faults: Vec<Rejection>,
}

impl Marked {
    fn new(marks: impl Iterator<Item = bool>, total: usize, faults: Vec<Rejection>) -> Marked {
        let marks = marks
            .map(|right| if right { RIGHT } else { FAILED })
            .chain(std::iter::repeat(NOT_REACHED));
        Marked { marks: marks.take(total).collect(), faults }
    }
}

/// The cases of one group that have been asked together so far.
struct Batches<'a> {
    cases: &'a [Case],
    /// Whether each was right, up to and including the one at which a process failed.
    rights: Vec<bool>,
    size: usize,
    /// A limit was met, perhaps on the next case, which is therefore asked alone.
    is_next_suspect: bool,
    is_over: bool,
}

impl<'a> Batches<'a> {
    fn new(cases: &'a [Case]) -> Self {
        let (rights, size) = (Vec::new(), cases.len());
        Batches { cases, rights, size, is_next_suspect: false, is_over: false }
    }

    fn ask_next(&mut self, trial: &Trial, sandbox: &mut Sandbox) -> Result<()> {
        let left = &self.cases[self.rights.len()..];
        let size = if std::mem::take(&mut self.is_next_suspect) { 1 } else { self.size };
        let batch = &left[..size.min(left.len())];
        let mut questions = Questions::new(batch);
        let fault = trial.hold(&mut questions, sandbox)?.fault;
        let answers = questions.answers().iter().zip(batch);
        let trusted = answers.take(batch.len() - usize::from(fault.is_some()));
        self.rights.extend(trusted.map(|(given, case)| *given == case.answer));
        match fault.map(|fault| fault.verdict) {
            None => self.is_over = self.rights.len() == self.cases.len(),
            Some(Verdict::TimeLimit | Verdict::Idle | Verdict::MemoryLimit) if batch.len() > 1 => {
                (self.size, self.is_next_suspect) = (batch.len().div_ceil(SHRINK), true);
            }
            Some(_) => {
                self.rights.push(false);
                self.is_over = true;
            }
        }
        Ok(())
    }

    fn finish(mut self, trial: &Trial, sandbox: &mut Sandbox) -> Result<Vec<bool>> {
        while !self.is_over {
            self.ask_next(trial, sandbox)?;
        }
        Ok(self.rights)
    }
}

enum FirstTry<'a> {
    Marked(Marked),
    TooSlow(Batches<'a>),
    /// The solution cannot be trusted with a shared process.
    NeedsFreshStarts,
}

/// The groups get their first try side by side. What may take long is done in their order, so that
/// the number of jobs does not decide which of them meets the total limit.
pub fn mark(trial: &Trial, groups: &[Vec<Case>]) -> Result<Vec<Marked>> {
    let first_tries = trial.in_order(groups.len(), |sandbox, index| {
        first_try(trial, sandbox, &groups[index]).map(Continue)
    })?;
    let settle = |(tried, cases): (FirstTry, &Vec<Case>)| {
        let mut marked = match tried {
            FirstTry::Marked(marked) => Some(marked),
            FirstTry::NeedsFreshStarts => None,
            FirstTry::TooSlow(batches) => {
                let sandbox = &mut trial.sandbox()?;
                let rights = batches.finish(trial, sandbox)?;
                confirm(trial, sandbox, cases, &rights)?
            }
        };
        if marked.is_none() {
            marked = mark_afresh(trial, cases)?;
        }
        trial.request.progress.judged(marked.as_ref().map_or(0, |marked| marked.marks.len()));
        marked.map_or_else(|| mark_apart(trial, cases), Ok)
    };
    first_tries.into_iter().zip(groups).map(settle).collect()
}

fn first_try<'a>(trial: &Trial, sandbox: &mut Sandbox, cases: &'a [Case]) -> Result<FirstTry<'a>> {
    // A solution that hangs on everything is found out within one time limit.
    if let Some(fault) = ask_alone(trial, sandbox, &cases[0])?.filter(ends_the_group) {
        return Ok(FirstTry::Marked(Marked::new([false].into_iter(), cases.len(), vec![fault])));
    }
    let mut batches = Batches::new(cases);
    batches.ask_next(trial, sandbox)?;
    if !batches.is_over {
        return Ok(FirstTry::TooSlow(batches));
    }
    let marked = confirm(trial, sandbox, cases, &batches.rights)?;
    Ok(marked.map_or(FirstTry::NeedsFreshStarts, FirstTry::Marked))
}

fn mark_afresh(trial: &Trial, cases: &[Case]) -> Result<Option<Marked>> {
    let Some(mut afresh) = trial.afresh()? else { return Ok(None) };
    let rights = Batches::new(cases).finish(trial, &mut afresh)?;
    drop(afresh);
    confirm(trial, &mut trial.sandbox()?, cases, &rights)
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
    let mut faults = Vec::new();
    for step in 0..tries {
        let index = failures[step * (failures.len() - 1) / (tries - 1).max(1)];
        let Some(fault) = ask_alone(trial, sandbox, &cases[index])? else { return Ok(None) };
        faults.push(fault);
    }
    Ok(Some(Marked::new(rights.iter().copied(), cases.len(), faults)))
}

fn mark_apart(trial: &Trial, cases: &[Case]) -> Result<Marked> {
    let faults = trial.in_order(cases.len(), |sandbox, index| {
        let fault = ask_alone(trial, sandbox, &cases[index])?.map(Box::new);
        trial.request.progress.judged(1);
        let is_last = fault.as_deref().is_some_and(ends_the_group);
        Ok(if is_last { Break(fault) } else { Continue(fault) })
    })?;
    let failed = || faults.iter().flatten().map(|fault| (**fault).clone());
    let ends = failed().take(1).chain(failed().next_back()).collect();
    Ok(Marked::new(faults.iter().map(Option::is_none), cases.len(), ends))
}

/// Wrong answers are cheap to count; any other fault may cost a whole time limit each time.
fn ends_the_group((fault, _): &Rejection) -> bool {
    fault.verdict != Verdict::WrongAnswer
}

fn ask_alone(trial: &Trial, sandbox: &mut Sandbox, case: &Case) -> Result<Option<Rejection>> {
    let mut question = Questions::new(std::slice::from_ref(case));
    let ended = trial.hold(&mut question, sandbox)?;
    let answered = question.answers().first().copied();
    let is_wrong = answered.is_some_and(|answer| answer != case.answer);
    // The answer was written before anything else could go wrong, so it is the first fault.
    let fault =
        is_wrong.then(|| Verdict::WrongAnswer.because("it gave a wrong answer")).or(ended.fault);
    Ok(fault.map(|fault| {
        let reasoning = is_wrong.then(|| case.known.class().explain());
        let (input, expected) = (case.known.to_string(), case.answer.into());
        let case =
            Some(FailedCase { input, expected, answered: answered.map(Into::into), reasoning });
        let stderr = trial.program.tidy(&ended.ending.stderr);
        (fault, Failure { case, stderr, ..Failure::default() })
    }))
}
