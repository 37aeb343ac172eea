//! From a submission to its outcome. Every command that judges goes through here.

use super::tasks::{self, Earned, Findings, Loss, round_down};
use super::trial::Trial;
use super::{
    Config, Failure, Group, Outcome, Plan, Progress, Report, SCHEMA, Settings, Timing, Verdict,
};
use crate::build::{Builder, CompileError, Form, Languages, Program, Submission, Symptom};
use crate::error::{Blame, Result};
use crate::game::{Move, Task};
use crate::sandbox::{Cancel, Heard, Protection, TimeLimit};
use parking_lot::Mutex;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const DEFAULT_COMPILE_SECONDS: f64 = 10.0;

/// Shared between threads; each call to [`Engine::judge`] starts its own workers.
pub struct Engine {
    builder: Builder,
    protection: Protection,
    secrets: Vec<PathBuf>,
}

impl Engine {
    pub fn new(config: &Config, protection: Protection) -> Result<Engine> {
        let compile_cpu =
            Duration::from_secs_f64(config.compile_time_limit.unwrap_or(DEFAULT_COMPILE_SECONDS));
        let builder =
            Builder::new(Languages::with(config.languages.clone())?, protection, compile_cpu)?;
        Ok(Engine { builder, protection, secrets: Vec::new() })
    }

    pub fn builder(&self) -> &Builder {
        &self.builder
    }

    pub fn languages(&self) -> &Languages {
        self.builder.languages()
    }

    pub fn protection(&self) -> Protection {
        self.protection
    }

    /// Names a file or folder that no solution may read. Nothing is judged where one could.
    pub fn keep_secret(&mut self, path: &Path) -> Result<()> {
        self.secrets.push(path.to_owned());
        self.check_secrets()
    }

    pub fn report(&self, settings: &Settings, results: Vec<Outcome>) -> Report {
        let (seed, feedback, plan) = (settings.seed, settings.feedback, settings.plan.clone());
        Report {
            schema: SCHEMA,
            seed,
            sandbox: self.protection.to_string(),
            plan,
            feedback,
            results,
        }
    }

    /// The task that [`Engine::judge`] will use, or why the settings do not fit it.
    pub fn task_of(&self, submission: &Submission, settings: &Settings) -> Result<Task> {
        let implied = matches!(settings.plan, Plan::Cases { .. }).then_some(Task::FindPairs);
        let task =
            settings.task.or(implied).or_else(|| submission.evident_task()).unwrap_or(Task::Memory);
        tasks::suite(task).check(&settings.plan).blame_input(submission.name())?;
        Ok(task)
    }

