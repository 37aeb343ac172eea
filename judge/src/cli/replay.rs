//! `judge replay`.

use super::Status;
use super::options::{JudgeOptions, PlayOptions};
use super::output::{self, check_destination, deliver, deliver_text};
use super::progress::Bar;
use super::run::inputs;
use super::run::options::CommandOptions;
use crate::build::Submission;
use crate::error::{Error, Result};
use crate::game::{GameId, Task};
use crate::report;
use crate::run::{Feedback, Outcome, Replay, Report, Verdict};
use std::path::PathBuf;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Html,
}

#[derive(clap::Args)]
#[command(
    after_help = "With no --game or --deck, it shows the first game that fails, or else the first with waste."
)]
pub struct Args {
    /// A solution to play now, or a saved JSON report to show a kept game from
    #[arg(value_name = "SOLUTION|REPORT.json")]
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    solution: Option<PathBuf>,
    /// Text, or one self-contained page [default: text, or html for an --output of .html]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write the replay to this file and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    judging: JudgeOptions,
    #[command(flatten)]
    commands: CommandOptions,
}

pub fn run(args: Args) -> Result<Status> {
    let destination = args.output.as_deref();
    let inputs = inputs(&args.solution, &args.play, &args.judging, &args.commands);
    destination.map(|path| check_destination(path, &inputs)).transpose()?;
    let report = match &args.solution {
        Some(path) if Report::is_saved_at(path) => Report::load(path)?,
        _ => play(&args)?,
    };
    if report.results.iter().all(|outcome| outcome.verdict == Verdict::CompileError) {
        return deliver_text(None, &report::text::render(&report)).map(|()| Status::Failed);
    }
    let feedback =
        args.judging.feedback.map_or(report.feedback, |asked| asked.min(report.feedback));
    let (outcome, replay) = choose(&report, args.play.game, feedback)?;
    let implied = match output::Format::implied_by(destination) {
        output::Format::Html => Format::Html,
        _ => Format::Text,
    };
    match args.format.unwrap_or(implied) {
        Format::Text => {
            deliver_text(destination, &report::text::replay(outcome, replay, feedback))?
        }
        Format::Html => deliver(destination, |out| {
            out.write_all(report::html::replay(outcome, replay, feedback).as_bytes())
        })?,
    }
    Ok(Status::passed_if(outcome.verdict == Verdict::Accepted))
}

fn play(args: &Args) -> Result<Report> {
    let (mut engine, mut settings) = args.judging.prepare()?;
    args.play.apply(&mut engine, &mut settings)?;
    let loaded = args.solution.iter().map(|path| Submission::load(path, engine.languages()));
    let submissions = loaded.chain(args.commands.submissions().map(Ok));
    let Ok([submission]) = <[_; 1]>::try_from(submissions.collect::<Result<Vec<_>>>()?) else {
        return Err(Error::Input("a replay is of one solution or one --command".into()));
    };
    if engine.task_of(&submission, &settings)? == Task::FindPairs {
        return Err(Error::Input(
            "findpairs has no games to replay; `judge solve --explain KNOWN` explains a case"
                .into(),
        ));
    }
    let outcome = engine.judge(&submission, &settings, &Bar::new(submission.name()))?;
    Ok(engine.report(&settings, vec![outcome]))
}

fn choose(
    report: &Report,
    game: Option<GameId>,
    feedback: Feedback,
) -> Result<(&Outcome, &Replay)> {
    if feedback == Feedback::Verdict {
        return Err(Error::Input("the feedback level `verdict` allows no replay".into()));
    }
    let kept = || {
        report
            .results
            .iter()
            .flat_map(|outcome| outcome.replays.iter().map(move |replay| (outcome, replay)))
    };
    let has_failed = |outcome: &Outcome, replay: &Replay| {
        outcome.failure.as_ref().and_then(|failure| failure.game) == Some(replay.game)
    };
    let wanted = kept().filter(|(_, replay)| game.is_none_or(|game| game == replay.game));
    wanted.min_by_key(|(outcome, replay)| !has_failed(outcome, replay)).ok_or_else(|| {
        let names: Vec<String> = kept().map(|(_, replay)| replay.game.to_string()).collect();
        Error::Input(match names[..] {
            [] => "the report has no game to replay".into(),
            _ => format!(
                "the report keeps only {}; to see another game, replay the solution",
                names.join(", ")
            ),
        })
    })
}
