//! The least expected number of flips on a shuffled deck.

use std::f64::consts::LN_2;

/// The recurrence is quadratic; past this size the closed form is within 0.001 flips of it.
const LARGEST_EXACT: u32 = 1000;

/// The mean flips of best play over all decks of `pairs` pairs.
pub fn expected_flips(pairs: u32) -> f64 {
    if pairs <= LARGEST_EXACT { exact(pairs) } else { asymptotic(pairs) }
}

/// The recurrence over pairs left and single cards known.
pub fn exact(pairs: u32) -> f64 {
    // Both rows are indexed by the singles known; `fewer` has one pair less on the table.
    let mut fewer = vec![0.0; pairs as usize + 3];
    let mut row = fewer.clone();
    for left in 1..=pairs as usize {
        for known in (0..=left).rev() {
            let (singles, unseen) = (known as f64, (2 * left - known) as f64);
            let strangers = unseen - singles;
            let mut flips = 0.0;
            if known > 0 {
                flips += singles * (2.0 + fewer[known - 1]);
            }
            if known < left {
                let finds_its_mate = 2.0 + fewer[known];
                let finds_another_mate = singles * (4.0 + fewer[known]);
                let finds_a_stranger = (strangers - 2.0) * (2.0 + row[known + 2]);
                flips += strangers * (finds_its_mate + finds_another_mate + finds_a_stranger)
                    / (unseen - 1.0);
            }
            row[known] = flips / unseen;
        }
        std::mem::swap(&mut row, &mut fewer);
    }
    fewer[0]
}

/// The limit found by Velleman and Warrington (arXiv 1208.4854).
pub fn asymptotic(pairs: u32) -> f64 {
    2.0 * ((3.0 - 2.0 * LN_2) * f64::from(pairs) + 7.0 / 8.0 - 2.0 * LN_2)
}
