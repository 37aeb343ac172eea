//! The exact sign-flip test.
//!
//! If two strategies are alike, each game's difference is as likely to have one sign as the other,
//! whatever its size. So the sum of the differences is held against the sums that tossing a coin
//! for each sign would give. That assumes nothing about how waste is distributed.

use statrs::distribution::{Binomial, Discrete};
use std::collections::BTreeMap;

/// Sizes are rounded up to at most this many steps. That bounds the work, and the test stays exact,
/// because the rounding does not look at the signs.
const MOST_STEPS: f64 = 100.0;
/// Tails lighter than this are not followed.
const NEGLIGIBLE: f64 = 1e-14;

pub struct SignTest {
    /// The summed sizes of the positive differences, in steps.
    observed: usize,
    /// The sum of all sizes, and of their squares.
    sum: f64,
    squares: f64,
    by_chance: Distribution,
}

impl SignTest {
    pub fn of(differences: &[f64]) -> SignTest {
        let largest =
            differences.iter().fold(0.0, |largest, difference| difference.abs().max(largest));
        let step = (largest / MOST_STEPS).ceil().max(1.0);
        let (mut counts, mut observed, mut sum, mut squares) = (BTreeMap::new(), 0, 0.0, 0.0);
        for difference in differences.iter().filter(|difference| **difference != 0.0) {
            let size = (difference.abs() / step).ceil();
            *counts.entry(size as usize).or_insert(0) += 1;
            observed += if *difference > 0.0 { size as usize } else { 0 };
            sum += size;
            squares += size * size;
        }
        let nothing = Distribution { least: 0, chances: vec![1.0] };
        let by_chance = counts
            .into_iter()
            .fold(nothing, |so_far, (size, count)| so_far.plus(&Distribution::heads(count), size));
        SignTest { observed, sum, squares, by_chance }
    }

    /// How often chance alone gives a sum this high or higher.
    pub fn p_of_rise(&self) -> f64 {
        self.by_chance.at_least(self.observed)
    }

    /// How often chance alone gives a sum this low or lower.
    pub fn p_of_fall(&self) -> f64 {
        self.by_chance.at_least(self.sum as usize - self.observed)
    }

    /// The highest sum that is no alarm at `level`, in standard deviations.
    pub fn highest_ordinary(&self, level: f64) -> f64 {
        let mut tail = 0.0;
        let highest = self.by_chance.chances.iter().rposition(|chance| {
            tail += chance;
            tail > level
        });
        let positive = (self.by_chance.least + highest.unwrap_or(0)) as f64;
        (2.0 * positive - self.sum) / self.squares.sqrt().max(1.0)
    }
}

/// The chance of each whole number from `least` up.
struct Distribution {
    least: usize,
    chances: Vec<f64>,
}

impl Distribution {
    fn heads(tosses: u64) -> Distribution {
        let coin = Binomial::new(0.5, tosses).expect("a half is a probability");
        // Eight standard deviations.
        let reach = 4 * (tosses.isqrt() + 1);
        let (least, most) = ((tosses / 2).saturating_sub(reach), (tosses / 2 + reach).min(tosses));
        let chances = (least..=most).map(|heads| coin.pmf(heads)).collect();
        Distribution { least: least as usize, chances }
    }

    /// The distribution of this number plus `factor` times an independent one.
    fn plus(&self, other: &Distribution, factor: usize) -> Distribution {
        let mut chances = vec![0.0; self.chances.len() + factor * (other.chances.len() - 1)];
        for (index, weight) in other.chances.iter().enumerate() {
            for (sum, chance) in chances[factor * index..].iter_mut().zip(&self.chances) {
                *sum += weight * chance;
            }
        }
        let first = chances.iter().position(|chance| *chance > NEGLIGIBLE).unwrap_or(0);
        let last = chances.iter().rposition(|chance| *chance > NEGLIGIBLE).unwrap_or(first);
        let least = self.least + factor * other.least + first;
        Distribution { least, chances: chances[first..=last].to_vec() }
    }

    /// What was dropped from the tails counts towards this, so it errs against an alarm.
    fn at_least(&self, value: usize) -> f64 {
        let below: f64 = self.chances.iter().take(value.saturating_sub(self.least)).sum();
        (1.0 - below).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_trying_every_sign(differences in prop::collection::vec(-100..=100_i32, 0..11)) {
            let sum_with = |signs: u32| -> i32 {
                differences.iter().enumerate().map(|(bit, size)| if signs >> bit & 1 == 1 { -size } else { *size }).sum()
            };
            let sums: Vec<i32> = (0..1 << differences.len()).map(sum_with).collect();
            let share = |holds: fn(&i32, &i32) -> bool| {
                sums.iter().filter(|sum| holds(sum, &sums[0])).count() as f64 / sums.len() as f64
            };
            let test = SignTest::of(&differences.iter().copied().map(f64::from).collect::<Vec<_>>());
            prop_assert!((test.p_of_rise() - share(i32::ge)).abs() < 1e-9);
            prop_assert!((test.p_of_fall() - share(i32::le)).abs() < 1e-9);
        }
    }

    #[test]
    fn at_most_one_in_a_hundred_sign_patterns_is_an_alarm_however_skewed_the_sizes() {
        let sizes = [2.0, 2.0, 2.0, 2.0, 4.0, 4.0, 0.3, 6.0, 50.0, 777.0, 20_000.0];
        let is_alarm = |signs: &u32| {
            let signed = sizes
                .iter()
                .enumerate()
                .map(|(bit, size)| if signs >> bit & 1 == 1 { -size } else { *size });
            SignTest::of(&signed.collect::<Vec<_>>()).p_of_rise() <= 0.01
        };
        let alarms = (0..2048).filter(is_alarm).count();
        assert!((1..=20).contains(&alarms), "{alarms}");
    }

    #[test]
    fn many_games_approach_the_normal_curve() {
        // 100,000 differences of 2, whose sum lies two standard deviations above zero.
        let differences: Vec<f64> =
            (0..100_000).map(|game| if game < 50_316 { 2.0 } else { -2.0 }).collect();
        let test = SignTest::of(&differences);
        assert!((test.p_of_rise() - 0.023).abs() < 0.0002, "{}", test.p_of_rise());
        assert!((test.highest_ordinary(0.01) - 2.326).abs() < 0.01);
    }
}
