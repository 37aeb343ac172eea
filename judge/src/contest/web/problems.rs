//! The jury's page for replacing a problem, and for seeing what a rejudge would change.

use super::reply::{Document, Refusal, Reply};
use super::{access::Jury, app::App, frame::Frame, upload::Body};
use crate::catalog::{self, Task};
use crate::contest::config::named;
use crate::contest::proposal::{self, Difference};
use crate::error::{Blame, Error};
use crate::file::folder_of;
use crate::text::path_name;
use askama::Template;
use axum::Form;
use axum::extract::multipart::{Field, MultipartError};
use axum::response::Redirect;
use serde::Deserialize;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use tokio::task::block_in_place;

pub const MAX_ZIP_BYTES: usize = 512 << 20;
const PAGE: &str = "/jury/problems";

#[derive(Template)]
#[template(path = "contest/jury/problems.html", config = ".config/askama.toml")]
struct ProblemsPage {
    frame: Frame,
    tasks: Vec<Task>,
    preview: Option<Preview>,
}

struct Preview {
    task: Task,
    is_new_version: bool,
    is_ready: bool,
    fault: Option<String>,
    judged: usize,
    total: usize,
    differences: Vec<Difference>,
}

pub async fn page(app: App, Jury(jury): Jury) -> Reply<Document> {
    app.locked(move |contest, state| {
        let mut preview = None;
        if let Some(proposal) = &state.proposal {
            let entries = proposal.entries(state)?;
            preview = Some(Preview {
                task: proposal.task,
                is_new_version: proposal.is_new_version,
                is_ready: proposal.is_ready(),
                fault: proposal.fault.clone(),
                judged: entries.iter().filter(|it| proposal.results.contains_key(&it.id)).count(),
                total: entries.len(),
                differences: proposal.differences(entries),
            });
        }
        let (frame, tasks) = (Frame::of(&jury, contest, state)?, contest.config().all_tasks());
        Ok(Document::page(ProblemsPage { frame, tasks, preview }))
    })
    .await
}

/// Takes `task`, and then a zip as `file` if the task is to be replaced.
pub async fn propose(app: App, _: Jury, body: Body) -> Reply<Redirect> {
    let no_task = || Refusal::bad("Choose one of the contest's tasks.");
    let (mut body, mut task, mut version) = (body.map_err(|_| no_task())?, None, None);
    while let Some(field) = body.next_field().await.map_err(damaged)? {
        match field.name() {
            Some("task") => {
                task =
                    named(&app.contest.config().all_tasks(), &field.text().await.map_err(damaged)?)
            }
            Some("file") if field.file_name().is_some_and(|name| !name.is_empty()) => {
                version = Some(take_version(app, task.ok_or_else(no_task)?, field).await?);
                break;
            }
            _ => {}
        }
    }
    let task = version.or(task).ok_or_else(no_task)?;
    app.blocking(move |_| Ok(proposal::propose(&app.contest, task, version.is_some())?)).await?;
    Ok(Redirect::to(PAGE))
}

async fn take_version(app: App, old: Task, field: Field<'_>) -> Reply<Task> {
    if old.path().is_none() {
        return Err(Refusal::bad(format!("{old} is built in, so no package can replace it.")));
    }
    let path = app.locked(move |contest, _| Ok(contest.folder.place_for_version(old)?)).await?;
    let open = || {
        catalog::open_version(&path).map_err(|error| match error {
            Error::Input(cause) => Refusal::bad(cause.replace(&path_name(&path), "The zip")),
            other => other.into(),
        })
    };
    let opened = save(field, &path).await.and_then(|()| block_in_place(open));
    opened.inspect_err(|_| drop(fs::remove_dir_all(folder_of(&path))))
}

async fn save(mut field: Field<'_>, path: &Path) -> Reply<()> {
    const CONTEXT: &str = "cannot store a new version of a problem";
    let mut file = File::create_new(path).blame_host(CONTEXT)?;
    while let Some(chunk) = field.chunk().await.map_err(damaged)? {
        block_in_place(|| file.write_all(&chunk)).blame_host(CONTEXT)?;
    }
    let synced = || path.ancestors().take(3).try_for_each(|it| File::open(it)?.sync_all());
    Ok(block_in_place(synced).blame_host(CONTEXT)?)
}

fn damaged(_: MultipartError) -> Refusal {
    Refusal::bad(format!(
        "The upload was cut short, or is larger than {} MiB.",
        MAX_ZIP_BYTES >> 20
    ))
}

#[derive(Deserialize)]
pub struct Decision {
    /// The one that the jury looked at.
    task: String,
    #[serde(default)]
    apply: bool,
}

pub async fn decide(app: App, _: Jury, Form(decision): Form<Decision>) -> Reply<Redirect> {
    app.locked(move |contest, state| {
        if state.proposal.as_ref().is_none_or(|it| it.task.id() != decision.task) {
            return Err(Refusal::conflict("That preview is no longer open."));
        }
        match decision.apply {
            true => proposal::apply(contest, state)?,
            false => proposal::discard(state),
        }
        Ok(Redirect::to(PAGE))
    })
    .await
}
