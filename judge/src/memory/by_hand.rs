//! A game for a person at a terminal: the board is drawn, and a slip costs nothing.

use super::dialogue::Dialogue;
use super::game::moves::parse_integer;
use super::game::{Move, Referee, Rules};
use crate::error::{Blame, Result};
use crate::problem::{Conversation, Fault, Progress, Verdict};
use crate::sheet::{ACCENT, DIM, Sheet, Tone, colour, paint};
use crate::text::{counted, sentence};
use std::io::{self, BufRead};

/// A larger board would not fit a screen.
const MOST_CARDS: u32 = 200;
const LONGEST_ROW: u32 = 13;
const HELP: &str =
    "Type a card's number to turn it up, or a move such as `faceup 3`. Ctrl-D gives up.";

struct Hand<'a> {
    dialogue: &'a mut Dialogue,
    face_up: Vec<u32>,
    sheet: Sheet,
}

pub fn play(dialogue: &mut Dialogue, screen: &dyn Progress) -> Result<Option<Fault>> {
    let mut hand = Hand { dialogue, face_up: Vec::new(), sheet: Sheet::default() };
    hand.sheet.margin_line(HELP);
    let mut lines = io::stdin().lock().split(b'\n');
    loop {
        draw(&mut hand.sheet, hand.dialogue.referee(), &hand.face_up);
        let owed = hand.dialogue.owed();
        let flips = counted(hand.dialogue.referee().flips(), "flip");
        owed.iter().for_each(|owed| hand.sheet.line(paint(DIM, format_args!("{flips}, {owed}"))));
        screen.show(&std::mem::take(&mut hand.sheet).finish());
        let Some(owed) = owed else { return Ok(None) };
        let Some(line) = lines.next().transpose().blame_host("cannot read the terminal")? else {
            return Ok(Some(Verdict::Unfinished.because(format!("you gave up with {owed}"))));
        };
        match hand.obey(&line) {
            Err(fault) if fault.verdict == Verdict::FlipLimit => return Ok(Some(fault)),
            Err(slip) => hand.sheet.remark(Tone::Fair, &sentence(&slip.message)),
            Ok(()) => {}
        }
    }
}

impl Hand<'_> {
    /// Bare numbers are flips, and a pair that they show is claimed.
    fn obey(&mut self, line: &[u8]) -> Result<(), Fault> {
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let Some(cards) = words.map(parse_integer).collect::<Option<Vec<_>>>() else {
            let written = Move::parse(line).ok().flatten();
            return self.make(written.ok_or(Verdict::ProtocolError.because(HELP))?);
        };
        for card in cards {
            self.make(Move::FaceUp(card))?;
            let game = self.dialogue.referee();
            if let ([first, second], Rules::Memory) = (&self.face_up[..], game.rules())
                && game.seen_value(*first) == game.seen_value(*second)
            {
                self.make(Move::Matched((*first).into(), (*second).into()))?;
            }
        }
        Ok(())
    }

    fn make(&mut self, next: Move) -> Result<(), Fault> {
        let left = self.dialogue.referee().pairs_left();
        let shown = self.dialogue.hear(next.to_string().as_bytes())?.map(str::to_owned);
        if self.face_up.len() == 2 {
            self.face_up.clear();
        }
        if let (Move::FaceUp(card), Some(face)) = (next, shown) {
            self.face_up.push(card as u32);
            self.sheet.line(format_args!("card {card} shows {}", paint(ACCENT.bold(), face)));
        }
        if self.dialogue.referee().pairs_left() < left {
            self.sheet.line(paint(colour(Tone::Good), "✓ pair"));
        }
        Ok(())
    }
}

/// Each card under its position. What was seen stays in sight, as it would for a program.
fn draw(sheet: &mut Sheet, game: &Referee, face_up: &[u32]) {
    let cards = 2 * game.pairs();
    let cell = |card: u32| match game.seen_value(card).map(|value| game.rules().face(value)) {
        Some(face) if face_up.contains(&card) => {
            paint(ACCENT.bold(), format!("{:>5}", format!("[{face}]")))
        }
        Some(_) if game.is_won(card) => paint(colour(Tone::Good), "   ✓ "),
        Some(face) => format!("{face:>4} "),
        None => paint(DIM, "   · "),
    };
    let all = Vec::from_iter((1..=cards).filter(|_| cards <= MOST_CARDS));
    for row in all.chunks(cards.div_ceil(cards.div_ceil(LONGEST_ROW)) as usize) {
        sheet.gap();
        sheet.line(paint(DIM, String::from_iter(row.iter().map(|card| format!("{card:>4} ")))));
        sheet.line(String::from_iter(row.iter().copied().map(cell)));
    }
    sheet.gap();
}
