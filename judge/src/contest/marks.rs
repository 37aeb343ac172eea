//! A task's label and colour.

use crate::text::one_line;
use serde::Deserialize;

/// Colours that balloons come in.
const COLOURS: [&str; 13] = [
    "#e6194b", "#3cb44b", "#4363d8", "#ffe119", "#f58231", "#911eb4", "#42d4f4", "#f032e6",
    "#9a6324", "#bfef45", "#000075", "#a9a9a9", "#ffffff",
];
const LONGEST_LABEL: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Written")]
pub struct Mark {
    pub label: String,
    pub colour: String,
    pub is_shown: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    label: String,
    #[serde(alias = "color", alias = "rgb")]
    colour: String,
}

impl TryFrom<Written> for Mark {
    type Error = String;

    fn try_from(Written { label, colour }: Written) -> Result<Mark, String> {
        Mark::new(&label, &colour)
    }
}

impl Mark {
    /// Either may be empty.
    pub fn new(label: &str, colour: &str) -> Result<Mark, String> {
        let (label, digits) = (one_line(label.trim()), colour.trim().trim_start_matches('#'));
        if label.chars().count() > LONGEST_LABEL {
            return Err(format!("a label has at most {LONGEST_LABEL} characters"));
        }
        if !regex!("^([[:xdigit:]]{3}){0,2}$").is_match(digits) {
            return Err("a colour is written as \"#ff8000\"".into());
        }
        let colour = if digits.is_empty() { String::new() } else { format!("#{digits}") };
        Ok(Mark { label, colour, is_shown: true })
    }

    /// With what is usual for that place on the board where it has nothing of its own.
    pub fn completed(self, place: usize) -> Mark {
        let or = |own: String, usual: String| if own.is_empty() { usual } else { own };
        let colour = or(self.colour, COLOURS[place % COLOURS.len()].into());
        Mark { label: or(self.label, letters(place)), colour, ..self }
    }
}

/// A to Z, and then AA.
fn letters(place: usize) -> String {
    let before = if place < 26 { String::new() } else { letters(place / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (place % 26) as u8))
}
