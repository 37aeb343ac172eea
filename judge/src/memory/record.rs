//! What an outcome holds of the games. Saved as JSON, so a field keeps its name and meaning.

use super::choice::Choice;
use super::game::review::{Turn, review_start};
use super::game::{Deck, GameId, Move, Rules};
use super::games::SCALE_GAME;
use super::{cases, view};
use crate::problem::*;
use crate::text::counted;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Above any game that ends within the limits, and low enough for a run's sum to fit 64 bits.
const MAX_FLIPS: u64 = 1 << 43;

/// What a suite found.
pub struct Played {
    pub fault: Option<Rejection>,
    /// The groups in order, each with a score from 0 to 1.
    pub shares: Vec<Group>,
    pub record: Record,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// Smallest first, up to the first failure. `None` for findPairs.
    pub games: Option<Arc<Vec<GameResult>>>,
    pub waste: Option<Waste>,
    /// The failing game, the smallest with waste, and one ordinary game, without repeats.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replays: Vec<Replay>,
    /// For findPairs, the verdict of each group's last failing case. Those before it are wrong answers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub last_verdicts: Vec<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    pub id: GameId,
    pub pairs: u32,
    pub verdict: Verdict,
    pub flips: u64,
    /// `None` for a game that was not finished.
    pub par: Option<u64>,
}

/// The first wasted turn of the smallest game that has one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waste {
    pub game: GameId,
    /// Counted from 1.
    pub turn: usize,
    pub reason: Option<String>,
}

/// A game as it was played, so that it can be seen again even if the solution plays at random.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    pub game: GameId,
    pub rules: Rules,
    /// By position.
    pub deck: Deck,
    /// The legal moves, up to a limit; `complete` says whether these are all of them.
    pub moves: Vec<Move>,
    pub complete: bool,
    /// For a finished game that is not complete, the values in the order in which they were met.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order: Option<Deck>,
    /// What the solution wrote for debugging, by how many flips it had made. Only `replay` keeps it.
    #[serde(skip)]
    pub prints: BTreeMap<u64, String>,
}

impl Replay {
    pub fn turns(&self) -> Vec<Turn> {
        review_start(self.rules, &self.deck, &self.moves, self.order.as_ref())
    }
}

impl GameResult {
    pub fn wasted(&self) -> Option<u64> {
        self.par.map(|par| self.flips.saturating_sub(par))
    }
}

impl Record {
    pub fn games(&self) -> &[GameResult] {
        self.games.as_deref().map_or(&[], Vec::as_slice)
    }
}

impl Details for Record {
    fn tests(&self, outcome: &Outcome) -> Option<TestResults> {
        let Some(games) = &self.games else {
            return Some(cases::results(outcome, &self.last_verdicts).into());
        };
        let is_scored = outcome.score.is_some();
        let test = move |game: &GameResult| TestResult {
            measure: Some(game.flips),
            best: game.par,
            size: Some(game.pairs),
            bonus: game.id == SCALE_GAME && is_scored,
            ..TestResult::new(game.id.to_string(), game.verdict)
        };
        Some(TestResults::of(games.clone(), test))
    }

    fn check(&self, outcome: &Outcome, plan: &Plan) -> Result<(), String> {
        let has_failed = outcome.tests.iter().any(|test| test.verdict != Verdict::Accepted)
            || outcome.groups.iter().any(|group| group.passed != group.total);
        if outcome.verdict != Verdict::CompileError
            && has_failed == (outcome.verdict == Verdict::Accepted)
        {
            return Err(format!("its tests do not bear out the verdict {}", outcome.verdict));
        }
        self.games().iter().try_for_each(check_game)?;
        let least = match Choice::of(plan) {
            Choice::Games { games, .. } | Choice::Extended { shuffles: games } => *games as usize,
            _ => 1,
        };
        let found = self.games().len();
        match outcome.verdict == Verdict::Accepted && outcome.task != "findpairs" && found < least {
            true => Err(format!("it lists {} of {least}", counted(found, "game"))),
            false => Ok(()),
        }
    }

    fn restricted(&self, feedback: Feedback) -> Arc<dyn Details> {
        let mut copy = self.clone();
        copy.waste.iter_mut().for_each(|waste| waste.reason = None);
        if feedback < Feedback::Case {
            (copy.waste, copy.replays) = Default::default();
        }
        Arc::new(copy)
    }

    fn advice(&self) -> Option<String> {
        self.waste.as_ref()?.reason.clone()
    }

    fn lessons(&self, view: View) -> Vec<Lesson> {
        view::lessons(self, view)
    }

    fn kept(&self) -> Vec<String> {
        self.replays.iter().map(|replay| replay.game.to_string()).collect()
    }

    fn last_print(&self, test: &str) -> Option<&str> {
        let replay = self.replays.iter().find(|replay| replay.game.to_string() == test)?;
        replay.prints.values().next_back()?.trim_end().lines().next_back()
    }

    fn replay(&self, test: &str, view: View) -> Option<(String, String)> {
        view::replay(self, test.parse().ok()?, view)
    }
}

fn check_game(game: &GameResult) -> Result<(), String> {
    let GameResult { id, flips, .. } = game;
    match game.par {
        _ if game.pairs != id.pairs => {
            Err(format!("{id} does not have {}", counted(game.pairs, "pair")))
        }
        _ if *flips > MAX_FLIPS => Err(format!("{id} cannot have taken {flips} flips")),
        Some(par) if par > *flips => {
            Err(format!("{id} has {flips} flips, fewer than its par of {par}"))
        }
        None if game.verdict == Verdict::Accepted => {
            Err(format!("{id} was accepted and has no par"))
        }
        _ => Ok(()),
    }
}
