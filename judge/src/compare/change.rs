//! How the waste changed over the games that two strategies both finished.

use super::signs::SignFlips;
use crate::game::GameId;
use crate::run::{GameResult, Verdict};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The most that the test calls a strategy worse than its equal.
pub const FALSE_ALARM_RATE: f64 = 0.01;
/// The normal curve's points with 1% and with 10% above them.
const Z_99: f64 = 2.326_348;
const Z_90: f64 = 1.281_552;
const FLIPS_IN_A_TURN: f64 = 2.0;
const WORST_GAMES: usize = 5;

/// The change in wasted flips from an old strategy to a new one. Above zero is worse.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// How many games both finished.
    pub games: usize,
    pub worse_games: usize,
    pub better_games: usize,
    pub old_wasted: u64,
    pub new_wasted: u64,
    /// Flips a game. A lone game that is larger than the rest is scaled down to their size.
    pub mean: f64,
    /// Holds the true mean about 98 times in 100. `None` if there are too few games to bound it.
    pub interval: Option<(f64, f64)>,
    /// How often chance alone gives a loss this large.
    pub p_value: f64,
    /// How often chance alone gives a gain this large.
    pub p_value_of_gain: f64,
    /// The loss, in flips a game, that this many games would show about nine times in ten.
    pub detectable: f64,
    /// The games that lost most, worst first.
    pub worst: Vec<GameChange>,
}

/// The flips that each strategy wasted in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct GameChange {
    pub id: GameId,
    pub old_wasted: u64,
    pub new_wasted: u64,
}

impl Change {
    /// Both lists hold the same games in the same order, though one may stop early.
    /// `None` if no game was finished in both.
    pub(crate) fn between(old: &[GameResult], new: &[GameResult]) -> Option<Change> {
        let wasted =
            |game: &GameResult| game.wasted().filter(|_| game.verdict == Verdict::Accepted);
        let pair = |(old, new): (&GameResult, &GameResult)| {
            Some(GameChange { id: new.id, old_wasted: wasted(old)?, new_wasted: wasted(new)? })
        };
        let mut games: Vec<GameChange> = old.iter().zip(new).filter_map(pair).collect();
        let usual = f64::from(usual_pairs(&games)?);
        let difference = |game: &GameChange| {
            (game.new_wasted as f64 - game.old_wasted as f64)
                * (usual / f64::from(game.id.pairs)).min(1.0)
        };
        let differences: Vec<f64> = games.iter().map(difference).collect();
        let count = games.len() as f64;
        let mean = differences.iter().sum::<f64>() / count;
        let scatter: f64 = differences.iter().map(|difference| (difference - mean).powi(2)).sum();
        let test = SignFlips::of(&differences);

        // The shifts of the mean that the test would let pass, so an interval above zero is an alarm.
        let reach = test.highest_ordinary(FALSE_ALARM_RATE).max(Z_99);
        let freedom = count - reach * reach;
        let margin = (freedom > 0.5).then(|| reach * (scatter / count / freedom).sqrt());

        let old_wasted = games.iter().map(|game| game.old_wasted).sum();
        let new_wasted = games.iter().map(|game| game.new_wasted).sum();
        let better_games = games.iter().filter(|game| game.new_wasted < game.old_wasted).count();
        games.retain(|game| game.new_wasted > game.old_wasted);
        games.sort_by_key(|game| Reverse(game.new_wasted - game.old_wasted));
        Some(Change {
            games: differences.len(),
            worse_games: games.len(),
            better_games,
            old_wasted,
            new_wasted,
            mean,
            interval: margin.map(|margin| (mean - margin, mean + margin)),
            p_value: test.p_of_rise(),
            p_value_of_gain: test.p_of_fall(),
            detectable: detectable_flips(old_wasted, scatter) / count,
            worst: games.iter().take(WORST_GAMES).copied().collect(),
        })
    }

