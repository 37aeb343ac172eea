//! One moment of a game with the turns that led to it, for paper and for a page without scripts.

use super::board::Board;
use super::playback::{Playback, Step};
use askama::Template;

/// How many turns lead up to the one that is shown.
pub const LEAD_UP: usize = 8;
/// Of a game that is shown from its start.
const MOST_TURNS: usize = 200;

#[derive(Template)]
#[template(path = "memory/still.html", config = ".config/askama.toml")]
pub struct Still<'a> {
    game: &'a Playback<'a>,
    /// Counted from 1. At 0 the whole deck is shown, and the turns from the start.
    turn: usize,
    /// Each card's state, and its value if that is to be seen.
    cards: Vec<(String, &'a str)>,
    steps: &'a [Step],
}

impl<'a> Still<'a> {
    pub fn new(game: &'a Playback<'a>, turn: usize) -> Self {
        let (turn, mut board) = (turn.min(game.steps.len()), Board::of(game));
        let (now, before) = game.steps[..turn].split_last().unzip();
        if let Some(board) = &mut board {
            before.into_iter().flatten().for_each(|step| board.play(step));
        }
        let states = board.iter().flat_map(|board| &board.cards);
        let cards = (1..).zip(states.zip(&game.faces)).map(|(card, (state, face))| match now {
            Some(step) if !step.cards.contains(&card) => (state.to_string(), ""),
            _ => ("up".to_owned(), face.as_str()),
        });
        let steps = match turn {
            0 => &game.steps[..game.steps.len().min(MOST_TURNS)],
            _ => &game.steps[turn.saturating_sub(LEAD_UP)..turn],
        };
        Still { game, turn, cards: cards.collect(), steps }
    }

    fn reaches_the_end(&self) -> bool {
        self.steps.last().map_or(0, |step| step.number) == self.game.steps.len()
    }
}
