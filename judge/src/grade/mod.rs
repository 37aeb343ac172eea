//! A whole class, from a platform's download to grades and feedback.

mod archive;
mod candidate;
mod choice;
mod folder;
mod gradebook;
mod layout;
mod marking;
mod memo;
mod mistakes;
mod pages;
mod path;
mod record;
mod roster;
mod session;
mod unpack;

pub use layout::Layout;
pub use record::Results;
pub use session::{Assignment, GRADEBOOK, GRADES, Graded, INDEX, grade};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// `a, b and 3 more`.
pub fn listed(items: &[String], most: usize) -> String {
    match items.split_at_checked(most) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

/// A name as it is sorted and compared.
fn unaccented(name: &str) -> String {
    name.to_lowercase().nfd().filter(|&c| !is_combining_mark(c)).collect()
}
