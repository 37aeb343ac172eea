//! Best play by brute force, for a player who is told the order of the cards.

use std::collections::HashSet;

/// The fewest flips that finish, once the first `seen` cards of `order` have
/// been turned up and the values in the bit set `won` are taken.
///
/// Every turn is tried. Those that flip a won card are legal only in `ioi2010`,
/// so this is a lower bound under both sets of rules.
pub fn fewest_flips(order: &[u32], seen: usize, won: u32) -> u64 {
    let all = order.iter().fold(0, |set, value| set | 1 << value);
    let mut reached = HashSet::from([(seen, won)]);
    let mut frontier = vec![(seen, won)];
    let mut flips = 0;
    while frontier.iter().all(|(_, won)| *won != all) {
        let mut next = Vec::new();
        for (seen, won) in frontier {
            // The card at index `seen` is the next new one.
            for first in 0..order.len().min(seen + 1) {
                let seen = seen.max(first + 1);
                for second in (0..order.len().min(seen + 1)).filter(|second| *second != first) {
                    let pair = u32::from(order[first] == order[second]) << order[first];
                    let state = (seen.max(second + 1), won | pair);
                    if reached.insert(state) {
                        next.push(state);
                    }
                }
            }
        }
        frontier = next;
        flips += 2;
    }
    flips
}
