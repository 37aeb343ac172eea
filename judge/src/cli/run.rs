//! `judge run`.

pub(super) mod options;

use super::output::OutputOptions;
use super::{Status, terminal};
use crate::compare::{Baseline, GatedReport, History, Watcher};
use crate::error::{Error, Result};
use crate::problem::{Feedback, Outcome, Verdict};
use crate::report::Gate;
use crate::run::Report;
use crate::text::printable;
use options::{GateOptions, Inputs};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A source file, an executable, or a folder that holds one solution. Saved JSON reports, in
    /// order, give a history
    #[arg(value_name = "SOLUTION", required_unless_present = "command")]
    solutions: Vec<PathBuf>,
    /// Judge again whenever a solution is saved, and say what changed. Ctrl-C ends it
    #[arg(long)]
    watch: bool,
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

/// What one judging ends in.
struct Judged {
    gated: GatedReport,
    /// The user's own level, if any.
    feedback: Option<Feedback>,
    /// Without those of a history.
    latest: Vec<Outcome>,
    /// From the results that it was given as the earlier ones.
    changes: Vec<Gate>,
}

pub fn run(args: Args) -> Result<Status> {
    let inputs = args.inputs.files(args.solutions.iter().chain(&args.baseline));
    args.output.check(&inputs)?;
    if args.watch {
        return watch(&args, inputs);
    }
    let mut is_unreadable = false;
    match judge(&args, &[], &mut is_unreadable) {
        Ok(Judged { gated, feedback, latest, .. }) => {
            let is_accepted = latest.iter().all(|one| one.verdict == Verdict::Accepted);
            let status = Status::passed_if(is_accepted && gated.gates_hold());
            drop(latest);
            args.output.write(gated, feedback).map(|()| status)
        }
        // Gradescope must be told whose fault it is that there is no report.
        Err(error @ Error::Input(_)) if is_unreadable && args.output.is_for_gradescope() => {
            args.output.write_without_result(&error, true).map(|()| Status::Failed)
        }
        Err(error) => args.output.write_without_result(&error, false).and(Err(error)),
    }
}

/// Ends only if the options themselves are bad, since no save could mend that.
fn watch(args: &Args, mut inputs: Vec<PathBuf>) -> Result<Status> {
    // A package is read once.
    inputs.retain(|path| args.inputs.play.task.is_none_or(|task| task.path() != Some(path)));
    let outputs = args.output.targets().filter_map(|(_, path)| path.map(PathBuf::from));
    let (mut watcher, mut before) = (Watcher::new(inputs, outputs.collect()), Vec::new());
    loop {
        let mut is_unreadable = false;
        match judge(args, &before, &mut is_unreadable) {
            Ok(Judged { gated, feedback, latest, changes }) => {
                args.output.write(gated, feedback)?;
                changes
                    .iter()
                    .for_each(|it| terminal::note(&format!("\n{}", it.in_colour().trim_end())));
                // What does not build is no yardstick for the save that mends it.
                if before.is_empty() || latest.iter().all(|it| it.verdict != Verdict::CompileError)
                {
                    before = latest;
                }
            }
            Err(error) if before.is_empty() && !is_unreadable => return Err(error),
            Err(error) => terminal::complain(&printable(error.to_string())),
        }
        terminal::note("\nWatching for a save. Ctrl-C ends it.");
        watcher.await_save();
        terminal::note(&format!("\n{:─^80}\n", " saved "));
    }
}

fn judge(args: &Args, before: &[Outcome], is_unreadable: &mut bool) -> Result<Judged> {
    let Args { solutions, inputs, gates, baseline, output, .. } = args;
    let is_saved = |path: &PathBuf| Report::is_saved_at(path) && !path.is_dir();
    let (saved, paths): (Vec<_>, Vec<_>) = solutions.iter().cloned().partition(is_saved);
    if gates.tolerance.is_some() && baseline.is_none() {
        return refuse!("--tolerance needs a --baseline to compare with");
    }
    if output.is_for_gradescope() && solutions.len() + inputs.commands().len() > 1 {
        let remedy = "name its folder if it has several files";
        return refuse!("the format gradescope takes one solution: {remedy}");
    }
    // What a student hands in must never be believed as a result.
    if let Some(path) = saved.first().filter(|_| output.is_for_gradescope()) {
        *is_unreadable = true;
        return refuse!("{} is no source file", crate::text::path_name(path));
    }
    if !saved.is_empty() && baseline.is_some() {
        return refuse!(
            "give saved reports or a --baseline, not both; `judge compare` gates two reports"
        );
    }
    let (engine, mut settings) = inputs.prepare()?;
    let baseline = baseline.as_deref().map(Baseline::load).transpose()?;
    baseline.iter().try_for_each(|baseline| baseline.impose(&mut settings, inputs.judging.seed))?;
    let mut history = History::load(&saved)?;
    let is_live = paths.len() + inputs.commands().len() > 0;
    history.impose(&mut settings, inputs.judging.seed, is_live)?;
    let session = gates.session(&engine, settings)?;
    let submissions = inputs.submissions(&paths, &engine).inspect_err(|_| *is_unreadable = true)?;
    submissions.iter().for_each(|submission| inputs.warn_about(submission, &[]));
    let mut gated = match (!is_live).then(|| history.take_last(session.settings.feedback)).flatten()
    {
        Some(last) => GatedReport::new(last),
        None => session.run(&submissions, baseline.as_ref())?,
    };
    gates.require_score(&mut gated);
    let (latest, changes) = (gated.report.results.clone(), session.changes(before, &gated.report)?);
    history.lead(&mut gated)?;
    let feedback = inputs.judging.feedback.or(session.settings.config.feedback);
    Ok(Judged { gated, feedback, latest, changes })
}
