//! Everything that decides a result, once options and `judge.toml` are put together.

use super::{Config, DEFAULT_SEED, Feedback, Limits, Plan, tasks};
use crate::build::Form;
use crate::game::Task;
use std::num::NonZero;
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
    /// These two come before `config`.
    pub time_limit: Option<f64>,
    pub memory_limit: Option<u64>,
    pub config: Config,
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
            memory_limit: None,
            config,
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
        Limits {
            cpu_seconds: seconds.unwrap_or(tasks::suite(task).cpu_seconds()),
            memory_mib: mib.unwrap_or(DEFAULT_MEMORY_MIB),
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
