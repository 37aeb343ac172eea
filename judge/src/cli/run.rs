//! `judge run`.

use super::Status;
use super::options::{JudgeOptions, PlayOptions, judge_all};
use super::output::OutputOptions;
use crate::build::Submission;
use crate::error::Result;
use crate::run::Verdict;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A source file, an executable, or a folder that holds one solution
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    judging: JudgeOptions,
    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(args: Args) -> Result<Status> {
    let (mut engine, mut settings) = args.judging.prepare()?;
    args.play.apply(&mut engine, &mut settings)?;
    args.output.check(&args.solutions)?;
    let load = |path: &PathBuf| Submission::load(path, engine.languages());
    let submissions = args.solutions.iter().map(load).collect::<Result<Vec<_>>>()?;
    let report = engine.report(&settings, judge_all(&engine, &submissions, &settings)?);
    args.output.write(&report)?;
    Ok(Status::passed_if(report.results.iter().all(|outcome| outcome.verdict == Verdict::Accepted)))
}
