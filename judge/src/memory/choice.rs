//! Which games or cases are played.

use super::game::findpairs::Known;
use super::game::{Deal, Dealer, Deck, GameId};
use crate::error::Result;
use crate::problem::{Plan, Selection};
use crate::text::counted;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::sync::Arc;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Choice {
    /// The task's standard suite, for points.
    Standard,
    /// The standard suite for points, with the shuffles at N = 25 made up to this many.
    Extended {
        shuffles: u32,
    },
    /// The standard games that no seed changes but for their labels.
    Public,
    /// A dealer's first games.
    Games {
        dealer: Dealer,
        pairs: u32,
        games: u32,
    },
    Game {
        id: GameId,
    },
    /// One game, laid out by position.
    Deck {
        deck: Deck,
    },
    /// The user's own findPairs cases.
    Cases {
        cases: Vec<Case>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    pub known: Known,
    pub answer: i64,
}

impl Choice {
    pub fn of(plan: &Plan) -> &Choice {
        (&*plan.0 as &dyn Any).downcast_ref().unwrap_or(&Choice::Standard)
    }

    /// The cards of one of its games.
    pub(super) fn deal(&self, id: GameId, seed: u64) -> Result<Deal> {
        match (self, Deal::of(id, seed)) {
            (Choice::Deck { deck }, _) => Ok(Deal::ByPosition(deck.clone())),
            (_, Some(deal)) => Ok(deal),
            _ => refuse!("{id} was laid out by hand: give its cards with --deck"),
        }
    }
}

impl From<Choice> for Plan {
    fn from(choice: Choice) -> Plan {
        Plan(Arc::new(choice))
    }
}

impl Selection for Choice {
    fn is_scored(&self) -> bool {
        matches!(self, Choice::Standard | Choice::Extended { .. })
    }

    fn describe(&self) -> String {
        match self {
            Choice::Standard => "the standard suite".to_owned(),
            Choice::Extended { shuffles } => {
                format!("the standard suite with {}", counted(*shuffles, "shuffle"))
            }
            Choice::Games { dealer, pairs, games } => {
                let games = counted(*games, &format!("{dealer} game"));
                format!("{games} of {}", counted(*pairs, "pair"))
            }
            Choice::Public => "the public games".to_owned(),
            Choice::Game { id } => format!("the game {id}"),
            Choice::Deck { deck } => format!("a deck of {}", counted(deck.pairs(), "pair")),
            Choice::Cases { cases } => format!("a list of {}", counted(cases.len(), "case")),
        }
    }

    fn task(&self) -> Option<&str> {
        matches!(self, Choice::Cases { .. }).then_some("findpairs")
    }
}
