//! A source file as text that can be searched and edited, and turned back into the author's bytes.

use super::language::Family;
use encoding_rs::Encoding;

/// A byte that is not UTF-8 is held as the private character with this number plus its own.
const STRAY: u32 = 0x10_FE00;

/// Only the byte-order mark and the kind of line ending are lost, and UTF-16 becomes UTF-8.
pub fn to_text(bytes: &[u8], family: Family) -> String {
    let converted;
    let bytes = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => &bytes[mark..],
        Some((encoding, _)) => {
            converted = encoding.decode(bytes).0;
            converted.as_bytes()
        }
        None => bytes,
    };
    // A compiler that would refuse stray bytes is given them as Latin-1.
    let base = if takes_any_bytes(bytes, family) { STRAY } else { 0 };
    let hold = |base, byte: &u8| char::from_u32(base + u32::from(*byte));
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match held_byte(c) {
                Some(_) => {
                    text.extend(c.to_string().as_bytes().iter().flat_map(|b| hold(STRAY, b)))
                }
                None => text.push(c),
            }
        }
        text.extend(chunk.invalid().iter().flat_map(|byte| hold(base, byte)));
    }
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub fn to_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for c in text.chars() {
        match held_byte(c) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes
}

fn held_byte(c: char) -> Option<u8> {
    u32::from(c).checked_sub(STRAY)?.try_into().ok()
}

fn takes_any_bytes(bytes: &[u8], family: Family) -> bool {
    match family {
        Family::Go | Family::Java | Family::Kotlin | Family::Rust => false,
        Family::Python => {
            let start = bytes.split(|byte| *byte == b'\n').take(2).map(String::from_utf8_lossy);
            let declared = start.filter(|line| line.trim_start().starts_with('#'));
            declared.map(|line| line.to_lowercase()).any(|line| {
                (line.contains("coding:") || line.contains("coding=")) && !line.contains("utf")
            })
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_c_compiler_gets_every_byte_back(noise in prop::collection::vec(14u8.., 0..40), private in STRAY..STRAY + 256) {
            let private = char::from_u32(private).unwrap().to_string();
            let bytes = [b"x", &noise[..], private.as_bytes(), &noise].concat();
            prop_assert_eq!(to_bytes(&to_text(&bytes, Family::C)), bytes);
        }
    }
}
