//! Finds the line on which C or C++ crashed, by playing that test again under sanitizers.

use super::engine::Find;
use super::{Engine, Settings};
use crate::catalog::Task;
use crate::compile::{Sanitize, Submission};
use crate::problem::{Outcome, Plan, Progress, Quietly};

pub struct Crash<'a> {
    pub engine: &'a Engine,
    pub task: Task,
    pub submission: &'a Submission,
    pub settings: &'a Settings,
    /// Of just the test that crashed.
    pub plan: Plan,
}

impl Crash<'_> {
    /// Only adds to the message. Whatever goes wrong here, the outcome stands as it was.
    pub fn locate(self, outcome: &mut Outcome, progress: &dyn Progress, find: Find) {
        if !self.is_worth_locating(outcome) {
            return;
        }
        let Crash { engine, task, submission, settings, plan } = self;
        let mut again = Settings { plan, form: Some(outcome.form), jobs: 1, ..settings.clone() };
        again.conditions.sanitize = Some(Sanitize::UpToTheCrash);
        let repeated = engine.outcome(task, submission, &again, &Quietly(progress), find);
        let finding = repeated.ok().and_then(|(repeated, _)| repeated.failure?.sanitizer);
        if let Some((finding, failure)) = finding.zip(outcome.failure.as_mut()) {
            // Before any advice, which begins with a sentence of its own.
            let end = outcome.message.find(". ").unwrap_or(outcome.message.len());
            outcome.message.insert_str(end, &format!(". {finding}"));
            failure.sanitizer = Some(finding);
        }
    }

    /// A finding may be shown only where standard error may, since a program can shape both.
    fn is_worth_locating(&self, outcome: &Outcome) -> bool {
        let mut shown = outcome.clone();
        shown.failure.iter_mut().for_each(|failure| failure.stderr = "anything".into());
        self.settings.withhold(&mut shown);
        let is_wanted = shown.failure.is_some_and(|failure| {
            !failure.stderr.is_empty() && !failure.culprit.contains(" on line ")
        });
        is_wanted && self.submission.can_be_sanitized() && !self.settings.sanitizes(self.submission)
    }
}
