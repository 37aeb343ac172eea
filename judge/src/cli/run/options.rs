//! The options for CI: commands of the user's own, and gates.

use crate::cli::options::{JudgeOptions, PlayOptions};
use crate::cli::progress::Bar;
use crate::compare::{GatedReport, Session};
use crate::compile::Submission;
use crate::error::Result;
use crate::run::{Engine, Settings};
use std::path::PathBuf;

const OWN_COMMAND: &str = "A command of your own";

/// What `run`, `compare` and `replay` have in common.
#[derive(clap::Args)]
pub struct Inputs {
    #[command(flatten)]
    pub play: PlayOptions,
    #[command(flatten)]
    pub judging: JudgeOptions,
    /// Judge a command, such as ".venv/bin/python bot.py". It is split into words, and no shell runs it
    #[arg(long, value_name = "WORDS", value_parser = words, help_heading = OWN_COMMAND)]
    command: Vec<Words>,
    /// A file or folder that the command may read, besides its program and its file arguments
    #[arg(long, value_name = "PATH", requires = "command", help_heading = OWN_COMMAND)]
    allow_read: Vec<PathBuf>,
}

#[derive(Clone)]
struct Words(Vec<String>);

fn words(line: &str) -> Result<Words, &'static str> {
    match shlex::split(line) {
        None => Err("a quotation mark is not closed"),
        Some(words) if words.is_empty() => Err("the command is empty"),
        Some(words) => Ok(Words(words)),
    }
}

impl Inputs {
    pub fn prepare(&self) -> Result<(Engine, Settings)> {
        let (mut engine, mut settings) = self.judging.prepare()?;
        self.play.apply(&mut engine, &mut settings).map(|()| (engine, settings))
    }

    pub fn commands(&self) -> impl ExactSizeIterator<Item = Submission> {
        self.command
            .iter()
            .map(|words| Submission::command(words.0.clone(), self.allow_read.clone()))
    }

    /// The solutions at `paths`, and then the commands.
    pub fn submissions(&self, paths: &[PathBuf], engine: &Engine) -> Result<Vec<Submission>> {
        let loaded = paths.iter().map(|path| Submission::load(path, engine.languages()));
        loaded.chain(self.commands().map(Ok)).collect()
    }

    /// All that a command may read: what is `named`, and what its options name.
    pub fn files<'a>(&'a self, named: impl IntoIterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
        let options = self.play.testdata.iter().chain(&self.judging.config).chain(&self.allow_read);
        let programs = self.command.iter().filter_map(|words| which::which(&words.0[0]).ok());
        let words = self.command.iter().flat_map(|words| &words.0).map(PathBuf::from);
        let own = programs.chain(words.filter(|path| path.is_file()));
        let package = self.play.task.and_then(|task| task.path().map(PathBuf::from));
        named.into_iter().chain(options).cloned().chain(own).chain(package).collect()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Gates")]
pub struct GateOptions {
    /// Fail below this score
    #[arg(long, value_name = "X", value_parser = amount)]
    min_score: Option<f64>,
    /// Let a loss of up to this many wasted flips a game, or points a test, pass a comparison [default: 0]
    #[arg(long, value_name = "LOSS", value_parser = amount)]
    pub tolerance: Option<f64>,
}

fn amount(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|amount: &f64| amount.is_finite() && *amount >= 0.0)
        .ok_or("it must be a number from 0 up")
}

impl GateOptions {
    /// Refuses, before any game is played, a gate that could not be checked.
    pub fn session<'a>(&self, engine: &'a Engine, settings: Settings) -> Result<Session<'a>> {
        if self.min_score.is_some() && !settings.plan.0.is_scored() {
            return refuse!(
                "--min-score needs the standard suite: other games and cases give no score"
            );
        }
        if self.min_score.is_some() && settings.task.is_some_and(|task| task.minimises()) {
            return refuse!("--min-score does not fit a problem in which a lower score is better");
        }
        let tolerance = self.tolerance.unwrap_or(0.0);
        Ok(Session { engine, settings, tolerance, progress: |label| Box::new(Bar::new(label)) })
    }

    pub fn require_score(&self, gated: &mut GatedReport) {
        self.min_score.into_iter().for_each(|least| gated.require_score(least));
    }
}
