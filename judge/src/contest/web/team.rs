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
use crate::handout::{self, TaskView};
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
    view: TaskView,
    omissions: Vec<String>,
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
    let is_jury = account.is_jury();
    let opened = app.locked(move |contest, state| {
        let task = open_task(contest, state.schedule(), &account, &name)?;
        Ok((task, Frame::of(&account, contest, state)?))
    });
    let (task, frame) = opened.await?;
    app.blocking(move |contest| {
        let view =
            TaskView::new(task, &contest.engine(), &contest.settings, &format!("/tasks/{task}/"))?;
        let omissions = if is_jury { view.statement.omissions.clone() } else { Vec::new() };
        let form = SubmitForm::new(contest, vec![task]);
        let starters = form.languages.iter().filter(|(id, _)| task.starter(id).is_some());
        Ok(Document::page(TaskPage {
            frame,
            view,
            omissions,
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
    let starter = opened(app, account, name).await?.starter(&language);
    let starter = starter.ok_or_else(Refusal::not_found)?;
    Ok(Document::new(PLAIN_TEXT, starter.source).download(&starter.file_name))
}

pub async fn download_handout(
    app: App,
    Member(account): Member,
    Path(name): Path<String>,
) -> Reply<Response> {
    let task = opened(app, account, name).await?;
    // One at a time and once, as a whole room asks for it at the start.
    let mut made = app.handouts.lock().await;
    if !made.contains_key(task.id()) {
        let zip = app.blocking(move |contest| {
            Ok(handout::handout(task, &contest.engine(), &contest.settings)?.0.zipped()?)
        });
        made.insert(task.id(), Document::new("application/zip", zip.await?));
    }
    Ok(made[task.id()].clone().download(&format!("{task}-handout.zip")))
}

pub async fn download_pdf(
    app: App,
    Member(account): Member,
    Path(name): Path<String>,
) -> Reply<Response> {
    let task = opened(app, account, name).await?;
    let statement =
        app.blocking(move |contest| Ok(task.statement(&contest.engine().builder)?)).await?;
    let pdf = statement.pdf.clone().ok_or_else(Refusal::not_found)?;
    Ok(Document::new("application/pdf", pdf).download(&format!("{task}.pdf")))
}

async fn opened(app: App, account: Account, name: String) -> Reply<Task> {
    app.locked(move |contest, state| open_task(contest, state.schedule(), &account, &name)).await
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
