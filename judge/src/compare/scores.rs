//! How the scores changed over the tests that both solutions passed.

use crate::problem::{FALSE_ALARM_RATE, Outcome, Paired, TestResult, Verdict};
use serde::Serialize;
use std::collections::HashMap;

const WORST_TESTS: usize = 5;

/// Above zero is a loss, also where a lower score is better.
#[derive(Clone, Debug, Serialize)]
pub struct ScoreChange {
    pub tests: usize,
    pub worse_tests: usize,
    pub better_tests: usize,
    pub old_mean: f64,
    pub new_mean: f64,
    pub mean: f64,
    pub interval: Option<(f64, f64)>,
    pub p_value: f64,
    pub p_value_of_gain: f64,
    /// `None` if no test differs, so that nothing tells how large a slip is.
    pub detectable: Option<f64>,
    pub worst: Vec<Scores>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Scores {
    pub id: String,
    pub old_score: f64,
    pub new_score: f64,
}

impl ScoreChange {
    /// `None` if there is no such test with a score.
    pub fn of(old: &Outcome, new: &Outcome) -> Option<ScoreChange> {
        let score = |test: &TestResult| test.score.filter(|_| test.verdict == Verdict::Accepted);
        let before: HashMap<_, _> =
            old.tests.iter().map(|it| (it.name.clone(), score(&it))).collect();
        let both = new.tests.iter().filter_map(|test| {
            let (old_score, new_score) = ((*before.get(&test.name)?)?, score(&test)?);
            Some(Scores { id: test.name.to_string(), old_score, new_score })
        });
        let mut both = Some(Vec::from_iter(both)).filter(|all| !all.is_empty())?;
        let sign = if new.minimises { -1.0 } else { 1.0 };
        let loss = |it: &Scores| sign * (it.old_score - it.new_score);
        let losses = Vec::from_iter(both.iter().map(loss));
        let sizes = losses.iter().map(|it| it.abs()).filter(|size| *size > 0.0);
        let paired @ Paired { mean, interval, p_value, p_value_of_gain, .. } =
            Paired::of_scores(&losses);
        let tests = both.len();
        let mean_of = |side: fn(&Scores) -> f64| both.iter().map(side).sum::<f64>() / tests as f64;
        let (old_mean, new_mean) = (mean_of(|it| it.old_score), mean_of(|it| it.new_score));
        both.retain(|it| loss(it) > 0.0);
        both.sort_by(|one, other| loss(other).total_cmp(&loss(one)));
        Some(ScoreChange {
            tests,
            worse_tests: both.len(),
            better_tests: losses.iter().filter(|loss| **loss < 0.0).count(),
            old_mean,
            new_mean,
            mean,
            interval,
            p_value,
            p_value_of_gain,
            detectable: sizes.reduce(f64::min).map(|least| paired.detectable(least)),
            worst: both.into_iter().take(WORST_TESTS).collect(),
        })
    }

    pub fn is_worse_by(&self, tolerance: f64) -> bool {
        self.mean > tolerance && Paired::is_alarm(self.p_value, self.interval, tolerance)
    }

    pub fn is_better(&self) -> bool {
        self.mean < 0.0 && self.p_value_of_gain <= FALSE_ALARM_RATE
    }
}
