use crate::players::{Game, erratic_game};
use crate::{search::fewest_flips, seeded};
use judge::game::review::{Turn, review};
use judge::game::{Deck, Move, Rules};
use proptest::prelude::*;
use regex_lite::Regex;
use std::sync::LazyLock;

fn turns(game: &Game) -> Vec<Turn> {
    review(game.referee.rules(), &game.referee.deck(), &game.moves)
}

/// What an onlooker knows between turns.
struct Onlooker {
    rules: Rules,
    deck: Deck,
    seen: Vec<u32>,
    /// A bit for each value that is won.
    won: u32,
}

impl Onlooker {
    fn of(game: &Game) -> Self {
        Onlooker { rules: game.referee.rules(), deck: game.referee.deck(), seen: vec![], won: 0 }
    }

    fn watch(&mut self, turn: &Turn) {
        for flip in &turn.flips {
            if !self.saw(flip.card) {
                self.seen.push(flip.card);
            }
            self.won |= u32::from(turn.won) << flip.value;
        }
    }

    fn value(&self, card: u32) -> u32 {
        self.deck.values()[card as usize - 1]
    }

    fn saw(&self, card: u32) -> bool {
        self.seen.contains(&card)
    }

    fn is_won(&self, card: u32) -> bool {
        self.won & 1 << self.value(card) != 0
    }

    fn cards(&self) -> impl Iterator<Item = u32> {
        1..=2 * self.deck.pairs()
    }

    /// Whether `reason` names the right cards, and says only what is so.
    fn confirms(&self, turn: &Turn, reason: &str) -> bool {
        static CARD: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?:cards?|and) (\d+)").unwrap());
        static FACE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"showed an? (\w+)").unwrap());
        let named: Vec<u32> = CARD.captures_iter(reason).map(|c| c[1].parse().unwrap()).collect();
        let (first, second) = (turn.flips[0].card, turn.flips[turn.flips.len() - 1].card);
        let is_mate = |card: &u32| *card != first && self.value(*card) == self.value(first);
        let mate = self.cards().find(is_mate).unwrap();
        let face = self.rules.face(self.value(first));
        let says = |words| reason.contains(words);

        let (cards, holds) = if says("already won") {
            (vec![named[0]], [first, second].contains(&named[0]) && self.is_won(named[0]))
        } else if says("not claimed") {
            (vec![first, second], self.rules == Rules::Memory && second == mate && !turn.won)
        } else if says("its mate had been seen") {
            (vec![first, mate, second], self.saw(mate) && second != mate)
        } else if says("had both been seen") {
            (vec![first, second], self.saw(first) && self.saw(second) && second != mate)
        } else if says("its mate had not") {
            (vec![first], self.saw(first) && !self.saw(mate))
        } else if says("for the first time") {
            (vec![first, second], !self.saw(first) && !self.saw(mate) && self.saw(second))
        } else {
            return false;
        };
        holds && named == cards && FACE.captures(reason).is_none_or(|shown| shown[1] == face)
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_marks_add_up_to_flips_minus_par(game in erratic_game(1..=8)) {
        let (turns, referee) = (turns(&game), &game.referee);
        let marks: u64 = turns.iter().map(|turn| turn.waste).sum();
        prop_assert_eq!(marks, referee.flips() - referee.par().unwrap());
        prop_assert_eq!(turns.iter().flat_map(|turn| &turn.flips).count() as u64, referee.flips());
        prop_assert_eq!(turns.iter().filter(|turn| turn.won).count() as u32, referee.pairs());
    }

    #[test]
    fn each_reason_is_true_of_its_turn(game in erratic_game(1..=6)) {
        let mut onlooker = Onlooker::of(&game);
        for turn in turns(&game) {
            prop_assert_eq!(turn.reason.is_some(), turn.waste > 0);
            prop_assert!(turn.free_slip.is_none() || (turn.waste == 0 && !turn.won));
            if let Some(reason) = turn.reason.as_ref().or(turn.free_slip.as_ref()) {
                prop_assert!(onlooker.confirms(&turn, reason), "{turn:?}");
            }
            onlooker.watch(&turn);
        }
    }

    #[test]
    fn each_mark_is_what_a_search_says_that_the_turn_cost(game in erratic_game(1..=4)) {
        let (mut onlooker, order) = (Onlooker::of(&game), game.referee.order());
        let mut needed = fewest_flips(order, 0, 0);
        for turn in turns(&game) {
            onlooker.watch(&turn);
            let still_needed = fewest_flips(order, onlooker.seen.len(), onlooker.won);
            prop_assert_eq!(turn.waste, turn.flips.len() as u64 + still_needed - needed);
            needed = still_needed;
        }
    }
}

#[test]
fn an_unfinished_game_is_shown_up_to_its_illegal_move_with_no_marks() {
    let moves = [1, 2, 1, 2, 3, 3, 4].map(Move::FaceUp);
    let turns = review(Rules::Memory, &"1 2 2 1".parse().unwrap(), &moves);
    let outline: Vec<_> = turns.iter().map(|turn| (turn.flips.len(), turn.waste)).collect();
    assert_eq!(outline, [(2, 0), (2, 0), (1, 0)]);
}
