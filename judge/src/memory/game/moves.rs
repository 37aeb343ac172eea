//! The lines that a solution writes.

use serde_with::{DeserializeFromStr, SerializeDisplay};
use std::{fmt, str::FromStr};

/// A well-formed move. Whether it is legal is the referee's business.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub enum Move {
    FaceUp(i64),
    Matched(i64, i64),
}

/// Why a line is no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("a move starts with `faceup` or `matched`")]
    UnknownWord,
    #[error("`faceup` takes one position, a whole number")]
    FaceUpArguments,
    #[error("`matched` takes two positions, both whole numbers")]
    MatchedArguments,
}

impl Move {
    /// Reads one line; a blank one gives `None`.
    pub fn parse(line: &[u8]) -> Result<Option<Move>, Malformed> {
        let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let Some(command) = words.next() else { return Ok(None) };
        let mut numbers = words.map(parse_integer);
        let arguments = (numbers.next(), numbers.next(), numbers.next());
        if command.eq_ignore_ascii_case(b"faceup") {
            match arguments {
                (Some(Some(card)), None, _) => Ok(Some(Move::FaceUp(card))),
                _ => Err(Malformed::FaceUpArguments),
            }
        } else if command.eq_ignore_ascii_case(b"matched") {
            match arguments {
                (Some(Some(p)), Some(Some(q)), None) => Ok(Some(Move::Matched(p, q))),
                _ => Err(Malformed::MatchedArguments),
            }
        } else {
            Err(Malformed::UnknownWord)
        }
    }
}

/// A decimal integer. One too large for `i64` is still a number, so it saturates.
pub fn parse_integer(word: &[u8]) -> Option<i64> {
    let (sign, digits) = match word {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    if digits.is_empty() {
        return None;
    }
    digits.iter().try_fold(0_i64, |number, digit| {
        let value = i64::from(char::from(*digit).to_digit(10)?);
        Some(number.saturating_mul(10).saturating_add(sign * value))
    })
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Move::FaceUp(card) => write!(f, "faceup {card}"),
            Move::Matched(p, q) => write!(f, "matched {p} {q}"),
        }
    }
}

impl FromStr for Move {
    type Err = Malformed;

    fn from_str(line: &str) -> Result<Self, Malformed> {
        Move::parse(line.as_bytes())?.ok_or(Malformed::UnknownWord)
    }
}