    /// Builds, plays and scores. An error is the user's or the host's fault, never the solution's.
    pub fn judge(
        &self,
        submission: &Submission,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<Outcome> {
        let mut outcome = self.try_out(submission, settings, progress)?;
        if outcome.verdict == Verdict::RuntimeError && outcome.flips() == 0 {
            self.builder.check_language(submission.language())?;
        }
        outcome.restrict_to(settings.feedback);
        Ok(outcome)
    }

    /// Adds to the message what the source and the output show of the cause.
    fn explain(
        &self,
        submission: &Submission,
        uncalled: Option<&str>,
        (fault, failure): &mut Loss,
    ) {
        let Some(symptom) = fault.symptom else { return };
        let output = format!("{}\n{}{}", fault.message, failure.diagnostics, failure.stderr);
        if let Some(culprit) = submission.culprit(symptom, &output) {
            fault.message += &format!(": {culprit}");
            if symptom != Symptom::NoBuild {
                failure.culprit = culprit;
            }
        }
        let uncalled = uncalled.filter(|_| matches!(symptom, Symptom::Silent | Symptom::NoBuild));
        let advice = (uncalled.map(|rule| format!("It has no main program, and {rule}")))
            .or_else(|| submission.advice(symptom, &output, self.languages()));
        fault.message.extend(advice.map(|advice| format!(". {advice}")));
    }

    fn try_out(
        &self,
        submission: &Submission,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<Outcome> {
        let task = self.task_of(submission, settings)?;
        let started = Instant::now();
        let (form, built) = self.build(submission, task, settings, progress.cancel())?;
        let build_seconds = started.elapsed().as_secs_f64();
        self.check_secrets()?;
        let limits = settings.limits(task);
        let (mut findings, timing) = match built {
            Ok(program) => {
                let trial = Trial {
                    program: &program,
                    settings,
                    limits,
                    progress,
                    timing: Mutex::default(),
                };
                let findings = tasks::suite(task).judge(&trial)?;
                (findings, trial.timing.into_inner())
            }
            Err(CompileError { message, diagnostics }) => {
                let fault = (
                    Verdict::CompileError.because(message),
                    Failure { diagnostics, ..Failure::default() },
                );
                (Findings { fault: Some(fault), ..Findings::default() }, Timing::default())
            }
        };
        let uncalled = submission.why_uncalled(task).filter(|_| form == Form::Protocol);
        findings.fault.iter_mut().for_each(|loss| self.explain(submission, uncalled, loss));
        let is_scored = matches!(settings.plan, Plan::Standard | Plan::Extended { .. });
        let groups =
            award(if is_scored { settings.points(task) } else { Vec::new() }, findings.groups);
        let (fault, failure) = findings.fault.unzip();
        Ok(Outcome {
            solution: submission.name().to_owned(),
            task,
            language: submission.language().to_owned(),
            form,
            given: settings.given_for(submission, task),
            verdict: fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict),
            message: fault.map(|fault| fault.message).unwrap_or_default(),
            score: is_scored.then(|| round_down(groups.iter().map(|group| group.score).sum())),
            max_score: settings.max_score(task),
            groups,
            games: task.rules().map(|_| findings.games),
            failure,
            waste: findings.waste,
            replays: findings.replays,
            limits,
            timing: Timing {
                build_seconds,
                play_seconds: started.elapsed().as_secs_f64() - build_seconds,
                ..timing
            },
        })
    }

    /// A source with `play` and `main` may be either form. It is a program if it behaves like one.
    fn build(
        &self,
        submission: &Submission,
        task: Task,
        settings: &Settings,
        cancel: Option<&Cancel>,
    ) -> Result<(Form, Result<Program, CompileError>)> {
        let forms = settings.form.map_or_else(|| submission.forms(task), |form| vec![form]);
        if let [Form::Protocol, _, ..] = forms[..]
            && let Ok(program) = self.builder.build(submission, task, Form::Protocol, cancel)?
            && opens_with_a_move(&program, task, settings, cancel)?
        {
            return Ok((Form::Protocol, Ok(program)));
        }
        let form = forms.last().copied().unwrap_or(Form::Protocol);
        Ok((form, self.builder.build(submission, task, form, cancel)?))
    }

    fn check_secrets(&self) -> Result<()> {
        let granted = self.builder.readable_roots();
        self.secrets.iter().try_for_each(|secret| self.protection.check_hidden(secret, &granted))
    }
}

/// Gives a whole game's replies at once, so that a program that forgets to flush is heard too.
fn opens_with_a_move(
    program: &Program,
    task: Task,
    settings: &Settings,
    cancel: Option<&Cancel>,
) -> Result<bool> {
    let limits = settings.limits(task);
    let mut sandbox = program.sandbox(limits.memory_bytes(), cancel)?;
    let mut process = sandbox.start(TimeLimit::of(limits.cpu()))?;
    if task == Task::Ioi2010 {
        process.say("25");
        ('A'..='Y').for_each(|letter| process.say(&format!("{letter}\n{letter}")));
    } else {
        process.say("1\n1\n1");
    }
    process.close_input();
    let mut lines_left = 100;
    while let (Heard::Line(line), 1..) = (process.hear()?, lines_left) {
        match Move::parse(line) {
            Ok(None) => lines_left -= 1,
            first => return Ok(first.is_ok()),
        }
    }
    Ok(false)
}

/// Puts points on what was earned. Cases of the user's own make one group with no points.
fn award(points: Vec<(&str, f64)>, earned: Vec<Earned>) -> Vec<Group> {
    let points = if points.is_empty() { vec![("cases", 0.0); earned.len()] } else { points };
    let earned =
        earned.into_iter().chain(std::iter::repeat(Earned::all_or_nothing(false, "not built")));
    let group = |((name, max_score), earned): ((&str, f64), Earned)| Group {
        name: name.to_owned(),
        score: round_down(max_score * earned.share),
        max_score,
        note: earned.note,
        passed: earned.cases.as_ref().map(|marks| marks.matches(tasks::RIGHT).count()),
        total: earned.cases.as_ref().map(String::len),
        cases: earned.cases,
    };
    points.into_iter().zip(earned).map(group).collect()
}
