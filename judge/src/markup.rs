//! The judge's words as HTML.

use askama::filters::{Html, Safe, escape};

/// Escaped, with what stands between backticks as code.
pub fn prose(text: impl AsRef<str>) -> Safe<String> {
    let Ok(escaped) = escape(text.as_ref(), Html);
    Safe(regex!("`([^`]+)`").replace_all(&escaped.to_string(), "<code>$1</code>").into_owned())
}
