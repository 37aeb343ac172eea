//! The secrets that sign a team in. They are too long to guess, so a fast hash is enough.

use crate::error::{Blame, Result};

/// 32 symbols that cannot be mistaken for each other on paper.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// 120 bits.
const SYMBOLS: usize = 24;
const GROUP: usize = 4;

pub fn random() -> Result<String> {
    let mut bytes = [0; SYMBOLS];
    getrandom::fill(&mut bytes).blame_host("cannot draw a random token")?;
    let symbols = bytes.map(|byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]));
    Ok(symbols.chunks(GROUP).map(String::from_iter).collect::<Vec<_>>().join("-"))
}

/// A source without anything in the shape of a token, which a team may have left in a comment.
pub fn erase(mut bytes: Vec<u8>) -> Vec<u8> {
    // As ASCII of the same length, so that the places hold in any encoding.
    let text = String::from_iter(
        bytes.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' }),
    );
    for found in regex!(r"(?i)\b[0-9a-z]{4}(-[0-9a-z]{4}){5}\b").find_iter(&text) {
        bytes[found.range()].fill(b'x');
    }
    bytes
}

/// Forgives what happens to a token that is typed from a slip: case, spaces, O for 0 and l for 1.
pub fn hash(typed: &str) -> [u8; 32] {
    let mut symbols = typed.to_lowercase().replace('o', "0").replace(['i', 'l'], "1");
    symbols.retain(char::is_alphanumeric);
    blake3::hash(symbols.as_bytes()).into()
}
