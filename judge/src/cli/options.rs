//! The options that the commands which judge have in common.

use crate::catalog::{self, Task};
use crate::error::{Blame, Result};
use crate::memory::game::findpairs::Known;
use crate::memory::game::id::order_count;
use crate::memory::game::{Dealer, Deck, MAX_PAIRS};
use crate::memory::{Case, Choice, STANDARD_PAIRS, STANDARD_SHUFFLES, testdata};
use crate::package::Scope;
use crate::problem::{Feedback, Form, Limits, MAX_TESTS};
use crate::run::{Config, Engine, Settings};
use crate::sandbox::Protection;
use crate::text::printable;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use strum::VariantNames;

const MAX_JOBS: i64 = 256;
/// 105 orders: as many games as the standard shuffles.
const EXHAUSTIVE_PAIRS: u32 = 4;

/// How solutions are judged.
#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct JudgeOptions {
    /// The seed that deals the games [default: 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// CPU time for each game or case [default: 2, 10 for ioi2010, or a package's own]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<f64>,
    /// CPU time for all games or cases together; a tenth as much may be slept [default: 120, and
    /// 200 for findpairs; more for more games; none for a package]
    #[arg(long, value_name = "SECONDS", value_parser = total_seconds)]
    pub total_time_limit: Option<f64>,
    /// Memory for each game or case [default: 256, or a package's own]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    pub memory_limit: Option<u64>,
    /// How much of a loss is shown: points and faults, also the failing input, or also why [default: full]
    #[arg(long, value_name = "LEVEL", value_parser = one_of::<Feedback>())]
    pub feedback: Option<Feedback>,
    /// A judge.toml with a seed, points, limits, feedback or more languages
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// How many programs run at once [default: the cores that this process may use]
    #[arg(long, short, value_name = "J", value_parser = jobs())]
    pub jobs: Option<u32>,
    /// Run without confinement. Only for your own code
    #[arg(long)]
    pub no_sandbox: bool,
}

/// What is played.
#[derive(clap::Args)]
#[command(
    next_help_heading = "Games (any but --task and --form replace the standard suite, and give no score)"
)]
pub struct PlayOptions {
    #[arg(long, value_name = "TASK", value_parser = task)]
    #[arg(help = format!("{TASKS} [default: what the source evidently is, else memory]"))]
    pub task: Option<Task>,
    /// A whole program, a function `play` or a class `OptimalMemoryGame` [default: what the source evidently does]
    #[arg(long, value_parser = one_of::<Form>())]
    pub form: Option<Form>,
    /// Pairs in each game [default: 25, and 4 for the exhaustive dealer]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_PAIRS)))]
    pairs: Option<u32>,
    /// How many games, or tests from a package's generators/seeded [default: 100 shuffles, 1 against
    /// the adversary, or every order]
    #[arg(long, value_name = "G", value_parser = value_parser!(u32).range(1..=i64::from(MAX_TESTS)))]
    pub games: Option<u32>,
    /// Who deals [default: shuffle]
    #[arg(long, value_parser = dealer_parser(), ignore_case = true)]
    dealer: Option<Dealer>,
    /// One game by its name, such as shuffle-25-0, or a package's test or group, such as secret/03
    #[arg(long, value_name = "ID", group = "one-plan", conflicts_with_all = SERIES)]
    pub game: Option<String>,
    /// One game laid out by position, such as "1 2 2 1"
    #[arg(long, value_name = "CARDS", group = "one-plan", conflicts_with_all = SERIES)]
    deck: Option<Deck>,
    /// findPairs cases of your own, as TSV, CSV or separated by spaces
    #[arg(long, value_name = "FILE", group = "one-plan", conflicts_with_all = SERIES)]
    pub testdata: Option<PathBuf>,
    /// One findPairs case
    #[arg(long, value_name = "KNOWN", allow_hyphen_values = true, group = "one-plan", conflicts_with_all = SERIES)]
    case: Option<Known>,
}

const SERIES: [&str; 3] = ["pairs", "games", "dealer"];

pub const TASKS: &str = "memory, ioi2010, findpairs, or a problem package: a folder, .zip or .kpp";

