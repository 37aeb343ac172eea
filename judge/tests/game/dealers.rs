use crate::players::{adversary, every_order};
use crate::rows;
use judge::game::{Deal, Deck, GameId};
use statrs::distribution::{ChiSquared, ContinuousCDF};
use std::collections::{HashMap, HashSet};

/// The order with its labels taken off: A for the first value met, B for the second.
fn shape(deal: &Deal) -> String {
    let mut letters = HashMap::new();
    let letter = |value| {
        let unused = char::from(b'A' + letters.len() as u8);
        *letters.entry(value).or_insert(unused)
    };
    deal.cards().values().iter().map(letter).collect()
}

/// Pearson's test that all `outcomes` are equally likely.
#[track_caller]
fn assert_uniform<T: std::hash::Hash + Eq>(outcomes: usize, draws: impl Iterator<Item = T>) {
    let mut counts = HashMap::new();
    draws.for_each(|draw| *counts.entry(draw).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), outcomes);
    let mean = counts.values().sum::<f64>() / outcomes as f64;
    let statistic = counts.values().map(|count| (count - mean).powi(2) / mean).sum();
    let chance = ChiSquared::new(outcomes as f64 - 1.0).unwrap().sf(statistic);
    assert!(chance > 0.001, "a fair shuffle is this uneven with probability {chance}");
}

#[test]
fn a_seed_deals_its_golden_decks() {
    let golden = rows(include_str!("../../../testdata/golden-decks.tsv"));
    assert_eq!(golden.len(), 58);
    for [seed, id, dealt_by, cards] in golden {
        let expected = match dealt_by {
            "reveal" => Deal::ByReveal(cards.parse().unwrap()),
            _ => Deal::ByPosition(cards.parse().unwrap()),
        };
        let dealt = Deal::of(id.parse().unwrap(), seed.parse().unwrap());
        assert_eq!(dealt, Some(expected), "{id} with seed {seed}");
    }
}

/// Only a long deck makes the shuffle reject draws; its first cards are settled last.
#[test]
fn a_shuffle_that_rejects_draws_is_pinned_too() {
    let deal = Deal::shuffle(1, 100_000, 0);
    assert_eq!(
        deal.cards().values()[..10],
        [36587, 96701, 39023, 79821, 82432, 48373, 78595, 17574, 20595, 27616]
    );
}

#[test]
fn the_exhaustive_dealer_gives_each_order_once() {
    for (pairs, orders) in (1..).zip([1, 3, 15, 105, 945, 10_395]) {
        let deals: Vec<Deal> = every_order(pairs).collect();
        assert!(deals.iter().all(|deal| Deck::new(deal.cards().values().to_vec()).is_ok()));
        let shapes: HashSet<String> = deals.iter().map(shape).collect();
        assert_eq!((deals.len(), shapes.len()), (orders, orders));
    }
}

#[test]
fn the_adversary_keeps_each_mate_one_step_behind() {
    assert_eq!(shape(&adversary(1)), "AA");
    assert_eq!(shape(&adversary(5)), "ABACBDCEDE");
}

#[test]
fn every_deck_is_equally_likely_across_games_and_across_seeds() {
    let cards = |deal: Deal| deal.cards().values().to_vec();
    assert_uniform(90, (0..9000).map(|index| cards(Deal::shuffle(1, 3, index))));
    assert_uniform(90, (0..9000).map(|seed| cards(Deal::shuffle(seed, 3, 0))));
}

#[test]
fn labels_tell_nothing_about_the_order() {
    for id in ["adversary-4-0", "exhaustive-4-17"] {
        let deal = |seed| Deal::of(id.parse().unwrap(), seed).unwrap();
        assert_uniform(24, (0..2400).map(|seed| deal(seed).cards().values().to_vec()));
    }
}

#[test]
fn a_deck_is_read_as_numbers_or_letters() {
    for text in ["1 2 2 1", " 1,2,2,1\r\n", "[1, 2, 2, 1]", "ABBA", "a b b a"] {
        assert_eq!(text.parse::<Deck>().unwrap().to_string(), "1 2 2 1");
    }
    for text in ["", "1 1 2", "0 0", "1 1 3 3", "1 1 1 2", "1 -1", "1 1.0"] {
        assert!(text.parse::<Deck>().is_err(), "{text:?}");
    }
}

#[test]
fn only_games_that_exist_have_a_name() {
    for name in ["shuffle-25-0", "exhaustive-4-104", "adversary-1000000-0"] {
        assert_eq!(name.parse::<GameId>().unwrap().to_string(), name);
    }
    for name in ["", "fair-2-0", "shuffle-0-0", "exhaustive-4-105", "exhaustive-8-0"] {
        assert!(name.parse::<GameId>().is_err(), "{name:?}");
    }
}
