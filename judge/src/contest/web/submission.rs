//! One submission's page, and the jury's list of them all.

use super::access::{Jury, Member};
use super::app::App;
use super::reply::{Document, PLAIN_TEXT, Refusal, Reply};
use super::{frame::Frame, listed::Listed};
use crate::catalog::Task;
use crate::contest::rules::Disclosed;
use crate::contest::state::ContestState;
use crate::contest::store::{Account, Filter, Judgement, SubmissionId, SubmissionInfo};
use crate::problem::{Feedback, Printed, Verdict};
use crate::report::html;
use crate::text::{decode, printable};
use askama::Template;
use axum::Form;
use axum::extract::{Path, Query};
use axum::response::{Redirect, Response};
use serde::Deserialize;

const PAGE_LENGTH: u32 = 100;

#[derive(Template)]
#[template(path = "contest/submission.html", config = ".config/askama.toml")]
struct SubmissionPage {
    frame: Frame,
    it: Listed,
    /// Newest first.
    judgements: Vec<Judgement>,
    shown: Option<i64>,
    result: ShownResult,
    input: Option<String>,
    fault: Option<String>,
    /// Names and text.
    sources: Vec<(String, String)>,
}

#[derive(Default)]
struct ShownResult {
    /// As HTML.
    report: String,
    public_report: Option<String>,
    printed: Option<Printed>,
    withheld: Option<&'static str>,
    /// The task has changed since.
    is_outdated: bool,
}

impl ShownResult {
    fn new(Disclosed { outcome, feedback, public, withheld }: Disclosed) -> ShownResult {
        let digest = crate::catalog::find(&outcome.task).map(|task| task.digest().to_string());
        let says_nothing = outcome.printed.is_some() && outcome.verdict == Verdict::Accepted;
        ShownResult {
            report: if says_nothing { String::new() } else { html::section(&outcome, feedback) },
            public_report: public.map(|public| html::section(&public, Feedback::Case)),
            is_outdated: outcome.digest.is_some() && outcome.digest != digest,
            printed: outcome.printed,
            withheld,
        }
    }
}

#[derive(Template)]
#[template(path = "contest/jury/submissions.html", config = ".config/askama.toml")]
struct ListPage {
    frame: Frame,
    listed: Vec<Listed>,
    accounts: Vec<Account>,
    tasks: Vec<Task>,
    filter: Filter,
    /// The address of the next page.
    older: Option<String>,
}

/// Another team's submission is answered like one that does not exist.
pub fn find(state: &ContestState, reader: &Account, id: &str) -> Reply<SubmissionInfo> {
    let entry = id.parse().ok().map(|id| state.store.entry(id)).transpose()?.flatten();
    entry
        .filter(|entry| reader.is_jury() || entry.account == reader.id)
        .ok_or_else(Refusal::not_found)
}

#[derive(Deserialize)]
pub struct Choice {
    result: Option<i64>,
}

pub async fn page(
    app: App,
    Member(account): Member,
    Path(id): Path<String>,
    Query(choice): Query<Choice>,
) -> Reply<Document> {
    app.blocking(move |contest| {
        let state = contest.lock();
        let it = Listed::new(find(&state, &account, &id)?, &state);
        let frame = Frame::of(&account, contest, &state)?.awaiting(std::slice::from_ref(&it));
        let (judgements, files) =
            (state.store.judgements(it.entry.id)?, state.store.files(it.entry.id)?);
        let shown =
            judgements.iter().find(|it| Some(it.id) == choice.result).or(judgements.first());
        let judged = shown.map(|judgement| state.store.judged(judgement)).transpose()?;
        let input = state.store.input(it.entry.id)?.map(printable);
        let fault = state.queue.faults.get(&it.entry.id).filter(|_| account.is_jury());
        let fault = fault.map(|fault| printable(&fault.cause));
        drop(state);
        let disclosed = judged.map(|judged| frame.rules.disclose(&account, it.entry.kind, judged));
        let result = disclosed.map(ShownResult::new).unwrap_or_default();
        let sources = files
            .into_iter()
            .map(|(name, content)| (name, printable(&*decode(&content))))
            .collect();
        let shown = shown.map(|judgement| judgement.id);
        let page = SubmissionPage { frame, it, judgements, shown, result, input, fault, sources };
        Ok(Document::page(page))
    })
    .await
}

pub async fn download(
    app: App,
    Member(account): Member,
    Path((id, index)): Path<(String, usize)>,
) -> Reply<Response> {
    let files =
        app.locked(move |_, state| Ok(state.store.files(find(state, &account, &id)?.id)?)).await?;
    let (name, content) = files.into_iter().nth(index).ok_or_else(Refusal::not_found)?;
    Ok(Document::new(PLAIN_TEXT, content).download(&name))
}

/// A field that is empty, as a form sends it, is any.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    team: String,
    task: String,
    before: Option<SubmissionId>,
}

pub async fn list(app: App, Jury(jury): Jury, Query(search): Query<Search>) -> Reply<Document> {
    app.locked(move |contest, state| {
        let Search { team, task, before } = search;
        let filter = Filter { account: team.parse().ok(), task: task.parse().ok(), before };
        let mut listed = Listed::all(state.store.entries(filter, Some(PAGE_LENGTH + 1))?, state);
        let older = listed.get(PAGE_LENGTH as usize).map(|next| {
            let team = filter.account.map(|id| id.to_string()).unwrap_or_default();
            let task = filter.task.map(|task| task.to_string()).unwrap_or_default();
            format!("/jury/submissions?team={team}&task={task}&before={}", next.entry.id + 1)
        });
        listed.truncate(PAGE_LENGTH as usize);
        let (frame, accounts) = (Frame::of(&jury, contest, state)?, state.store.accounts()?);
        let tasks = contest.config().all_tasks();
        Ok(Document::page(ListPage { frame, listed, accounts, tasks, filter, older }))
    })
    .await
}

#[derive(Deserialize)]
pub struct ActionForm {
    action: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Action {
    Rejudge,
    SetAside,
    Restore,
}

pub async fn decide(
    app: App,
    Jury(jury): Jury,
    Path(id): Path<String>,
    Form(ActionForm { action }): Form<ActionForm>,
) -> Reply<Redirect> {
    app.locked(move |contest, state| {
        let entry = find(state, &jury, &id)?;
        match action {
            Action::Rejudge => state.rejudge(std::slice::from_ref(&entry))?,
            Action::SetAside => {
                state.store.set_aside(entry.id, true)?;
                state.queue.stop(entry.id);
            }
            Action::Restore => state.store.set_aside(entry.id, false)?,
        }
        contest.team_changed(state, entry.account);
        Ok(Redirect::to(&format!("/submissions/{}", entry.id)))
    })
    .await
}
