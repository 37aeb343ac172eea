use crate::seeded;
use judge::game::moves::{Malformed, Move};
use proptest::prelude::*;
use regex_lite::Regex;
use std::sync::LazyLock;

/// The protocol's grammar, stated a second way.
fn by_grammar(line: &[u8]) -> Option<Option<Move>> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = "(?i)^_*(?:faceup_+(#)|matched_+(#)_+(#))?_*$";
        Regex::new(&pattern.replace('_', r"[ \t\r\n\f]").replace('#', "[+-]?[0-9]+")).unwrap()
    });
    let found = LINE.captures(str::from_utf8(line).ok()?)?;
    let number = |group| {
        let text = found.get(group)?.as_str();
        Some(text.parse().unwrap_or(if text.starts_with('-') { i64::MIN } else { i64::MAX }))
    };
    let matched = number(2).zip(number(3)).map(|(p, q)| Move::Matched(p, q));
    Some(number(1).map(Move::FaceUp).or(matched))
}

/// Moves in any letter case and spacing, with numbers of any size.
fn loose_move() -> impl Strategy<Value = String> {
    let word = |word: &str| -> String {
        word.chars().map(|c| format!("[{c}{}]", c.to_ascii_uppercase())).collect()
    };
    let (faceup, matched) = (word("faceup"), word("matched"));
    let number = "[ \t]{1,3}[+-]?[0-9]{1,22}";
    let pattern = format!("[ \t]{{0,3}}({faceup}|{matched}{number}){number}[ \t]{{0,3}}\r?\n?");
    prop::string::string_regex(&pattern).unwrap()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn case_spacing_and_line_ends_do_not_matter(line in loose_move()) {
        let expected = by_grammar(line.as_bytes()).flatten().unwrap();
        prop_assert_eq!(Move::parse(line.as_bytes()), Ok(Some(expected)));
    }

    #[test]
    fn a_damaged_line_is_read_as_the_grammar_says(
        line in loose_move(),
        place: prop::sample::Index,
        removed in 0..4_usize,
        inserted in prop::collection::vec(prop_oneof![any::<u8>(), b' '..=b'9'], 0..3),
    ) {
        let mut line = line.into_bytes();
        let start = place.index(line.len() + 1);
        line.splice(start..line.len().min(start + removed), inserted);
        prop_assert_eq!(Move::parse(&line).ok(), by_grammar(&line));
    }

    #[test]
    fn a_move_reads_back_as_it_was_printed(p: i64, q: i64) {
        for made in [Move::FaceUp(p), Move::Matched(p, q)] {
            prop_assert_eq!(made.to_string().parse(), Ok(made));
        }
    }
}

#[test]
fn a_line_that_is_no_move_says_what_is_wrong() {
    for (line, expected) in [
        (" \t\r\n", Ok(None)),
        ("flip 1", Err(Malformed::UnknownWord)),
        ("faceup1", Err(Malformed::UnknownWord)),
        ("faceup", Err(Malformed::FaceUpArguments)),
        ("faceup 1 2", Err(Malformed::FaceUpArguments)),
        ("faceup 1.0", Err(Malformed::FaceUpArguments)),
        ("faceup -", Err(Malformed::FaceUpArguments)),
        ("matched 1", Err(Malformed::MatchedArguments)),
        ("matched 1 2 3", Err(Malformed::MatchedArguments)),
        // 2^64 + 1 must not wrap round to card 1.
        ("faceup 18446744073709551617", Ok(Some(Move::FaceUp(i64::MAX)))),
    ] {
        assert_eq!(Move::parse(line.as_bytes()), expected, "{line:?}");
    }
}
