//! Opens a report that was saved as JSON, and refuses one that no run could have written.

use super::tasks::{self, FAILED, NOT_REACHED, RIGHT};
use super::{GameResult, Group, Limits, Outcome, Plan, Report, SCHEMA, Verdict};
use crate::error::{Blame, Error, Result};
use crate::text::{self, counted, excerpt};
use serde::Deserialize;
use std::path::Path;

/// Room for the largest run, several times over.
const MAX_BYTES: u64 = 1 << 30;
/// Above any game that ends within the limits, and low enough for a run's sum to fit 64 bits.
const MAX_FLIPS: u64 = 1 << 43;

impl Report {
    /// Whether a path names a saved report and not a solution.
    pub fn is_saved_at(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    }

    pub fn load(path: &Path) -> Result<Report> {
        #[derive(Deserialize)]
        struct Versioned {
            schema: u32,
        }
        let (name, source) = (text::path_name(path), text::read(path, MAX_BYTES)?);
        let unreadable = format!("{name} is damaged, or is no report of `judge run --format json`");
        let cause = |error: serde_json::Error| text::one_line(error.to_string());
        let Versioned { schema } =
            serde_json::from_str(&source).map_err(cause).blame_input(&unreadable)?;
        if schema != SCHEMA {
            let remedy =
                if schema > SCHEMA { "upgrade the judge" } else { "no release wrote that" };
            return Err(Error::Input(format!(
                "{name} has schema {schema}, and this judge reads schema {SCHEMA}: {remedy}"
            )));
        }
        let report: Report =
            serde_json::from_str(&source).map_err(cause).blame_input(&unreadable)?;
        if report.results.is_empty() {
            return Err(Error::Input(format!("{name} is damaged: it holds no result")));
        }
        for outcome in &report.results {
            let context =
                format!("{name} is damaged in the result of {}", excerpt(&outcome.solution));
            check_outcome(outcome, &report.plan).blame_input(context)?;
        }
        Ok(report)
    }
}

fn check_outcome(outcome: &Outcome, plan: &Plan) -> Result<(), String> {
    tasks::suite(outcome.task).check(plan)?;
    Limits::check_seconds(outcome.limits.cpu_seconds)?;
    outcome.limits.total_cpu_seconds.map(Limits::check_total_seconds).transpose()?;
    Limits::check_mib(outcome.limits.memory_mib)?;
    if outcome.score.is_some() != matches!(plan, Plan::Standard | Plan::Extended { .. }) {
        return Err("the standard suite has a score, and other games have none".into());
    }
    outcome.groups.iter().try_for_each(check_marks)?;
    outcome.games().iter().try_for_each(check_game)?;
    let has_failed = outcome.games().iter().any(|game| game.verdict != Verdict::Accepted)
        || outcome.groups.iter().any(|group| group.passed != group.total);
    if outcome.verdict != Verdict::CompileError
        && has_failed == (outcome.verdict == Verdict::Accepted)
    {
        return Err(format!("its games or cases do not bear out the verdict {}", outcome.verdict));
    }
    let (found, least) = (outcome.games().len(), fewest_games(plan));
    if outcome.verdict == Verdict::Accepted && outcome.task.rules().is_some() && found < least {
        return Err(format!("it lists {} of {least}", counted(found, "game")));
    }
    Ok(())
}

fn fewest_games(plan: &Plan) -> usize {
    match plan {
        Plan::Games { games, .. } | Plan::Extended { shuffles: games } => *games as usize,
        _ => 1,
    }
}

fn check_game(game: &GameResult) -> Result<(), String> {
    let GameResult { id, flips, .. } = game;
    match game.par {
        _ if game.pairs != id.pairs => {
            Err(format!("{id} does not have {}", counted(game.pairs, "pair")))
        }
        _ if *flips > MAX_FLIPS => Err(format!("{id} cannot have taken {flips} flips")),
        Some(par) if par > *flips => {
            Err(format!("{id} has {flips} flips, fewer than its par of {par}"))
        }
        None if game.verdict == Verdict::Accepted => {
            Err(format!("{id} was accepted and has no par"))
        }
        _ => Ok(()),
    }
}

fn check_marks(group: &Group) -> Result<(), String> {
    let Some(marks) = &group.cases else { return Ok(()) };
    let is_sound = marks.chars().all(|mark| [RIGHT, FAILED, NOT_REACHED].contains(&mark))
        && (group.passed, group.total) == (Some(marks.matches(RIGHT).count()), Some(marks.len()));
    is_sound
        .then_some(())
        .ok_or_else(|| format!("the marks of the group {} do not add up", excerpt(&group.name)))
}
