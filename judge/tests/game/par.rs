use crate::players::{BOTH_RULES, adversary, erratic_game, every_order, optimal};
use crate::{search::fewest_flips, seeded};
use judge::game::{Deal, par::par};
use proptest::prelude::*;
use std::collections::HashSet;

/// The formula as docs/scoring.md states it.
fn by_pieces(order: &[u32]) -> u64 {
    let mut met = HashSet::new();
    let (mut misses, mut firsts) = (0, 0_u64);
    for (index, value) in order.iter().enumerate() {
        if met.insert(value) {
            firsts += 1;
        } else {
            let lucky = order[index - 1] == *value;
            misses += (firsts - u64::from(lucky)).div_ceil(2);
            firsts = 0;
        }
    }
    order.len() as u64 + 2 * misses
}

#[test]
fn equals_an_exhaustive_search_on_every_order_of_up_to_five_pairs() {
    let deals: Vec<Deal> = (1..=5).flat_map(every_order).collect();
    assert_eq!(deals.len(), 1069);
    for deal in deals {
        let order = deal.cards().values();
        let fewest = fewest_flips(order, 0, 0);
        assert_eq!((par(order), by_pieces(order)), (fewest, fewest), "{order:?}");
        for rules in BOTH_RULES {
            assert_eq!(optimal(rules, deal.clone(), 1..=order.len() as i64).flips(), fewest);
        }
    }
}

#[test]
fn the_adversary_forces_the_worst_case() {
    for pairs in 1..=100 {
        assert_eq!(par(adversary(pairs).cards().values()), 4 * u64::from(pairs) - 2);
    }
    for pairs in 1..=5 {
        let worst = every_order(pairs).map(|deal| par(deal.cards().values())).max();
        assert_eq!(worst, Some(4 * u64::from(pairs) - 2));
    }
    for rules in BOTH_RULES {
        assert_eq!(optimal(rules, adversary(25), 1..=50).flips(), 98);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn best_play_makes_par_in_whatever_order_it_visits_the_cards(
        seed: u64,
        visits in (1..=200_i64).prop_flat_map(|n| Just(Vec::from_iter(1..=2 * n)).prop_shuffle()),
    ) {
        let deal = Deal::shuffle(seed, visits.len() as u32 / 2, 0);
        let expected = by_pieces(deal.cards().values());
        for rules in BOTH_RULES {
            let game = optimal(rules, deal.clone(), visits.iter().copied());
            prop_assert_eq!((game.flips(), game.par()), (expected, Some(expected)));
        }
    }

    #[test]
    fn nobody_beats_par(game in erratic_game(1..=6)) {
        prop_assert!(game.referee.flips() >= game.referee.par().unwrap());
    }
}
