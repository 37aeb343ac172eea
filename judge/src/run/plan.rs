//! What is played, and within which limits.

use crate::game::findpairs::Known;
use crate::game::{Dealer, Deck, GameId};
use serde::{Deserialize, Serialize};

/// The games or cases of a run. With the seed, it is enough to repeat them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Plan {
    /// The task's standard suite, for points.
    #[default]
    Standard,
    /// The standard suite for points, then shuffles at N = 25 that it lacks, up to this many in all.
    Extended {
        shuffles: u32,
    },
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    pub known: Known,
    pub answer: i64,
}

/// For each game or case.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_seconds: f64,
    pub memory_mib: u64,
}
