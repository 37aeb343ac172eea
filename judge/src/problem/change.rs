//! How the waste changed over the games that two strategies both finished.

use super::{FALSE_ALARM_RATE, Paired};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const WORST_GAMES: usize = 5;

/// The change in waste from an old strategy to a new one. Above zero is worse.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change<Id> {
    /// How many games both finished.
    pub games: usize,
    pub worse_games: usize,
    pub better_games: usize,
    pub old_wasted: u64,
    pub new_wasted: u64,
    /// For each game. A lone game that is larger than the rest is scaled down to their size.
    pub mean: f64,
    /// Holds the true mean about 98 times in 100. `None` if there are too few games to bound it.
    pub interval: Option<(f64, f64)>,
    /// How often chance alone gives a loss this large.
    pub p_value: f64,
    /// How often chance alone gives a gain this large.
    pub p_value_of_gain: f64,
    /// The loss for each game that this many games would show about nine times in ten.
    pub detectable: f64,
    /// The games that lost most, worst first.
    pub worst: Vec<TestChange<Id>>,
}

/// What each strategy wasted in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct TestChange<Id> {
    pub id: Id,
    pub old_wasted: u64,
    pub new_wasted: u64,
}

impl<Id: Clone> Change<Id> {
    /// Takes each test that both finished, with its size. `None` if there is none.
    pub(crate) fn of<Name: Into<Id>>(
        mut games: Vec<(TestChange<Name>, u32)>,
        least_waste: f64,
    ) -> Option<Self> {
        let usual = f64::from(usual_size(games.iter().map(|(_, size)| *size))?);
        let difference = |(game, size): &(TestChange<_>, u32)| {
            (game.new_wasted as f64 - game.old_wasted as f64) * (usual / f64::from(*size)).min(1.0)
        };
        let differences: Vec<f64> = games.iter().map(difference).collect();
        let paired @ Paired { mean, interval, p_value, p_value_of_gain, .. } =
            Paired::of(&differences, 1.0);

        let old_wasted = games.iter().map(|(game, _)| game.old_wasted).sum();
        let new_wasted = games.iter().map(|(game, _)| game.new_wasted).sum();
        let better_games =
            games.iter().filter(|(game, _)| game.new_wasted < game.old_wasted).count();
        games.retain(|(game, _)| game.new_wasted > game.old_wasted);
        games.sort_by_key(|(game, _)| Reverse(game.new_wasted - game.old_wasted));
        let owned = |(TestChange { id, old_wasted, new_wasted }, _): (TestChange<Name>, u32)| {
            TestChange { id: id.into(), old_wasted, new_wasted }
        };
        Some(Change {
            games: differences.len(),
            worse_games: games.len(),
            better_games,
            old_wasted,
            new_wasted,
            mean,
            interval,
            p_value,
            p_value_of_gain,
            detectable: match old_wasted {
                // One slip is enough, and none comes up once in ten when ln 10 are expected.
                0 => least_waste * std::f64::consts::LN_10 / differences.len() as f64,
                _ => paired.detectable(least_waste),
            },
            worst: games.into_iter().take(WORST_GAMES).map(owned).collect(),
        })
    }

    /// Whether the new strategy wastes more than chance explains, or anything where the old one
    /// wasted none.
    pub fn is_worse(&self) -> bool {
        self.is_worse_by(0.0)
    }

    /// [`Change::is_worse`], letting a loss of up to `tolerance` a game pass.
    pub fn is_worse_by(&self, tolerance: f64) -> bool {
        self.mean > tolerance
            && (self.old_wasted == 0 || Paired::is_alarm(self.p_value, self.interval, tolerance))
    }

    /// Whether the new strategy wastes less than chance explains.
    pub fn is_better(&self) -> bool {
        self.mean < 0.0 && self.p_value_of_gain <= FALSE_ALARM_RATE
    }
}

/// The largest size that several tests have, or else the largest.
fn usual_size(sizes: impl Iterator<Item = u32>) -> Option<u32> {
    let mut counts = BTreeMap::new();
    sizes.for_each(|size| *counts.entry(size).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(size, count)| (count > 1, size)).map(|(size, _)| size)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    fn games(wastes: impl IntoIterator<Item = u64>) -> Vec<(usize, u64, u32)> {
        wastes.into_iter().enumerate().map(|(id, waste)| (id, waste, 25)).collect()
    }

    fn between(old: &[(usize, u64, u32)], new: &[(usize, u64, u32)]) -> Option<Change<usize>> {
        let both = old.iter().zip(new).map(|((id, old, size), (_, new, _))| {
            (TestChange { id: *id, old_wasted: *old, new_wasted: *new }, *size)
        });
        Change::of(both.collect(), 2.0)
    }

    /// 400 games that waste 2 each, of which the first `worse` now waste 4.
    fn with_worse(worse: u64) -> Change<usize> {
        between(&games([2; 400]), &games((0..400).map(|game| if game < worse { 4 } else { 2 })))
            .unwrap()
    }

    #[test]
    fn seven_worse_games_and_no_better_one_are_the_least_alarm() {
        let (six, seven) = (with_worse(6), with_worse(7));
        assert!(!six.is_worse() && six.interval.unwrap().0 < 1e-9);
        assert!(seven.is_worse() && seven.interval.unwrap().0 > 0.0);
        assert!((seven.p_value - 1.0 / 128.0).abs() < 1e-9);
    }

    #[test]
    fn a_tolerance_must_lie_below_the_whole_interval() {
        let change = with_worse(200);
        assert_eq!(change.mean, 1.0);
        assert_eq!(
            [0.8, 0.95, 1.1].map(|tolerance| change.is_worse_by(tolerance)),
            [true, false, false]
        );
    }

    #[test]
    fn any_waste_is_worse_than_none() {
        let change = between(&games([0, 0, 0]), &games([0, 2, 0])).unwrap();
        assert!(change.is_worse() && !change.is_worse_by(1.0));
        assert_eq!((change.interval, change.worst[0].id), (None, 1));
    }

    #[test]
    fn a_few_heavy_losses_outweigh_many_slight_gains() {
        let new = (0..400).map(|game| if game % 10 == 0 { 60 } else { 0 });
        assert!(between(&games([2; 400]), &games(new)).unwrap().is_worse());
    }

    #[test]
    fn luck_in_one_huge_game_hides_no_loss_in_the_others() {
        let (mut old, mut new) = (
            games([900].into_iter().chain([2; 400])),
            games((0..401).map(|game| if game < 30 { 4 } else { 2 })),
        );
        (old[0].2, new[0].2) = (10_000, 10_000);
        assert!(between(&old, &new).unwrap().is_worse());
    }

    #[test]
    fn the_detectable_loss_is_caught_nine_times_in_ten_and_the_interval_holds_it() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut noisy = |extra_share: f64| {
            let mut turn = |share: f64| {
                2 * u64::from(f64::from(random.next_u32()) < share * f64::from(u32::MAX))
            };
            games((0..400).map(|_| turn(0.3) + turn(extra_share)))
        };
        let loss = between(&noisy(0.0), &noisy(0.0)).unwrap().detectable;
        let changes: Vec<_> =
            (0..300).map(|_| between(&noisy(0.0), &noisy(loss / 2.0)).unwrap()).collect();
        let caught = changes.iter().filter(|change| change.is_worse()).count();
        let held = changes
            .iter()
            .filter_map(|change| change.interval)
            .filter(|(low, high)| (*low..*high).contains(&loss))
            .count();
        assert!((255..=290).contains(&caught) && held >= 288, "{caught} caught, {held} held");
    }
}
