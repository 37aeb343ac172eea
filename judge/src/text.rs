//! Other people's bytes as text that is safe to show.

use crate::error::Result;
use std::borrow::Cow;
use std::path::Path;

/// Reads a user's text file, and refuses one of more than `max_bytes`.
pub fn read(path: &Path, max_bytes: u64) -> Result<String> {
    Ok(decode(&crate::file::read(path, max_bytes)?).into())
}

/// Decodes a text file: UTF-8, or whatever its byte-order mark says. Stray bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Keeps newlines and tabs; drops what could steer a terminal or reorder the text around it.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    let text = String::from_utf8_lossy(bytes.as_ref());
    let is_invisible = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
    let plain = anstream::adapter::strip_str(&text).flat_map(str::chars);
    plain.filter(|&c| matches!(c, '\n' | '\t') || !(c.is_control() || is_invisible(c))).collect()
}

/// [`printable`], on one line.
pub fn one_line(bytes: impl AsRef<[u8]>) -> String {
    printable(bytes).replace(['\n', '\t'], " ")
}

/// A path as it appears in reports and messages.
pub fn path_name(path: &Path) -> String {
    one_line(path.as_os_str().as_encoded_bytes())
}

/// The start of a line that was at fault, with anything unprintable spelt out.
pub fn excerpt(bytes: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 60;
    let text = String::from_utf8_lossy(bytes.as_ref().trim_ascii());
    let spell = |c: char| {
        if matches!(c, '"' | '\'' | '\\') { c.to_string() } else { c.escape_debug().to_string() }
    };
    let ellipsis = text.chars().nth(LONGEST).map(|_| "…".to_owned());
    text.chars().take(LONGEST).map(spell).chain(ellipsis).collect()
}

pub fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Quoted in pieces, so that no `##` is left for a CI runner to take as a command.
pub fn shell_word(word: &str) -> String {
    let word = one_line(word);
    let pieces = word.split_inclusive('#').filter_map(|piece| shlex::try_quote(piece).ok());
    pieces.collect::<Vec<_>>().join("''")
}

/// A count with its thousands marked.
pub fn number(count: impl TryInto<u64>) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        count @ ..1000 => count.to_string(),
        count => format!("{},{:03}", number(count / 1000), count % 1000),
    }
}

/// `1 file`, `1,000 files`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = number(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Three decimals, or as many as show two digits of a smaller number.
pub fn decimal(number: f64) -> String {
    let decimals = (1.0 - number.abs().log10().floor()).clamp(3.0, 7.0);
    if number.abs() < 1e-7 { "0".to_owned() } else { format!("{number:.*}", decimals as usize) }
}

pub fn signed(number: f64) -> String {
    format!("{}{}", if number >= 1e-7 { "+" } else { "" }, decimal(number))
}

pub fn mebibytes(bytes: u64) -> String {
    format!("{:.2} MiB", bytes as f64 / f64::from(1 << 20))
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|c| c.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// A clause, begun and ended as a sentence.
pub fn sentence(clause: &str) -> String {
    let mut text = capitalised(clause.trim());
    if text.ends_with(|c: char| c.is_alphanumeric() || "`)".contains(c)) {
        text.push('.');
    }
    text
}

/// CI runners obey `##[…]` and the like anywhere in a line.
pub fn defused(text: &str) -> String {
    text.replace("##", "# #").replace("##", "# #")
}
