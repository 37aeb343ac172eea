//! A game with its controls. The script draws it from the data that is written here.

use super::playback::Playback;
use super::plot::Plot;
use askama::Template;

#[derive(Template)]
#[template(path = "memory/player.html", config = ".config/askama.toml")]
pub struct Player<'a> {
    game: &'a Playback<'a>,
    /// The flips already made when the page opens.
    start: usize,
    plot: Option<Plot>,
}

impl<'a> Player<'a> {
    pub fn new(game: &'a Playback<'a>, start: usize) -> Self {
        Player { game, start, plot: Plot::of_turns(game) }
    }

    /// JSON with no `<`, so that it cannot end the element that holds it.
    fn data(&self) -> String {
        let ending = match &self.game.fault {
            _ if !self.game.replay.complete => self.game.cut_short(),
            Some(verdict) => Some(format!("Then came the fault: {verdict}.")),
            None => None,
        };
        let data = serde_json::json!({
            "faces": self.game.faces,
            "turns": self.game.steps,
            "start": self.start,
            "ending": ending,
        });
        data.to_string().replace('<', "\\u003c")
    }
}
