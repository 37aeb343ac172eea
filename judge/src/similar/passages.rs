//! The parts in which two programs match.

use super::fingerprint::{PHRASE, phrases};
use super::tokens::Token;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

/// In phrases. A shorter match is an idiom.
const SHORTEST: usize = 7;
/// How many places are tried for a phrase.
const MOST_PLACES: usize = 20;

/// Each passage's tokens in the first and in the second. None is made only of `given` phrases.
pub fn passages(first: &[Token], second: &[Token], given: &[u64]) -> Vec<[Range<usize>; 2]> {
    let (first, second) = (phrases(first), phrases(second));
    let mut places = HashMap::<u64, Vec<usize>>::new();
    (0..second.len()).for_each(|place| places.entry(second[place]).or_default().push(place));
    let (mut is_used, mut found, mut at) = (vec![false; second.len()], Vec::new(), 0);
    while at < first.len() {
        let length = |place: usize| {
            let both = first[at..].iter().zip(place..second.len());
            both.take_while(|&(own, other)| *own == second[other] && !is_used[other]).count()
        };
        let starts = places.get(&first[at]).filter(|_| given.binary_search(&first[at]).is_err());
        let runs = starts.into_iter().flatten().take(MOST_PLACES).map(|&it| (length(it), it));
        match runs.min_by_key(|(length, _)| Reverse(*length)) {
            Some((length @ SHORTEST.., place)) => {
                is_used[place..place + length].fill(true);
                found.push([at, place].map(|start| start..start + length + PHRASE - 1));
                at += length;
            }
            _ => at += 1,
        }
    }
    found
}
