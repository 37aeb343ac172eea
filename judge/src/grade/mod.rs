//! A whole class, from a platform's download to grades and feedback.

mod account;
mod archive;
mod attempts;
mod candidate;
mod canvas;
mod changes;
mod choice;
mod class;
mod decisions;
mod download;
mod embedded;
mod folder;
mod format;
mod gradebook;
mod grader;
mod lateness;
mod layout;
mod marking;
mod members;
mod memo;
mod mistakes;
mod name;
mod pages;
mod path;
mod record;
mod roster;
mod session;
mod state;
mod unpack;
mod work;

pub use download::{Download, write_similar};
pub use grader::Keep;
pub use layout::Layout;
pub use session::{Assignment, FEEDBACK_ZIP, GRADEBOOK, GRADES, Graded, INDEX, grade};

/// `a, b and 3 more`.
pub fn listed(items: &[String], most: usize) -> String {
    match items.split_at_checked(most) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

fn abridged(mut notes: Vec<String>) -> Vec<String> {
    const MAX_NOTES: usize = 10;
    if let Some(more @ 1..) = notes.len().checked_sub(MAX_NOTES) {
        notes.truncate(MAX_NOTES);
        notes.push(format!("and {}", crate::text::counted(more, "more note")));
    }
    notes
}
