//! A whole class, from a platform's download to grades and feedback.

mod archive;
mod candidate;
mod canvas;
mod choice;
mod class;
mod embedded;
mod folder;
mod format;
mod gradebook;
mod layout;
mod marking;
mod memo;
mod mistakes;
mod name;
mod pages;
mod path;
mod record;
mod roster;
mod session;
mod unpack;
mod work;

pub use layout::Layout;
pub use session::{Assignment, GRADEBOOK, GRADES, Graded, INDEX, grade};

/// `a, b and 3 more`.
pub fn listed(items: &[String], most: usize) -> String {
    match items.split_at_checked(most) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => items.join(", "),
    }
}
