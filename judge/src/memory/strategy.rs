//! Plays a Rust strategy in this process, against the referee and dealers that `judge run` uses.
//!
//! A strategy is a function that plays one game at a [`Table`]. There is no sandbox and no time
//! limit, so this is for your own code, as in a `cargo test`:
//!
//! ```
//! use judge::strategy::{Games, Illegal, Table};
//!
//! /// Opens each turn with a new card, and takes a pair as soon as both cards are known.
//! fn eager(table: &mut Table) -> Result<(), Illegal> {
//!     let mut seen_at = vec![None; table.pairs() + 1];
//!     let mut unseen = 1..=2 * table.pairs();
//!     while let Some(first) = unseen.next() {
//!         let value = table.faceup(first)?;
//!         let known = seen_at[value].replace(first);
//!         let second = known.or_else(|| unseen.next()).unwrap();
//!         let other = table.faceup(second)?;
//!         if other == value {
//!             table.matched(first, second)?;
//!         } else if let Some(mate) = seen_at[other].replace(second) {
//!             table.take(second, mate)?;
//!         }
//!     }
//!     Ok(())
//! }
//!
//! /// Looks at every card, and only then collects the pairs.
//! fn two_pass(table: &mut Table) -> Result<(), Illegal> {
//!     let mut places = vec![Vec::new(); table.pairs()];
//!     for card in 1..=2 * table.pairs() {
//!         places[table.faceup(card)? - 1].push(card);
//!     }
//!     places.iter().try_for_each(|pair| table.take(pair[0], pair[1]))
//! }
//!
//! assert_eq!(Games::standard().play(eager)?.wasted(), 0);
//!
//! let games = Games::shuffles(25, 400).seed(7);
//! let (old, new) = (games.play(eager)?, games.play(two_pass)?);
//! assert_eq!(new.mean_flips(), 100.0);
//! assert!(new.change_from(&old).is_worse());
//!
//! let failed = games.play(|table| table.take(1, 1)).unwrap_err();
//! assert!(failed.to_string().starts_with("shuffle-25-0 with seed 7: card 1 is already face up"));
//! # Ok::<(), judge::strategy::Failed>(())
//! ```

pub use super::game::{Dealer, GameId, Illegal};
pub use super::record::GameResult;
pub use crate::problem::Verdict;

use super::choice::Choice;
use super::game::{Deal, Referee, Rules, Task};
use super::games::{size_of, standard_games};
use crate::problem::{self, DEFAULT_SEED, Problem};
use crate::text::counted;

/// The change in wasted flips from an old strategy to a new one.
pub type Change = problem::Change<GameId>;
/// The flips that each strategy wasted in one game.
pub type GameChange = problem::TestChange<GameId>;

/// What a strategy sees of one game. Cards are numbered from 1 to 2N, and values from 1 to N.
pub struct Table {
    referee: Referee,
    /// Kept here too, so that a strategy that ignores the error still loses the game.
    first_fault: Option<Illegal>,
}

impl Table {
    /// N.
    #[inline]
    pub fn pairs(&self) -> usize {
        self.referee.pairs() as usize
    }

    #[inline]
    pub fn pairs_left(&self) -> usize {
        self.referee.pairs_left() as usize
    }

    /// Turns up a card and gives its value.
    #[inline]
    pub fn faceup(&mut self, card: usize) -> Result<usize, Illegal> {
        match self.referee.faceup(position(card)) {
            Ok(value) => Ok(value as usize),
            Err(fault) => Err(self.note(fault)),
        }
    }

    /// Claims the pair that the last turn showed.
    #[inline]
    pub fn matched(&mut self, p: usize, q: usize) -> Result<(), Illegal> {
        self.referee.matched(position(p), position(q)).map_err(|fault| self.note(fault))
    }

    /// A whole turn on a known pair: both flips, and the claim if the rules have one.
    #[inline]
    pub fn take(&mut self, p: usize, q: usize) -> Result<(), Illegal> {
        self.faceup(p)?;
        self.faceup(q)?;
        if self.referee.rules() == Rules::Memory { self.matched(p, q) } else { Ok(()) }
    }

    #[cold]
    fn note(&mut self, fault: Illegal) -> Illegal {
        *self.first_fault.get_or_insert(fault)
    }
}

#[inline]
fn position(card: usize) -> i64 {
    card.try_into().unwrap_or(i64::MAX)
}

