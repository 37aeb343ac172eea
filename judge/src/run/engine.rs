//! From a submission to its outcome. Every command that judges goes through here.

use super::crash::Crash;
use super::{Config, Report, SCHEMA, Settings};
use crate::catalog::{self, Task};
use crate::compile::{Builder, Conditions, Languages, Submission, Symptom};
use crate::error::{Blame, Result};
use crate::problem::{
    Failure, Findings, Outcome, Plan, Printed, Progress, Ran, Rejection, Request, Tools, Verdict,
    round_down,
};
use crate::sandbox::Protection;
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const DEFAULT_COMPILE_SECONDS: f64 = 10.0;

/// Has the problem judge or just run a solution.
pub(super) type Find<'a> = &'a dyn Fn(Task, &Request) -> Result<(Findings, Option<Printed>)>;

/// Shared between threads; each call to [`Engine::judge`] starts its own workers.
pub struct Engine {
    pub builder: Builder,
    secrets: Vec<PathBuf>,
}

impl Engine {
    pub fn new(config: &Config, protection: Protection) -> Result<Engine> {
        let compile_cpu =
            Duration::from_secs_f64(config.compile_time_limit.unwrap_or(DEFAULT_COMPILE_SECONDS));
        let builder =
            Builder::new(catalog::languages(&config.languages)?, protection, compile_cpu)?;
        Ok(Engine { builder, secrets: Vec::new() })
    }

    pub fn languages(&self) -> &Languages {
        self.builder.languages()
    }

    /// Names a file or folder that no solution may read. Nothing is judged where one could.
    pub fn keep_secret(&mut self, path: &Path) -> Result<()> {
        self.secrets.push(path.to_owned());
        self.builder.check_hidden(&self.secrets)
    }

    pub fn report(&self, settings: &Settings, results: Vec<Outcome>) -> Report {
        let (seed, feedback, plan) = (settings.seed, settings.feedback, settings.plan.clone());
        let sandbox = self.builder.protection().to_string();
        Report { schema: SCHEMA, seed, sandbox, plan, feedback, results }
    }

    /// The task that [`Engine::judge`] will use, or why the settings do not fit it.
    pub fn task_of(&self, submission: &Submission, settings: &Settings) -> Result<Task> {
        let implied = settings.plan.0.task().and_then(catalog::find);
        let task =
            settings.task.or(implied).or_else(|| catalog::evident(submission)).unwrap_or_default();
        task.size_of(&settings.plan).map(|_| task).blame_input(submission.name())
    }

