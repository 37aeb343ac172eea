//! findPairs: how many pairs best play is certain to collect in one turn.

use super::random::{Purpose, Stream};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use std::{fmt, str::FromStr};

/// One pair for each letter of the alphabet.
pub const MAX_PAIRS: usize = 26;

/// What a player knows of the row: a capital letter for each seen card, `-` for the others.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Known(String);

/// All that the answer depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    /// Letters seen twice.
    pub pairs: usize,
    /// Letters seen once.
    pub singles: usize,
    /// Letters not seen at all.
    pub unseen: usize,
}

impl Known {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn class(&self) -> Class {
        let counts = letter_counts(&self.0);
        let seen = |times| counts.iter().filter(|count| **count == times).count();
        let (pairs, singles) = (seen(2), seen(1));
        Class { pairs, singles, unseen: self.0.len() / 2 - pairs - singles }
    }

    pub fn answer(&self) -> usize {
        self.class().answer()
    }
}

fn letter_counts(known: &str) -> [usize; MAX_PAIRS] {
    let mut counts = [0; MAX_PAIRS];
    for letter in known.bytes().filter(u8::is_ascii_uppercase) {
        counts[usize::from(letter - b'A')] += 1;
    }
    counts
}

impl FromStr for Known {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(stray) = text.chars().find(|c| *c != '-' && !c.is_ascii_uppercase()) {
            return Err(format!("{stray:?} is neither a capital letter nor `-`"));
        }
        let (length, pairs) = (text.len(), text.len() / 2);
        if length % 2 == 1 || !(1..=MAX_PAIRS).contains(&pairs) {
            return Err(format!(
                "its length is {length}, and must be even and from 2 to {}",
                2 * MAX_PAIRS
            ));
        }
        let counts = letter_counts(text);
        if let Some((letter, count)) = ('A'..='Z').zip(counts).find(|(_, count)| *count > 2) {
            return Err(format!("{letter} appears {count} times, and a letter has only two cards"));
        }
        let letters = counts.iter().filter(|count| **count > 0).count();
        if letters > pairs {
            return Err(format!(
                "it has {letters} different letters, and {length} cards can have only {pairs}"
            ));
        }
        Ok(Known(text.to_owned()))
    }
}

impl fmt::Display for Known {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Class {
    /// All 3,653 classes, shortest first.
    pub fn all() -> impl Iterator<Item = Class> {
        (1..=MAX_PAIRS).flat_map(|total| {
            (0..=total).flat_map(move |pairs| {
                (0..=total - pairs).map(move |singles| Class {
                    pairs,
                    singles,
                    unseen: total - pairs - singles,
                })
            })
        })
    }

    pub fn total(self) -> usize {
        self.pairs + self.singles + self.unseen
    }

    pub fn answer(self) -> usize {
        match (self.unseen, self.singles) {
            (0, _) | (1, 0) => self.total(),
            _ => self.pairs,
        }
    }

    /// One row of this class, with letters and places drawn from the seed.
    pub fn layout(self, seed: u64) -> Known {
        let index = self.pairs * (MAX_PAIRS + 1) + self.singles;
        let mut stream =
            Stream::new(seed, Purpose::FindPairsLayout, self.total() as u32, index as u64);
        let mut letters: Vec<char> = ('A'..='Z').collect();
        stream.shuffle(&mut letters);
        let mut row = [&letters[..self.pairs], &letters[..self.pairs + self.singles]].concat();
        row.resize(2 * self.total(), '-');
        stream.shuffle(&mut row);
        Known(row.into_iter().collect())
    }

    /// The reasoning behind [`Class::answer`], in plain words.
    pub fn explain(self) -> String {
        let Class { pairs, singles, unseen } = self;
        let reason = match (unseen, singles) {
            (0, 0) => "Every card is known, so every pair can be taken.",
            (0, _) => {
                "Each hidden card is the mate of a known one: turn up the hidden card first, \
                 then its known mate. So every pair can be taken."
            }
            (1, 0) => {
                "The only two hidden cards must be each other's mates, so every pair can be taken."
            }
            _ => {
                "A hidden card may show a new letter, whose mate is one of several other hidden \
                 cards, and that guess can fail. So only the pairs seen twice are certain."
            }
        };
        format!(
            "Letters seen twice: {pairs}, once: {singles}, never: {unseen}. {reason} The answer is {}.",
            self.answer()
        )
    }
}
