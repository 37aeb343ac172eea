//! The judge's words and people's code as HTML.

use crate::text::{counted, one_line, printable, shortened};
use askama::Template;
use askama::filters::{Html, Safe, escape};

pub const LISTING_STYLE: &str = asset!("pages/report/listing.css");
const MOST_LINES: usize = 5000;
const LONGEST_LINE: usize = 2000;

/// Escaped, with what stands between backticks as code.
pub fn prose(text: impl AsRef<str>) -> Safe<String> {
    let Ok(escaped) = escape(text.as_ref(), Html);
    Safe(regex!("`([^`]+)`").replace_all(&escaped.to_string(), "<code>$1</code>").into_owned())
}

/// A source file with its lines numbered.
#[derive(Template)]
#[template(path = "report/listing.html", config = ".config/askama.toml")]
pub struct Listing {
    name: String,
    pub lines: Vec<Line>,
    left_out: usize,
}

#[derive(Default)]
pub struct Line {
    text: String,
    pub class: String,
    /// Words after it.
    pub label: String,
    /// The label's id, and the id that it leads to.
    pub link: Option<(String, String)>,
}

impl Listing {
    pub fn new(name: &str, text: &str) -> Listing {
        let line =
            |text| Line { text: shortened(&printable(text), LONGEST_LINE), ..Line::default() };
        let mut all = text.trim_end().lines();
        let lines = all.by_ref().take(MOST_LINES).map(line).collect();
        Listing { name: one_line(name), lines, left_out: all.count() }
    }
}
