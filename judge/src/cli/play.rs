//! `judge play`.

use super::options::{PlayOptions, protection};
use super::{Status, terminal};
use crate::catalog;
use crate::error::{Blame, Result};
use crate::problem::{Progress, Ruling, Seat, Tools, Verdict};
use crate::run::{Config, Engine, Settings};
use crate::sheet::{Sheet, Tone, colour, paint};
use crate::text::{defused, one_line, path_name, sentence, shell_word};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "It plays the first game that the options choose: shuffle-25-0, or a package's first test. \
    The player's lines are read from standard input, and the replies go to standard output. There is no time limit."
)]
pub struct Args {
    /// Wait on the named pipes DIR/in and DIR/out, for a program started as `./bot <DIR/in >DIR/out`
    #[arg(long, value_name = "DIR")]
    pipes: Option<PathBuf>,
    /// The seed that deals the game [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// A judge.toml with a seed or more languages
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Run a package's validator without confinement. Only for your own package
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    play: PlayOptions,
}

/// Standard output is the player's, so all else goes to standard error.
struct Aside;

impl Progress for Aside {
    fn note(&self, text: &str) {
        terminal::note(&defused(text));
    }

    fn show(&self, drawing: &str) {
        terminal::note(drawing.trim_end());
    }
}

pub fn run(args: Args) -> Result<Status> {
    let config = Config::read(args.config.as_deref())?;
    // A built-in task runs no program, and so needs no sandbox.
    let runs_nothing = args.play.task.is_none_or(|task| task.path().is_none());
    let mut engine = Engine::new(&config, protection(args.no_sandbox || runs_nothing)?)?;
    let mut settings = Settings::new(config);
    args.play.apply(&mut engine, &mut settings)?;
    let Settings { plan, jobs, .. } = &settings;
    let task = settings.task.or(plan.0.task().and_then(catalog::find)).unwrap_or_default();
    task.size_of(plan).blame_input("cannot play that")?;
    let seat = args.pipes.as_deref().map_or(Ok(Seat::Standard), Seat::pipes_in)?;
    if let Seat::Pipes { input, output } = &seat {
        let word = |path: &Path| shell_word(&path_name(path));
        let joined = format!("<{} >{}", word(input), word(output));
        Aside.note(&format!("Waiting for a program: `./bot {joined}`, or in gdb `run {joined}`."));
    }
    let tools = Tools { builder: &engine.builder, jobs: *jobs, progress: &Aside };
    let ruling = task.referee(plan, args.seed.unwrap_or(settings.seed), &seat, tools)?;
    match seat {
        Seat::Standard => Aside.show(&account(&ruling)),
        Seat::Pipes { .. } => terminal::print(&account(&ruling))?,
    }
    Ok(Status::passed_if(ruling.fault.is_none()))
}

fn account(Ruling { test, fault, summary }: &Ruling) -> String {
    let (mut sheet, tone) =
        (Sheet::default(), if fault.is_none() { Tone::Good } else { Tone::Bad });
    let verdict = fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict);
    let title = paint(colour(tone).bold(), format_args!("{} {verdict}", tone.mark()));
    let gap = if summary.is_empty() { "" } else { ": " };
    sheet.margin_line(format_args!("{title} in {}{gap}{summary}", one_line(test)));
    fault.iter().for_each(|fault| sheet.remark(tone, &sentence(&one_line(&fault.message))));
    sheet.finish()
}
