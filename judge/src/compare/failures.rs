//! Looks for a test that a new solution fails and an old one does not.

use crate::catalog;
use crate::compile::Submission;
use crate::error::Result;
use crate::problem::{Outcome, Progress, TestResult, TestResults, Verdict, in_order};
use crate::run::{Engine, Settings};
use serde::Serialize;
use std::ops::ControlFlow;

/// Two solutions that fail nearly every test are not worth a million more.
const MOST_SHARED_FAILURES: usize = 50;
/// A test that runs into a limit takes seconds, so it counts as this many.
const SLOW_FAILURE: usize = 10;

/// What became of the tests that the new solution fails.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Failures {
    /// The first that the old one is not known to fail.
    pub lost: Option<LostTest>,
    /// How many before it both fail.
    pub shared: usize,
    /// The tests left unplayed after the last shared failure.
    pub not_compared: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct LostTest {
    pub id: String,
    pub verdict: Verdict,
    pub message: String,
    /// False if the old one's run ended before this test.
    pub old_finished: bool,
}

/// One side of a comparison.
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub outcome: &'a Outcome,
    /// `None` for a saved report, which can play no more tests.
    pub submission: Option<&'a Submission>,
}

/// A run ends at its first failure, so it says nothing of the tests after that. This plays them.
pub struct Search<'a> {
    pub engine: &'a Engine,
    pub settings: &'a Settings,
    pub progress: &'a dyn Progress,
}

enum Rerun {
    Finished,
    BothFail { weight: usize },
    Lost(LostTest),
}

impl Search<'_> {
    pub fn failures(&self, old: Judged, new: Judged) -> Result<Failures> {
        let mut found = Failures::default();
        let (Some(task), Some(first)) = (catalog::of(new.outcome), first_failure(new.outcome))
        else {
            return Ok(found);
        };
        // Without a program, or with no time left, the old one fails all the rest.
        let ran_out_first = has_used_its_total(old.outcome)
            && first_failure(old.outcome).is_some()
            && up_to_failure(old.outcome).len() <= up_to_failure(new.outcome).len();
        if old.outcome.verdict == Verdict::CompileError || ran_out_first {
            return Ok(found);
        }
        let planned = task.tests(&self.settings.plan, self.settings.seed)?;
        let later =
            planned.into_iter().map(|test| test.name).skip(up_to_failure(new.outcome).len());
        let tests: Vec<String> = [first.name.to_string()].into_iter().chain(later).collect();
        let can_play_on = old.submission.is_some() && new.submission.is_some();
        let end = if can_play_on { tests.len() } else { 1 };
        self.progress.planned(end);
        let (mut next, mut spent) = (0, 0);
        while next < end && spent < MOST_SHARED_FAILURES {
            for rerun in self.rerun_each(&tests[next..end], old, new)? {
                next += 1;
                match rerun {
                    Rerun::Finished => {}
                    Rerun::BothFail { weight } => {
                        found.shared += 1;
                        spent += weight;
                    }
                    Rerun::Lost(test) => return Ok(Failures { lost: Some(test), ..found }),
                }
            }
        }
        Ok(Failures { not_compared: tests.len() - next, ..found })
    }

    /// Plays up to the first test that the new one fails.
    fn rerun_each(&self, tests: &[String], old: Judged, new: Judged) -> Result<Vec<Rerun>> {
        let each = |_: &mut (), index: usize| {
            let rerun = self.rerun(&tests[index], old, new)?;
            self.progress.judged(1);
            Ok(match rerun {
                Rerun::Finished => ControlFlow::Continue(rerun),
                _ => ControlFlow::Break(rerun),
            })
        };
        in_order(self.settings.jobs, tests.len(), || Ok(()), each)
    }

    fn rerun(&self, id: &str, old: Judged, new: Judged) -> Result<Rerun> {
        let Some((verdict, message)) =
            self.result(new, id)?.filter(|(verdict, _)| *verdict != Verdict::Accepted)
        else {
            return Ok(Rerun::Finished);
        };
        // An accepted run lacks only a bonus, which it did not earn.
        let submission = old.submission.filter(|_| old.outcome.verdict != Verdict::Accepted);
        let known = self.result(Judged { submission, ..old }, id)?.map(|(verdict, _)| verdict);
        let (id, old_finished) = (id.to_owned(), known.is_some());
        Ok(match known.filter(|own| *own != Verdict::Accepted) {
            Some(own) => Rerun::BothFail { weight: weight(own).max(weight(verdict)) },
            None => Rerun::Lost(LostTest { id, verdict, message, old_finished }),
        })
    }

    /// The verdict of one test, and its cause: from the run, or else from playing it now.
    fn result(&self, judged: Judged, id: &str) -> Result<Option<(Verdict, String)>> {
        let Judged { outcome, submission } = judged;
        if let Some(test) = up_to_failure(outcome).iter().find(|test| test.name == id) {
            return Ok(Some((test.verdict, outcome.message.clone())));
        }
        let task = catalog::of(outcome);
        let Some((submission, plan)) = submission.zip(task.and_then(|task| task.plan_for(id)))
        else {
            return Ok(None);
        };
        let mut settings =
            Settings { plan, task, form: Some(outcome.form), ..self.settings.clone() };
        settings.time_limit = Some(outcome.limits.cpu_seconds);
        settings.memory_limit = Some(outcome.limits.memory_mib);
        let played = self.engine.judge(submission, &settings, &())?;
        Ok(Some((played.verdict, played.message)))
    }
}

fn weight(failure: Verdict) -> usize {
    match failure {
        Verdict::TimeLimit | Verdict::Idle | Verdict::FlipLimit => SLOW_FAILURE,
        _ => 1,
    }
}

fn has_used_its_total(Outcome { limits, timing, .. }: &Outcome) -> bool {
    timing.total_cpu_seconds >= limits.total().cpu.as_secs_f64()
        || timing.total_sleep_seconds >= limits.total().sleep.as_secs_f64()
}

fn first_failure(outcome: &Outcome) -> Option<TestResult> {
    up_to_failure(outcome).last().filter(|test| test.verdict != Verdict::Accepted)
}

/// A saved report may list a bonus after a failed one, out of its place.
pub fn up_to_failure(outcome: &Outcome) -> TestResults {
    let tests = outcome.measured();
    let failed = tests.iter().position(|test| test.verdict != Verdict::Accepted);
    tests.up_to(failed.map_or(usize::MAX, |last| last + 1))
}
