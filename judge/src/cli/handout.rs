//! `judge handout`.

use super::options::{TASKS, mebibytes, seconds, task};
use super::progress::Bar;
use super::{Status, terminal};
use crate::bundle::check_vacant;
use crate::catalog::Task;
use crate::error::Result;
use crate::handout::handout;
use crate::run::{Config, Engine, Settings};
use crate::sandbox::Protection;
use crate::text::{path_name, printable};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, help = TASKS, value_parser = task, default_value = "memory")]
    task: Task,
    /// A new file that ends in .zip, or else a new folder
    #[arg(long, short, value_name = "FILE.zip", alias = "output")]
    out: PathBuf,
    /// The time limit to state [default: the task's own]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<f64>,
    /// The memory limit to state [default: the task's own]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    memory_limit: Option<u64>,
    /// A judge.toml with the points and limits to state. Its seed is left out
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

pub fn run(Args { task, out, time_limit, memory_limit, config }: Args) -> Result<Status> {
    check_vacant(&out)?;
    let config = Config::read(config.as_deref())?;
    let engine = Engine::new(&config, Protection::best()?)?;
    let settings = Settings { time_limit, memory_limit, ..Settings::new(config) };
    let settings =
        engine.with_time_limit(task, &settings, &Bar::new(task.id()))?.unwrap_or(settings);
    let (bundle, omissions) = handout(task, &engine, &settings)?;
    bundle.write(&out)?;
    for omission in omissions {
        terminal::note(&printable(format!("In the statement, {omission}.")));
    }
    let out = path_name(&out);
    terminal::print(&format!(
        "Wrote {out} for {task}. It holds nothing secret; statement.html says how to begin.\n"
    ))?;
    Ok(Status::Passed)
}
