//! The suites of `memory` and `ioi2010`.

use super::{Earned, Findings, Suite};
use crate::error::Result;
use crate::game::id::order_count;
use crate::game::referee::IOI_PAIRS;
use crate::game::{Dealer, GameId, MAX_PAIRS, Rules};
use crate::run::play::Match;
use crate::run::trial::Trial;
use crate::run::{GameResult, MAX_GAMES, Plan, Verdict};
use crate::text::counted;

/// The size and number of the standard shuffles.
pub const STANDARD_PAIRS: u32 = 25;
pub const STANDARD_SHUFFLES: u32 = 100;
/// The one game of `memory`'s `scale` group.
pub const SCALE_GAME: GameId = GameId { dealer: Dealer::Shuffle, pairs: 10_000, index: 0 };

pub(super) struct Games(pub Rules);

/// The games that `finish`, `bound` and `efficiency` are earned on, smallest first.
pub fn standard_games(rules: Rules) -> Vec<GameId> {
    let one = |dealer, pairs| GameId { dealer, pairs, index: 0 };
    let shuffles = GameId::series(Dealer::Shuffle, STANDARD_PAIRS, STANDARD_SHUFFLES);
    match rules {
        Rules::Memory => (1..=4)
            .flat_map(|pairs| {
                GameId::series(Dealer::Exhaustive, pairs, order_count(pairs).unwrap_or(0))
            })
            .chain([one(Dealer::Adversary, 5)])
            .chain(shuffles)
            .chain([one(Dealer::Adversary, 25), one(Dealer::Adversary, 26)])
            .collect(),
        Rules::Ioi2010 => {
            let others = [Dealer::Adversary, Dealer::Paired, Dealer::Repeated, Dealer::Mirrored];
            shuffles.chain(others.map(|dealer| one(dealer, IOI_PAIRS))).collect()
        }
    }
}

/// The games of a plan in the order of play, without `scale`'s, which has to be earned.
pub fn planned_games(rules: Rules, plan: &Plan) -> Vec<GameId> {
    match *plan {
        Plan::Standard | Plan::Cases { .. } => standard_games(rules),
        Plan::Extended { shuffles } => {
            let all = GameId::series(Dealer::Shuffle, STANDARD_PAIRS, shuffles);
            standard_games(rules).into_iter().chain(all.skip(STANDARD_SHUFFLES as usize)).collect()
        }
        Plan::Games { dealer, pairs, games } => GameId::series(dealer, pairs, games).collect(),
        Plan::Game { id } => vec![id],
        Plan::Deck { ref deck } => {
            vec![GameId { dealer: Dealer::Deck, pairs: deck.pairs(), index: 0 }]
        }
    }
}

/// The most flips that earn `bound` and `scale`: 4N.
pub fn flip_bound(pairs: u32) -> u64 {
    4 * u64::from(pairs)
}

