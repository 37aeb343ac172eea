//! A saved report that a later run is held against.

use crate::catalog::{self, Task};
use crate::error::{Blame, Error, Result};
use crate::problem::{Outcome, Plan};
use crate::run::{Report, Settings};
use crate::text::{counted, excerpt, path_name};
use std::path::Path;

pub struct Baseline {
    pub(super) name: String,
    pub(super) report: Report,
}

impl Baseline {
    pub fn load(path: &Path) -> Result<Baseline> {
        Ok(Baseline { name: path_name(path), report: Report::load(path)? })
    }

    /// Gives `settings` this report's seed and tests, unless the user chose others.
    pub fn impose(&self, settings: &mut Settings, chosen_seed: Option<u64>) -> Result<()> {
        let chosen_plan = Some(&settings.plan).filter(|plan| **plan != Plan::default());
        self.check(chosen_seed.or(settings.config.seed.map(|seed| seed.0)), chosen_plan)?;
        (settings.seed, settings.plan) = (self.report.seed, self.report.plan.clone());
        Ok(())
    }

    /// Refuses a seed or tests other than this report's.
    pub fn check(&self, seed: Option<u64>, plan: Option<&Plan>) -> Result<()> {
        let own = &self.report;
        if let Some(seed) = seed.filter(|seed| *seed != own.seed) {
            return Err(self.refusal(format!("it has the seed {}, not {seed}", own.seed)));
        }
        let other = plan.filter(|plan| **plan != own.plan);
        match other.map(|plan| (own.plan.0.describe(), plan.0.describe())) {
            Some((own, other)) if own == other => {
                Err(self.refusal(format!("it has {own} too, but not the same")))
            }
            Some((own, other)) => Err(self.refusal(format!("it has {own}, not {other}"))),
            None => Ok(()),
        }
    }

    /// Its only result.
    pub fn subject(&self) -> Result<&Outcome> {
        match &self.report.results[..] {
            [only] => Ok(only),
            all => {
                refuse!("{} has {}, and NEW must have one", self.name, counted(all.len(), "result"))
            }
        }
    }

    /// Its only result, or else its last one of that name.
    pub fn outcome_for(&self, solution: &str) -> Result<&Outcome> {
        if let [only] = &self.report.results[..] {
            return Ok(only);
        }
        let results = self.report.results.iter();
        let found = results.clone().rfind(|one| Path::new(&one.solution) == Path::new(solution));
        let names = Vec::from_iter(results.take(10).map(|one| excerpt(&one.solution))).join(", ");
        let name = &self.name;
        found.map_or_else(|| refuse!("{name} has no result for {solution}, but for {names}"), Ok)
    }

    /// `settings` with the task of `saved`, and its limits where the user set none.
    pub fn settings_like(&self, saved: &Outcome, settings: &Settings) -> Result<Settings> {
        let task = catalog::reopen(saved).blame_input(&self.name)?;
        let (own, standard) = (settings.limits(task), task.limits());
        let seconds = (own.cpu_seconds == standard.cpu_seconds).then_some(saved.limits.cpu_seconds);
        let mib = (own.memory_mib == standard.memory_mib).then_some(saved.limits.memory_mib);
        let mut like = Settings { task: Some(task), ..settings.clone() };
        (like.time_limit, like.memory_limit) =
            (like.time_limit.or(seconds), like.memory_limit.or(mib));
        let for_task = settings.config.task(task).total_time_limit;
        if for_task.or(settings.config.total_time_limit).is_none()
            && like.limits(task).cpu_seconds == saved.limits.cpu_seconds
        {
            like.total_time_limit = settings.total_time_limit.or(saved.limits.total_cpu_seconds);
        }
        Ok(like)
    }

    pub fn check_task(&self, saved: &Outcome, wanted: Option<Task>) -> Result<()> {
        let other =
            wanted.filter(|task| task.id() != saved.task || catalog::of(saved) != Some(*task));
        other.map_or(Ok(()), |task| {
            Err(self.refusal(format!("it is for the task {}, not {task}", saved.task)))
        })
    }

    fn refusal(&self, reason: String) -> Error {
        let test = catalog::terms(&self.report.results[0]).test;
        Error::Input(format!("{} was made on other {test}s: {reason}", self.name))
    }
}
