//! `judge compare`.

use super::Status;
use super::options::{JudgeOptions, PlayOptions};
use super::output::{OutputOptions, Subject};
use super::progress::Bar;
use super::run::options::{CommandOptions, GateOptions};
use super::run::{inputs, judge_with_marks};
use crate::build::Submission;
use crate::compare::{Baseline, DEFAULT_SHUFFLES, Findings, Player, Search};
use crate::error::{Error, Result};
use crate::run::tasks::games::STANDARD_SHUFFLES;
use crate::run::{Engine, MAX_GAMES, Outcome, Plan, Report, Settings};
use crate::text::path_name;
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
        value_parser = value_parser!(u32).range(i64::from(STANDARD_SHUFFLES)..=i64::from(MAX_GAMES)))]
    shuffles: Option<u32>,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    judging: JudgeOptions,
    #[command(flatten)]
    commands: CommandOptions,
    #[command(flatten)]
    gates: GateOptions,
    #[command(flatten)]
    output: OutputOptions,
}

enum Side {
    Saved(Baseline),
    Live(Submission),
}

impl Side {
    fn player<'a>(&'a self, outcome: &'a Outcome) -> Player<'a> {
        match self {
            Side::Saved(_) => Player { outcome, submission: None },
            Side::Live(submission) => Player { outcome, submission: Some(submission) },
        }
    }
}

pub fn run(args: Args) -> Result<Status> {
    let paths: Vec<&PathBuf> = args.old.iter().chain(&args.new).collect();
    if args.output.is_for_gradescope() {
        return Err(Error::Input("the format gradescope is for `judge run`".into()));
    }
    args.output.check(&inputs(paths.clone(), &args.play, &args.judging, &args.commands))?;
    let (mut engine, mut settings) = args.judging.prepare()?;
    args.play.apply(&mut engine, &mut settings)?;
    settings.plan = args.shuffles.map_or(settings.plan, |shuffles| Plan::Extended { shuffles });

    let load = |path: &&PathBuf| match Report::is_saved_at(path) {
        true => Baseline::load(path).map(Side::Saved),
        false => Submission::load(path, engine.languages()).map(Side::Live),
    };
    let sides = paths.iter().map(load).chain(args.commands.submissions().map(Side::Live).map(Ok));
    let Ok([old, new]) = <[Side; 2]>::try_from(sides.collect::<Result<Vec<_>>>()?) else {
        return Err(Error::Input("give two to compare: `judge compare OLD NEW`, with a --command in place of NEW or of both".into()));
    };
    match (&old, &new) {
        (Side::Saved(saved), _) | (_, Side::Saved(saved)) => {
            saved.impose(&mut settings, args.judging.seed)?
        }
        _ if settings.plan == Plan::Standard => {
            settings.plan = Plan::Extended { shuffles: DEFAULT_SHUFFLES }
        }
        _ => {}
    }
    args.gates.check(&settings.plan)?;

    let [old_outcome, new_outcome] = outcomes(&engine, &old, &new, &settings)?;
    let failures =
        Search { engine: &engine, settings: &settings, progress: &Bar::new("comparing") }
            .failures(old.player(&old_outcome), new.player(&new_outcome))?;
    let mut report = engine.report(&settings, vec![new_outcome]);
    if let Side::Saved(saved) = &new {
        report.sandbox.clone_from(&saved.report().sandbox);
        report.feedback = report.feedback.min(saved.report().feedback);
    }
    // A saved report may list a million games.
    drop((old, new));
    let mut findings = Findings::new(report);
    let source = args.old.as_deref().map_or(old_outcome.solution.clone(), path_name);
    let tolerance = args.gates.tolerance.unwrap_or(0.0);
    findings.require_no_worse(0, &old_outcome, &source, failures, tolerance)?;
    args.gates.require_score(&mut findings);
    let status = Status::passed_if(findings.gates_hold());
    args.output
        .write(findings, Subject::Comparison { old: vec![old_outcome] }, None)
        .map(|()| status)
}

fn outcomes(engine: &Engine, old: &Side, new: &Side, settings: &Settings) -> Result<[Outcome; 2]> {
    let saved_and_live = |saved: &Baseline, live: &Submission| -> Result<[Outcome; 2]> {
        let outcome = saved.outcome_for(live.name())?;
        let settings = saved.settings_like(outcome, live.evident_task(), settings)?;
        Ok([outcome.clone(), judge_with_marks(engine, live, &settings)?])
    };
    match (old, new) {
        (Side::Saved(old), Side::Live(new)) => saved_and_live(old, new),
        (Side::Live(old), Side::Saved(new)) => {
            saved_and_live(new, old).map(|[new, old]| [old, new])
        }
        (Side::Saved(old), Side::Saved(new)) => {
            new.check(Some(settings.seed), Some(&settings.plan))?;
            let new = new.subject()?;
            let outcome = old.outcome_for(&new.solution)?;
            old.settings_like(outcome, Some(new.task), settings)?;
            Ok([outcome.clone(), new.clone()])
        }
        (Side::Live(old), Side::Live(new)) => {
            if let (None, Some(one), Some(other)) =
                (settings.task, old.evident_task(), new.evident_task())
                && one != other
            {
                let (old, new) = (old.name(), new.name());
                return Err(Error::Input(format!(
                    "{old} is for the task {one} and {new} for {other}; --task judges both on one"
                )));
            }
            let telling = if old.evident_task().is_some() { old } else { new };
            let settings =
                Settings { task: Some(engine.task_of(telling, settings)?), ..settings.clone() };
            Ok([
                judge_with_marks(engine, old, &settings)?,
                judge_with_marks(engine, new, &settings)?,
            ])
        }
    }
}
