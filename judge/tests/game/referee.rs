use crate::players::{BOTH_RULES, erratic_game};
use crate::seeded;
use judge::game::Move::{FaceUp, Matched};
use judge::game::{Deal, Illegal, Move, Referee, Rules};
use proptest::prelude::*;

/// The deck 1 2 2 1 after some legal moves.
fn after(rules: Rules, moves: &[Move]) -> Referee {
    let mut referee = Referee::new(rules, Deal::ByPosition("1 2 2 1".parse().unwrap()));
    for next in moves {
        referee.play(*next).unwrap();
    }
    referee
}

#[track_caller]
fn assert_refused(rules: Rules, before: &[Move], next: Move, why: Illegal) {
    let mut referee = after(rules, before);
    let state = |referee: &Referee| (referee.flips(), referee.pairs_left(), referee.order().len());
    assert_eq!(referee.play(next), Err(why));
    assert_eq!(state(&referee), state(&after(rules, before)));
}

#[test]
fn a_flip_needs_a_card_that_is_there_and_face_down() {
    for rules in BOTH_RULES {
        for card in [0, 5, -1, (1 << 32) + 1, i64::MIN, i64::MAX] {
            assert_refused(rules, &[], FaceUp(card), Illegal::NoSuchCard { card, cards: 4 });
        }
        assert_refused(rules, &[FaceUp(3)], FaceUp(3), Illegal::AlreadyFaceUp(3));
        // The card that ended one turn may open the next.
        assert_eq!(after(rules, &[FaceUp(1), FaceUp(2)]).faceup(2), Ok(2));
    }
}

#[test]
fn a_claim_needs_the_pair_that_the_last_turn_showed() {
    let refused = |before, next, why| assert_refused(Rules::Memory, before, next, why);
    let (pair, miss) = ([FaceUp(2), FaceUp(3)], [FaceUp(1), FaceUp(2)]);
    refused(&[], Matched(2, 3), Illegal::NothingFaceUp);
    refused(&[FaceUp(2)], Matched(2, 3), Illegal::HalfTurn(2));
    refused(&[FaceUp(2), FaceUp(3), FaceUp(1)], Matched(2, 3), Illegal::HalfTurn(1));
    refused(&[FaceUp(2), FaceUp(3), Matched(2, 3)], Matched(2, 3), Illegal::NothingFaceUp);
    refused(&pair, Matched(1, 4), Illegal::OtherCards(2, 3));
    refused(&pair, Matched(2, 2), Illegal::OtherCards(2, 3));
    refused(&pair, Matched(2, 9), Illegal::NoSuchCard { card: 9, cards: 4 });
    refused(&miss, Matched(2, 1), Illegal::NoPair { cards: (2, 1), values: (2, 1) });
}

#[test]
fn a_pair_leaves_the_table_only_when_it_is_claimed() {
    for claim in [Matched(2, 3), Matched(3, 2)] {
        let won = [FaceUp(2), FaceUp(3), claim];
        assert_eq!(after(Rules::Memory, &won).pairs_left(), 1);
        assert_refused(Rules::Memory, &won, FaceUp(2), Illegal::LeftTheTable(2));
        assert_refused(Rules::Memory, &won, FaceUp(3), Illegal::LeftTheTable(3));
    }
    let unclaimed = after(Rules::Memory, &[2, 3, 2].map(FaceUp));
    assert_eq!((unclaimed.pairs_left(), unclaimed.par()), (2, None));
}

#[test]
fn in_ioi2010_one_turn_wins_a_letter_once_and_the_cards_stay() {
    let flipped = |cards: &[i64]| {
        let referee = after(Rules::Ioi2010, &Vec::from_iter(cards.iter().copied().map(FaceUp)));
        (referee.pairs_left(), referee.flips(), referee.par())
    };
    assert_eq!(flipped(&[1, 2, 3, 4]), (2, 4, None), "a pair split over two turns");
    assert_eq!(flipped(&[2, 3, 3, 2]), (1, 4, None), "the same pair twice");
    assert_eq!(flipped(&[2, 3, 1, 4, 1]), (0, 5, Some(4)), "a flip after the last win");
    assert_refused(Rules::Ioi2010, &[FaceUp(2), FaceUp(3)], Matched(2, 3), Illegal::NoClaims);
    assert_eq!([1, 25].map(|value| Rules::Ioi2010.face(value)), ["A", "Y"]);
}

#[test]
fn a_game_is_stopped_at_the_flip_limit() {
    let moves = [FaceUp(1), FaceUp(2)].repeat(700);
    for rules in BOTH_RULES {
        assert_refused(rules, &moves, FaceUp(1), Illegal::FlipLimit(100 * 2 * 2 + 1000));
    }
}

#[test]
fn the_kth_new_card_gets_the_kth_value_wherever_it_lies() {
    let mut referee = Referee::new(Rules::Memory, Deal::ByReveal("3 1 3 2 1 2".parse().unwrap()));
    assert_eq!([6, 2, 6, 4].map(|card| referee.faceup(card).unwrap()), [3, 1, 3, 3]);
    assert_eq!(referee.deck().to_string(), "2 1 1 3 2 3");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_game_replays_by_position_on_its_printed_deck(game in erratic_game(1..=6)) {
        let deck = game.referee.deck().to_string().parse().unwrap();
        let mut replay = Referee::new(game.referee.rules(), Deal::ByPosition(deck));
        for next in game.moves {
            prop_assert!(replay.play(next).is_ok());
        }
        prop_assert_eq!((replay.order(), replay.pairs_left()), (game.referee.order(), 0));
    }
}
