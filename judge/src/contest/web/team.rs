//! A team's own page, and the tasks.

use super::access::{Member, Visitor};
use super::frame::{Frame, Listed};
use super::reply::{Document, PLAIN_TEXT, Refusal, Reply};
use super::{app::App, upload};
use crate::catalog::Task;
use crate::contest::board::{Audience, Board};
use crate::contest::clock::{Phase, Schedule};
use crate::contest::state::Contest;
use crate::contest::store::{Account, Score};
use crate::problem::Limits;
use askama::Template;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};

#[derive(Template)]
#[template(path = "contest/welcome.html", config = ".config/askama.toml")]
struct Welcome {
    frame: Frame,
}

#[derive(Template)]
#[template(path = "contest/home.html", config = ".config/askama.toml")]
struct Home {
    frame: Frame,
    progress: Vec<TaskScore>,
    form: SubmitForm,
    listed: Vec<Listed>,
}

struct TaskScore {
    task: Task,
    best: Score,
    most: Score,
    submissions_left: usize,
}

#[derive(Template)]
#[template(path = "contest/task.html", config = ".config/askama.toml")]
struct TaskPage {
    frame: Frame,
    task: Task,
    paragraphs: Vec<String>,
    limits: Limits,
    points: Vec<(&'static str, f64)>,
    starters: Vec<(String, String)>,
    form: SubmitForm,
}

struct SubmitForm {
    tasks: Vec<Task>,
    /// Ids and names.
    languages: Vec<(String, String)>,
    most_kib: u32,
}

impl SubmitForm {
    fn new(contest: &Contest, tasks: Vec<Task>) -> SubmitForm {
        let engine = contest.engine();
        let languages =
            engine.languages().iter().map(|(id, language)| (id.to_owned(), language.name.clone()));
        SubmitForm {
            tasks,
            languages: languages.collect(),
            most_kib: contest.config.submission_kib,
        }
    }
}

pub async fn home(app: App, Visitor(account): Visitor) -> Reply<Response> {
    let Some(account) = account else {
        let frame = Frame::public(&app.contest, app.contest.public_board.borrow().schedule);
        return Ok(Document::page(Welcome { frame }).into_response());
    };
    if account.is_jury() {
        return Ok(Redirect::to("/jury").into_response());
    }
    let page = app.locked(move |contest, state| {
        let entries = state.store.entries_of(account.id)?;
        let mut own = Board::empty(&contest.config, state.schedule());
        own.records.clone_from(&contest.public_board.borrow().records);
        own.replace(vec![account.clone()], entries.clone(), Audience::Jury);
        let progress = own.tasks.iter().zip(&own.rows[0].cells).map(|(&(task, most), cell)| {
            let used =
                entries.iter().filter(|entry| entry.task == task.id() && !entry.set_aside).count();
            let submissions_left =
                (contest.config.submissions_per_task as usize).saturating_sub(used);
            TaskScore { task, best: cell.best, most, submissions_left }
        });
        let (progress, listed) = (progress.collect(), Listed::all(entries, state));
        let frame = Frame::of(&account, contest, state)?.awaiting(&listed);
        let form = SubmitForm::new(contest, contest.config.tasks.clone());
        Ok(Home { frame, progress, form, listed })
    });
    Ok(Document::page(page.await?).into_response())
}

pub async fn task(app: App, Member(account): Member, Path(name): Path<String>) -> Reply<Document> {
    app.locked(move |contest, state| {
        let task = open_task(contest, state.schedule(), &account, &name)?;
        let form = SubmitForm::new(contest, vec![task]);
        let starters = form.languages.iter().filter(|(id, _)| task.starter(id).is_some());
        Ok(Document::page(TaskPage {
            frame: Frame::of(&account, contest, state)?,
            task,
            paragraphs: task.statement().split("\n\n").map(str::to_owned).collect(),
            limits: contest.settings.limits(task),
            points: contest.settings.points(task),
            starters: starters.cloned().collect(),
            form,
        }))
    })
    .await
}

pub async fn download_starter(
    app: App,
    Member(account): Member,
    Path((name, language)): Path<(String, String)>,
) -> Reply<Response> {
    let task = app
        .locked(move |contest, state| open_task(contest, state.schedule(), &account, &name))
        .await?;
    let starter = task.starter(&language).ok_or_else(Refusal::not_found)?;
    Ok(Document::new(PLAIN_TEXT, starter.source).download(&starter.file_name))
}

pub async fn submit(app: App, Member(account): Member, body: upload::Body) -> Reply<Redirect> {
    Ok(Redirect::to(&format!("/submissions/{}", upload::receive(app, account, body).await?)))
}

fn open_task(contest: &Contest, schedule: Schedule, account: &Account, name: &str) -> Reply<Task> {
    if schedule.phase == Phase::Before && !account.is_jury() {
        return Err(Refusal::forbidden("The tasks appear when the contest starts."));
    }
    contest.config.task(name).ok_or_else(Refusal::not_found)
}
