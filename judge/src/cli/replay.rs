//! `judge replay`.

use super::Status;
use super::options::{JudgeOptions, PlayOptions};
use super::output::{self, check_destination, deliver, deliver_text};
use super::progress::Bar;
use super::run::inputs;
use super::run::options::CommandOptions;
use crate::compile::Submission;
use crate::error::{Error, Result};
use crate::problem::{Feedback, Outcome, Verdict};
use crate::report::{html, text};
use crate::run::Report;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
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
    let mut report = match &args.solution {
        Some(path) if Report::is_saved_at(path) => Report::load(path)?,
        _ => play(&args)?,
    };
    if report.results.iter().all(|outcome| outcome.verdict == Verdict::CompileError) {
        return deliver_text(None, &text::render(&report)).map(|()| Status::Failed);
    }
    report.feedback =
        args.judging.feedback.map_or(report.feedback, |asked| asked.min(report.feedback));
    let is_page = args
        .format
        .map_or(output::Format::implied_by(destination) == output::Format::Html, |format| {
            format == Format::Html
        });
    let (shown, subjects) = match choose(&report, args.play.game.map(|game| game.to_string()))? {
        Some((outcome, game)) => {
            let show = if is_page { html::replay } else { text::replay };
            (
                show(outcome, &game, report.feedback).unwrap_or_default(),
                std::slice::from_ref(outcome),
            )
        }
        None => (
            if is_page { html::render(&report) } else { text::render(&report) },
            &report.results[..],
        ),
    };
    match is_page {
        true => deliver(destination, |out| out.write_all(shown.as_bytes()))?,
        false => deliver_text(destination, &shown)?,
    }
    Ok(Status::passed_if(subjects.iter().all(|outcome| outcome.verdict == Verdict::Accepted)))
}

fn play(args: &Args) -> Result<Report> {
    let (mut engine, mut settings) = args.judging.prepare()?;
    args.play.apply(&mut engine, &mut settings)?;
    let loaded = args.solution.iter().map(|path| Submission::load(path, engine.languages()));
    let submissions = loaded.chain(args.commands.submissions().map(Ok));
    let Ok([submission]) = <[_; 1]>::try_from(submissions.collect::<Result<Vec<_>>>()?) else {
        return Err(Error::Input("a replay is of one solution or one --command".into()));
    };
    if engine.task_of(&submission, &settings)?.id() == "findpairs" {
        return Err(Error::Input(
            "findpairs has no games to replay; `judge solve --explain KNOWN` explains a case"
                .into(),
        ));
    }
    let outcome = engine.judge(&submission, &settings, &Bar::new(submission.name()))?;
    Ok(engine.report(&settings, vec![outcome]))
}

/// `None` for a report that keeps no game, which is then shown whole.
fn choose(report: &Report, game: Option<String>) -> Result<Option<(&Outcome, String)>> {
    if report.feedback == Feedback::Verdict {
        return Err(Error::Input("the feedback level `verdict` allows no replay".into()));
    }
    let kept = || {
        report.results.iter().flat_map(|outcome| {
            outcome
                .details
                .iter()
                .flat_map(|details| details.kept())
                .map(move |name| (outcome, name))
        })
    };
    let has_failed = |outcome: &Outcome, name: &String| {
        outcome.failure.iter().any(|failure| failure.test.as_ref() == Some(name))
    };
    let wanted = kept().filter(|(_, name)| game.as_ref().is_none_or(|game| game == name));
    let chosen = wanted.min_by_key(|(outcome, name)| !has_failed(outcome, name));
    if chosen.is_some() || game.is_none() {
        return Ok(chosen);
    }
    Err(Error::Input(match Vec::from_iter(kept().map(|(_, name)| name)).join(", ").as_str() {
        "" => "the report has no game to replay".into(),
        names => format!("the report keeps only {names}; to see another game, replay the solution"),
    }))
}
