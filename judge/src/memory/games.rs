//! The suites of `memory` and `ioi2010`.

use super::choice::Choice;
use super::game::id::order_count;
use super::game::referee::IOI_PAIRS;
use super::game::{Dealer, GameId, MAX_PAIRS, Rules};
use super::play::Match;
use super::record::{GameResult, Played};
use crate::error::Result;
use crate::problem::{Group, MAX_TESTS, Trial, Verdict};
use crate::text::counted;

/// The size and number of the standard shuffles.
pub const STANDARD_PAIRS: u32 = 25;
pub const STANDARD_SHUFFLES: u32 = 100;
/// The one game of `memory`'s `scale` group.
pub const SCALE_GAME: GameId = GameId { dealer: Dealer::Shuffle, pairs: 10_000, index: 0 };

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
pub fn planned(rules: Rules, choice: &Choice) -> Vec<GameId> {
    match *choice {
        Choice::Standard | Choice::Cases { .. } => standard_games(rules),
        Choice::Extended { shuffles } => {
            let all = GameId::series(Dealer::Shuffle, STANDARD_PAIRS, shuffles);
            standard_games(rules).into_iter().chain(all.skip(STANDARD_SHUFFLES as usize)).collect()
        }
        Choice::Public => {
            let is_public = |id: &GameId| !matches!(id.dealer, Dealer::Shuffle | Dealer::Adversary);
            standard_games(rules).into_iter().filter(is_public).collect()
        }
        Choice::Games { dealer, pairs, games } => GameId::series(dealer, pairs, games).collect(),
        Choice::Game { id } => vec![id],
        Choice::Deck { ref deck } => {
            vec![GameId { dealer: Dealer::Deck, pairs: deck.pairs(), index: 0 }]
        }
    }
}

/// The most flips that earn `bound` and `scale`: 4N.
pub fn flip_bound(pairs: u32) -> u64 {
    4 * u64::from(pairs)
}

/// What `efficiency` counts: the flips under the bound, which are negative above it.
pub fn saved(pairs: u32, flips: u64) -> f64 {
    flip_bound(pairs) as f64 - flips as f64
}

pub fn size_of(rules: Rules, choice: &Choice) -> Result<f64, String> {
    let (pairs, games) = match *choice {
        Choice::Cases { .. } => return Err("test data and cases are for the task findpairs".into()),
        Choice::Standard | Choice::Public => return Ok(1.0),
        Choice::Extended { shuffles } => (STANDARD_PAIRS, shuffles),
        Choice::Games { dealer: Dealer::Exhaustive, pairs, games }
            if games > order_count(pairs)? =>
        {
            let orders = counted(order_count(pairs)?, "order");
            return Err(format!("{} have only {orders}", counted(pairs, "pair")));
        }
        Choice::Games { pairs, games, .. } => (pairs, games),
        Choice::Game { id } => (id.pairs, 1),
        Choice::Deck { ref deck } => (deck.pairs(), 1),
    };
    if !(1..=MAX_PAIRS).contains(&pairs) || !(1..=MAX_TESTS).contains(&games) {
        return Err(format!("a run has 1 to {MAX_TESTS} games of 1 to {MAX_PAIRS} pairs"));
    }
    if rules == Rules::Ioi2010 && pairs != IOI_PAIRS {
        return Err(format!("ioi2010 always has {IOI_PAIRS} pairs, not {pairs}"));
    }
    let standard = standard_games(rules);
    let standard_pairs: f64 = standard.iter().map(|id| f64::from(id.pairs)).sum();
    // Small games cost a start each, and large ones their flips.
    let (count, pairs) = (standard.len() as f64, f64::from(pairs));
    let size = |games| (f64::from(games) / count).max(f64::from(games) * pairs / standard_pairs);
    Ok(match choice {
        Choice::Extended { .. } => 1.0 + size(games.saturating_sub(STANDARD_SHUFFLES)),
        Choice::Games { .. } => size(games),
        _ => 1.0,
    })
}

pub fn judge(trial: &Trial, rules: Rules) -> Result<Played> {
    let (mut played, request) = (Match::new(trial, rules), trial.request);
    let games = played.play(&planned(rules, Choice::of(request.plan)))?;
    if !request.plan.0.is_scored() {
        return Ok(played.ending_in(Vec::new()));
    }
    if let Some(failed) = games.iter().find(|game| game.verdict != Verdict::Accepted) {
        let mut shares =
            vec![all_or_nothing(false, format!("{} in {}", failed.verdict, failed.id))];
        shares.resize(request.points.len(), all_or_nothing(false, "needs finish"));
        return Ok(played.ending_in(shares));
    }
    let finish = all_or_nothing(true, format!("all {} finished", counted(games.len(), "game")));
    // More shuffles must be finished too, but their flips leave the score as it is.
    let standard = &games[..standard_games(rules).len()];
    let (bound, efficiency) = (bound(standard), efficiency(standard));
    let shares = match rules {
        Rules::Ioi2010 => vec![finish, bound],
        Rules::Memory if bound.score == 0.0 => {
            vec![finish, bound, efficiency, all_or_nothing(false, "needs bound")]
        }
        Rules::Memory => vec![finish, bound, efficiency, scale(&played.play(&[SCALE_GAME])?[0])],
    };
    Ok(played.ending_in(shares))
}

pub fn all_or_nothing(earned: bool, note: impl Into<String>) -> Group {
    Group { score: f64::from(earned), note: note.into(), ..Group::default() }
}

fn bound(games: &[GameResult]) -> Group {
    match games.iter().filter(|game| game.flips > flip_bound(game.pairs)).count() {
        0 => all_or_nothing(true, "each within 4N flips"),
        over => all_or_nothing(false, format!("{} over 4N flips", counted(over, "game"))),
    }
}

fn efficiency(games: &[GameResult]) -> Group {
    let total = |flips: fn(&GameResult) -> u64| {
        games.iter().map(|game| saved(game.pairs, flips(game))).sum::<f64>()
    };
    let (own, best) = (total(|game| game.flips), total(|game| game.par.unwrap_or(0)));
    let note = match (best - own) as u64 {
        0 => "no flip wasted".to_owned(),
        wasted => format!("{} wasted", counted(wasted, "flip")),
    };
    Group { score: own.max(0.0) / best, note, ..Group::default() }
}

fn scale(game: &GameResult) -> Group {
    let size = counted(game.pairs, "pair");
    if game.verdict != Verdict::Accepted {
        return all_or_nothing(false, format!("{} with {size}", game.verdict));
    }
    let earned = game.flips <= flip_bound(game.pairs);
    let over = if earned { "" } else { ", over 4N" };
    all_or_nothing(earned, format!("{size} in {}{over}", counted(game.flips, "flip")))
}
