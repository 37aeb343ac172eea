//! `judge run`.

pub(super) mod options;

use super::Status;
use super::options::{JudgeOptions, PlayOptions};
use super::output::{OutputOptions, Subject};
use crate::compare::{Baseline, GatedReport};
use crate::compile::Submission;
use crate::error::{Error, Result};
use crate::problem::{Feedback, Verdict};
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
        Ok((gated, chosen_feedback)) => {
            let is_accepted =
                gated.report.results.iter().all(|outcome| outcome.verdict == Verdict::Accepted);
            let status = Status::passed_if(is_accepted && gated.gates_hold());
            args.output.write(gated, Subject::Run, chosen_feedback).map(|()| status)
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
fn judge(args: &Args) -> Result<(GatedReport, Option<Feedback>), Unjudged> {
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
    let session = args.gates.session(&engine, settings)?;
    let loaded = args.solutions.iter().map(|path| Submission::load(path, engine.languages()));
    let submissions = loaded.chain(args.commands.submissions().map(Ok)).collect::<Result<Vec<_>>>();
    let submissions = submissions.map_err(Unjudged::Unreadable)?;
    let mut gated = session.run(&submissions, baseline.as_ref())?;
    args.gates.require_score(&mut gated);
    Ok((gated, args.judging.feedback.or(session.settings.config.feedback)))
}
