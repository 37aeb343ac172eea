//! Running the contest: its clock, queue, teams and results.

use super::access::Jury;
use super::app::App;
use super::frame::Frame;
use super::public::ScoreboardPage;
use super::reply::{Document, Refusal, Reply};
use crate::catalog::Task;
use crate::contest::board::{Audience, Board};
use crate::contest::clock::{Change, Phase};
use crate::contest::results::{Export, Standings};
use crate::contest::roster::{self, MAX_TEAMS, name_key};
use crate::contest::state::{Contest, ContestState};
use crate::contest::store::{Account, AccountId, Filter, Login, SubmissionId};
use crate::contest::time::{self, MINUTE, Millis};
use crate::text::printable;
use askama::Template;
use axum::Form;
use axum::extract::Path;
use axum::http::StatusCode;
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

#[derive(Template)]
#[template(path = "contest/jury/teams.html", config = ".config/askama.toml")]
struct TeamsPage {
    frame: Frame,
    teams: Vec<Account>,
    /// A new token, which is shown only this once.
    login: Option<Login>,
}

pub async fn overview(app: App, Jury(jury): Jury) -> Reply<Document> {
    app.locked(move |contest, state| {
        let mut faults = BTreeMap::<_, Vec<_>>::new();
        for (&id, fault) in &state.queue.faults {
            faults.entry(printable(&fault.cause)).or_default().push(id);
        }
        let (running, waiting) = (state.queue.runs.count(), state.store.waiting()?);
        let queued = waiting.len().saturating_sub(running);
        let mut unjudged = Board::empty(&contest.config, state.schedule());
        unjudged.replace(state.store.teams()?, waiting, Audience::Jury);
        Ok(Document::page(Overview {
            frame: Frame::of(&jury, contest, state)?,
            tasks: contest.config.tasks.clone(),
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
        _ => {
            return Err(Refusal::bad(
                "The actions are start, extend (with minutes), end, freeze and unfreeze.",
            ));
        }
    };
    app.locked(move |contest, state| {
        // A submission of this very millisecond came before the decision.
        state.now += 1;
        let changed = state.clock.changed(change, state.now);
        state.set_clock(changed.map_err(|reason| Refusal::new(StatusCode::CONFLICT, reason))?)?;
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
    let task = app.contest.config.task(&scope.task);
    if task.is_none() && scope.task != "all" {
        return Err(Refusal::bad("Name one of the contest's tasks, or `all`."));
    }
    app.locked(move |contest, state| {
        state.rejudge(&state.store.entries(Filter { task, ..Filter::default() }, None)?)?;
        contest.work.notify_all();
        Ok(Redirect::to(OVERVIEW))
    })
    .await
}

pub async fn scoreboard(app: App, Jury(jury): Jury) -> Reply<Document> {
    app.blocking(move |contest| {
        let (frame, board) = whole_board(contest, &jury)?;
        Ok(Document::page(ScoreboardPage { frame, standings: Standings { board: &board } }))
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
    let board = Board::load(&state.store, &contest.config, frame.schedule, Audience::Jury)?;
    Ok((frame, board))
}

pub async fn teams(app: App, Jury(jury): Jury) -> Reply<Document> {
    app.locked(move |contest, state| teams_page(contest, state, &jury, None)).await
}

#[derive(Deserialize)]
pub struct NewTeam {
    name: String,
}

pub async fn add_team(app: App, Jury(jury): Jury, Form(team): Form<NewTeam>) -> Reply<Document> {
    let refuse = |cause: &str| Refusal::bad(format!("The team was not added: {cause}."));
    let name = roster::team_name(&team.name).map_err(|cause| refuse(&cause))?;
    app.locked(move |contest, state| {
        let teams = state.store.teams()?;
        if teams.len() >= MAX_TEAMS {
            return Err(refuse(&format!("a contest has at most {MAX_TEAMS} teams")));
        }
        if teams.iter().any(|team| name_key(&team.name) == name_key(&name)) {
            return Err(refuse("another has that name"));
        }
        let login = state.store.add_account(&name)?;
        contest.team_changed(state, Account { id: login.account, name });
        teams_page(contest, state, &jury, Some(login))
    })
    .await
}

pub async fn reset_token(app: App, Jury(jury): Jury, Path(id): Path<AccountId>) -> Reply<Document> {
    app.locked(move |contest, state| {
        let team = state.store.teams()?.into_iter().find(|team| team.id == id);
        let login = state.store.reset_token(&team.ok_or_else(Refusal::not_found)?)?;
        teams_page(contest, state, &jury, Some(login))
    })
    .await
}

fn teams_page(
    contest: &Contest,
    state: &ContestState,
    jury: &Account,
    login: Option<Login>,
) -> Reply<Document> {
    let (frame, teams) = (Frame::of(jury, contest, state)?, state.store.teams()?);
    Ok(Document::page(TeamsPage { frame, teams, login }))
}
