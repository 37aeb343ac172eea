//! Whether a source flushes what it writes before it reads.

use super::Pattern;
use crate::compile::code::Code;
use regex_lite::Regex;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Flushing {
    buffered: Option<Pattern>,
    unbuffered: Option<Pattern>,
    write: Pattern,
    flush: Pattern,
    read: Pattern,
    /// A function that flushes and then reads.
    flushing_read: Option<String>,
    /// This takes the meaning from the usual way to flush.
    defeated: Option<Pattern>,
}

impl Flushing {
    /// Reads the text from top to bottom. `None` where that leaves it open.
    pub fn is_missing_in(&self, code: &Code) -> Option<bool> {
        let has = |pattern: &Option<Pattern>| pattern.as_ref().map(|pattern| pattern.is_in(code));
        if has(&self.buffered) == Some(false) || has(&self.unbuffered) == Some(true) {
            return Some(false);
        }
        let is_intact =
            |name: &&String| !Pattern(format!(r"\b{name}\s*=[^=]|\bdef\s+{name}\b")).is_in(code);
        let also =
            self.flushing_read.iter().filter(is_intact).map(|name| format!(r"|\b{name}\s*\("));
        let Flushing { write: Pattern(write), flush: Pattern(flush), read: Pattern(read), .. } =
            self;
        let also: String = also.collect();
        let steps =
            format!(r"(?<write>{write})|(?<flush>{flush}{also})|(?<read>{read})|\n(?:\}}|def )|\z");
        let steps = Regex::new(&steps).expect("a valid pattern");
        let (mut has_flushed, mut has_written, mut left_open) = (false, false, false);
        for source in &code.sources {
            let mut is_pending = false;
            for step in steps.captures_iter(&source.code) {
                let is = |kind| step.name(kind).is_some();
                let is_defeated = step[0] == *"endl" && has(&self.defeated) == Some(true);
                if is("read") && is_pending {
                    return Some(true);
                } else if is("write") {
                    (is_pending, has_written) = (true, true);
                } else if is("flush") && !is_defeated {
                    (is_pending, has_flushed) = (false, true);
                } else if !is("flush") {
                    left_open |= std::mem::take(&mut is_pending);
                }
            }
        }
        match (has_written, has_flushed) {
            (true, false) => Some(true),
            (true, true) if !left_open => Some(false),
            _ => None,
        }
    }
}
