//! Par: the fewest flips for the order in which a player met the cards.

/// The fewest flips with which anyone who meets the values in `order` can finish.
pub fn par(order: &[u32]) -> u64 {
    order.len() as u64 + 2 * u64::from(misses_ahead(order)[0])
}

/// For each number of cards seen so far, how many turns must still fail to win a pair.
///
/// A card whose mate has been seen wins at once. Any other card opens a turn
/// that is best spent on the next new card, and misses unless that is its mate.
pub(super) fn misses_ahead(order: &[u32]) -> Vec<u32> {
    let mut misses = vec![0; order.len() + 1];
    let mut appears_later = vec![false; order.len() / 2 + 1];
    for (seen, &value) in order.iter().enumerate().rev() {
        misses[seen] = if std::mem::replace(&mut appears_later[value as usize], true) {
            misses[seen + 2] + u32::from(order[seen + 1] != value)
        } else {
            misses[seen + 1]
        };
    }
    misses
}