pub fn task(name: &str) -> Result<Task> {
    catalog::open(name, Path::new(""))
        .map_err(|error| crate::error::Error::Input(printable(error.to_string())))
}

pub fn jobs() -> impl TypedValueParser<Value = u32> {
    value_parser!(u32).range(1..=MAX_JOBS)
}

pub fn protection(no_sandbox: bool) -> Result<Protection> {
    if no_sandbox { Ok(Protection::Off) } else { Protection::best() }
}

pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

fn dealer_parser() -> impl TypedValueParser<Value = Dealer> {
    PossibleValuesParser::new(["shuffle", "adversary", "exhaustive"])
        .try_map(|name| name.parse::<Dealer>())
}

pub fn seconds(text: &str) -> Result<f64, Box<dyn Error + Send + Sync>> {
    Ok(Limits::check_seconds(text.parse()?)?)
}

pub fn total_seconds(text: &str) -> Result<f64, Box<dyn Error + Send + Sync>> {
    Ok(Limits::check_total_seconds(text.parse()?)?)
}

pub fn mebibytes(text: &str) -> Result<u64, Box<dyn Error + Send + Sync>> {
    Ok(Limits::check_mib(text.parse()?)?)
}

impl JudgeOptions {
    /// The engine, and the settings for the standard suite. An option comes before `judge.toml`.
    pub fn prepare(&self) -> Result<(Engine, Settings)> {
        let config = Config::read(self.config.as_deref())?;
        let mut engine = Engine::new(&config, protection(self.no_sandbox)?)?;
        if let (Some(path), Some(_)) = (&self.config, config.seed) {
            engine.keep_secret(path)?;
        }
        let standard = Settings::new(config);
        let settings = Settings {
            seed: self.seed.unwrap_or(standard.seed),
            feedback: self.feedback.unwrap_or(standard.feedback),
            jobs: self.jobs.map_or(standard.jobs, |jobs| jobs as usize),
            time_limit: self.time_limit,
            total_time_limit: self.total_time_limit,
            memory_limit: self.memory_limit,
            config_file: self.config.clone(),
            ..standard
        };
        Ok((engine, settings))
    }
}

impl PlayOptions {
    /// Puts the task, the form and any chosen games into `settings`.
    pub fn apply(&self, engine: &mut Engine, settings: &mut Settings) -> Result<()> {
        (settings.task, settings.form) = (self.task, self.form);
        let choice = if let Some(path) = &self.testdata {
            let cases = testdata::read(path)?.into_cases()?;
            engine.keep_secret(path).map(|()| Choice::Cases { cases })?
        } else if let Some(known) = &self.case {
            Choice::Cases { cases: vec![Case::from(known.clone())] }
        } else if let Some(deck) = &self.deck {
            Choice::Deck { deck: deck.clone() }
        } else if let Some(name) = &self.game {
            if let Some(package) = self.task.filter(|task| task.path().is_some()) {
                settings.plan = package.plan_for(name).unwrap_or_default();
                return Ok(());
            }
            Choice::Game { id: name.parse().blame_input("--game")? }
        } else if let (Some(games), None, None) = (self.games, self.pairs, self.dealer)
            && self.task.is_some_and(|task| task.path().is_some())
        {
            settings.plan = Scope::Seeded { games }.into();
            return Ok(());
        } else if self.pairs.is_some() || self.games.is_some() || self.dealer.is_some() {
            self.series()?
        } else {
            Choice::Standard
        };
        settings.plan = choice.into();
        Ok(())
    }

    fn series(&self) -> Result<Choice> {
        let dealer = self.dealer.unwrap_or(Dealer::Shuffle);
        let usual = if dealer == Dealer::Exhaustive { EXHAUSTIVE_PAIRS } else { STANDARD_PAIRS };
        let pairs = self.pairs.unwrap_or(usual);
        let games = match dealer {
            Dealer::Exhaustive => order_count(pairs).blame_input("--pairs")?,
            Dealer::Adversary => self.games.unwrap_or(1),
            _ => self.games.unwrap_or(STANDARD_SHUFFLES),
        };
        Ok(Choice::Games { dealer, pairs, games })
    }
}
