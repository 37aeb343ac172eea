//! A played game gone over turn by turn: which turns were wasted, and why.

use super::{Deal, Deck, Move, Referee, Rules, par};

/// Two flips, or one if the game ended between them, with the claim that followed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub flips: Vec<Flip>,
    pub won: bool,
    /// What the turn added to the flips so far plus the fewest still needed.
    /// Always zero in a game that was not finished, which has no par.
    pub waste: u64,
    /// Why the turn was wasted, if it was.
    pub reason: Option<String>,
    /// Why it was a poor turn, if it was one and yet wasted nothing.
    pub free_slip: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip {
    pub card: u32,
    pub value: u32,
    seen_before: bool,
    won_before: bool,
    /// Where the other card of this value had been seen.
    mate: Option<u32>,
}

/// Replays `moves` on `deck`, up to the first that the referee refuses.
pub fn review(rules: Rules, deck: &Deck, moves: &[Move]) -> Vec<Turn> {
    review_start(rules, deck, moves, None)
}

/// [`review`], where `moves` may be only the start of a game that met the cards in `order`.
pub(crate) fn review_start(
    rules: Rules,
    deck: &Deck,
    moves: &[Move],
    order: Option<&Deck>,
) -> Vec<Turn> {
    let mut referee = Referee::new(rules, Deal::ByPosition(deck.clone()));
    let mut seen_at: Vec<Vec<u32>> = vec![Vec::new(); deck.pairs() as usize + 1];
    let mut turns: Vec<Turn> = Vec::new();
    // After each turn: flips so far, pairs left and cards seen.
    let mut standings = vec![(0, deck.pairs(), 0)];
    for &next in moves {
        let before = (referee.pairs_left(), referee.order().len());
        let opens_turn = matches!(next, Move::FaceUp(_)) && referee.flips().is_multiple_of(2);
        let Ok(shown) = referee.play(next) else { break };
        if opens_turn {
            turns.push(Turn {
                flips: Vec::new(),
                won: false,
                waste: 0,
                reason: None,
                free_slip: None,
            });
        } else {
            standings.pop();
        }
        standings.push((referee.flips(), referee.pairs_left(), referee.order().len()));
        let Some(turn) = turns.last_mut() else { break };
        turn.won |= referee.pairs_left() < before.0;
        if let (Move::FaceUp(card), Some(value)) = (next, shown) {
            let (card, places) = (card as u32, &mut seen_at[value as usize]);
            let seen_before = referee.order().len() == before.1;
            let mate = places.iter().copied().find(|place| *place != card);
            let won_before = referee.is_won(card) && !turn.won;
            turn.flips.push(Flip { card, value, seen_before, won_before, mate });
            if !seen_before {
                places.push(card);
            }
        }
    }
    let fits = |order: &&Deck| {
        order.pairs() == deck.pairs() && order.values().starts_with(referee.order())
    };
    let order = match order.filter(fits) {
        _ if referee.pairs_left() == 0 => referee.order(),
        Some(order) => {
            // The rest of the last turn may have been cut off.
            standings.pop();
            order.values()
        }
        None => return turns,
    };
    let misses = par::misses_ahead(order);
    let best_total =
        |(flips, left, seen): (u64, u32, usize)| flips + 2 * u64::from(left + misses[seen]);
    for (turn, step) in turns.iter_mut().zip(standings.windows(2)) {
        turn.waste = best_total(step[1]) - best_total(step[0]);
        let explores = turn.flips.iter().all(|it| !it.seen_before) && turn.flips[0].mate.is_none();
        turn.reason = (turn.waste > 0).then(|| reason(rules, &turn.flips));
        let is_free_slip = turn.waste == 0 && !turn.won && !explores;
        turn.free_slip = is_free_slip.then(|| reason(rules, &turn.flips));
    }
    turns
}

fn reason(rules: Rules, flips: &[Flip]) -> String {
    if let Some(flip) = flips.iter().find(|flip| flip.won_before) {
        return format!("card {} was already won, so turning it up gains nothing", flip.card);
    }
    let (first, second) = (flips[0], flips[flips.len() - 1]);
    let (card, other, face) = (first.card, second.card, rules.face(first.value));
    let shown = format!("{} {face}", article(&face));
    match first.mate {
        Some(mate) if mate == other => {
            format!(
                "cards {card} and {other} both showed {shown}, but the pair was not claimed with `matched`"
            )
        }
        Some(mate) => format!(
            "card {card} showed {shown}, and its mate had been seen at card {mate}, but card {other} was turned up"
        ),
        None if first.value == second.value => {
            format!(
                "cards {card} and {other} both showed {shown}, but the pair was not claimed with `matched`"
            )
        }
        None if first.seen_before && second.seen_before => {
            format!(
                "cards {card} and {other} had both been seen and are no pair, so the turn showed nothing new"
            )
        }
        None if first.seen_before => format!(
            "card {card} had been seen and its mate had not, so the turn should have opened with a new card"
        ),
        None => format!(
            "card {card} showed {shown} for the first time, so card {other}, already seen, could not \
             match it; a new card might have"
        ),
    }
}

/// "an 8" and "an F", but "a 3" and "a B".
fn article(face: &str) -> &'static str {
    let eleven_or_eighteen =
        face.len() % 3 == 2 && (face.starts_with("11") || face.starts_with("18"));
    if eleven_or_eighteen || face.starts_with(|c| "8AEFHILMNORSX".contains(c)) { "an" } else { "a" }
}
