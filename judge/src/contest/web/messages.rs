//! Questions, answers and announcements.

use super::access::{Jury, Member};
use super::app::App;
use super::frame::Frame;
use super::reply::{Document, Refusal, Reply};
use crate::contest::store::{Announcement, AnnouncementState, Question, Revision};
use crate::text::{counted, printable};
use askama::Template;
use axum::Form;
use axum::extract::{Path, Query};
use axum::response::Redirect;
use serde::Deserialize;

const LONGEST: usize = 2000;
const MOST_UNANSWERED: usize = 20;
const MOST_LISTED: u32 = 500;
const PAGE: &str = "/messages";

#[derive(Template)]
#[template(path = "contest/messages.html", config = ".config/askama.toml")]
struct MessagesPage {
    frame: Frame,
    announcements: Vec<Announcement>,
    questions: Vec<Question>,
    /// Later changes are marked as new.
    since: Revision,
}

#[derive(Deserialize)]
pub struct Reading {
    revision: Option<Revision>,
}

#[derive(Deserialize)]
pub struct Message {
    text: String,
    /// An answer that is also announced, with its question.
    #[serde(default)]
    public: bool,
    #[serde(default)]
    withdraw: bool,
}

impl Message {
    fn checked(&self) -> Reply<String> {
        let text = printable(&self.text).trim().to_owned();
        match text.chars().count() {
            0 => Err(Refusal::bad("Write something first.")),
            1..=LONGEST => Ok(text),
            length => Err(Refusal::bad(format!(
                "A message has at most {}, and this has {length}.",
                counted(LONGEST, "character")
            ))),
        }
    }
}

pub async fn page(
    app: App,
    Member(account): Member,
    Query(reading): Query<Reading>,
) -> Reply<Document> {
    app.locked(move |contest, state| {
        let questions = match account.is_jury() {
            true => state.store.questions_for_jury(MOST_LISTED)?,
            false => state.store.questions_of(account.id)?,
        };
        let (frame, announcements) =
            (Frame::of(&account, contest, state)?, state.store.announcements(0)?);
        let since = if account.is_jury() {
            Revision::MAX
        } else {
            reading.revision.unwrap_or(frame.unread.since)
        };
        Ok(Document::page(MessagesPage { frame, announcements, questions, since }))
    })
    .await
}

pub async fn mark_read(
    app: App,
    Member(account): Member,
    Form(reading): Form<Reading>,
) -> Reply<Redirect> {
    let revision = reading.revision.unwrap_or(Revision::MAX);
    app.locked(move |_, state| Ok(state.store.mark_read(account.id, revision)?)).await?;
    Ok(Redirect::to(PAGE))
}

pub async fn ask(
    app: App,
    Member(account): Member,
    Form(message): Form<Message>,
) -> Reply<Redirect> {
    let text = message.checked()?;
    app.limits.questions.admit(account.id)?;
    app.locked(move |_, state| {
        let asked = state.store.questions_of(account.id)?;
        if asked.iter().filter(|question| question.answer.is_none()).count() >= MOST_UNANSWERED {
            return Err(Refusal::forbidden(format!(
                "{MOST_UNANSWERED} of your questions are waiting for an answer already."
            )));
        }
        state.store.ask(account.id, state.now, &text)?;
        Ok(Redirect::to(PAGE))
    })
    .await
}

pub async fn answer(
    app: App,
    _: Jury,
    Path(id): Path<i64>,
    Form(message): Form<Message>,
) -> Reply<Redirect> {
    let text = message.checked()?;
    app.locked(move |_, state| {
        let question = state.store.question(id)?.ok_or_else(Refusal::not_found)?;
        state.store.answer(&question, state.now, &text, message.public)?;
        Ok(Redirect::to(PAGE))
    })
    .await
}

pub async fn announce(app: App, _: Jury, Form(message): Form<Message>) -> Reply<Redirect> {
    let text = message.checked()?;
    app.locked(move |_, state| Ok(state.store.announce(state.now, &text)?)).await?;
    Ok(Redirect::to(PAGE))
}

pub async fn change_announcement(
    app: App,
    _: Jury,
    Path(id): Path<i64>,
    Form(message): Form<Message>,
) -> Reply<Redirect> {
    let text = (!message.withdraw).then(|| message.checked()).transpose()?;
    let changed =
        app.locked(move |_, state| Ok(state.store.change_announcement(id, text.as_deref())?));
    changed.await?.then(|| Redirect::to(PAGE)).ok_or_else(Refusal::not_found)
}
