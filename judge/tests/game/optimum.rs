use crate::players::{every_order, optimal};
use judge::game::optimum::{asymptotic, exact, expected_flips};
use judge::game::{Deal, Rules, par::par};

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

#[test]
fn has_the_values_that_the_manual_lists() {
    for (pairs, flips) in [(1, 2.0), (2, 16.0 / 3.0), (3, 26.0 / 3.0), (4, 1244.0 / 105.0)] {
        assert_near(expected_flips(pairs), flips, 1e-12);
    }
    for (pairs, flips) in [(10, 31.2433), (25, 79.6595), (26, 82.8870), (100, 321.7178)] {
        assert_near(expected_flips(pairs), flips, 0.00005);
    }
}

#[test]
fn is_the_mean_of_par_over_every_order() {
    for pairs in 1..=6 {
        let pars: Vec<u64> = every_order(pairs).map(|deal| par(deal.cards().values())).collect();
        assert_near(pars.iter().sum::<u64>() as f64 / pars.len() as f64, exact(pairs), 1e-9);
    }
}

#[test]
fn the_closed_form_takes_over_without_a_visible_step() {
    assert_near(asymptotic(1000), exact(1000), 0.001);
    assert_near(expected_flips(1001), exact(1001), 0.001);
}

#[test]
fn best_play_averages_the_optimum_over_100_000_shuffles() {
    let play = |index| optimal(Rules::Memory, Deal::shuffle(1, 25, index), 1..=50).flips();
    assert_near((0..100_000).map(play).sum::<u64>() as f64 / 100_000.0, 79.66, 0.03);
}
