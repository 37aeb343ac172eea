//! How many tests each round has, and how many settings it can afford.
//!
//! Each round doubles the tests that a setting has played. All rounds and the fresh tests together
//! cost at most a quarter of playing every setting in full.

use std::time::{Duration, Instant};

/// The best and its nearest rivals play the fresh tests.
pub const FINALISTS: usize = 3;
/// A smaller field may cost as much as one of this size.
const LEAST_FIELD: usize = 64;
const FIRST_ROUND_DIVISOR: u32 = 16;
pub const FEWEST_TESTS: u32 = 4;

pub struct Clock {
    started: Instant,
    budget: Option<Duration>,
}

impl Clock {
    pub fn start(budget: Option<Duration>) -> Clock {
        Clock { started: Instant::now(), budget }
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// The seconds until that share of the budget is gone. `None` without a budget.
    pub fn until(&self, share: f64) -> Option<f64> {
        Some(share * self.budget?.as_secs_f64() - self.seconds())
    }

    pub fn has_used(&self, share: f64) -> bool {
        self.until(share).is_some_and(|left| left <= 0.0)
    }
}

pub struct Schedule {
    /// The tests of a setting that stays to the end.
    pub full: u32,
    pub settings: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    pub tests: u32,
    /// The most settings that play it.
    pub field: usize,
}

impl Schedule {
    pub fn first_tests(&self) -> u32 {
        self.full.div_ceil(FIRST_ROUND_DIVISOR).max(FEWEST_TESTS).min(self.full)
    }

    /// For `alive` settings that have `played` so many each, when all have `spent` so many.
    pub fn next(&self, alive: usize, played: u32, spent: u64) -> Option<Round> {
        let allowed = u64::from(self.full) * self.settings.max(LEAST_FIELD) as u64 / 4;
        let left = allowed.saturating_sub(spent + u64::from(self.full) * FINALISTS as u64);
        self.within(left, self.full.div_ceil(played).next_power_of_two().ilog2(), alive, played)
    }

    /// The same where there is time for only `left` more tests.
    pub fn hurried(&self, alive: usize, played: u32, left: u64) -> Option<Round> {
        let doublings = self.full.div_ceil(played).next_power_of_two().ilog2();
        self.within(left, doublings.min(alive.next_power_of_two().ilog2()), alive, played)
    }

    fn within(&self, left: u64, rounds: u32, alive: usize, played: u32) -> Option<Round> {
        let tests = u64::from(played.min(self.full - played)).min(left / 2);
        let field = (left.checked_div(u64::from(rounds) * tests)? as usize).max(2).min(alive);
        (field > 1).then_some(Round { tests: tests as u32, field })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// The fields of all rounds, the tests of a survivor, and all tests, if none is ever dropped.
    fn among_equals(schedule: &Schedule) -> (Vec<usize>, u32, u64) {
        let (mut fields, mut played) = (vec![schedule.settings], schedule.first_tests());
        let mut spent = u64::from(played) * schedule.settings as u64;
        while let Some(Round { tests, field }) =
            schedule.next(fields[fields.len() - 1], played, spent)
        {
            fields.push(field);
            (played, spent) = (played + tests, spent + u64::from(tests) * field as u64);
        }
        (fields, played, spent + u64::from(schedule.full) * FINALISTS as u64)
    }

    #[test]
    fn a_small_field_is_never_cut_and_a_large_one_by_about_half_a_round() {
        assert_eq!(among_equals(&Schedule { full: 1000, settings: 12 }).0, [12; 5]);
        assert_eq!(among_equals(&Schedule { full: 1024, settings: 64 }).0, [64, 36, 18, 9, 4]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_race_costs_at_most_a_quarter_and_is_played_to_the_end(full in 64..100_000_u32, settings in 64..3000_usize) {
            let (_, played, spent) = among_equals(&Schedule { full, settings });
            prop_assert_eq!(played, full);
            prop_assert!(4 * spent <= u64::from(full) * settings as u64);
        }
    }
}
