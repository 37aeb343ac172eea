//! `judge problem`.

use super::options::{jobs, one_of, protection};
use super::progress::Bar;
use super::{Status, terminal};
use crate::bundle::{check_vacant, is_zip};
use crate::error::Result;
use crate::package::{Kind, Series, generate, template};
use crate::problem::Tools;
use crate::run::{Config, Engine, Seed, Settings};
use crate::text::{counted, path_name, shell_word};
use clap::value_parser;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Write a small, complete package to edit
    New {
        /// A new folder, whose name is the task's
        dir: PathBuf,
        /// Points by group, a game with a referee, or a score for each test
        #[arg(long, value_parser = one_of::<Kind>(), ignore_case = true, default_value = "batch")]
        kind: Kind,
        #[command(flatten)]
        making: Making,
    },
    /// Write tests from generators/seeded into a package's data
    Generate {
        /// The package's folder
        dir: PathBuf,
        /// How many tests
        #[arg(long, value_name = "G", value_parser = value_parser!(u32).range(1..), default_value = "20")]
        games: u32,
        /// The group to put them in, such as secret/small or sample [default: the last]
        #[arg(long, value_name = "NAME")]
        group: Option<String>,
        #[command(flatten)]
        making: Making,
    },
}

#[derive(clap::Args)]
struct Making {
    /// The seed that the tests are made from [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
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
    let said = match args.action {
        Action::New { dir, kind, making } => new(&dir, kind, &making)?,
        Action::Generate { dir, games, group, making } => {
            let (folder, seed) =
                making.generate(&making.engine()?, &dir, games, group.as_deref())?;
            format!(
                "Wrote {} to {}, from the seed {seed}.\n",
                counted(games, "test"),
                path_name(&folder)
            )
        }
    };
    terminal::print(&said).map(|()| Status::Passed)
}

fn new(dir: &Path, kind: Kind, making: &Making) -> Result<String> {
    let name = path_name(dir);
    if is_zip(dir) {
        return refuse!("{name} would be a zip, and a package to edit is a folder");
    }
    check_vacant(dir)?;
    let engine = making.engine()?;
    // Its programs are in Python, and nothing is written unless they can run.
    engine.builder.toolchain("pypy").or_else(|_| engine.builder.toolchain("python"))?;
    let (bundle, tests) = template(kind);
    bundle.write(dir)?;
    making.generate(&engine, dir, tests, None)?;
    let word = shell_word(&name);
    Ok(format!(
        "Wrote {name}. Edit it, and then:\n\n    judge check {word}\n    \
         judge handout --task {word} --out handout.zip\n"
    ))
}

impl Making {
    fn engine(&self) -> Result<Engine> {
        Engine::new(&Config::read(self.config.as_deref())?, protection(self.no_sandbox)?)
    }

    /// Gives the folder that the tests are in, and their seed.
    fn generate(
        &self,
        engine: &Engine,
        dir: &Path,
        games: u32,
        group: Option<&str>,
    ) -> Result<(PathBuf, u64)> {
        let Seed(seed) = self.seed.map(Seed).map_or_else(Seed::random, Ok)?;
        let jobs = self.jobs.map_or(Settings::new(Config::default()).jobs, |jobs| jobs as usize);
        let tools = Tools { builder: &engine.builder, jobs, progress: &Bar::new(&path_name(dir)) };
        Ok((generate(dir, &Series { seed, indices: 0..games }, group, tools)?, seed))
    }
}
