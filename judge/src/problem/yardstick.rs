//! One figure for each test, by which solutions that all pass can still be told apart.

use super::{FALSE_ALARM_RATE, Outcome, Paired, Terms, TestResult, Verdict};
use crate::text::{decimal, signed};
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};
use std::cell::LazyCell;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Yardstick {
    /// What a test took beyond its best. Less is better.
    Waste,
    Score,
    /// A score of which less is better.
    Cost,
}

/// Of one solution's figures.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mean {
    pub tests: usize,
    pub mean: f64,
    /// Holds the true mean about 98 times in 100. `None` for a single test.
    pub interval: Option<(f64, f64)>,
}

/// How far one solution is behind another on the same tests. Below zero it is ahead.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Gap {
    #[serde(flatten)]
    pub size: Mean,
    /// How often chance alone puts it so far behind, and so far ahead.
    pub p_value: f64,
    pub p_value_of_gain: f64,
}

impl Yardstick {
    /// `None` if its tests are only right or wrong.
    pub fn of(outcome: &Outcome) -> Option<Yardstick> {
        if !outcome.measured().is_empty() {
            return Some(Yardstick::Waste);
        }
        let has_scores = outcome.tests.iter().any(|test| test.score.is_some());
        has_scores.then_some(if outcome.minimises { Yardstick::Cost } else { Yardstick::Score })
    }

    /// Such as `points a test`.
    pub fn unit(self, Terms { test, unit, .. }: Terms) -> String {
        match self {
            Yardstick::Waste => format!("wasted {unit}s a {test}"),
            Yardstick::Score | Yardstick::Cost => format!("points a {test}"),
        }
    }

    /// A bonus is left out, since not every solution meets it.
    pub fn figure(self, test: &TestResult) -> Option<f64> {
        match self {
            _ if test.bonus => None,
            Yardstick::Score => test.score,
            _ if test.verdict != Verdict::Accepted => None,
            Yardstick::Cost => test.score,
            Yardstick::Waste => test.wasted().map(|wasted| wasted as f64),
        }
    }

    pub fn figures(self, outcome: &Outcome) -> Vec<f64> {
        outcome.tests.iter().filter_map(|test| self.figure(&test)).collect()
    }

    /// The figure, turned so that less is better.
    pub fn loss(self, figure: f64) -> f64 {
        if self == Yardstick::Score { -figure } else { figure }
    }

    /// `None` if there are no figures.
    pub fn mean(self, figures: &[f64]) -> Option<Mean> {
        let (tests, count) = (figures.len(), figures.len() as f64);
        let mean = figures.iter().sum::<f64>() / count;
        let scatter: f64 = figures.iter().map(|figure| (figure - mean).powi(2)).sum();
        let least = if self == Yardstick::Waste { 0.0 } else { f64::NEG_INFINITY };
        let interval = StudentsT::new(0.0, 1.0, count - 1.0).ok().map(|curve| {
            let error = (scatter / (count - 1.0) / count).sqrt();
            let margin = curve.inverse_cdf(1.0 - FALSE_ALARM_RATE) * error;
            ((mean - margin).max(least), mean + margin)
        });
        (tests > 0).then_some(Mean { tests, mean, interval })
    }

    /// Takes both figures of each test, first that of the one ahead. `None` if there is no test.
    pub fn gap(self, both: impl Iterator<Item = (f64, f64)>) -> Option<Gap> {
        let losses = Vec::from_iter(both.map(|(ahead, own)| self.loss(own) - self.loss(ahead)));
        let Paired { mean, interval, p_value, p_value_of_gain, .. } = match self {
            _ if losses.is_empty() => return None,
            Yardstick::Waste => Paired::of(&losses, 1.0),
            Yardstick::Score | Yardstick::Cost => Paired::of_scores(&losses),
        };
        Some(Gap { size: Mean { tests: losses.len(), mean, interval }, p_value, p_value_of_gain })
    }

    /// [`Yardstick::gap`] on the tests that both reached.
    pub fn gap_between(self, ahead: &Outcome, own: &Outcome) -> Option<Gap> {
        let by_name = LazyCell::new(|| -> HashMap<_, _> {
            ahead.tests.iter().map(|test| (test.name.clone(), self.figure(&test))).collect()
        });
        self.gap(own.tests.iter().enumerate().filter_map(|(place, test)| {
            let figure = self.figure(&test)?;
            let other = match ahead.tests.get(place).filter(|other| other.name == test.name) {
                Some(other) => self.figure(&other),
                None => *by_name.get(&test.name)?,
            };
            Some((other?, figure))
        }))
    }
}

impl Mean {
    /// `0.250 (0.210 to 0.290)`.
    pub fn in_words(&self) -> String {
        self.written(decimal)
    }

    fn written(&self, number: fn(f64) -> String) -> String {
        let interval = self.interval.filter(|(low, high)| high - low >= 1e-7);
        let ends = interval.map(|(low, high)| format!(" ({} to {})", number(low), number(high)));
        number(self.mean) + &ends.unwrap_or_default()
    }
}

impl Gap {
    /// `+0.250 (-0.010 to +0.510)`.
    pub fn in_words(&self) -> String {
        self.size.written(signed)
    }

    pub fn is_behind(&self) -> bool {
        self.size.mean > 0.0 && self.p_value <= FALSE_ALARM_RATE
    }

    pub fn is_ahead(&self) -> bool {
        self.size.mean < 0.0 && self.p_value_of_gain <= FALSE_ALARM_RATE
    }

    pub fn could_be_chance(&self) -> bool {
        !self.is_behind() && !self.is_ahead()
    }
}
