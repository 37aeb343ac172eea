//! Whether a new solution is worse than an old one, and the other gates of a CI job.

mod baseline;
mod cases;
mod change;
mod failures;
mod gates;
mod signs;

pub use baseline::Baseline;
pub use change::{Change, FALSE_ALARM_RATE, GameChange};
pub use failures::{Failures, LostGame, Player, Search};
pub use gates::Findings;

use crate::game::findpairs::Known;
use crate::game::{Dealer, GameId};
use crate::run::tasks::games::SCALE_GAME;
use crate::run::{GameResult, Outcome, Report, Verdict};
use failures::up_to_failure;
use serde::Serialize;

/// How many shuffles `judge compare` plays by default.
pub const DEFAULT_SHUFFLES: u32 = 1000;

/// A new solution's result, held against an old one's on the same games or cases.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub old: Side,
    pub new: Side,
    pub worse: bool,
    pub conclusion: Conclusion,
    /// The loss that is let pass, in flips a game.
    pub tolerance: f64,
    pub failures: Failures,
    /// `None` for findPairs, and if no game was finished by both.
    pub change: Option<Change>,
    /// For findPairs.
    pub cases: Option<cases::CaseChanges>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Side {
    pub solution: String,
    pub verdict: Verdict,
    pub score: Option<f64>,
}

/// The first of these that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Conclusion {
    /// It did not build, is no longer accepted, or fails a game that the old one does not.
    WorseVerdict,
    LostCases,
    MoreWaste,
    Better,
    NoWorse,
}

impl Comparison {
    /// `report` gives the seed and plan of both. An error says why the two cannot be compared.
    pub fn of(
        report: &Report,
        old: &Outcome,
        new: &Outcome,
        failures: Failures,
        tolerance: f64,
    ) -> Result<Comparison, String> {
        if old.task != new.task {
            return Err(format!("one is for the task {} and the other for {}", old.task, new.task));
        }
        check_same_games(old, new)?;
        let change = Change::between(up_to_failure(old), up_to_failure(new));
        let cases =
            new.task.rules().is_none().then(|| cases::changes(report, old, new)).transpose()?;
        let conclusion = if new.verdict == Verdict::CompileError
            || failures.lost.is_some()
            || progress(new) < progress(old)
        {
            Conclusion::WorseVerdict
        } else if cases.as_ref().is_some_and(|cases| cases.lost > 0) {
            Conclusion::LostCases
        } else if change.as_ref().is_some_and(|change| change.is_worse_by(tolerance)) {
            Conclusion::MoreWaste
        } else if progress(new) > progress(old)
            || change.as_ref().is_some_and(Change::is_better)
            || cases.as_ref().is_some_and(|cases| cases.gained > 0)
        {
            Conclusion::Better
        } else {
            Conclusion::NoWorse
        };
        let worse = !matches!(conclusion, Conclusion::Better | Conclusion::NoWorse);
        let side = |outcome: &Outcome| Side {
            solution: outcome.solution.clone(),
            verdict: outcome.verdict,
            score: outcome.score,
        };
        Ok(Comparison {
            old: side(old),
            new: side(new),
            worse,
            conclusion,
            tolerance,
            failures,
            change,
            cases,
        })
    }

    fn lost_inputs(&self) -> &[Known] {
        self.cases.as_ref().map_or(&[], |cases| &cases.shortest_lost)
    }
}

/// Orders verdicts: any failure is below `accepted`, and an earlier one below a later one.
fn progress(outcome: &Outcome) -> usize {
    if outcome.verdict == Verdict::Accepted { usize::MAX } else { up_to_failure(outcome).len() }
}

/// A failure ends a list of games early, and the largest game has to be earned. Nothing else may differ.
fn check_same_games(old: &Outcome, new: &Outcome) -> Result<(), String> {
    for (old, new) in up_to_failure(old).iter().zip(up_to_failure(new)) {
        if old.id != new.id {
            return Err(format!("one played {} where the other played {}", old.id, new.id));
        }
        if let (Some(old_par), Some(new_par)) = (old.par, new.par)
            && old_par != new_par
            && has_one_par(old.id)
        {
            return Err(format!(
                "{} had other cards: its par is {old_par} in one and {new_par} in the other",
                old.id
            ));
        }
    }
    let missing = |from: &Outcome, other: &Outcome| -> Option<GameResult> {
        let next = up_to_failure(other).get(from.games().len()).copied();
        next.filter(|game| from.verdict == Verdict::Accepted && game.id != SCALE_GAME)
    };
    match missing(old, new).or(missing(new, old)) {
        Some(game) => Err(format!("one of them lacks the game {}", game.id)),
        None => Ok(()),
    }
}

/// Dealt by order of reveal, so that every player meets the same luck.
fn has_one_par(game: GameId) -> bool {
    matches!(game.dealer, Dealer::Shuffle | Dealer::Adversary | Dealer::Exhaustive)
}
