//! Statements, and what comes with them.

use super::access::{Jury, Member};
use super::reply::{Document, PLAIN_TEXT, Refusal, Reply};
use super::{app::App, frame::Frame, team::SubmitForm};
use crate::catalog::Task;
use crate::contest::clock::Phase;
use crate::contest::config::{Ranking, named};
use crate::contest::marks::Mark;
use crate::contest::state::Contest;
use crate::contest::store::{Account, Kind};
use crate::contest::time;
use crate::handout::{self, TaskView};
use askama::Template;
use axum::extract::Path;
use axum::response::Response;

#[derive(Template)]
#[template(path = "contest/task.html", config = ".config/askama.toml")]
struct TaskPage {
    frame: Frame,
    mark: Mark,
    view: TaskView,
    starters: Vec<(String, String)>,
    form: SubmitForm,
}

#[derive(Template)]
#[template(path = "contest/jury/booklet.html", config = ".config/askama.toml")]
struct Booklet {
    frame: Frame,
    views: Vec<(Mark, TaskView)>,
}

fn view_of(contest: &Contest, task: Task) -> Reply<(Mark, TaskView)> {
    let view =
        TaskView::new(task, &contest.engine(), &contest.settings(), &format!("/tasks/{task}/"))?;
    Ok((contest.config().mark(task), view))
}

pub async fn page(app: App, Member(account): Member, Path(name): Path<String>) -> Reply<Document> {
    let task = opened(app, account.clone(), name).await?;
    let frame = Frame::for_visitor(app, Some(account)).await?;
    app.blocking(move |contest| {
        let ((mark, view), form) = (view_of(contest, task)?, SubmitForm::new(contest, &[task]));
        let starters =
            form.languages.iter().filter(|(id, _)| task.starter(id).is_some()).cloned().collect();
        Ok(Document::page(TaskPage { frame, mark, view, starters, form }))
    })
    .await
}

pub async fn booklet(app: App, Jury(jury): Jury) -> Reply<Document> {
    let frame = Frame::for_visitor(app, Some(jury)).await?;
    app.blocking(move |contest| {
        let views = contest
            .config()
            .tasks
            .iter()
            .map(|&task| view_of(contest, task))
            .collect::<Reply<_>>()?;
        Ok(Document::page(Booklet { frame, views }))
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
    let zip = match made.iter().find(|(own, _)| *own == task) {
        Some((_, zip)) => zip.clone(),
        None => {
            let zip = app.blocking(move |contest| {
                Ok(handout::handout(task, &contest.engine(), &contest.settings())?.0.zipped()?)
            });
            made.push_mut((task, Document::new("application/zip", zip.await?))).1.clone()
        }
    };
    Ok(zip.download(&format!("{task}-handout.zip")))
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

/// Before the start, a task that exists is refused like one that does not.
async fn opened(app: App, account: Account, name: String) -> Reply<Task> {
    let rules = app.locked(|contest, state| Ok(contest.rules(state.schedule()))).await?;
    named(&rules.visible(&account), &name).ok_or_else(|| match rules.schedule.phase {
        Phase::Before if !account.is_jury() => {
            Refusal::forbidden("The tasks appear when the contest starts.")
        }
        _ => Refusal::not_found(),
    })
}
