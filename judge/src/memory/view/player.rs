//! A game with its controls. The script draws it from the data that is written here.

use super::playback::Playback;
use super::plot::Plot;
use super::still::Still;
use askama::Template;

#[derive(Template)]
#[template(path = "memory/player.html", config = ".config/askama.toml")]
pub struct Player<'a> {
    game: &'a Playback<'a>,
    /// The turns already played when the page opens.
    turn: usize,
    plot: Option<Plot>,
}

impl<'a> Player<'a> {
    pub fn new(game: &'a Playback<'a>, turn: usize) -> Self {
        Player { game, turn, plot: Plot::of_turns(game) }
    }

    /// JSON with no `<`, so that it cannot end the element that holds it.
    fn data(&self) -> String {
        let data = serde_json::json!({
            "faces": self.game.faces,
            "turns": self.game.steps,
            "start": self.turn.saturating_mul(2),
            "lastPrint": self.game.last_print,
            "ending": self.game.ending(),
        });
        data.to_string().replace('<', "\\u003c")
    }
}
