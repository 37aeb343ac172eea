//! The options for CI: commands of the user's own, and gates.

use crate::cli::options::{JudgeOptions, PlayOptions};
use crate::cli::progress::Bar;
use crate::cli::terminal;
use crate::compare::{GatedReport, Session};
use crate::compile::{MAX_VARIABLES, Sanitize, Submission, check_variable};
use crate::error::Result;
use crate::run::{Engine, Settings};
use crate::text::defused;
use std::path::PathBuf;

const OWN_COMMAND: &str = "A command of your own";

/// What `run`, `compare`, `replay` and `tune` have in common.
#[derive(clap::Args)]
pub struct Inputs {
    #[command(flatten)]
    pub play: PlayOptions,
    #[command(flatten)]
    pub judging: JudgeOptions,
    /// Give each solution this variable. It has none of the shell's. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = variable, help_heading = "Judging")]
    env: Vec<(String, String)>,
    /// Build C and C++ with AddressSanitizer and UBSan, and stop at the first fault that they find
    #[arg(long, help_heading = "Judging")]
    sanitize: bool,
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

fn variable(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE")?;
    check_variable(name, value).map(|()| (name.into(), value.into()))
}

impl Inputs {
    pub fn prepare(&self) -> Result<(Engine, Settings)> {
        let (mut engine, mut settings) = self.judging.prepare()?;
        settings.conditions.variables = self.env.iter().cloned().collect();
        settings.conditions.sanitize = self.sanitize.then_some(Sanitize::Strictly);
        if settings.conditions.variables.len() > MAX_VARIABLES {
            return refuse!("a solution may be given up to {MAX_VARIABLES} variables");
        }
        self.play.apply(&mut engine, &mut settings).map(|()| (engine, settings))
    }

    /// Says where a solution will not get what its user evidently expects. `tuned` are variables
    /// that it is given besides those of `--env`.
    pub fn warn_about(&self, submission: &Submission, tuned: &[&str]) {
        let warn = |text: &str| {
            terminal::note(&defused(&format!("warning: {} {text}", submission.name())))
        };
        if self.sanitize && submission.code().is_some() && !submission.can_be_sanitized() {
            warn("is not C or C++, so it runs without sanitizers");
        } else if self.sanitize && submission.code().is_none() {
            warn("is built already, so it has only the sanitizers that it was built with");
        }
        let given = self.env.iter().map(|(name, _)| &**name).chain(tuned.iter().copied());
        let given = Vec::from_iter(given.chain(["PATH", "HOME", "USER", "TMPDIR"]));
        for name in submission.variables_read() {
            if std::env::var_os(&name).is_some() && !given.contains(&&*name) {
                warn(&format!(
                    "reads {name}, but gets no variable of the shell's: add --env {name}=\"${name}\""
                ));
            }
        }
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
