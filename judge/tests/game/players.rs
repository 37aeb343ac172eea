//! Players and deals for the tests.

use judge::game::id::order_count;
use judge::game::{Deal, Dealer, GameId, Move, Referee, Rules};
use proptest::prelude::*;
use std::ops::RangeInclusive;

pub const BOTH_RULES: [Rules; 2] = [Rules::Memory, Rules::Ioi2010];

pub fn every_order(pairs: u32) -> impl Iterator<Item = Deal> {
    let ids = GameId::series(Dealer::Exhaustive, pairs, order_count(pairs).unwrap());
    ids.map(|id| Deal::of(id, 1).unwrap())
}

pub fn adversary(pairs: u32) -> Deal {
    Deal::of(GameId { dealer: Dealer::Adversary, pairs, index: 0 }, 1).unwrap()
}

/// Plays the best strategy to the end, meeting the cards in the order `unseen`.
pub fn optimal(rules: Rules, deal: Deal, mut unseen: impl Iterator<Item = i64>) -> Referee {
    let mut referee = Referee::new(rules, deal);
    let mut seen_at = vec![None; referee.pairs() as usize + 1];
    while let Some(first) = unseen.next() {
        let mut card = first;
        let mut mate = seen_at[referee.faceup(card).unwrap() as usize].replace(card);
        if mate.is_none() {
            card = unseen.next().unwrap();
            mate = seen_at[referee.faceup(card).unwrap() as usize].replace(card);
        }
        let Some(mate) = mate else { continue };
        if mate != first {
            if card != first {
                referee.faceup(card).unwrap();
            }
            referee.faceup(mate).unwrap();
        }
        if rules == Rules::Memory {
            referee.matched(card, mate).unwrap();
        }
    }
    referee
}

/// A finished game, and the moves that finished it.
#[derive(Clone)]
pub struct Game {
    pub referee: Referee,
    pub moves: Vec<Move>,
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?} on {}: {:?}", self.referee.rules(), self.referee.deck(), self.moves)
    }
}

impl Game {
    /// Makes the move if it is legal.
    fn attempt(&mut self, next: Move) -> bool {
        let legal = self.referee.play(next).is_ok();
        self.moves.extend(legal.then_some(next));
        legal
    }

    /// Claims the last two cards if they are a pair that can be claimed.
    fn claim(&mut self) {
        if let [.., Move::FaceUp(p), Move::FaceUp(q)] = self.moves[..] {
            self.attempt(Move::Matched(p, q));
        }
    }

    /// Ends any open turn, then tries each two cards until every pair is won.
    fn finish(&mut self) {
        let cards = 2 * i64::from(self.referee.pairs());
        if self.referee.pairs_left() > 0 && self.referee.flips() % 2 == 1 {
            assert!((1..=cards).any(|card| self.attempt(Move::FaceUp(card))));
        }
        for (p, q) in (1..=cards).flat_map(|p| (p + 1..=cards).map(move |q| (p, q))) {
            let mut trial = self.referee.clone();
            if trial.pairs_left() > 0 && trial.faceup(p).is_ok() && trial.faceup(q).is_ok() {
                self.attempt(Move::FaceUp(p));
                self.attempt(Move::FaceUp(q));
                self.claim();
            }
        }
    }
}

/// Legal games under both sets of rules, by a player who starts with random
/// flips, sometimes forgets to claim, and in `ioi2010` may go on after winning.
pub fn erratic_game(pairs: RangeInclusive<u32>) -> impl Strategy<Value = Game> {
    let whims = prop::collection::vec((0..2520_i64, prop::bool::weighted(0.7)), 0..50);
    let rules = prop::sample::select(&BOTH_RULES[..]);
    (rules, pairs, any::<u64>(), whims).prop_map(|(rules, pairs, seed, whims)| {
        let referee = Referee::new(rules, Deal::shuffle(seed, pairs, 0));
        let mut game = Game { referee, moves: Vec::new() };
        for (card, claims) in whims {
            game.attempt(Move::FaceUp(card % (2 * i64::from(pairs)) + 1));
            if claims {
                game.claim();
            }
        }
        game.finish();
        game
    })
}
