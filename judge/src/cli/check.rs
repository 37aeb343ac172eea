//! `judge check`.

use super::options::{jobs, protection, seconds};
use super::progress::Bar;
use super::{Status, terminal};
use crate::error::{Error, Result};
use crate::package::check::{Report, check};
use crate::problem::Tools;
use crate::run::{Config, Engine, Settings};
use crate::text::{counted, path_name};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "The exit status is 1 if something is wrong. A language that is not installed \
    is listed, and is no failure. A second run redoes only what has changed."
)]
pub struct Args {
    /// A problem package: a folder, .zip or .kpp
    #[arg(value_name = "PACKAGE", required = true)]
    packages: Vec<PathBuf>,
    /// CPU time for each test [default: the package's own]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<f64>,
    /// A judge.toml with more languages
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// How many programs run at once [default: the cores that this process may use]
    #[arg(long, short, value_name = "J", value_parser = jobs())]
    jobs: Option<u32>,
    /// Run without confinement. Only for your own package
    #[arg(long)]
    no_sandbox: bool,
}

pub fn run(args: Args) -> Result<Status> {
    if let Some(missing) = args.packages.iter().find(|path| !path.exists()) {
        return refuse!("there is no package {}", path_name(missing));
    }
    let config = Config::read(args.config.as_deref())?;
    let engine = Engine::new(&config, protection(args.no_sandbox)?)?;
    let jobs = args.jobs.map_or(Settings::new(config).jobs, |jobs| jobs as usize);
    let mut failed = Vec::new();
    for path in &args.packages {
        let name = path_name(path);
        let report = match crate::package::open(path) {
            Ok(package) => {
                let tools = Tools { builder: &engine.builder, jobs, progress: &Bar::new(&name) };
                check(&package, tools, args.time_limit)?
            }
            Err(Error::Input(cause)) => Report::of_refusal(name.clone(), cause),
            Err(other) => return Err(other),
        };
        terminal::print(&report.render())?;
        failed.extend((report.faults() > 0).then_some(name));
    }
    if args.packages.len() > 1 {
        let (all, names) = (counted(args.packages.len(), "package"), failed.join(", "));
        let result = if failed.is_empty() {
            "nothing is wrong".into()
        } else {
            format!("faults in {names}")
        };
        terminal::print(&crate::text::defused(&format!("Checked {all}: {result}.\n")))?;
    }
    Ok(Status::passed_if(failed.is_empty()))
}
