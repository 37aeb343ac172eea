//! A game's `.in` file, which only the referee reads.

use crate::memory::game::referee::IOI_PAIRS;
use crate::memory::game::{Deal, Deck, Referee, Rules};
use crate::memory::games::{flip_bound, saved};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct GameTest {
    dealt: Dealt,
    cards: Deck,
    /// Missing this is a wrong answer.
    required: Goal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    award: Option<Award>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Dealt {
    ByReveal,
    ByPosition,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Goal {
    Finish,
    /// At most 4N flips.
    Bound,
    /// No flip wasted.
    Par,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Award {
    ForFinishing(f64),
    WithinBound(f64),
    /// For each flip below 4N, and taken away for each above.
    PerFlipSaved(f64),
}

impl GameTest {
    pub fn new(deal: Deal, required: Goal, award: Option<Award>) -> GameTest {
        let (dealt, cards) = match deal {
            Deal::ByReveal(cards) => (Dealt::ByReveal, cards),
            Deal::ByPosition(cards) => (Dealt::ByPosition, cards),
        };
        GameTest { dealt, cards, required, award }
    }

    pub fn parse(text: &str, rules: Rules) -> Result<GameTest, String> {
        let test: GameTest = toml::from_str(text).map_err(|error| error.to_string())?;
        if rules == Rules::Ioi2010 && test.cards.pairs() != IOI_PAIRS {
            return Err(format!("ioi2010 has {IOI_PAIRS} pairs, not {}", test.cards.pairs()));
        }
        if let Some(
            Award::ForFinishing(points) | Award::WithinBound(points) | Award::PerFlipSaved(points),
        ) = test.award
            && !(0.0..f64::INFINITY).contains(&points)
        {
            return Err(format!("an award is 0 points or more, not {points}"));
        }
        Ok(test)
    }

    pub fn deal(&self) -> Deal {
        match self.dealt {
            Dealt::ByReveal => Deal::ByReveal(self.cards.clone()),
            Dealt::ByPosition => Deal::ByPosition(self.cards.clone()),
        }
    }

    /// The points for a finished game, if the test has any, or why it took too many flips.
    pub fn assess(&self, game: &Referee) -> Result<Option<f64>, String> {
        let (flips, bound) = (game.flips(), flip_bound(game.pairs()));
        let allowed = match self.required {
            Goal::Finish => None,
            Goal::Bound => Some(bound),
            Goal::Par => game.par(),
        };
        if let Some(allowed) = allowed.filter(|allowed| flips > *allowed) {
            return Err(format!("it took {flips} flips, and this game allows {allowed}"));
        }
        Ok(self.award.map(|award| match award {
            Award::ForFinishing(points) => points,
            Award::WithinBound(points) => points * f64::from(flips <= bound),
            Award::PerFlipSaved(points) => points * saved(game.pairs(), flips),
        }))
    }
}

impl fmt::Display for GameTest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&toml::to_string(self).map_err(|_| fmt::Error)?)
    }
}
