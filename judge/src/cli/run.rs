//! `judge run`.

pub(super) mod options;

use super::Status;
use super::options::{JudgeOptions, PlayOptions};
use super::output::{OutputOptions, Subject};
use super::progress::Bar;
use crate::build::Submission;
use crate::compare::{Baseline, Findings, Player, Search};
use crate::error::{Error, Result};
use crate::run::{Engine, Feedback, Outcome, Settings, Verdict};
use crate::text::path_name;
use options::{CommandOptions, GateOptions};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A source file, an executable, or a folder that holds one solution
    #[arg(value_name = "SOLUTION", required_unless_present = "command")]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    judging: JudgeOptions,
    #[command(flatten)]
    commands: CommandOptions,
    #[command(flatten)]
    gates: GateOptions,
    /// Play the games of this saved report, and fail if the result is worse
    #[arg(long, value_name = "REPORT.json", help_heading = "Gates")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
}

/// Why there is no report. Gradescope must be told whose fault that is.
enum Unjudged {
    Unreadable(Error),
    Other(Error),
}

impl From<Error> for Unjudged {
    fn from(error: Error) -> Unjudged {
        Unjudged::Other(error)
    }
}

pub fn run(args: Args) -> Result<Status> {
    let named = args.solutions.iter().chain(&args.baseline);
    args.output.check(&inputs(named, &args.play, &args.judging, &args.commands))?;
    match judge(&args) {
        Ok((findings, chosen_feedback)) => {
            let is_accepted =
                findings.report.results.iter().all(|outcome| outcome.verdict == Verdict::Accepted);
            let status = Status::passed_if(is_accepted && findings.gates_hold());
            args.output.write(findings, Subject::Run, chosen_feedback).map(|()| status)
        }
        Err(Unjudged::Unreadable(error @ Error::Input(_))) if args.output.is_for_gradescope() => {
            args.output.write_without_result(&error, true).map(|()| Status::Failed)
        }
        Err(Unjudged::Unreadable(error) | Unjudged::Other(error)) => {
            args.output.write_without_result(&error, false).and(Err(error))
        }
    }
}

/// All the files and folders that a command reads: those `named`, and those of its options.
pub(super) fn inputs<'a>(
    named: impl IntoIterator<Item = &'a PathBuf>,
    play: &'a PlayOptions,
    judging: &'a JudgeOptions,
    commands: &CommandOptions,
) -> Vec<PathBuf> {
    let files = named.into_iter().chain(&play.testdata).chain(&judging.config);
    files.cloned().chain(commands.files()).collect()
}

/// Also gives the feedback level, if the user chose one.
fn judge(args: &Args) -> Result<(Findings, Option<Feedback>), Unjudged> {
    if args.gates.tolerance.is_some() && args.baseline.is_none() {
        return Err(Error::Input("--tolerance needs a --baseline to compare with".into()).into());
    }
    if args.output.is_for_gradescope()
        && args.solutions.len() + args.commands.submissions().len() > 1
    {
        return Err(Error::Input(
            "the format gradescope takes one solution: name its folder if it has several files"
                .into(),
        )
        .into());
    }
    let (mut engine, mut settings) = args.judging.prepare()?;
    args.play.apply(&mut engine, &mut settings)?;
    let baseline = args.baseline.as_deref().map(Baseline::load).transpose()?;
    baseline.iter().try_for_each(|baseline| baseline.impose(&mut settings, args.judging.seed))?;
    args.gates.check(&settings.plan)?;
    let loaded = args.solutions.iter().map(|path| Submission::load(path, engine.languages()));
    let submissions = loaded.chain(args.commands.submissions().map(Ok)).collect::<Result<Vec<_>>>();
    let submissions = submissions.map_err(Unjudged::Unreadable)?;

    let mut entries = Vec::new();
    for submission in &submissions {
        let (old, own_settings) = match &baseline {
            Some(baseline) => {
                let old = baseline.outcome_for(submission.name())?;
                (Some(old), baseline.settings_like(old, submission.evident_task(), &settings)?)
            }
            None => (None, settings.clone()),
        };
        engine.task_of(submission, &own_settings)?;
        entries.push((submission, old, own_settings));
    }
    let outcomes = entries
        .iter()
        .map(|(submission, _, settings)| judge_with_marks(&engine, submission, settings));
    let mut findings = Findings::new(engine.report(&settings, outcomes.collect::<Result<_>>()?));
    for (result, (submission, old, settings)) in entries.iter().enumerate() {
        if let (Some(old), Some(path)) = (old, &args.baseline) {
            let failures = Search { engine: &engine, settings, progress: &() }.failures(
                Player { outcome: old, submission: None },
                Player { outcome: &findings.report.results[result], submission: Some(submission) },
            )?;
            let tolerance = args.gates.tolerance.unwrap_or(0.0);
            findings.require_no_worse(result, old, &path_name(path), failures, tolerance)?;
        }
    }
    args.gates.require_score(&mut findings);
    Ok((findings, args.judging.feedback.or(settings.config.feedback)))
}

/// Keeps the mark of each case, which a comparison needs. Writing the report withholds them again.
pub(super) fn judge_with_marks(
    engine: &Engine,
    submission: &Submission,
    settings: &Settings,
) -> Result<Outcome> {
    let settings = Settings { feedback: settings.feedback.max(Feedback::Case), ..settings.clone() };
    engine.judge(submission, &settings, &Bar::new(submission.name()))
}
