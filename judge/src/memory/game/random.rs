//! Seeded draws that never change: a seed deals the same decks in every release.
//!
//! Only ChaCha's word stream is borrowed. `rand`'s range and shuffle methods
//! have changed their output between versions, so both are defined here.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// What a stream is drawn for. The numbers are part of the key.
#[derive(Clone, Copy)]
pub enum Purpose {
    Shuffle = 0,
    AdversaryLabels = 1,
    ExhaustiveLabels = 2,
    FindPairsLayout = 3,
}

pub struct Stream(ChaCha8Rng);

impl Stream {
    pub fn new(seed: u64, purpose: Purpose, pairs: u32, index: u64) -> Self {
        let words = [seed, u64::from(pairs), index, purpose as u64];
        let mut key = [0; 32];
        key.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        Stream(ChaCha8Rng::from_seed(key))
    }

    /// Uniform in `0..bound`, by multiplication with rejection.
    fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
