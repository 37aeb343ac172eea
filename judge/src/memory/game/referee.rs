//! One game: which moves are legal, and what each card shows.

use super::{Deal, Deck, Move, par};
use serde::{Deserialize, Serialize};

/// The two ways to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// Pairs are claimed with `matched` and leave the table.
    Memory,
    /// A turn that shows a pair wins it, and every card stays on the table.
    Ioi2010,
}

/// The size of every `ioi2010` game.
pub const IOI_PAIRS: u32 = 25;

impl Rules {
    /// A value as the player sees it: a number, or a letter in `ioi2010`.
    pub fn face(self, value: u32) -> String {
        match self {
            Rules::Memory => value.to_string(),
            Rules::Ioi2010 => letter(value).to_string(),
        }
    }
}

/// A for 1, and so on up to Z.
pub fn letter(value: u32) -> char {
    char::from_u32(u32::from(b'A') + value - 1).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Why the referee refuses a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("there is no card {card}; the positions run from 1 to {cards}")]
    NoSuchCard { card: i64, cards: usize },
    #[error("card {0} is already face up, and the two flips of a turn must be different cards")]
    AlreadyFaceUp(u32),
    #[error("card {0} has left the table, since its pair was matched")]
    LeftTheTable(u32),
    #[error("only card {0} is face up, and `matched` comes after both flips of a turn")]
    HalfTurn(u32),
    #[error(
        "no cards are face up, and `matched` comes straight after the turn that showed the pair"
    )]
    NothingFaceUp,
    #[error("the cards that this turn showed are {0} and {1}, and only they can be matched")]
    OtherCards(u32, u32),
    #[error("cards {} and {} are no pair; they showed {} and {}", cards.0, cards.1, values.0, values.1)]
    NoPair { cards: (u32, u32), values: (u32, u32) },
    #[error("this task has no `matched`: showing both cards in one turn wins them")]
    NoClaims,
    #[error("the game is stopped after {0} flips")]
    FlipLimit(u64),
}

#[derive(Clone, Copy, Default)]
struct Card {
    /// Zero until the card is first turned up.
    value: u32,
    won: bool,
}

#[derive(Clone, Copy)]
enum FaceUp {
    Nothing,
    One(u32),
    Two(u32, u32),
}

/// Deals one game, checks its moves and counts its flips.
#[derive(Clone)]
pub struct Referee {
    rules: Rules,
    deal: Deal,
    cards: Vec<Card>,
    order: Vec<u32>,
    face_up: FaceUp,
    flips: u64,
    flip_limit: u64,
    pairs_left: u32,
}

impl Referee {
    pub fn new(rules: Rules, deal: Deal) -> Self {
        let pairs = deal.cards().pairs();
        Referee {
            rules,
            cards: vec![Card::default(); 2 * pairs as usize],
            order: Vec::with_capacity(2 * pairs as usize),
            deal,
            face_up: FaceUp::Nothing,
            flips: 0,
            flip_limit: 100 * u64::from(pairs).pow(2) + 1000,
            pairs_left: pairs,
        }
    }

    /// Makes a move, and gives the value that it showed if it was a flip.
    pub fn play(&mut self, next: Move) -> Result<Option<u32>, Illegal> {
        match next {
            Move::FaceUp(card) => self.faceup(card).map(Some),
            Move::Matched(p, q) => self.matched(p, q).map(|()| None),
        }
    }

    /// Turns up a card and gives its value. A refused move changes nothing.
    #[inline]
    pub fn faceup(&mut self, card: i64) -> Result<u32, Illegal> {
        let position = self.position(card)?;
        if matches!(self.face_up, FaceUp::One(first) if first == position) {
            return Err(Illegal::AlreadyFaceUp(position));
        }
        if self.rules == Rules::Memory && self.is_won(position) {
            return Err(Illegal::LeftTheTable(position));
        }
        if self.flips == self.flip_limit {
            return Err(Illegal::FlipLimit(self.flip_limit));
        }
        self.flips += 1;
        let value = self.reveal(position);
        self.face_up = match self.face_up {
            FaceUp::One(first) => {
                if self.rules == Rules::Ioi2010
                    && self.card(first).value == value
                    && !self.is_won(first)
                {
                    self.win(first, position);
                }
                FaceUp::Two(first, position)
            }
            FaceUp::Nothing | FaceUp::Two(..) => FaceUp::One(position),
        };
        Ok(value)
    }

    /// Claims the pair that the last turn showed.
    #[inline]
    pub fn matched(&mut self, p: i64, q: i64) -> Result<(), Illegal> {
        if self.rules == Rules::Ioi2010 {
            return Err(Illegal::NoClaims);
        }
        let cards = (self.position(p)?, self.position(q)?);
        let (first, second) = match self.face_up {
            FaceUp::Nothing => return Err(Illegal::NothingFaceUp),
            FaceUp::One(card) => return Err(Illegal::HalfTurn(card)),
            FaceUp::Two(first, second) => (first, second),
        };
        if cards != (first, second) && cards != (second, first) {
            return Err(Illegal::OtherCards(first, second));
        }
        let values = (self.card(cards.0).value, self.card(cards.1).value);
        if values.0 != values.1 {
            return Err(Illegal::NoPair { cards, values });
        }
        self.win(first, second);
        self.face_up = FaceUp::Nothing;
        Ok(())
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn pairs(&self) -> u32 {
        self.deal.cards().pairs()
    }

    pub fn pairs_left(&self) -> u32 {
        self.pairs_left
    }

    pub fn flips(&self) -> u64 {
        self.flips
    }

    /// The values in the order in which their cards were first turned up.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// The fewest flips for this game's order, once every pair is won.
    pub fn par(&self) -> Option<u64> {
        (self.pairs_left == 0).then(|| par::par(&self.order))
    }

    /// The game as an ordinary deck, with the undealt values on the unseen cards.
    pub fn deck(&self) -> Deck {
        match &self.deal {
            Deal::ByPosition(deck) => deck.clone(),
            Deal::ByReveal(deck) => {
                let mut values: Vec<u32> = self.cards.iter().map(|card| card.value).collect();
                let unseen = values.iter_mut().filter(|value| **value == 0);
                for (slot, value) in unseen.zip(&deck.values()[self.order.len()..]) {
                    *slot = *value;
                }
                Deck(values)
            }
        }
    }

    pub(crate) fn is_won(&self, position: u32) -> bool {
        self.card(position).won
    }

    pub(crate) fn seen_value(&self, position: u32) -> Option<u32> {
        Some(self.card(position).value).filter(|value| *value != 0)
    }

    fn card(&self, position: u32) -> Card {
        self.cards[position as usize - 1]
    }

    #[inline]
    fn position(&self, card: i64) -> Result<u32, Illegal> {
        let cards = self.cards.len();
        if (1..=cards as i64).contains(&card) {
            Ok(card as u32)
        } else {
            Err(Illegal::NoSuchCard { card, cards })
        }
    }

    #[inline]
    fn reveal(&mut self, position: u32) -> u32 {
        let card = &mut self.cards[position as usize - 1];
        if card.value == 0 {
            card.value = match &self.deal {
                Deal::ByReveal(deck) => deck.values()[self.order.len()],
                Deal::ByPosition(deck) => deck.values()[position as usize - 1],
            };
            self.order.push(card.value);
        }
        card.value
    }

    fn win(&mut self, first: u32, second: u32) {
        self.cards[first as usize - 1].won = true;
        self.cards[second as usize - 1].won = true;
        self.pairs_left -= 1;
    }
}
