//! Whether the differences between two solutions, test by test, are more than chance.

use super::signs::SignTest;

/// The most that the test calls a solution worse than its equal.
pub const FALSE_ALARM_RATE: f64 = 0.01;
/// The normal curve's points with 1% and with 10% above them.
const Z_99: f64 = 2.326_348;
const Z_90: f64 = 1.281_552;

/// Above zero is a loss.
#[derive(Clone, Copy, Debug)]
pub struct Paired {
    pub mean: f64,
    pub interval: Option<(f64, f64)>,
    pub p_value: f64,
    pub p_value_of_gain: f64,
    count: f64,
    scatter: f64,
}

impl Paired {
    /// There is at least one. Differences are told apart down to `step`.
    pub fn of(differences: &[f64], step: f64) -> Paired {
        let count = differences.len() as f64;
        let mean = differences.iter().sum::<f64>() / count;
        let scatter: f64 = differences.iter().map(|difference| (difference - mean).powi(2)).sum();
        let test = SignTest::of(&Vec::from_iter(differences.iter().map(|it| it / step)));

        // The shifts of the mean that the test would let pass, so an interval above zero is an alarm.
        let reach = test.highest_ordinary(FALSE_ALARM_RATE).max(Z_99);
        let freedom = count - reach * reach;
        let margin = (freedom > 0.5).then(|| reach * (scatter / count / freedom).sqrt());
        let interval = margin.map(|margin| (mean - margin, mean + margin));
        let (p_value, p_value_of_gain) = (test.p_of_rise(), test.p_of_fall());
        Paired { mean, interval, p_value, p_value_of_gain, count, scatter }
    }

    /// The same for scores, which have no natural step.
    pub fn of_scores(differences: &[f64]) -> Paired {
        const FINEST_SHARE: f64 = 0.01;
        let largest = differences.iter().fold(0.0, |largest, it| it.abs().max(largest));
        Paired::of(differences, if largest > 0.0 { largest * FINEST_SHARE } else { 1.0 })
    }

    /// The loss for each test, spread as slips of the size `least`, that is caught nine times in ten.
    pub fn detectable(&self, least: f64) -> f64 {
        // Solves loss = z · √(scatter + least · loss): the slips add scatter of their own.
        let z_squared = (Z_99 + Z_90).powi(2);
        let half = z_squared * least / 2.0;
        (half + (half * half + z_squared * self.scatter).sqrt()) / self.count
    }

    /// Whether a loss is more than chance explains, and surely more than `tolerance`.
    pub fn is_alarm(p_value: f64, interval: Option<(f64, f64)>, tolerance: f64) -> bool {
        p_value <= FALSE_ALARM_RATE
            && (tolerance == 0.0 || interval.is_some_and(|(low, _)| low > tolerance))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    #[test]
    fn equals_with_skewed_fractional_scores_raise_at_most_one_alarm_in_a_hundred() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut score = || (f64::from(random.next_u32()) / f64::from(u32::MAX)).powi(6) / 1000.0;
        let is_alarm = |_: &u32| {
            let losses = Vec::from_iter((0..25).map(|_| score() - score()));
            Paired::is_alarm(Paired::of(&losses, 1e-5).p_value, None, 0.0)
        };
        let alarms = (0..2000).filter(is_alarm).count();
        assert!((5..=30).contains(&alarms), "{alarms}");
    }
}
