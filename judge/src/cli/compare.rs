//! `judge compare`.

use super::Status;
use super::output::OutputOptions;
use super::run::options::{GateOptions, Inputs};
use crate::compare::{Baseline, Contestant};
use crate::compile::Submission;
use crate::error::Result;
use crate::memory::{Choice, STANDARD_SHUFFLES};
use crate::problem::MAX_TESTS;
use crate::run::Report;
use clap::value_parser;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "It plays the standard suite and 1,000 shuffles, or the games of a saved report. \
    The exit status is 1 if NEW fails a game or a findPairs case that OLD does not, or wastes more flips than \
    chance explains. A --command stands for NEW, and two for OLD and NEW."
)]
pub struct Args {
    /// The solution to measure against, or its saved JSON report
    old: Option<PathBuf>,
    /// The solution that must be no worse, or its saved JSON report
    new: Option<PathBuf>,
    /// How many shuffles the standard suite is extended to [default: 1000]
    #[arg(long, value_name = "G", conflicts_with_all = ["one-plan", "pairs", "games", "dealer"],
        value_parser = value_parser!(u32).range(i64::from(STANDARD_SHUFFLES)..=i64::from(MAX_TESTS)))]
    shuffles: Option<u32>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    gates: GateOptions,
    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(args: Args) -> Result<Status> {
    let paths: Vec<&PathBuf> = args.old.iter().chain(&args.new).collect();
    if args.output.is_for_gradescope() {
        return refuse!("the format gradescope is for `judge run`");
    }
    args.output.check(&args.inputs.files(paths.clone()))?;
    let (engine, mut settings) = args.inputs.prepare()?;
    settings.plan =
        args.shuffles.map_or(settings.plan, |shuffles| Choice::Extended { shuffles }.into());

    let load = |path: &&PathBuf| match Report::is_saved_at(path) {
        true => Baseline::load(path).map(Contestant::Saved),
        false => Submission::load(path, engine.languages()).map(Contestant::Live),
    };
    let sides = paths.iter().map(load).chain(args.inputs.commands().map(Contestant::Live).map(Ok));
    let Ok([old, new]) = <[Contestant; 2]>::try_from(sides.collect::<Result<Vec<_>>>()?) else {
        return refuse!(
            "give two to compare: `judge compare OLD NEW`, with a --command in place of NEW or of both"
        );
    };
    for side in [&old, &new] {
        if let Contestant::Live(submission) = side {
            args.inputs.warn_about(submission, &[]);
        }
    }
    if let (Contestant::Saved(saved), _) | (_, Contestant::Saved(saved)) = (&old, &new) {
        saved.impose(&mut settings, args.inputs.judging.seed)?;
    }
    let mut gated = args.gates.session(&engine, settings)?.compare(old, new)?;
    args.gates.require_score(&mut gated);
    let status = Status::passed_if(gated.gates_hold());
    args.output.write(gated, None).map(|()| status)
}
