//! The page that resolves the frozen board. Its step is in its address, so a reload keeps it.

use super::reply::{Document, Refusal, Reply};
use super::{access::Jury, app::App, frame::Frame};
use crate::contest::board::Audience;
use crate::contest::clock::Phase;
use crate::contest::results::Standings;
use crate::contest::reveal::Reveal;
use crate::text::counted;
use askama::Template;
use axum::extract::Query;
use serde::Deserialize;

#[derive(Template)]
#[template(path = "contest/jury/reveal.html", config = ".config/askama.toml")]
struct RevealPage<'a> {
    frame: Frame,
    standings: Standings<'a>,
    step: usize,
    is_over: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Step {
    step: usize,
}

pub async fn reveal(
    app: App,
    Jury(jury): Jury,
    Query(Step { step }): Query<Step>,
) -> Reply<Document> {
    app.blocking(move |contest| {
        let state = contest.lock();
        let frame = Frame::of(&jury, contest, &state)?;
        let (frozen, whole) =
            (contest.board(&state, Audience::Ceremony)?, contest.board(&state, Audience::Jury)?);
        drop(state);
        if frame.schedule.phase != Phase::Ended {
            return Err(Refusal::conflict("The reveal begins when the contest has ended."));
        }
        if let unjudged @ 1.. = whole.rows.iter().map(|row| row.unjudged).sum::<u32>() {
            return Err(Refusal::conflict(format!(
                "The reveal waits for {} to be judged.",
                counted(unjudged, "submission")
            )));
        }
        let mut reveal = Reveal::new(frozen, whole);
        let step = (0..step).take_while(|_| reveal.advance()).count();
        let (standings, is_over) = (Standings::during(&reveal), reveal.current().is_none());
        Ok(Document::page(RevealPage { frame, standings, step, is_over }))
    })
    .await
}
