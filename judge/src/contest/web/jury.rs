//! Running the contest: its clock, queue and results.

use super::access::Jury;
use super::app::App;
use super::frame::Frame;
use super::public::ScoreboardPage;
use super::reply::{Document, Refusal, Reply};
use crate::catalog::Task;
use crate::contest::board::{Audience, Board};
use crate::contest::clock::{Change, Phase};
use crate::contest::config::named;
use crate::contest::results::{Export, Standings};
use crate::contest::state::Contest;
use crate::contest::store::{Account, Filter, Kind, SubmissionId};
use crate::contest::time::{self, MINUTE, Millis};
use crate::text::printable;
use askama::Template;
use axum::Form;
use axum::extract::Path;
use axum::response::{Redirect, Response};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZero;

const OVERVIEW: &str = "/jury";

#[derive(Template)]
#[template(path = "contest/jury/overview.html", config = ".config/askama.toml")]
struct Overview {
    frame: Frame,
    tasks: Vec<Task>,
    waiting: usize,
    running: usize,
    /// By cause.
    faults: BTreeMap<String, Vec<SubmissionId>>,
    sandbox: String,
    clock_warning: Option<String>,
    /// The length of the planned freeze, if it has not come.
    unused_freeze: Option<Millis>,
    /// What the downloads will say of themselves.
    notes: Vec<String>,
}

pub async fn overview(app: App, Jury(jury): Jury) -> Reply<Document> {
    app.locked(move |contest, state| {
        let mut faults = BTreeMap::<_, Vec<_>>::new();
        for (&id, fault) in &state.queue.faults {
            faults.entry(printable(&fault.cause)).or_default().push(id);
        }
        let (running, waiting) = (state.queue.runs.count(), state.store.waiting()?);
        let queued = waiting.len().saturating_sub(running);
        let mut unjudged = Board::empty(&contest.config(), state.schedule());
        unjudged.replace(state.store.teams()?, waiting, Audience::Jury);
        Ok(Document::page(Overview {
            frame: Frame::of(&jury, contest, state)?,
            tasks: contest.config().all_tasks(),
            waiting: queued,
            running,
            faults,
            sandbox: contest.engine().builder.protection().to_string(),
            clock_warning: state.clock_warning.clone(),
            unused_freeze: state.clock.unused_freeze(state.now),
            notes: unjudged.notes(),
        }))
    })
    .await
}

#[derive(Deserialize)]
pub struct ClockForm {
    action: String,
    minutes: Option<NonZero<u32>>,
}

pub async fn change_clock(app: App, _: Jury, Form(form): Form<ClockForm>) -> Reply<Redirect> {
    let change = match (form.action.as_str(), form.minutes) {
        ("start", _) => Change::Start,
        ("extend", Some(minutes)) => Change::Extend(i64::from(minutes.get()) * MINUTE),
        ("end", _) => Change::End,
        ("freeze", _) => Change::Freeze,
        ("unfreeze", _) => Change::Unfreeze,
        ("open-practice", _) => Change::Practice(true),
        ("close-practice", _) => Change::Practice(false),
        _ => {
            return Err(Refusal::bad(
                "The actions are start, extend (with minutes), end, freeze, unfreeze, open-practice and close-practice.",
            ));
        }
    };
    app.locked(move |contest, state| {
        // A submission of this very millisecond came before the decision.
        state.now += 1;
        let changed = state.clock.changed(change, state.now);
        state.set_clock(changed.map_err(Refusal::conflict)?)?;
        contest.tick(state)?;
        Ok(Redirect::to(OVERVIEW))
    })
    .await
}

pub async fn retry(app: App, _: Jury) -> Reply<Redirect> {
    app.locked(|contest, state| {
        state.queue.retry_now();
        contest.work.notify_all();
        Ok(Redirect::to(OVERVIEW))
    })
    .await
}

#[derive(Deserialize)]
pub struct Scope {
    /// A task, or `all`.
    task: String,
}

pub async fn rejudge(app: App, _: Jury, Form(scope): Form<Scope>) -> Reply<Redirect> {
    let task = named(&app.contest.config().all_tasks(), &scope.task);
    if task.is_none() && scope.task != "all" {
        return Err(Refusal::bad("Name one of the contest's tasks, or `all`."));
    }
    app.locked(move |contest, state| {
        let mut entries = state.store.entries(Filter { task, ..Filter::default() }, None)?;
        entries.retain(|entry| entry.kind != Kind::Try);
        state.rejudge(&entries)?;
        contest.work.notify_all();
        Ok(Redirect::to(OVERVIEW))
    })
    .await
}

pub async fn scoreboard(app: App, Jury(jury): Jury) -> Reply<Document> {
    app.blocking(move |contest| {
        let (frame, board) = whole_board(contest, &jury)?;
        let standings = &Standings::of(&board).to_string();
        Ok(Document::page(ScoreboardPage { frame, standings, sees_through_freeze: true }))
    })
    .await
}

pub async fn results(app: App, Jury(jury): Jury, Path(file): Path<String>) -> Reply<Response> {
    let export: Export = file.parse().map_err(|_| Refusal::not_found())?;
    app.blocking(move |contest| {
        let (frame, board) = whole_board(contest, &jury)?;
        let bytes = export.render(&frame.title, &board, contest.now());
        Ok(Document::new(export.media_type(), bytes).download(&file))
    })
    .await
}

fn whole_board(contest: &Contest, jury: &Account) -> Reply<(Frame, Board)> {
    let state = contest.lock();
    let frame = Frame::of(jury, contest, &state)?;
    let board = contest.board(&state, Audience::Jury)?;
    Ok((frame, board))
}
