//! People's and teams' names, as they are compared.

use std::collections::BTreeSet;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

pub fn unaccented(name: &str) -> String {
    name.to_lowercase().nfd().filter(|&c| !is_combining_mark(c)).collect()
}

/// `Roe, Zoë` as `roezoe`.
pub fn letters(name: &str) -> String {
    unaccented(name).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Whether a download's name can be that of the person in a sheet. Either may have more parts, and
/// a sheet with mere initials rules nothing out.
pub fn could_be(name: &str, listed: &str) -> bool {
    let words = |name: &str| -> BTreeSet<String> {
        let words = name.split([' ', ',', '-', '_']).map(letters);
        words.filter(|word| word.len() > 1).collect()
    };
    let (own, others) = (words(name), words(listed));
    letters(name) == letters(listed)
        || others.is_subset(&own)
        || (own.len() > 1 && own.is_subset(&others))
}

/// What is left of a team's name in the name of a Moodle file, also once Windows has unpacked it.
pub fn team(name: &str) -> String {
    let name = name.to_lowercase().replace(['_', '?', '*'], " ");
    let name = regex!(r#"&?(?:amp|lt|gt);|[&<>"`|':\\/]"#).replace_all(&name, "");
    Vec::from_iter(name.split_whitespace()).join(" ").nfc().collect()
}
