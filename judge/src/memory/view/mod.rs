//! What a result has to teach: its smallest failure, its smallest waste, and its flips.

mod board;
mod flips;
mod playback;
mod player;
mod plot;
mod still;
mod terms;
mod turns;

use super::game::GameId;
use super::game::findpairs::Known;
use super::record::{Record, Waste};
use crate::problem::{FailedCase, Failure, Lesson, Medium, View};
use crate::sheet::Sheet;
use crate::text::sentence;
use playback::Playback;
use player::Player;

pub const STYLE: &str = concat!(
    asset!("pages/memory/flips.css"),
    asset!("pages/memory/player.css"),
    asset!("pages/memory/still.css")
);
/// Brings to life every replay that is in the page when it loads.
pub const SCRIPT: &str = concat!(
    "(() => {\n'use strict';\n",
    asset!("pages/memory/board.js"),
    asset!("pages/memory/player.js"),
    "})();\n"
);

const MOST_REPLAYS: usize = 8;

pub fn lessons(record: &Record, view: View) -> Vec<Lesson> {
    let of_game = |id, moment| of_game(record, view, id, moment);
    let failure = view.outcome.failure.as_ref();
    let failed = failure.and_then(|failure| failure.test.as_ref()?.parse().ok());
    let failure = failed.map(|id| of_game(id, Moment::End)).or_else(|| failure.map(of_case));
    // With no points at all, the failure is the one thing to mend.
    let waste =
        smallest_waste(record).filter(|_| failure.is_none() || view.outcome.score != Some(0.0));
    let taught = [failed, waste.map(|(id, _)| id)];
    let waste = waste.map(|(id, first)| of_game(id, Moment::Waste(first)));
    let flips = flips::lessons(record.games(), view.medium);
    if view.medium == Medium::Terminal {
        return failure.into_iter().chain(flips).chain(waste).collect();
    }
    let kept = record.replays.iter().take(MOST_REPLAYS).map(|replay| replay.game);
    let others =
        kept.filter(|id| !taught.contains(&Some(*id))).map(|id| of_game(id, Moment::Start));
    let terms = (!record.games().is_empty()).then(terms::of_scoring);
    terms.into_iter().chain(failure).chain(waste).chain(others).chain(flips).collect()
}

/// The smallest game with waste, and its first wasted turn if that was kept.
fn smallest_waste(record: &Record) -> Option<(GameId, Option<&Waste>)> {
    let unmarked = || {
        let game = record.games().iter().find(|game| game.wasted() > Some(0))?;
        record.replays.iter().any(|replay| replay.game == game.id).then_some((game.id, None))
    };
    record.waste.as_ref().map(|waste| (waste.game, Some(waste))).or_else(unmarked)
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
    Waste(Option<&'a Waste>),
    End,
}

fn of_game(record: &Record, view: View, id: GameId, moment: Moment) -> Lesson {
    let game = Playback::of(record, id, view);
    let steps = game.as_ref().map_or(&[][..], |game| &game.steps);
    let (title, purpose, turn) = match moment {
        Moment::Start => ("Watch a game", "See it in a terminal", 0),
        Moment::Waste(waste) => {
            ("Smallest game with waste", "Replay it", waste.map_or(0, |it| it.turn))
        }
        Moment::End => ("Smallest failing game", "Repeat it", steps.len()),
    };
    let (title, repeat) = (format!("{title}: {id}"), Some((purpose, id.to_string())));
    let shows_failure = matches!(moment, Moment::End);
    let is_for_screens = matches!(moment, Moment::Start);
    let mut lesson = Lesson { title, repeat, shows_failure, is_for_screens, ..Lesson::default() };
    let mut lead_up = &[][..];
    if let Moment::Waste(first) = moment {
        lead_up = steps.get(turn.saturating_sub(still::LEAD_UP)..turn).unwrap_or_default();
        // On a page, the turn itself gives the reason.
        let is_marked = view.medium == Medium::Page && !lead_up.is_empty();
        let cause = match first.map(|waste| &waste.reason) {
            _ if is_marked => None,
            Some(Some(reason)) => Some(sentence(&format!("in turn {turn}, {reason}"))),
            Some(None) => Some(format!("Turn {turn} was the first to waste flips.")),
            None => game.as_ref().and_then(Playback::why_unmarked),
        };
        let both = cause.into_iter().chain(terms::of_free_waste(view.outcome));
        lesson.why = both.reduce(|cause, cost| format!("{cause} {cost}"));
    }
    let Some(game) = &game else { return lesson };
    lesson.drawing = if view.medium == Medium::Page {
        let words = format!("{} Result: {}.", terms::of_game(id), game.result());
        format!("{}{}", terms::paragraph(&words), Player::new(game, turn))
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
        Medium::Page => {
            let why = game.why_unmarked().unwrap_or_default();
            let words = format!("{} {} {why}", terms::of_game(id), terms::PAR);
            format!("{}{}", terms::paragraph(&words), Player::new(&game, 0))
        }
        Medium::Terminal => turns::whole(&game),
    };
    Some((game.summary(), drawing))
}
