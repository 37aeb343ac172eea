//! How late a piece of work is, and what that costs.

use crate::problem::round_down;
use crate::run::{CutOff, LatePolicy, Loss};
use crate::text::counted;
use jiff::SignedDuration;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

const DAY: SignedDuration = SignedDuration::from_hours(24);

/// What the download and the sheet say of when work was handed in.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct When {
    pub submitted: Option<DateTime>,
    /// By the platform's own due time.
    pub late: Option<bool>,
    pub late_by: Option<SignedDuration>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Lateness {
    /// `None` where nothing says. Work within the grace is not late.
    pub late: Option<bool>,
    pub submitted: Option<DateTime>,
    /// The student's own, after any extension.
    pub due: Option<DateTime>,
    /// 0 for work in time.
    pub late_seconds: Option<i64>,
    pub past_cut_off: bool,
}

impl Lateness {
    pub fn of(when: When, extension: Option<DateTime>, policy: &LatePolicy) -> Lateness {
        let (submitted, due) = (when.submitted, extension.or(policy.due));
        // The platform may not know of the extension.
        let stated = match when.late {
            Some(true) if extension.is_some() => When::default(),
            _ => when,
        };
        let amount = submitted.zip(due).map(|(at, due)| at.duration_since(due)).or(stated.late_by);
        let late = amount.map(|amount| amount > policy.grace).or(stated.late);
        let past_cut_off = match policy.cut_off {
            // An extension may reach beyond it.
            Some(CutOff::At(end)) => submitted > Some(end) && (due.is_none() || late == Some(true)),
            Some(CutOff::After(length)) => amount > Some(length.max(policy.grace)),
            None => false,
        };
        let late_seconds = amount.map(|amount| amount.as_secs().max(0));
        Lateness {
            late: late.or(past_cut_off.then_some(true)),
            submitted,
            due,
            late_seconds,
            past_cut_off,
        }
    }

    /// Each day that has begun since the due time counts. It is never more than `score`.
    pub fn loss(&self, score: f64, max_score: f64, policy: &LatePolicy) -> f64 {
        let seconds = self.late_seconds.filter(|_| self.late == Some(true)).unwrap_or(0);
        let days = (seconds as f64 / DAY.as_secs_f64()).ceil();
        let loss = match policy.loss_per_day {
            _ if self.past_cut_off => score,
            Some(Loss::Points(points)) => days * points,
            Some(Loss::Percent(percent)) => {
                days * percent * if max_score.is_finite() { max_score } else { score } / 100.0
            }
            None => 0.0,
        };
        round_down(loss.min(score).max(0.0))
    }

    /// `2 days 3 h`, for work after its due time.
    pub fn amount(&self) -> Option<String> {
        let seconds = self.late_seconds.filter(|&seconds| seconds > 0)?;
        let (days, hours, minutes) = (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60);
        let parts = [
            (days, counted(days, "day")),
            (hours, format!("{hours} h")),
            (minutes, format!("{minutes} min")),
        ];
        let parts = parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words);
        parts.reduce(|all, next| format!("{all} {next}")).or(Some(format!("{seconds} s")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn neither_handing_in_sooner_nor_an_extension_ever_costs_more(
            [at, sooner, extra, grace, end] in [-3000..9000_i64, 0..3000, 0..9000, 0..200, 0..9000],
            is_relative: bool,
        ) {
            let minutes = SignedDuration::from_mins;
            let time = |count| jiff::civil::date(2027, 3, 1).at(17, 0, 0, 0) + minutes(count);
            let policy = LatePolicy {
                due: Some(time(0)),
                grace: minutes(grace),
                loss_per_day: Some(Loss::Percent(15.0)),
                cut_off: Some(if is_relative { CutOff::After(minutes(end)) } else { CutOff::At(time(end)) }),
            };
            let loss = |at, extension| {
                let when = When { submitted: Some(time(at)), ..When::default() };
                Lateness::of(when, extension, &policy).loss(80.0, 100.0, &policy)
            };
            prop_assert!(loss(at - sooner, None) <= loss(at, None) && loss(at, None) <= 80.0);
            prop_assert!(loss(at, Some(time(extra))) <= loss(at, None));
            prop_assert_eq!(loss(at, Some(time(extra))) == 0.0, at <= extra + grace);
        }
    }
}
