//! Time limits that were worked out for a class or a contest, and must not change under it.

use super::{Engine, Settings};
use crate::catalog::Task;
use crate::error::{Blame, Result};
use crate::file::write_whole;
use crate::problem::{Limits, Progress};
use crate::text::{self, path_name};
use std::collections::BTreeMap;
use std::path::Path;

pub const TIME_LIMITS: &str = "time-limits.json";
const MAX_BYTES: u64 = 1 << 20;

impl Engine {
    /// `settings` with a time limit for each task that states none: the one that `folder` keeps
    /// for that version of the task, or else a new one, which it then keeps.
    pub fn fix_time_limits(
        &self,
        tasks: &[Task],
        mut settings: Settings,
        folder: &Path,
        progress: &dyn Progress,
    ) -> Result<Settings> {
        let path = folder.join(TIME_LIMITS);
        let damaged = format!("{} is damaged", path_name(&path));
        let stored = path.exists().then(|| text::read(&path, MAX_BYTES)).transpose()?;
        let stored =
            stored.map(|json| serde_json::from_str(&json)).transpose().blame_input(&damaged)?;
        let mut kept: BTreeMap<String, f64> = stored.unwrap_or_default();
        for &task in tasks {
            let name = format!("{task} {}", task.digest());
            if let Some(&seconds) =
                kept.get(&name).filter(|_| settings.chosen_time_limit(task).is_none())
            {
                settings = settings
                    .with_time_limit(task, Limits::check_seconds(seconds).blame_input(&damaged)?);
                progress.note(&format!(
                    "{task} keeps the time limit of {seconds} s that was worked out for it."
                ));
            } else if let Some(measured) = self.with_time_limit(task, &settings, progress)? {
                settings = measured;
                kept.insert(name, settings.limits(task).cpu_seconds);
                write_whole(&path, |out| Ok(serde_json::to_writer_pretty(out, &kept)?))?;
            }
        }
        Ok(settings)
    }
}
