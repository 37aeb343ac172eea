//! What a program is recognised by, in whatever order its parts stand.

use super::tokens::{Token, hash};

/// Tokens in a phrase.
pub const PHRASE: usize = 4;

/// Each list is sorted, with no repeats.
pub struct Fingerprint {
    /// Its literals, operators, keywords and library names, which outlast a rewrite.
    pub words: Vec<u64>,
    pub phrases: Vec<u64>,
}

impl Fingerprint {
    pub fn of(tokens: &[Token]) -> Fingerprint {
        let words = tokens.iter().filter(|token| !token.is_own_name).map(|token| token.hash);
        Fingerprint { words: distinct(words.collect()), phrases: distinct(phrases(tokens)) }
    }
}

/// One for each token that begins one. In a phrase, `a = a + b` is `x = x + y` but not `x = y + z`.
pub fn phrases(tokens: &[Token]) -> Vec<u64> {
    let phrase = |window: &[Token; PHRASE]| {
        let first_use = |name: Token| window.iter().position(|other| other.hash == name.hash);
        hash(window.map(|it| if it.is_own_name { Err(first_use(it)) } else { Ok(it.hash) }))
    };
    tokens.array_windows().map(phrase).collect()
}

pub fn distinct(mut all: Vec<u64>) -> Vec<u64> {
    all.sort_unstable();
    all.dedup();
    all.shrink_to_fit();
    all
}

/// What two sorted lists both have.
pub fn common<'a, T: Ord>(one: &'a [T], mut other: &'a [T]) -> impl Iterator<Item = &'a T> {
    one.iter().filter(move |item| {
        other = &other[other.iter().take_while(|it| it < item).count()..];
        other.first() == Some(item)
    })
}
