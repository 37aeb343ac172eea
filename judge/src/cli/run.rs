//! `judge run`.

pub(super) mod options;

use super::Status;
use super::output::OutputOptions;
use crate::compare::{Baseline, GatedReport};
use crate::error::{Error, Result};
use crate::problem::{Feedback, Verdict};
use options::{GateOptions, Inputs};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A source file, an executable, or a folder that holds one solution
    #[arg(value_name = "SOLUTION", required_unless_present = "command")]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    gates: GateOptions,
    /// Play the games of this saved report, and fail if the result is worse
    #[arg(long, value_name = "REPORT.json", help_heading = "Gates")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(args: Args) -> Result<Status> {
    let named = args.solutions.iter().chain(&args.baseline);
    args.output.check(&args.inputs.files(named))?;
    let mut is_unreadable = false;
    match judge(&args, &mut is_unreadable) {
        Ok((gated, chosen_feedback)) => {
            let is_accepted =
                gated.report.results.iter().all(|one| one.verdict == Verdict::Accepted);
            let status = Status::passed_if(is_accepted && gated.gates_hold());
            args.output.write(gated, chosen_feedback).map(|()| status)
        }
        // Gradescope must be told whose fault it is that there is no report.
        Err(error @ Error::Input(_)) if is_unreadable && args.output.is_for_gradescope() => {
            args.output.write_without_result(&error, true).map(|()| Status::Failed)
        }
        Err(error) => args.output.write_without_result(&error, false).and(Err(error)),
    }
}

/// Also gives the feedback level, if the user chose one.
fn judge(args: &Args, is_unreadable: &mut bool) -> Result<(GatedReport, Option<Feedback>)> {
    let Args { solutions, inputs, gates, baseline, output } = args;
    if gates.tolerance.is_some() && baseline.is_none() {
        return refuse!("--tolerance needs a --baseline to compare with");
    }
    if output.is_for_gradescope() && solutions.len() + inputs.commands().len() > 1 {
        let remedy = "name its folder if it has several files";
        return refuse!("the format gradescope takes one solution: {remedy}");
    }
    let (engine, mut settings) = inputs.prepare()?;
    let baseline = baseline.as_deref().map(Baseline::load).transpose()?;
    baseline.iter().try_for_each(|baseline| baseline.impose(&mut settings, inputs.judging.seed))?;
    let session = gates.session(&engine, settings)?;
    let submissions =
        inputs.submissions(solutions, &engine).inspect_err(|_| *is_unreadable = true)?;
    let mut gated = session.run(&submissions, baseline.as_ref())?;
    gates.require_score(&mut gated);
    Ok((gated, inputs.judging.feedback.or(session.settings.config.feedback)))
}
