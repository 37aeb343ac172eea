//! Everything that decides a result, once options and `judge.toml` are put together.

use super::plan::MAX_TOTAL_SECONDS;
use super::{Config, DEFAULT_SEED, Feedback, Given, Limits, Plan, tasks};
use crate::build::{Form, Submission};
use crate::game::Task;
use crate::text::{one_line, path_name};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::LazyLock;

const DEFAULT_MEMORY_MIB: u64 = 256;

/// Read once: a thread that is pinned to a core would later count only that one.
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));

#[derive(Clone, Debug)]
pub struct Settings {
    pub seed: u64,
    pub plan: Plan,
    /// `None` is whatever the source evidently is.
    pub task: Option<Task>,
    pub form: Option<Form>,
    pub feedback: Feedback,
    pub jobs: usize,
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
            plan: Plan::Standard,
            task: None,
            form: None,
            feedback: config.feedback.unwrap_or(Feedback::Full),
            jobs: *CORES,
            time_limit: None,
            total_time_limit: None,
            memory_limit: None,
            config,
            config_file: None,
        }
    }

    pub fn limits(&self, task: Task) -> Limits {
        let for_task = self.config.tasks.get(&task);
        let seconds = self
            .time_limit
            .or(for_task.and_then(|task| task.time_limit))
            .or(self.config.time_limit);
        let mib = self
            .memory_limit
            .or(for_task.and_then(|task| task.memory_limit))
            .or(self.config.memory_limit);
        let suite = tasks::suite(task);
        let cpu_seconds = seconds.unwrap_or(suite.cpu_seconds());
        // Whoever gives each game more time means the whole to have more too.
        let for_standard_suite = (for_task.and_then(|task| task.total_time_limit))
            .or(self.config.total_time_limit)
            .unwrap_or(suite.total_cpu_seconds() * (cpu_seconds / suite.cpu_seconds()).max(1.0));
        let scale = suite.size_of(&self.plan).max(1.0);
        let scaled =
            if scale > 1.0 { (for_standard_suite * scale).ceil() } else { for_standard_suite };
        Limits {
            cpu_seconds,
            total_cpu_seconds: Some(self.total_time_limit.unwrap_or(scaled.min(MAX_TOTAL_SECONDS))),
            memory_mib: mib.unwrap_or(DEFAULT_MEMORY_MIB),
        }
    }

    /// What a report does not show otherwise: the seed, the games and the limits are not in it.
    pub(super) fn given_for(&self, submission: &Submission, task: Task) -> Given {
        let Config { languages, compile_time_limit, .. } = &self.config;
        let shapes_the_build = !languages.is_empty() || compile_time_limit.is_some();
        let (words, readable) = submission.as_command().unzip();
        let command =
            words.and_then(|words| shlex::try_join(words.iter().map(String::as_str)).ok());
        Given {
            task: Some(task)
                .filter(|&task| task != submission.evident_task().unwrap_or(Task::Memory)),
            form: self.form,
            config: self.config_file.as_deref().filter(|_| shapes_the_build).map(path_name),
            command: command.map(one_line),
            allow_read: readable.into_iter().flatten().map(|path| path_name(path)).collect(),
        }
    }

    /// The task's groups in order, with their points.
    pub fn points(&self, task: Task) -> Vec<(&'static str, f64)> {
        let chosen = |group| self.config.tasks.get(&task)?.points.get(group).copied();
        let groups = tasks::suite(task).points().iter();
        groups
            .map(|&(group, standard)| (group, tasks::round_down(chosen(group).unwrap_or(standard))))
            .collect()
    }

    pub fn max_score(&self, task: Task) -> f64 {
        tasks::round_down(self.points(task).iter().map(|(_, points)| points).sum())
    }
}
