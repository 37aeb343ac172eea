//! The name of a game, such as `shuffle-25-0`.

use super::MAX_PAIRS;
use serde_with::{DeserializeFromStr, SerializeDisplay};
use std::{fmt, str::FromStr};

/// The largest N whose orders can all be played: it has 135,135 of them.
pub const MAX_EXHAUSTIVE_PAIRS: u32 = 7;

/// Where a game's cards come from.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    SerializeDisplay,
    DeserializeFromStr,
    strum::Display,
    strum::EnumString,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Dealer {
    /// A uniform shuffle.
    Shuffle,
    /// The order A B A C B D C …, which forces 4N − 2 flips.
    Adversary,
    /// Each of the (2N − 1)!! orders in turn.
    Exhaustive,
    /// AABB…, by position.
    Paired,
    /// AB…YAB…Y, by position.
    Repeated,
    /// AB…YY…BA, by position.
    Mirrored,
    /// A deck that the user laid out, by position.
    Deck,
}

/// Together with the seed, this decides a game's cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
pub struct GameId {
    pub dealer: Dealer,
    pub pairs: u32,
    pub index: u32,
}

impl GameId {
    /// The first `count` games of a dealer.
    pub fn series(dealer: Dealer, pairs: u32, count: u32) -> impl Iterator<Item = GameId> {
        (0..count).map(move |index| GameId { dealer, pairs, index })
    }
}

/// (2N − 1)!!, the number of orders in which N pairs can appear.
pub fn order_count(pairs: u32) -> Result<u32, String> {
    if pairs > MAX_EXHAUSTIVE_PAIRS {
        return Err(format!(
            "the exhaustive dealer takes at most {MAX_EXHAUSTIVE_PAIRS} pairs, not {pairs}"
        ));
    }
    Ok((1..2 * pairs).step_by(2).product())
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}-{}", self.dealer, self.pairs, self.index)
    }
}

impl FromStr for GameId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let malformed = || "a game is named DEALER-PAIRS-INDEX, such as shuffle-25-0".to_owned();
        let (dealer, pairs, index) = match text.split('-').collect::<Vec<_>>()[..] {
            [dealer, pairs] => (dealer, pairs, "0"),
            [dealer, pairs, index] => (dealer, pairs, index),
            _ => return Err(malformed()),
        };
        let (Ok(dealer), Ok(pairs), Ok(index)) = (dealer.parse(), pairs.parse(), index.parse())
        else {
            return Err(malformed());
        };
        if !(1..=MAX_PAIRS).contains(&pairs) {
            return Err(format!("a game has 1 to {MAX_PAIRS} pairs, not {pairs}"));
        }
        if dealer == Dealer::Exhaustive && index >= order_count(pairs)? {
            let last = order_count(pairs)? - 1;
            return Err(format!("the last order of {pairs} pairs is exhaustive-{pairs}-{last}"));
        }
        Ok(GameId { dealer, pairs, index })
    }
}
