//! The cards on the table.

use super::playback::{Playback, Step};
use crate::sheet::{ACCENT, DIM, Sheet, Tone, colour, paint};

/// Past this, a position no longer fits a cell and a board no longer fits a glance.
const MOST_CARDS: usize = 98;
const LONGEST_ROW: usize = 25;

pub const LEGEND: &str = "[7] face up   7 seen before   · never seen   ✓ won";

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Card {
    Unseen,
    Seen,
    Won,
}

pub struct Board<'a> {
    faces: &'a [String],
    pub cards: Vec<Card>,
}

impl<'a> Board<'a> {
    /// `None` if the game is too large to draw.
    pub fn of(game: &'a Playback) -> Option<Self> {
        let faces = &game.faces;
        (faces.len() <= MOST_CARDS).then(|| Board { faces, cards: vec![Card::Unseen; faces.len()] })
    }

    /// The table with the cards of `step` face up.
    pub fn write(&self, sheet: &mut Sheet, step: &Step) {
        for row in rows(self.cards.len()) {
            let is_up =
                |index: usize| row.contains(&index) && step.cards.contains(&(index as u32 + 1));
            let mut line = String::new();
            // Neighbours share the space between them, which is where the brackets go.
            for index in row.start..=row.end {
                line += match (index > 0 && is_up(index - 1), is_up(index)) {
                    (false, false) => " ",
                    (false, true) => "[",
                    (true, true) => "|",
                    (true, false) => "]",
                };
                if index < row.end {
                    line += &self.cell(index, is_up(index));
                }
            }
            sheet.line(line);
        }
    }

    pub fn play(&mut self, step: &Step) {
        for &card in &step.cards {
            let card = &mut self.cards[card as usize - 1];
            *card = if step.won || matches!(card, Card::Won) { Card::Won } else { Card::Seen };
        }
    }

    fn cell(&self, index: usize, is_up: bool) -> String {
        let face = format!("{:>2}", self.faces[index]);
        match self.cards[index] {
            _ if is_up => paint(ACCENT.bold(), face),
            Card::Unseen => paint(DIM, " ·"),
            Card::Seen => face,
            Card::Won => paint(colour(Tone::Good), " ✓"),
        }
    }
}

/// Every card's value under its position, if the game is small enough.
pub fn write_deck(sheet: &mut Sheet, game: &Playback) {
    if game.faces.len() > MOST_CARDS {
        return;
    }
    for row in rows(game.faces.len()) {
        let (positions, faces): (String, String) = row
            .map(|index| (format!("{:>3}", index + 1), format!("{:>3}", game.faces[index])))
            .unzip();
        // The longest rows leave no room for labels.
        let has_room = positions.len() < 3 * (LONGEST_ROW - 1);
        let [card, value] = if has_room { ["card ", "value"] } else { ["", ""] };
        sheet.gap();
        sheet.line(paint(DIM, format_args!("{card}{positions}")));
        sheet.line(format_args!("{}{faces}", paint(DIM, value)));
    }
}

/// Rows of about equal length.
fn rows(cards: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let length = cards.div_ceil(cards.div_ceil(LONGEST_ROW));
    (0..cards).step_by(length).map(move |start| start..cards.min(start + length))
}
