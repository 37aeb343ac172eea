//! Other people's bytes as text that is safe to show.

use crate::error::{Blame, Error, Result};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Reads a user's text file, and refuses one of more than `max_bytes`.
pub fn read(path: &Path, max_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes));
    if read.blame_input(format_args!("cannot read {}", path_name(path)))? as u64 > max_bytes {
        return Err(Error::Input(format!(
            "{} is larger than the limit of {} MiB",
            path_name(path),
            max_bytes >> 20
        )));
    }
    Ok(decode(&bytes))
}

/// Decodes a text file: UTF-8, or whatever its byte-order mark says. Stray bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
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

/// `1 pair`, `1,000 pairs`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
