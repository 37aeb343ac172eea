//! A Gradescope autograder: two scripts around `judge run --format gradescope`.

use crate::bundle::{Bundle, Runtime, STATIC_BUILD};
use crate::catalog::Task;
use crate::error::{Blame, Result};
use crate::run::{Config, Seed, Settings};

const SETUP: &str = asset!("export/gradescope/setup.sh");
const RUN: &str = asset!("export/gradescope/run_autograder");
const PROCESSOR: &str = "x86_64";
/// Left of the platform's timeout, for starting the container and collecting the result.
const SPARE_SECONDS: u32 = 30;

/// `timeout_minutes` is the assignment's setting on the platform.
pub fn autograder<'a>(
    task: Task,
    settings: &Settings,
    timeout_minutes: u32,
    runtime: &'a Runtime,
) -> Result<Bundle<'a>> {
    if runtime.processor() != PROCESSOR {
        return refuse!(
            "Gradescope runs on {PROCESSOR}, and this judge is built for {}. Give --binary a \
             static build for it: {STATIC_BUILD}",
            runtime.processor()
        );
    }
    if task.minimises() {
        return refuse!(
            "a lower score is better in {task}, and Gradescope would rank it the other way"
        );
    }
    let mut bundle = Bundle::default();
    let (mut setup, mut named) = (SETUP.to_owned(), task.to_string());
    if let Some(zip) = task.archive()? {
        bundle.data(format!("{task}.zip"), zip);
        (setup, named) = (setup.replace("# pypy3:", "pypy3:"), format!("source/{task}.zip"));
    }
    bundle.script("setup.sh", setup);
    let seconds = (60 * timeout_minutes - SPARE_SECONDS).to_string();
    bundle.script("run_autograder", RUN.replace("@TASK@", &named).replace("@SECONDS@", &seconds));
    bundle.text("judge.toml", config(task, settings)?);
    runtime.add_to(&mut bundle, "bin");
    Ok(bundle)
}

/// All that decides a score is in one file, so that `judge run --config` repeats it anywhere.
fn config(task: Task, settings: &Settings) -> Result<String> {
    let limits = settings.limits(task);
    let mut for_task = settings.config.task(task);
    (for_task.time_limit, for_task.memory_limit) =
        (Some(limits.cpu_seconds), Some(limits.memory_mib));
    for_task.total_time_limit = limits.total_cpu_seconds;
    // A package brings its own points, which may be finer than a setting can be.
    if task.path().is_none() {
        for_task.points = settings
            .points(task)
            .into_iter()
            .map(|(group, points)| (group.into(), points))
            .collect();
    }
    let config = Config {
        seed: Some(Seed(settings.seed)),
        feedback: Some(settings.feedback),
        time_limit: None,
        total_time_limit: None,
        memory_limit: None,
        tasks: [(task.to_string(), for_task)].into(),
        ..settings.config.clone()
    };
    toml::to_string(&config).blame_host("cannot write judge.toml")
}