    /// Builds, runs and scores. An error is never the solution's fault.
    pub fn judge(
        &self,
        submission: &Submission,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<Outcome> {
        let find = |task: Task, request: &Request| Ok((task.judge(request)?, None));
        let narrow = |task: Task, failure: &Failure| task.plan_to_repeat(&settings.plan, failure);
        self.explained(submission, settings, progress, &find, &narrow)
    }

    /// Builds, and runs once on `input`. Its verdict says only how the program ended.
    pub fn run_on(
        &self,
        submission: &Submission,
        settings: &Settings,
        progress: &dyn Progress,
        input: &[u8],
    ) -> Result<Outcome> {
        let find = |task: Task, request: &Request| {
            let Ran { form, language, fault, printed } = task.run_on(request, input)?;
            let (digest, advice, score, groups, tests, details) = Default::default();
            Ok((
                Findings { form, language, digest, fault, advice, score, groups, tests, details },
                printed,
            ))
        };
        let same = |_: Task, _: &Failure| Some(settings.plan.clone());
        let outcome = self.explained(submission, settings, progress, &find, &same)?;
        Ok(Outcome { score: None, ..outcome })
    }

    /// `narrow` gives the plan that repeats a failure.
    fn explained(
        &self,
        submission: &Submission,
        settings: &Settings,
        progress: &dyn Progress,
        find: Find,
        narrow: &dyn Fn(Task, &Failure) -> Option<Plan>,
    ) -> Result<Outcome> {
        let task = self.task_of(submission, settings)?;
        let measured = self.with_time_limit(task, settings, progress)?;
        let settings = measured.as_ref().unwrap_or(settings);
        let (mut outcome, has_crashed) =
            self.outcome(task, submission, settings, progress, find)?;
        if has_crashed
            && let Some(plan) = outcome.failure.as_ref().and_then(|failure| narrow(task, failure))
        {
            let crash = Crash { engine: self, task, submission, settings, plan };
            crash.locate(&mut outcome, progress, find);
        }
        let has_built = outcome.verdict != Verdict::CompileError;
        match submission.project_advice(has_built).filter(|_| !settings.is_for_students) {
            Some(advice) if has_built => {
                progress.note(&format!("{}: {advice}.", submission.name()))
            }
            Some(advice) => {
                outcome.message = format!("{}. {advice}", outcome.message.trim_end_matches('.'));
            }
            None => {}
        }
        settings.withhold(&mut outcome);
        Ok(outcome)
    }

    /// With nothing withheld. Also says whether a signal ended the program.
    pub(super) fn outcome(
        &self,
        task: Task,
        submission: &Submission,
        settings: &Settings,
        progress: &dyn Progress,
        find: Find,
    ) -> Result<(Outcome, bool)> {
        let started = Instant::now();
        let submission = &*match settings.conditions == Conditions::default() {
            true => Cow::Borrowed(submission),
            false => Cow::Owned(submission.under(settings.conditions.clone())),
        };
        let Settings { seed, form, jobs, ref plan, .. } = *settings;
        let points = if plan.0.is_scored() { settings.points(task) } else { Vec::new() };
        let (limits, builder) = (settings.limits(task), &self.builder);
        let secrets = &[self.secrets.clone(), task.secrets()].concat();
        let timing = Default::default();
        let request = Request {
            submission,
            form,
            seed,
            plan,
            points,
            limits: if settings.sanitizes(submission) { limits.under_sanitizers() } else { limits },
            jobs,
            progress,
            builder,
            secrets,
            timing,
        };
        let (findings, printed) = find(task, &request)?;
        let Findings { form, language, digest, mut fault, advice, score, groups, tests, details } =
            findings;
        let mut timing = request.timing.into_inner();
        timing.play_seconds = started.elapsed().as_secs_f64() - timing.build_seconds;
        fault.iter_mut().for_each(|fault| self.explain(submission, advice.clone(), fault));
        let (fault, failure) = fault.unzip();
        let has_crashed = fault.as_ref().is_some_and(|fault| fault.is_by_signal);
        let outcome = Outcome {
            solution: submission.name().to_owned(),
            saved_in: None,
            task: task.to_string(),
            digest: Some(digest.unwrap_or_else(|| task.digest()).to_string()),
            language: language.unwrap_or(submission.language().into()),
            form,
            given: settings.given_for(submission, task),
            verdict: fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict),
            message: fault.map(|fault| fault.message).unwrap_or_default(),
            score: plan.0.is_scored().then_some(round_down(score)),
            max_score: settings.max_score(task),
            minimises: task.minimises(),
            groups,
            tests: tests.into(),
            failure,
            printed,
            details,
            limits,
            timing,
        }
        .with_tests();
        if outcome.verdict == Verdict::RuntimeError && outcome.measure() == 0 {
            self.builder.check_language(&outcome.language)?;
        }
        Ok((outcome, has_crashed))
    }

    /// `settings` with a time limit for the task, if neither they nor it have one.
    pub fn with_time_limit(
        &self,
        task: Task,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<Option<Settings>> {
        if settings.chosen_time_limit(task).is_some() {
            return Ok(None);
        }
        let tools = Tools { builder: &self.builder, jobs: settings.jobs, progress };
        Ok(task
            .measure_time_limit(tools)?
            .map(|seconds| settings.clone().with_time_limit(task, seconds)))
    }

    /// Adds to the message what the source and the output show of the cause.
    fn explain(&self, submission: &Submission, advice: Option<String>, rejection: &mut Rejection) {
        let (fault, failure) = rejection;
        if fault.symptom == Some(Symptom::SanitizerReport) {
            failure.sanitizer = submission.finding_in(&failure.stderr);
            fault.message.extend(failure.sanitizer.iter().map(|finding| format!(". {finding}")));
            return;
        }
        let output = format!("{}\n{}{}", fault.message, failure.diagnostics, failure.stderr);
        if let Some(culprit) = fault.symptom.and_then(|it| submission.culprit(it, &output)) {
            fault.message += &format!(": {culprit}");
            if fault.symptom != Some(Symptom::NoBuild) {
                failure.culprit = culprit;
            }
        }
        let advice =
            advice.or_else(|| submission.advice(fault.symptom?, &output, self.languages()));
        fault
            .message
            .extend(advice.filter(|it| !it.is_empty()).map(|advice| format!(". {advice}")));
    }
}
