//! What a result has to teach: its smallest failure, its smallest waste, and its flips.

mod board;
mod flips;
mod playback;
mod player;
mod plot;
mod turns;

use super::game::GameId;
use super::game::findpairs::Known;
use super::record::Record;
use crate::problem::{Lesson, Medium, View};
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
    let View { outcome, medium, .. } = view;
    let failed: Option<GameId> =
        outcome.failure.as_ref().and_then(|failure| failure.test.as_ref()?.parse().ok());
    let failure = outcome.failure.as_ref().map(|failure| {
        let general = Lesson::of_failure(failure);
        match (failed, &failure.case) {
            (Some(game), _) => Lesson {
                shows_failure: true,
                ..of_game(record, view, game, ("Smallest failing game", "Repeat it"), Moment::End)
            },
            (None, Some(case)) => {
                let known = case.input.parse::<Known>().ok().filter(|_| case.reasoning.is_some());
                let commands = Vec::from_iter(
                    known.map(|known| ("Ask for the reasoning", explain_command(&known))),
                );
                Lesson {
                    title: "Shortest failing input".into(),
                    repeat: Some(("Repeat it", case.input.clone())),
                    commands,
                    ..general
                }
            }
            (None, None) => general,
        }
    });
    // With no points at all, the failure is the one thing to mend.
    let waste = record.waste.as_ref().filter(|_| failure.is_none() || outcome.score != Some(0.0));
    let waste = waste.map(|waste| {
        let why = match &waste.reason {
            Some(reason) => sentence(&format!("in turn {}, {reason}", waste.turn)),
            None => format!("Turn {} was the first to waste flips.", waste.turn),
        };
        of_game(
            record,
            view,
            waste.game,
            ("Smallest game with waste", "Replay it"),
            Moment::Waste(waste.turn, why),
        )
    });
    let flips = flips::lessons(record.games(), medium);
    if medium == Medium::Terminal {
        return failure.into_iter().chain(flips).chain(waste).collect();
    }
    let taught = [failed, record.waste.as_ref().map(|waste| waste.game)];
    let others = record
        .replays
        .iter()
        .take(MOST_REPLAYS)
        .filter(|replay| !taught.contains(&Some(replay.game)));
    let others = others.map(|replay| {
        of_game(record, view, replay.game, ("Watch a game", "See it in a terminal"), Moment::Start)
    });
    failure.into_iter().chain(waste).chain(others).chain(flips).collect()
}

/// The point in a game that a lesson is about.
enum Moment {
    Start,
    /// A turn, counted from 1, and what was wrong with it.
    Waste(usize, String),
    End,
}

fn of_game(
    record: &Record,
    view: View,
    id: GameId,
    (title, purpose): (&str, &'static str),
    moment: Moment,
) -> Lesson {
    let mut lesson = Lesson {
        title: format!("{title}: {id}"),
        repeat: Some((purpose, id.to_string())),
        ..Lesson::default()
    };
    let game = Playback::of(record, id, view);
    let steps = game.as_ref().map_or(&[][..], |game| &game.steps);
    let (turn, lead_up) = match moment {
        Moment::Start => (0, None),
        Moment::End => (steps.len(), None),
        Moment::Waste(turn, why) => {
            let lead_up = steps.get(turn.saturating_sub(MOST_STEPS)..turn);
            // The player gives the reason itself, unless the game was too long to have a par.
            let is_marked = lead_up.and_then(<[_]>::last).is_some_and(|step| step.waste > 0);
            lesson.why = Some(why).filter(|_| view.medium == Medium::Terminal || !is_marked);
            (turn, lead_up)
        }
    };
    let Some(game) = &game else { return lesson };
    lesson.drawing = match view.medium {
        Medium::Page => format!(
            "<p class=\"muted\">{}</p>{}",
            game.summary(),
            Player::new(game, turn.saturating_mul(2))
        ),
        Medium::Terminal => {
            let mut sheet = Sheet::default();
            turns::write_start(&mut sheet, game);
            lead_up
                .into_iter()
                .flatten()
                .for_each(|step| turns::write_step(&mut sheet, game, step));
            sheet.finish()
        }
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

fn explain_command(known: &Known) -> String {
    let end_of_options = if known.as_str().starts_with('-') { "-- " } else { "" };
    format!("judge solve --explain {end_of_options}{known}")
}
