//! Has several settings play the same tests.

use super::Tuner;
use super::space::Setting;
use crate::catalog::Task;
use crate::error::Result;
use crate::problem::{Feedback, Outcome, Plan, Progress, Verdict, Yardstick, in_order};
use crate::report::repeat_command;
use crate::run::{Report, Settings};
use crate::sandbox::Cancel;
use parking_lot::Mutex;
use serde::Serialize;
use std::ops::ControlFlow::Continue;
use std::sync::atomic::Ordering::Relaxed;

/// Where the settings play, and what has been learnt there of the solution.
pub struct Table<'a> {
    pub tuner: &'a Tuner<'a>,
    pub task: Task,
    stopper: Stopper<'a>,
    /// `None` until a setting has passed, and if tests are only right or wrong.
    pub yardstick: Option<Yardstick>,
    /// The first outcome, which tells the form and the limits.
    pub model: Option<Outcome>,
    pub unbuilt: Option<Report>,
    /// How many tests all settings have played.
    pub spent: u64,
}

/// Ends a setting's run when the tuning must stop, and passes each note on once.
struct Stopper<'a> {
    cancel: &'a Cancel,
    outer: &'a dyn Progress,
    noted: Mutex<Vec<String>>,
}

impl Progress for Stopper<'_> {
    fn note(&self, text: &str) {
        let mut noted = self.noted.lock();
        if noted.iter().all(|earlier| earlier != text) {
            self.outer.note(text);
            noted.push(text.to_owned());
        }
    }

    fn cancel(&self) -> Option<&Cancel> {
        Some(self.cancel)
    }
}

pub struct Batch {
    pub plan: Plan,
    pub seed: u64,
    pub tests: usize,
}

pub struct Played {
    tests: usize,
    yardstick: Option<Yardstick>,
    /// One for each test, if they have any.
    pub figures: Result<Vec<f64>, Loss>,
}

/// Why a setting is out.
#[derive(Clone, Serialize)]
pub struct Loss {
    pub verdict: Verdict,
    pub message: String,
    /// The command that shows the failure again.
    pub repeat: Option<String>,
}

impl<'a> Table<'a> {
    pub fn new(tuner: &'a Tuner<'a>, task: Task, cancel: &'a Cancel) -> Table<'a> {
        let stopper = Stopper { cancel, outer: tuner.progress, noted: Mutex::default() };
        Table { tuner, task, stopper, yardstick: None, model: None, unbuilt: None, spent: 0 }
    }

    pub fn is_stopped(&self) -> bool {
        self.stopper.cancel.is_cancelled() || self.tuner.interrupt.load(Relaxed)
    }

    /// Gives `None` for a setting that was stopped, or whose turn came once it `is_late`.
    pub fn play(
        &mut self,
        field: &[&Setting],
        batch: &Batch,
        is_late: impl Fn() -> bool + Sync,
    ) -> Result<Vec<Option<Played>>> {
        let Some((first, rest)) = field.split_first() else { return Ok(Vec::new()) };
        let (jobs, progress) = (self.tuner.settings.jobs, self.tuner.progress);
        progress.planned(field.len() * batch.tests);
        // The first goes alone, so that the solution is built, and the tests are made, once.
        let first = self.judge(first, batch, jobs)?;
        if let Some(outcome) = first.as_ref().filter(|_| self.model.is_none()) {
            if outcome.verdict == Verdict::CompileError {
                self.unbuilt = Some(self.report(batch, outcome.clone()));
                self.stopper.cancel.cancel();
            }
            self.model = Some(outcome.clone());
        }
        let mut all = vec![first.map(|outcome| self.assess(outcome, batch))];
        let each = |_: &mut (), index: usize| {
            let own_jobs = jobs.div_ceil(rest.len());
            let judged = if is_late() { None } else { self.judge(rest[index], batch, own_jobs)? };
            Ok(Continue(judged.map(|outcome| self.assess(outcome, batch))))
        };
        all.extend(in_order(jobs, rest.len(), || Ok(()), each)?);
        for played in all.iter().flatten() {
            self.spent += played.tests as u64;
            self.yardstick = self.yardstick.or(played.yardstick);
        }
        Ok(all)
    }

    fn judge(&self, setting: &Setting, batch: &Batch, jobs: usize) -> Result<Option<Outcome>> {
        let Tuner { engine, settings, submission, space, progress, .. } = self.tuner;
        let mut own =
            Settings { plan: batch.plan.clone(), seed: batch.seed, jobs, ..settings.clone() };
        own.form = self.model.as_ref().map(|model| model.form).or(own.form);
        // The figures of the tests are needed. What is shown of a failure is restricted later.
        own.feedback = own.feedback.max(Feedback::Case);
        own.conditions.variables.extend(space.variables(setting));
        if self.is_stopped() {
            return Ok(None);
        }
        let judged = engine.judge(submission, &own, &self.stopper);
        progress.judged(batch.tests);
        // Ctrl-C also reaches a program that is just starting, which is no fault of its setting.
        if self.is_stopped() { Ok(None) } else { judged.map(Some) }
    }

    fn assess(&self, mut outcome: Outcome, batch: &Batch) -> Played {
        let (tests, yardstick) = (outcome.tests.len(), Yardstick::of(&outcome));
        let failed = outcome.tests.iter().find(|test| test.verdict != Verdict::Accepted);
        if failed.is_none() && outcome.verdict == Verdict::Accepted {
            let figures = yardstick.map(|it| it.figures(&outcome)).unwrap_or_default();
            return Played { tests, yardstick, figures: Ok(figures) };
        }
        outcome.restrict_to(self.tuner.settings.feedback);
        outcome.given.form = self.tuner.settings.form;
        let (verdict, message) = match failed.filter(|_| outcome.verdict == Verdict::Accepted) {
            Some(test) => (test.verdict, "it fails some of the tests".to_owned()),
            None => (outcome.verdict, outcome.message.clone()),
        };
        let failure = outcome.failure.clone();
        let selector = failure.and_then(|it| it.test.or(it.case.map(|case| case.input)));
        let report = self.report(batch, outcome);
        let repeat = selector.and_then(|test| repeat_command(&report, &report.results[0], &test));
        Played { tests, yardstick: None, figures: Err(Loss { verdict, message, repeat }) }
    }

    fn report(&self, batch: &Batch, outcome: Outcome) -> Report {
        let report = self.tuner.engine.report(&self.tuner.settings, vec![outcome]);
        Report { seed: batch.seed, plan: batch.plan.clone(), ..report }
    }
}
