//! Everything that decides a result, once options and `judge.toml` are put together.

use super::Config;
use crate::catalog::{self, Task};
use crate::compile::{Conditions, Submission};
use crate::problem::{
    DEFAULT_SEED, Feedback, Form, Given, Limits, MAX_TOTAL_SECONDS, Outcome, Plan, round_down,
};
use crate::text::{one_line, path_name};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::LazyLock;

/// Read once: a thread that is pinned to a core would later count only that one.
pub static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));

#[derive(Clone, Debug)]
pub struct Settings {
    pub seed: u64,
    pub plan: Plan,
    /// `None` is whatever the source evidently is.
    pub task: Option<Task>,
    pub form: Option<Form>,
    pub feedback: Feedback,
    /// Outcomes hold nothing of secret tests, whatever `feedback` is.
    pub is_for_students: bool,
    pub jobs: usize,
    pub conditions: Conditions,
    /// These three come before `config`.
    pub time_limit: Option<f64>,
    pub total_time_limit: Option<f64>,
    pub memory_limit: Option<u64>,
    pub config: Config,
    pub config_file: Option<PathBuf>,
}

impl Settings {
    /// The standard suite on every core.
    pub fn new(config: Config) -> Settings {
        Settings {
            seed: config.seed.map_or(DEFAULT_SEED, |seed| seed.0),
            plan: Plan::default(),
            task: None,
            form: None,
            feedback: config.feedback.unwrap_or(Feedback::Full),
            is_for_students: false,
            jobs: *CORES,
            conditions: Conditions::default(),
            time_limit: None,
            total_time_limit: None,
            memory_limit: None,
            config,
            config_file: None,
        }
    }

    pub fn chosen_time_limit(&self, task: Task) -> Option<f64> {
        self.time_limit.or(self.config.task(task).time_limit).or(self.config.time_limit)
    }

    pub(super) fn with_time_limit(mut self, task: Task, seconds: f64) -> Settings {
        self.config.tasks.entry(task.id().to_lowercase()).or_default().time_limit = Some(seconds);
        self
    }

    pub fn limits(&self, task: Task) -> Limits {
        let (standard, config) = (task.limits(), &self.config);
        let own = config.task(task);
        let cpu_seconds = self.chosen_time_limit(task).unwrap_or(standard.cpu_seconds);
        let mib = self.memory_limit.or(own.memory_limit).or(config.memory_limit);
        // Whoever gives each test more time means the whole to have more too.
        let raised = standard
            .total_cpu_seconds
            .map(|total| total * (cpu_seconds / standard.cpu_seconds).max(1.0));
        let size = task.size_of(&self.plan).unwrap_or(1.0);
        let scaled = |total: f64| {
            if size > 1.0 { (total * size).ceil().min(MAX_TOTAL_SECONDS) } else { total }
        };
        let total = own.total_time_limit.or(config.total_time_limit).or(raised).map(scaled);
        let memory_mib = mib.unwrap_or(standard.memory_mib);
        Limits { cpu_seconds, memory_mib, total_cpu_seconds: self.total_time_limit.or(total) }
    }

    pub(super) fn sanitizes(&self, submission: &Submission) -> bool {
        self.conditions.sanitize.is_some() && submission.can_be_sanitized()
    }

    /// Takes from an outcome what its reader may not see.
    pub(super) fn withhold(&self, outcome: &mut Outcome) {
        if self.is_for_students {
            outcome.conceal();
        }
        outcome.restrict_to(self.feedback);
    }

    /// What a report does not show otherwise: the seed, the tests and the limits are not in it.
    pub(super) fn given_for(&self, submission: &Submission, task: Task) -> Given {
        let Config { languages, compile_time_limit, .. } = &self.config;
        let shapes_the_build = !languages.is_empty() || compile_time_limit.is_some();
        let (words, readable) = submission.as_command().unzip();
        let command =
            words.and_then(|words| shlex::try_join(words.iter().map(String::as_str)).ok());
        Given {
            task: (task != catalog::evident(submission).unwrap_or_default())
                .then(|| task.path().map_or(task.to_string(), path_name)),
            form: self.form,
            config: self.config_file.as_deref().filter(|_| shapes_the_build).map(path_name),
            command: command.map(one_line),
            allow_read: readable.into_iter().flatten().map(|path| path_name(path)).collect(),
            env: self.conditions.variables.clone(),
            sanitize: self.sanitizes(submission),
        }
    }

    /// The task's groups in order, with their points.
    pub fn points(&self, task: Task) -> Vec<(&'static str, f64)> {
        let own = self.config.task(task);
        let chosen = |group| own.points.get(group).copied();
        let groups = task.groups().into_iter();
        groups
            .map(|(group, standard)| (group, round_down(chosen(group).unwrap_or(standard))))
            .collect()
    }

    pub fn max_score(&self, task: Task) -> f64 {
        let own = self.config.task(task);
        let points =
            |(group, standard)| own.points.get(group).map_or(standard, |it| round_down(*it));
        round_down(task.groups().into_iter().map(points).sum())
    }
}