impl Suite for Games {
    fn points(&self) -> &'static [(&'static str, f64)] {
        match self.0 {
            Rules::Memory => {
                &[("finish", 30.0), ("bound", 20.0), ("efficiency", 40.0), ("scale", 10.0)]
            }
            Rules::Ioi2010 => &[("finish", 50.0), ("bound", 50.0)],
        }
    }

    fn cpu_seconds(&self) -> f64 {
        match self.0 {
            Rules::Memory => 2.0,
            Rules::Ioi2010 => 10.0,
        }
    }

    fn total_cpu_seconds(&self) -> f64 {
        120.0
    }

    fn size_of(&self, plan: &Plan) -> f64 {
        let standard = standard_games(self.0);
        let standard_pairs: f64 = standard.iter().map(|id| f64::from(id.pairs)).sum();
        // Small games cost a start each, and large ones their flips.
        let size = |games: u32, pairs: u32| {
            let games = f64::from(games);
            (games / standard.len() as f64).max(games * f64::from(pairs) / standard_pairs)
        };
        match plan {
            Plan::Extended { shuffles } => {
                1.0 + size(shuffles.saturating_sub(STANDARD_SHUFFLES), STANDARD_PAIRS)
            }
            Plan::Games { games, pairs, .. } => size(*games, *pairs),
            _ => 1.0,
        }
    }

    fn check(&self, plan: &Plan) -> Result<(), String> {
        let (pairs, games) = match plan {
            Plan::Cases { .. } => {
                return Err("test data and cases are for the task findpairs".into());
            }
            Plan::Standard => (STANDARD_PAIRS, 1),
            Plan::Extended { shuffles } => (STANDARD_PAIRS, *shuffles),
            Plan::Games { dealer: Dealer::Exhaustive, pairs, games }
                if *games > order_count(*pairs)? =>
            {
                return Err(format!(
                    "{} have only {}",
                    counted(*pairs, "pair"),
                    counted(order_count(*pairs)?, "order")
                ));
            }
            Plan::Games { pairs, games, .. } => (*pairs, *games),
            Plan::Game { id } => (id.pairs, 1),
            Plan::Deck { deck } => (deck.pairs(), 1),
        };
        if !(1..=MAX_PAIRS).contains(&pairs) || !(1..=MAX_GAMES).contains(&games) {
            return Err(format!("a run has 1 to {MAX_GAMES} games of 1 to {MAX_PAIRS} pairs"));
        }
        if self.0 == Rules::Ioi2010 && pairs != IOI_PAIRS {
            return Err(format!("ioi2010 always has {IOI_PAIRS} pairs, not {pairs}"));
        }
        Ok(())
    }

    fn judge(&self, trial: &Trial) -> Result<Findings> {
        let mut played = Match::new(trial, self.0);
        let plan = &trial.settings.plan;
        if matches!(plan, Plan::Standard | Plan::Extended { .. }) {
            return self.score(played, plan);
        }
        played.play(&planned_games(self.0, plan))?;
        Ok(played.into_findings())
    }
}

impl Games {
    fn score(&self, mut played: Match, plan: &Plan) -> Result<Findings> {
        let games = played.play(&planned_games(self.0, plan))?;
        if let Some(failed) = games.iter().find(|game| game.verdict != Verdict::Accepted) {
            let finish =
                Earned::all_or_nothing(false, format!("{} in {}", failed.verdict, failed.id));
            let mut groups = vec![finish];
            groups.resize(self.points().len(), Earned::all_or_nothing(false, "needs finish"));
            return Ok(Findings { groups, ..played.into_findings() });
        }
        let finish =
            Earned::all_or_nothing(true, format!("all {} finished", counted(games.len(), "game")));
        // More shuffles must be finished too, but their flips leave the score as it is.
        let standard = &games[..standard_games(self.0).len()];
        let (bound, efficiency) = (bound(standard), efficiency(standard));
        let groups = match self.0 {
            Rules::Ioi2010 => vec![finish, bound],
            Rules::Memory if bound.share == 0.0 => {
                vec![finish, bound, efficiency, Earned::all_or_nothing(false, "needs bound")]
            }
            Rules::Memory => {
                vec![finish, bound, efficiency, scale(&played.play(&[SCALE_GAME])?[0])]
            }
        };
        Ok(Findings { groups, ..played.into_findings() })
    }
}

fn bound(games: &[GameResult]) -> Earned {
    match games.iter().filter(|game| game.flips > flip_bound(game.pairs)).count() {
        0 => Earned::all_or_nothing(true, "each within 4N flips"),
        over => Earned::all_or_nothing(false, format!("{} over 4N flips", counted(over, "game"))),
    }
}

fn efficiency(games: &[GameResult]) -> Earned {
    let total = |amount: fn(&GameResult) -> u64| games.iter().map(amount).sum::<u64>();
    let bound = total(|game| flip_bound(game.pairs));
    let (flips, par) = (total(|game| game.flips), total(|game| game.par.unwrap_or(0)));
    let note = match flips - par {
        0 => "no flip wasted".to_owned(),
        wasted => format!("{} wasted", counted(wasted, "flip")),
    };
    Earned { share: bound.saturating_sub(flips) as f64 / (bound - par) as f64, note, cases: None }
}

fn scale(game: &GameResult) -> Earned {
    let size = counted(game.pairs, "pair");
    if game.verdict != Verdict::Accepted {
        return Earned::all_or_nothing(false, format!("{} with {size}", game.verdict));
    }
    let earned = game.flips <= flip_bound(game.pairs);
    let over = if earned { "" } else { ", over 4N" };
    Earned::all_or_nothing(earned, format!("{size} in {}{over}", counted(game.flips, "flip")))
}