    /// Whether the new strategy wastes more than chance explains, or any flip where the old one
    /// wasted none.
    pub fn is_worse(&self) -> bool {
        self.is_worse_by(0.0)
    }

    /// [`Change::is_worse`], letting a loss of up to `tolerance` flips a game pass.
    pub fn is_worse_by(&self, tolerance: f64) -> bool {
        let is_surely_beyond =
            tolerance == 0.0 || self.interval.is_some_and(|(low, _)| low > tolerance);
        self.mean > tolerance
            && (self.old_wasted == 0 || self.p_value <= FALSE_ALARM_RATE && is_surely_beyond)
    }

    /// Whether the new strategy wastes less than chance explains.
    pub fn is_better(&self) -> bool {
        self.mean < 0.0 && self.p_value_of_gain <= FALSE_ALARM_RATE
    }
}

/// The largest size that several games have, or else the largest.
fn usual_pairs(games: &[GameChange]) -> Option<u32> {
    let mut counts = BTreeMap::new();
    games.iter().for_each(|game| *counts.entry(game.id.pairs).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(pairs, count)| (count > 1, pairs)).map(|(pairs, _)| pairs)
}

/// The total loss, spread as single wasted turns, that is caught nine times in ten.
fn detectable_flips(old_wasted: u64, scatter: f64) -> f64 {
    if old_wasted == 0 {
        // One such turn is enough, and none comes up once in ten when ln 10 are expected.
        return FLIPS_IN_A_TURN * std::f64::consts::LN_10;
    }
    // Solves loss = z · √(scatter + 2 · loss): the wasted turns add scatter of their own.
    let z_squared = (Z_99 + Z_90).powi(2);
    z_squared + (z_squared * (z_squared + scatter)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Dealer;
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    fn games(wastes: impl IntoIterator<Item = u64>) -> Vec<GameResult> {
        let ids = GameId::series(Dealer::Shuffle, 25, u32::MAX);
        let game = |(id, waste)| GameResult {
            id,
            pairs: 25,
            verdict: Verdict::Accepted,
            flips: 80 + waste,
            par: Some(80),
        };
        ids.zip(wastes).map(game).collect()
    }

    /// 400 games that waste 2 flips each, of which the first `worse` now waste 4.
    fn with_worse(worse: u64) -> Change {
        Change::between(
            &games([2; 400]),
            &games((0..400).map(|game| if game < worse { 4 } else { 2 })),
        )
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
        let change = Change::between(&games([0, 0, 0]), &games([0, 2, 0])).unwrap();
        assert!(change.is_worse() && !change.is_worse_by(1.0));
        assert_eq!((change.interval, change.worst[0].id.index), (None, 1));
    }

    #[test]
    fn a_few_heavy_losses_outweigh_many_slight_gains() {
        let new = (0..400).map(|game| if game % 10 == 0 { 60 } else { 0 });
        assert!(Change::between(&games([2; 400]), &games(new)).unwrap().is_worse());
    }

    #[test]
    fn luck_in_one_huge_game_hides_no_loss_in_the_others() {
        let (mut old, mut new) = (
            games([900].into_iter().chain([2; 400])),
            games((0..401).map(|game| if game < 30 { 4 } else { 2 })),
        );
        (old[0].id.pairs, new[0].id.pairs) = (10_000, 10_000);
        assert!(Change::between(&old, &new).unwrap().is_worse());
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
        let loss = Change::between(&noisy(0.0), &noisy(0.0)).unwrap().detectable;
        let changes: Vec<Change> =
            (0..300).map(|_| Change::between(&noisy(0.0), &noisy(loss / 2.0)).unwrap()).collect();
        let caught = changes.iter().filter(|change| change.is_worse()).count();
        let held = changes
            .iter()
            .filter_map(|change| change.interval)
            .filter(|(low, high)| (*low..*high).contains(&loss))
            .count();
        assert!((255..=290).contains(&caught) && held >= 288, "{caught} caught, {held} held");
    }
}
