//! `judge replay`.

use super::Status;
use super::output::{Format, check_destination, deliver, deliver_text};
use super::progress::Bar;
use super::run::options::Inputs;
use crate::catalog;
use crate::error::{Error, Result};
use crate::problem::{Feedback, Outcome, Verdict};
use crate::report::{html, text};
use crate::run::Report;
use std::path::{Path, PathBuf};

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
    #[arg(long, ignore_case = true, value_parser = ["text", "html"])]
    format: Option<String>,
    /// Write the replay to this file and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args) -> Result<Status> {
    let destination = args.output.as_deref();
    let inputs = args.inputs.files(&args.solution);
    destination.map(|path| check_destination(path, &inputs)).transpose()?;
    let mut report = match &args.solution {
        Some(path) if Report::is_saved_at(path) => Report::load(path)?,
        _ => play(&args)?,
    };
    if report.results.iter().all(|outcome| outcome.verdict == Verdict::CompileError) {
        return deliver_text(None, &text::render(&report)).map(|()| Status::Failed);
    }
    report.feedback = report.feedback.min(args.inputs.judging.feedback.unwrap_or(Feedback::Full));
    let is_page = args.format.as_ref().map(|name| name.eq_ignore_ascii_case("html"));
    let is_page = is_page.unwrap_or(Format::implied_by(destination) == Format::Html);
    // A solution has just been played on that alone, whose name may be a group's or a path.
    let is_saved = args.solution.as_deref().is_some_and(Report::is_saved_at);
    let chosen = choose(&report, args.inputs.play.game.filter(|_| is_saved))?;
    let show = if is_page { html::replay } else { text::replay };
    let shown = chosen.as_ref().and_then(|(outcome, game)| show(outcome, game, report.feedback));
    let shown = shown
        .unwrap_or_else(|| if is_page { html::render(&report) } else { text::render(&report) });
    let subjects = chosen.map_or(&report.results[..], |(outcome, _)| std::slice::from_ref(outcome));
    match is_page {
        true => deliver(destination, |out| out.write_all(shown.as_bytes()))?,
        false => deliver_text(destination, &shown)?,
    }
    Ok(Status::passed_if(subjects.iter().all(|outcome| outcome.verdict == Verdict::Accepted)))
}

fn play(args: &Args) -> Result<Report> {
    let (engine, mut settings) = args.inputs.prepare()?;
    settings.conditions.is_overheard = true;
    let [submission] = &args.inputs.submissions(args.solution.as_slice(), &engine)?[..] else {
        return refuse!("a replay is of one solution or one --command");
    };
    if engine.task_of(submission, &settings)? == catalog::open("findpairs", Path::new(""))? {
        return refuse!(
            "findpairs has no games to replay; `judge solve --explain KNOWN` explains a case"
        );
    }
    args.inputs.warn_about(submission, &[]);
    let outcome = engine.judge(submission, &settings, &Bar::new(submission.name()))?;
    Ok(engine.report(&settings, vec![outcome]))
}

/// `None` for a report that keeps no game, which is then shown whole.
fn choose(report: &Report, game: Option<String>) -> Result<Option<(&Outcome, String)>> {
    let may_have_games = report.results.iter().any(|outcome| outcome.details.is_some());
    if report.feedback == Feedback::Verdict && may_have_games {
        return refuse!("the feedback level `verdict` allows no replay");
    }
    let names = |outcome: &Outcome| outcome.details.as_ref().map_or(Vec::new(), |all| all.kept());
    let kept = || report.results.iter().flat_map(|one| std::iter::repeat(one).zip(names(one)));
    let has_failed = |outcome: &Outcome, name: &String| {
        outcome.failure.iter().any(|failure| failure.test.as_ref() == Some(name))
    };
    let wanted =
        kept().filter(|(_, name)| game.as_ref().is_none_or(|game| game.eq_ignore_ascii_case(name)));
    let chosen = wanted.min_by_key(|(outcome, name)| !has_failed(outcome, name));
    if chosen.is_some() || game.is_none() {
        return Ok(chosen);
    }
    Err(Error::Input(match Vec::from_iter(kept().map(|(_, name)| name)).join(", ").as_str() {
        "" => "the report has no game to replay".into(),
        names => format!("the report keeps only {names}; to see another game, replay the solution"),
    }))
}