/// The games to play. With the same seed they are the games of `judge run`, name for name.
#[derive(Clone, Debug)]
pub struct Games {
    rules: Rules,
    ids: Vec<GameId>,
    seed: u64,
}

impl Games {
    /// The standard games of `memory`, without the one of 10,000 pairs.
    pub fn standard() -> Games {
        Games::of(Rules::Memory, standard_games(Rules::Memory))
    }

    /// The standard games of `ioi2010`, under its rules. The value 1 stands for the letter A.
    pub fn ioi2010() -> Games {
        Games::of(Rules::Ioi2010, standard_games(Rules::Ioi2010))
    }

    /// [`Games::dealt`] by [`Dealer::Shuffle`].
    pub fn shuffles(pairs: u32, count: u32) -> Games {
        Games::dealt(Dealer::Shuffle, pairs, count)
    }

    /// A dealer's first `count` games.
    ///
    /// # Panics
    ///
    /// If `judge run` would refuse these numbers, or the dealer is [`Dealer::Deck`].
    pub fn dealt(dealer: Dealer, pairs: u32, count: u32) -> Games {
        assert!(dealer != Dealer::Deck, "a deck that is laid out by hand has no dealer");
        let checked = size_of(Rules::Memory, &Choice::Games { dealer, pairs, games: count });
        checked.unwrap_or_else(|cause| panic!("{cause}"));
        Games::of(Rules::Memory, GameId::series(dealer, pairs, count).collect())
    }

    /// The same games, dealt from another seed. The default is that of `judge run`.
    pub fn seed(self, seed: u64) -> Games {
        Games { seed, ..self }
    }

    /// Calls `strategy` once for each game, in order, and stops at the first that it fails.
    pub fn play(
        &self,
        mut strategy: impl FnMut(&mut Table) -> Result<(), Illegal>,
    ) -> Result<Played, Failed> {
        let seed = self.seed;
        let mut games = Vec::with_capacity(self.ids.len());
        for &id in &self.ids {
            let deal = Deal::of(id, seed).expect("each of these games has a dealer");
            let mut table = Table { referee: Referee::new(self.rules, deal), first_fault: None };
            let returned = strategy(&mut table);
            if let Some(cause) = table.first_fault.or(returned.err()) {
                return Err(Failed::Illegal { game: id, seed, cause });
            }
            let (flips, par) = (table.referee.flips(), table.referee.par());
            if par.is_none() {
                return Err(Failed::Unfinished { game: id, seed, pairs_left: table.pairs_left() });
            }
            games.push(GameResult { id, pairs: id.pairs, verdict: Verdict::Accepted, flips, par });
        }
        Ok(Played { rules: self.rules, seed, games })
    }

    fn of(rules: Rules, ids: Vec<GameId>) -> Games {
        Games { rules, ids, seed: DEFAULT_SEED }
    }
}

/// The first game that a strategy did not finish legally.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failed {
    #[error("{game} with seed {seed}: {cause}")]
    Illegal { game: GameId, seed: u64, cause: Illegal },
    #[error("{game} with seed {seed}: the strategy returned with {} left", counted(*pairs_left, "pair"))]
    Unfinished { game: GameId, seed: u64, pairs_left: usize },
}

/// Games that were all finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    rules: Rules,
    seed: u64,
    games: Vec<GameResult>,
}

impl Played {
    pub fn games(&self) -> &[GameResult] {
        &self.games
    }

    /// Flips above par, over all the games. Best play wastes none.
    pub fn wasted(&self) -> u64 {
        self.games.iter().filter_map(GameResult::wasted).sum()
    }

    pub fn mean_flips(&self) -> f64 {
        self.games.iter().map(|game| game.flips as f64).sum::<f64>() / self.games.len() as f64
    }

    /// The test that `judge compare` makes.
    ///
    /// # Panics
    ///
    /// If `old` was played on other games.
    pub fn change_from(&self, old: &Played) -> Change {
        let ids = |played: &Played| Vec::from_iter(played.games.iter().map(|game| game.id));
        let is_same = (self.rules, self.seed, ids(self)) == (old.rules, old.seed, ids(old));
        assert!(is_same, "the two strategies played different games");
        let both = old.games.iter().zip(&self.games).filter_map(|(old, new)| {
            let (old_wasted, new_wasted) = (old.wasted()?, new.wasted()?);
            let change = problem::TestChange { id: new.id, old_wasted, new_wasted };
            Some((change, new.pairs))
        });
        Change::of(both.collect(), Task::Memory.terms().least_waste)
            .expect("there is at least one game")
    }
}
