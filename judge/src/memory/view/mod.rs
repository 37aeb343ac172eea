//! What a result has to teach: its smallest failure, its smallest waste, and its flips.

mod board;
mod flips;
mod playback;
mod player;
mod plot;
mod turns;

use super::game::GameId;
use super::game::findpairs::Known;
use super::record::{Record, Waste};
use crate::problem::{FailedCase, Failure, Lesson, Medium, View};
use crate::sheet::Sheet;
use crate::text::sentence;
use playback::Playback;
use player::Player;

pub const STYLE: &str =
    concat!(asset!("pages/memory/flips.css"), asset!("pages/memory/player.css"));
/// Brings to life every replay that is in the page when it loads.
pub const SCRIPT: &str = concat!(
    "(() => {\n'use strict';\n",
    asset!("pages/memory/board.js"),
    asset!("pages/memory/player.js"),
    "})();\n"
);

/// How many turns lead up to the wasted one.
const MOST_STEPS: usize = 8;
const MOST_REPLAYS: usize = 8;

pub fn lessons(record: &Record, view: View) -> Vec<Lesson> {
    let of_game = |id, moment| of_game(record, view, id, moment);
    let failure = view.outcome.failure.as_ref();
    let failed = failure.and_then(|failure| failure.test.as_ref()?.parse().ok());
    let failure = failed.map(|id| of_game(id, Moment::End)).or_else(|| failure.map(of_case));
    // With no points at all, the failure is the one thing to mend.
    let waste =
        record.waste.as_ref().filter(|_| failure.is_none() || view.outcome.score != Some(0.0));
    let waste = waste.map(|waste| of_game(waste.game, Moment::Waste(waste)));
    let flips = flips::lessons(record.games(), view.medium);
    if view.medium == Medium::Terminal {
        return failure.into_iter().chain(flips).chain(waste).collect();
    }
    let taught = [failed, record.waste.as_ref().map(|waste| waste.game)];
    let kept = record.replays.iter().take(MOST_REPLAYS).map(|replay| replay.game);
    let others =
        kept.filter(|id| !taught.contains(&Some(*id))).map(|id| of_game(id, Moment::Start));
    failure.into_iter().chain(waste).chain(others).chain(flips).collect()
}

fn of_case(failure: &Failure) -> Lesson {
    let mut lesson = Lesson::of_failure(failure);
    let Some(FailedCase { input, reasoning, .. }) = &failure.case else { return lesson };
    if reasoning.is_some() && input.parse::<Known>().is_ok() {
        let end_of_options = if input.starts_with('-') { "-- " } else { "" };
        let line = format!("judge solve --explain {end_of_options}{input}");
        lesson.commands.push(("Ask for the reasoning", line));
    }
    let repeat = Some(("Repeat it", input.clone()));
    Lesson { title: "Shortest failing input".into(), repeat, ..lesson }
}

/// The point in a game that a lesson is about.
enum Moment<'a> {
    Start,
    Waste(&'a Waste),
    End,
}

fn of_game(record: &Record, view: View, id: GameId, moment: Moment) -> Lesson {
    let game = Playback::of(record, id, view);
    let steps = game.as_ref().map_or(&[][..], |game| &game.steps);
    let (title, purpose, turn) = match moment {
        Moment::Start => ("Watch a game", "See it in a terminal", 0),
        Moment::Waste(waste) => ("Smallest game with waste", "Replay it", waste.turn),
        Moment::End => ("Smallest failing game", "Repeat it", steps.len()),
    };
    let (title, repeat) = (format!("{title}: {id}"), Some((purpose, id.to_string())));
    let shows_failure = matches!(moment, Moment::End);
    let (mut lesson, mut lead_up) =
        (Lesson { title, repeat, shows_failure, ..Lesson::default() }, &[][..]);
    if let Moment::Waste(Waste { reason, .. }) = moment {
        lead_up = steps.get(turn.saturating_sub(MOST_STEPS)..turn).unwrap_or_default();
        // The player gives the reason itself, unless the game was too long to have a par.
        let is_marked =
            view.medium == Medium::Page && lead_up.last().is_some_and(|step| step.waste > 0);
        lesson.why = (!is_marked).then(|| match reason {
            Some(reason) => sentence(&format!("in turn {turn}, {reason}")),
            None => format!("Turn {turn} was the first to waste flips."),
        });
    }
    let Some(game) = &game else { return lesson };
    lesson.drawing = if view.medium == Medium::Page {
        let player = Player::new(game, turn.saturating_mul(2));
        format!("<p class=\"muted\">{}</p>{player}", game.summary())
    } else {
        let mut sheet = Sheet::default();
        turns::write_start(&mut sheet, game);
        lead_up.iter().for_each(|step| turns::write_step(&mut sheet, game, step));
        sheet.finish()
    };
    lesson
}

pub fn replay(record: &Record, id: GameId, view: View) -> Option<(String, String)> {
    let game = Playback::of(record, id, view)?;
    let drawing = match view.medium {
        Medium::Page => Player::new(&game, 0).to_string(),
        Medium::Terminal => turns::whole(&game),
    };
    Some((game.summary(), drawing))
}
