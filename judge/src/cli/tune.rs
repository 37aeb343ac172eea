//! `judge tune`.

use super::output::{Format, OutputOptions, deliver, deliver_page, deliver_text};
use super::progress::Bar;
use super::run::options::Inputs;
use super::{Status, terminal};
use crate::error::{Blame, Result};
use crate::report;
use crate::tune::{self, DEFAULT_SETTINGS, MAX_SETTINGS, Parameter, Space, Tuner, Tuning};
use clap::value_parser;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

const MAX_BUDGET: Duration = Duration::from_hours(30 * 24);

#[derive(clap::Args)]
#[command(
    after_help = "Each setting is passed as environment variables. --games is the most that one setting \
    plays in the race [default: 1000, or 200 for a package]; the best then plays as many fresh ones. \
    Ctrl-C gives the best so far. The formats are text, json, html and csv."
)]
pub struct Args {
    /// A source file, an executable, or a folder that holds one solution
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    solution: Option<PathBuf>,
    /// A variable and its values: K=1..20, T=0..1:0.25 or P=0.1,0.3,0.5. May be repeated
    #[arg(long, value_name = "NAME=VALUES", required = true)]
    param: Vec<Parameter>,
    /// The most time to take: seconds, or a time such as 90s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = budget)]
    budget: Option<Duration>,
    /// The most settings to try. A larger space is sampled
    #[arg(long, value_name = "COUNT", default_value_t = DEFAULT_SETTINGS,
        value_parser = value_parser!(u32).range(2..=i64::from(MAX_SETTINGS)))]
    settings: u32,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: OutputOptions,
}

fn budget(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    let written = || text.parse::<jiff::SignedDuration>().ok()?.try_into().ok();
    let time = seconds.or_else(written).ok_or("write seconds, or a time such as 90s, 10m or 2h")?;
    (!time.is_zero() && time <= MAX_BUDGET)
        .then_some(time)
        .ok_or("it must be above 0, and 720h at most")
}

pub fn run(args: Args) -> Result<Status> {
    let Args { solution, param, budget, inputs, output, .. } = &args;
    let fits = |format| matches!(format, Format::Text | Format::Json | Format::Html | Format::Csv);
    if !output.targets().all(|(format, _)| fits(format)) {
        return refuse!("the formats of a tuning are text, json, html and csv");
    }
    output.check(&inputs.files(solution))?;
    let (engine, settings) = inputs.prepare()?;
    let [submission] = &inputs.submissions(solution.as_slice(), &engine)?[..] else {
        return refuse!("a tuning is of one solution or one --command");
    };
    inputs.warn_about(submission, &Vec::from_iter(param.iter().map(|it| &*it.name)));
    let tuned = Tuner {
        engine: &engine,
        settings,
        submission,
        space: Space(param.clone()),
        most_settings: args.settings as usize,
        tests: inputs.play.games,
        budget: *budget,
        progress: &Bar::new(submission.name()),
        interrupt: &*catch_interrupt()?,
    }
    .tune()?;
    match tuned {
        Ok(tuning) => write(output, &tuning).map(|()| Status::passed_if(tuning.best.is_some())),
        Err(unbuilt) => {
            terminal::note(report::text::render(&unbuilt).trim_end());
            Ok(Status::Failed)
        }
    }
}

/// Any number of signals only set the flag: `timeout` and the like send theirs twice.
fn catch_interrupt() -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, flag.clone()).blame_host("cannot catch Ctrl-C")?;
    }
    Ok(flag)
}

/// Writes every format, even after one has failed.
fn write(output: &OutputOptions, tuning: &Tuning) -> Result<()> {
    let each = output.targets().map(|(format, path)| match format {
        Format::Json => deliver(path, |out| report::write_json(out, tuning)),
        Format::Csv => deliver(path, |out| tune::csv(out, tuning)),
        Format::Html => deliver_page(path, tune::page(tuning)),
        _ => deliver_text(path, &tune::text(tuning)),
    });
    each.fold(Ok(()), Result::and)
}
