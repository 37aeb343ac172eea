//! Decks, and the dealers that make them.

use super::random::{Purpose, Stream};
use super::{Dealer, GameId, MAX_PAIRS};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use std::{fmt, str::FromStr};

/// A list of 2N cards in which each of the values 1..=N appears twice.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Deck(pub(super) Vec<u32>);

impl Deck {
    pub fn new(values: Vec<u32>) -> Result<Self, String> {
        let pairs = values.len() / 2;
        if values.len() % 2 == 1 || !(1..=MAX_PAIRS as usize).contains(&pairs) {
            return Err(format!(
                "a deck has an even number of cards, from 2 to {}; this one has {}",
                2 * MAX_PAIRS,
                values.len()
            ));
        }
        let mut counts = vec![0; pairs];
        for &value in &values {
            match counts.get_mut((value as usize).wrapping_sub(1)) {
                None => {
                    return Err(format!("{pairs} pairs have the values 1 to {pairs}, not {value}"));
                }
                Some(2) => return Err(format!("the value {value} appears more than twice")),
                Some(count) => *count += 1,
            }
        }
        Ok(Deck(values))
    }

    pub fn values(&self) -> &[u32] {
        &self.0
    }

    pub fn pairs(&self) -> u32 {
        self.0.len() as u32 / 2
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words: Vec<String> = self.0.iter().map(u32::to_string).collect();
        f.write_str(&words.join(" "))
    }
}

/// Reads numbers (`1 2 2 1`, `1,2,2,1`) or letters (`ABBA`).
impl FromStr for Deck {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut values = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || ",;[]".contains(c)) {
            if word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                let letters = word.to_ascii_uppercase().into_bytes();
                values.extend(letters.iter().map(|letter| u32::from(letter - b'A') + 1));
            } else {
                values.push(word.parse().map_err(|_| format!("{word:?} is not a card's value"))?);
            }
        }
        Deck::new(values)
    }
}

/// A game's cards, and how they reach the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deal {
    /// The k-th new card that the player turns up gets the k-th value.
    ByReveal(Deck),
    /// The k-th position holds the k-th value.
    ByPosition(Deck),
}

impl Deal {
    /// The game that `id` names. Only [`Dealer::Deck`] has none: its cards are the user's.
    pub fn of(id: GameId, seed: u64) -> Option<Deal> {
        let GameId { dealer, pairs, index } = id;
        let stream = |purpose| Stream::new(seed, purpose, pairs, index.into());
        let by_position = |values| Deal::ByPosition(Deck(values));
        Some(match dealer {
            Dealer::Shuffle => Deal::shuffle(seed, pairs, index),
            Dealer::Adversary => relabel(adversary(pairs), stream(Purpose::AdversaryLabels)),
            Dealer::Exhaustive => {
                relabel(nth_order(pairs, index), stream(Purpose::ExhaustiveLabels))
            }
            Dealer::Paired => by_position(paired(pairs)),
            Dealer::Repeated => by_position((1..=pairs).chain(1..=pairs).collect()),
            Dealer::Mirrored => by_position((1..=pairs).chain((1..=pairs).rev()).collect()),
            Dealer::Deck => return None,
        })
    }

    /// The game `shuffle-PAIRS-INDEX`.
    pub fn shuffle(seed: u64, pairs: u32, index: u32) -> Deal {
        let mut values = paired(pairs);
        Stream::new(seed, Purpose::Shuffle, pairs, index.into()).shuffle(&mut values);
        Deal::ByReveal(Deck(values))
    }

    pub fn cards(&self) -> &Deck {
        let (Deal::ByReveal(deck) | Deal::ByPosition(deck)) = self;
        deck
    }
}

fn paired(pairs: u32) -> Vec<u32> {
    (0..2 * pairs).map(|card| card / 2 + 1).collect()
}

fn adversary(pairs: u32) -> Vec<u32> {
    let middle = (2..=pairs).flat_map(|value| [value, value - 1]);
    [1].into_iter().chain(middle).chain([pairs]).collect()
}

/// Each mixed-radix digit of `index` picks the mate of the first free place.
fn nth_order(pairs: u32, index: u32) -> Vec<u32> {
    let mut order = vec![0; 2 * pairs as usize];
    let mut free: Vec<usize> = (0..order.len()).collect();
    let mut digits = index as usize;
    for value in 1..=pairs {
        order[free.remove(0)] = value;
        let choices = free.len();
        order[free.remove(digits % choices)] = value;
        digits /= choices;
    }
    order
}

/// Random labels keep a value from telling anything about the hidden cards.
fn relabel(order: Vec<u32>, mut stream: Stream) -> Deal {
    let mut labels: Vec<u32> = (1..=order.len() as u32 / 2).collect();
    stream.shuffle(&mut labels);
    Deal::ByReveal(Deck(order.into_iter().map(|value| labels[value as usize - 1]).collect()))
}
