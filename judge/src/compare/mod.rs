//! Whether a new solution is worse than an old one, and the other gates of a CI job.

mod baseline;
mod cases;
mod failures;
mod figures;
mod gates;
mod history;
mod scores;
mod session;
mod watch;

pub use baseline::Baseline;
pub use gates::GatedReport;
pub use history::History;
pub use session::{Contestant, Session};
pub use watch::Watcher;

use crate::catalog;
use crate::problem::{Change, Outcome, TestChange, TestResult, Verdict};
use crate::run::Report;
use failures::{Failures, up_to_failure};
use scores::ScoreChange;
use serde::Serialize;

/// A new solution's result, held against an old one's on the same tests.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub old: Side,
    pub new: Side,
    pub worse: bool,
    pub conclusion: Conclusion,
    /// The loss that is let pass, for each test.
    pub tolerance: f64,
    pub failures: Failures,
    /// `None` if no test with a measure was finished by both.
    pub change: Option<Change<String>>,
    /// For tests with no measure.
    pub cases: Option<cases::CaseChanges>,
    /// For chosen tests that each have a score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<ScoreChange>,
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
    /// It did not build, is no longer accepted, or fails a test that the old one does not.
    WorseVerdict,
    LostCases,
    /// It passes the same tests, with a score that is less good.
    WorseScore,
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
        check_same_tests(old, new)?;
        let change = change_in_waste(old, new);
        let is_measured = catalog::terms(new).is_measured || !new.measured().is_empty();
        let cases = (!is_measured).then(|| cases::changes(report, old, new)).transpose()?;
        let is_unbuilt = new.verdict == Verdict::CompileError;
        let has_scores = !is_measured && new.score.is_some() && old.max_score == new.max_score;
        let gain = if has_scores { new.merit() - old.merit() } else { 0.0 };
        let scores = ScoreChange::of(old, new).filter(|_| !report.plan.0.is_scored());
        let conclusion = if is_unbuilt || failures.lost.is_some() || progress(new) < progress(old) {
            Conclusion::WorseVerdict
        } else if cases.as_ref().is_some_and(|cases| cases.lost > 0) {
            Conclusion::LostCases
        } else if gain < 0.0 || scores.as_ref().is_some_and(|it| it.is_worse_by(tolerance)) {
            Conclusion::WorseScore
        } else if change.as_ref().is_some_and(|change| change.is_worse_by(tolerance)) {
            Conclusion::MoreWaste
        } else if progress(new) > progress(old)
            || gain > 0.0
            || scores.as_ref().is_some_and(ScoreChange::is_better)
            || change.as_ref().is_some_and(Change::is_better)
            || cases.as_ref().is_some_and(|cases| cases.gained > 0)
        {
            Conclusion::Better
        } else {
            Conclusion::NoWorse
        };
        let worse = !matches!(conclusion, Conclusion::Better | Conclusion::NoWorse);
        let [old, new] = [old, new].map(|one| Side {
            solution: one.solution.clone(),
            verdict: one.verdict,
            score: one.score,
        });
        Ok(Comparison { old, new, worse, conclusion, tolerance, failures, change, cases, scores })
    }
}

/// Orders verdicts: any failure is below `accepted`, and an earlier one below a later one.
fn progress(outcome: &Outcome) -> usize {
    if outcome.verdict == Verdict::Accepted { usize::MAX } else { up_to_failure(outcome).len() }
}

/// A failure ends a list of tests early, and a bonus has to be earned. Nothing else may differ.
fn check_same_tests(old: &Outcome, new: &Outcome) -> Result<(), String> {
    if old.task != new.task {
        return Err(format!("one is for the task {} and the other for {}", old.task, new.task));
    }
    if old.digest.is_some() && new.digest.is_some() && old.digest != new.digest {
        return Err(format!("they were judged on different versions of the task {}", new.task));
    }
    let task = catalog::of(new);
    for (old, new) in up_to_failure(old).iter().zip(up_to_failure(new).iter()) {
        if old.name != new.name {
            return Err(format!("one played {} where the other played {}", old.name, new.name));
        }
        task.iter().try_for_each(|task| task.check_same(&old, &new))?;
    }
    let missing = |from: &Outcome, other: &Outcome| {
        let next = up_to_failure(other).get(from.measured().len());
        next.filter(|test| from.verdict == Verdict::Accepted && !test.bonus).map(|test| test.name)
    };
    missing(old, new)
        .or(missing(new, old))
        .map_or(Ok(()), |test| Err(format!("one of them lacks {test}")))
}

fn change_in_waste(old: &Outcome, new: &Outcome) -> Option<Change<String>> {
    let wasted = |test: &TestResult| test.wasted().filter(|_| test.verdict == Verdict::Accepted);
    let both = up_to_failure(old).iter().zip(up_to_failure(new).iter()).filter_map(|(old, new)| {
        let (old_wasted, new_wasted) = (wasted(&old)?, wasted(&new)?);
        let change = TestChange { id: new.name, old_wasted, new_wasted };
        Some((change, new.size.unwrap_or(1)))
    });
    Change::of(both.collect(), catalog::terms(new).least_waste)
}
