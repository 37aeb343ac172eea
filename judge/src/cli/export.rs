//! `judge export`, and the hidden `judge referee` that its problem packages run.

use super::options::{TASKS, mebibytes, one_of, protection, seconds, task, total_seconds};
use super::progress::Bar;
use super::{Status, terminal};
use crate::bundle::{Runtime, STATIC_BUILD, check_vacant, is_zip};
use crate::catalog::{self, Task};
use crate::contest::ContestFolder;
use crate::error::{Blame, Result};
use crate::export;
use crate::memory::game;
use crate::memory::icpc::{Export, Scoring, referee};
use crate::problem::Feedback;
use crate::run::{Config, Engine, Seed, Settings};
use crate::text::{counted, path_name, printable};
use clap::value_parser;
use std::path::{Path, PathBuf};

/// The exit statuses that the problem package format gives its validators.
const VALIDATOR_ACCEPTS: i32 = 42;
const VALIDATOR_REJECTS: i32 = 43;
/// Past this many tests, a platform takes minutes over each solution.
const MANY_TESTS: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    platform: Platform,
}

#[derive(clap::Subcommand)]
enum Platform {
    /// A problem package for Kattis, DOMjudge and other contest systems
    Icpc(IcpcArgs),
    /// An autograder for Gradescope
    Gradescope(GradescopeArgs),
    /// A whole contest for DOMjudge's import-contest: its problems, times, teams and accounts
    Domjudge {
        /// The contest's folder
        dir: PathBuf,
        /// A new folder, or a new file that ends in .zip
        #[arg(long, short, value_name = "PATH", alias = "output")]
        out: PathBuf,
        /// A static build of judge, to referee a built-in task [default: this program, with its libraries]
        #[arg(long, value_name = "PATH")]
        binary: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
struct Common {
    /// A new file that ends in .zip, or else a new folder
    #[arg(long, short, value_name = "PATH", alias = "output")]
    out: PathBuf,
    #[arg(long, help = TASKS, value_parser = task, default_value = "memory")]
    task: Task,
    /// The seed that deals the secret games [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// CPU time for each game or case [default: 2, and 10 for ioi2010]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<f64>,
    /// Memory for each game or case [default: 256]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    memory_limit: Option<u64>,
    /// A judge.toml with a seed, points or limits
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A static build of judge to put in the package [default: this program, with its libraries]
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

#[derive(clap::Args)]
struct IcpcArgs {
    #[command(flatten)]
    common: Common,
    /// No points, only a verdict. DOMjudge and BAPCtools need this
    #[arg(long)]
    pass_fail: bool,
    /// With --pass-fail, groups that a solution must earn in full, such as bound,scale
    #[arg(long, value_name = "GROUPS", value_delimiter = ',', requires = "pass_fail")]
    require: Vec<String>,
    /// Accept a solution that fails one group, so that it keeps the points of the others
    #[arg(long, conflicts_with = "pass_fail")]
    partial_credit: bool,
    /// Keep only this many tests of each group, evenly spread [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..))]
    tests_per_group: Option<u32>,
}

#[derive(clap::Args)]
struct GradescopeArgs {
    #[command(flatten)]
    common: Common,
    /// How much of a loss students see [default: case]
    #[arg(long, value_name = "LEVEL", value_parser = one_of::<Feedback>())]
    feedback: Option<Feedback>,
    /// CPU time for all games or cases together [default: 120, and 200 for findpairs]
    #[arg(long, value_name = "SECONDS", value_parser = total_seconds)]
    total_time_limit: Option<f64>,
    /// The autograder timeout in the assignment's settings
    #[arg(long, value_name = "MINUTES", default_value = "10", value_parser = value_parser!(u32).range(1..=40))]
    timeout: u32,
}

#[derive(clap::Args)]
pub struct RefereeArgs {
    #[arg(value_parser = one_of::<game::Task>())]
    task: game::Task,
    /// The test to judge a solution on. Without it, the test on standard input is validated
    #[arg(requires = "feedback_dir")]
    input: Option<PathBuf>,
    feedback_dir: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Status> {
    match args.platform {
        Platform::Icpc(args) => export_icpc(args),
        Platform::Gradescope(args) => export_gradescope(args),
        Platform::Domjudge { dir, out, binary } => export_domjudge(&dir, &out, binary.as_deref()),
    }?;
    Ok(Status::Passed)
}

fn export_icpc(args: IcpcArgs) -> Result<()> {
    let Common { task, ref out, .. } = args.common;
    if task.path().is_some() {
        return refuse!("{task} is a problem package already: give the platform that");
    }
    let (settings, runtime) = args.common.prepare()?;
    let (scoring, kind) = match args.pass_fail {
        true => (Scoring::PassFail { required: args.require }, "pass or fail".to_owned()),
        false => {
            let kind = format!("{} points; DOMjudge needs --pass-fail", settings.max_score(task));
            (Scoring::Points { partial_credit: args.partial_credit }, kind)
        }
    };
    let tests_per_group = args.tests_per_group.map(|count| count as usize);
    let (seed, limits, points) = (settings.seed, settings.limits(task), settings.points(task));
    let task = task.id().parse().blame_input("only a built-in task can be exported")?;
    let package =
        Export { task, seed, limits, points, scoring, tests_per_group }.package(&runtime)?;
    package.bundle.write(out)?;
    let tests = counted(package.secret_tests, "secret test");
    args.common.announce(&format!("{tests}, {kind}"), &settings, &runtime)?;
    if package.secret_tests > MANY_TESTS {
        terminal::note(
            "A platform may take minutes over this many tests; --tests-per-group keeps fewer.",
        );
    }
    if !is_short_name(out) {
        terminal::note(
            "Platforms take the problem's id from its name: use only a-z and 0-9 in it.",
        );
    }
    Ok(())
}

fn export_domjudge(dir: &Path, out: &Path, binary: Option<&Path>) -> Result<()> {
    check_vacant(out)?;
    let runtime = binary.map_or_else(Runtime::running, Runtime::given)?;
    let (bundle, notes) =
        ContestFolder::open(dir)?.for_domjudge(&runtime, &Bar::new("exporting"))?;
    bundle.write_private(out)?;
    notes.iter().for_each(|note| terminal::note(note));
    terminal::print(&format!(
        "Wrote {}. Run DOMjudge's import-contest in it.\n\
         Keep it secret: it has the tests, and new passwords in accounts.yaml.\n",
        path_name(out)
    ))
}

fn is_short_name(path: &Path) -> bool {
    let name = if is_zip(path) { path.file_stem() } else { path.file_name() };
    let bytes = name.unwrap_or_default().as_encoded_bytes();
    bytes.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

fn export_gradescope(args: GradescopeArgs) -> Result<()> {
    let Common { task, ref out, .. } = args.common;
    let (mut settings, runtime) = args.common.prepare()?;
    settings.feedback = args.feedback.or(settings.config.feedback).unwrap_or(Feedback::Case);
    settings.total_time_limit = args.total_time_limit;
    if task.path().is_some() {
        let engine = Engine::new(&settings.config, protection(false)?)?;
        settings =
            engine.with_time_limit(task, &settings, &Bar::new(task.id()))?.unwrap_or(settings);
    }
    export::autograder(task, &settings, args.timeout, &runtime)?.write(out)?;
    let points = match settings.max_score(task) {
        f64::INFINITY => {
            "it has no full marks, so choose the assignment's autograder points".into()
        }
        most => format!("set the assignment's autograder points to {most}"),
    };
    args.common.announce(&points, &settings, &runtime)?;
    if !is_zip(out) {
        terminal::note(
            "Gradescope takes a zip of this folder's contents, without the folder itself.",
        );
    }
    Ok(())
}

impl Common {
    fn prepare(&self) -> Result<(Settings, Runtime)> {
        check_vacant(&self.out)?;
        let config = Config::read(self.config.as_deref())?;
        catalog::languages(&config.languages)?;
        let Seed(seed) = self.seed.map(Seed).or(config.seed).map_or_else(Seed::random, Ok)?;
        let Common { time_limit, memory_limit, .. } = *self;
        let settings = Settings { seed, time_limit, memory_limit, ..Settings::new(config) };
        Ok((settings, self.binary.as_deref().map_or_else(Runtime::running, Runtime::given)?))
    }

    fn announce(&self, details: &str, settings: &Settings, runtime: &Runtime) -> Result<()> {
        let (out, task, seed) = (path_name(&self.out), self.task, settings.seed);
        terminal::print(&format!(
            "Wrote {out} for {task}: {details}.\n\
             It needs Linux on {}. Keep it secret, and its seed too: {seed}\n",
            runtime.processor()
        ))?;
        if !runtime.is_static() {
            terminal::note(&format!(
                "This judge is not a static build, so its loader and C library went in with it.\n\
                 To ship one file instead, give --binary the result of:\n    {STATIC_BUILD}"
            ));
        }
        Ok(())
    }
}

pub fn referee(args: RefereeArgs) -> Result<Status> {
    let accepts = match args.input.zip(args.feedback_dir) {
        Some((input, feedback)) => referee::judge_output(args.task, &input, &feedback)?,
        None => referee::check_input(args.task)?
            .inspect_err(|why| terminal::note(&printable(why)))
            .is_ok(),
    };
    std::process::exit(if accepts { VALIDATOR_ACCEPTS } else { VALIDATOR_REJECTS })
}
