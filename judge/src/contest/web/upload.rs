//! Taking in a submission, from the page's form or from the API.

use super::app::App;
use super::frame::why_closed;
use super::reply::{Refusal, Reply};
use crate::catalog::Task;
use crate::compile::{Languages, Submission};
use crate::contest::config::ContestConfig;
use crate::contest::state::Contest;
use crate::contest::store::{Account, NewSubmission, SubmissionId};
use crate::file::Files;
use crate::text::{self, counted, excerpt, one_line};
use axum::extract::multipart::{Multipart, MultipartError, MultipartRejection};
use axum::http::StatusCode;
use std::collections::HashSet;

const MAX_FILES: usize = 20;

pub type Body = Result<Multipart, MultipartRejection>;

#[derive(Default)]
struct Upload {
    task: String,
    files: Files,
    pasted: Vec<u8>,
    language: String,
}

/// Gives the submission's id once it is on disk.
pub async fn receive(app: App, account: Account, body: Body) -> Reply<SubmissionId> {
    app.limits.submissions.admit(account.id)?;
    let body =
        body.map_err(|_| Refusal::bad("Send a multipart form with the fields `task` and `file`."))?;
    let upload = Upload::read(body).await.map_err(|error| match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => too_large(&app.contest.config),
        _ => Refusal::bad("The upload was cut short or damaged. Nothing was submitted."),
    })?;
    app.blocking(move |contest| {
        let new = upload.check(contest);
        let state = &mut *contest.lock();
        if let Some(reason) = why_closed(&account, state.schedule()) {
            return Err(Refusal::forbidden(reason));
        }
        let (new, most) = (new?, contest.config.submissions_per_task);
        if !account.is_jury() && state.store.count_submissions(account.id, new.task)? >= most {
            let (used, task) = (counted(most, "submission"), new.task);
            return Err(Refusal::forbidden(format!("You have used your {used} for {task}.")));
        }
        let id = state.store.submit(account.id, state.now, &new)?;
        contest.team_changed(state, account);
        Ok(id)
    })
    .await
}

fn too_large(config: &ContestConfig) -> Refusal {
    let message = format!("A submission has at most {} KiB.", config.submission_kib);
    Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
}

impl Upload {
    async fn read(mut body: Multipart) -> Result<Upload, MultipartError> {
        let mut upload = Upload::default();
        while let Some(field) = body.next_field().await? {
            let name = field.name().unwrap_or_default().to_owned();
            // Some clients send the whole path.
            let file_name =
                field.file_name().and_then(|path| path.rsplit(['/', '\\']).next()).map(one_line);
            let content = field.bytes().await?;
            match (name.as_str(), file_name.filter(|name| !name.is_empty())) {
                ("task", _) => upload.task = text::decode(&content).into(),
                ("language", _) => upload.language = text::decode(&content).into(),
                ("file", Some(file_name)) => upload.files.push((file_name, content.into())),
                ("file" | "source", _) => upload.pasted.extend(content),
                _ => {}
            }
        }
        Ok(upload)
    }

    fn check(self, contest: &Contest) -> Reply<NewSubmission> {
        let (config, engine) = (&contest.config, contest.engine());
        let task = config.task(&self.task).ok_or_else(|| {
            let names: Vec<String> = config.tasks.iter().map(Task::to_string).collect();
            Refusal::bad(format!("Choose a task: {}.", names.join(", ")))
        })?;
        let files = match (self.files.len(), self.pasted.trim_ascii().is_empty()) {
            (0, true) => return Err(Refusal::bad("Choose a file, or paste your code.")),
            (0, false) => {
                vec![(name_for_paste(engine.languages(), &self.language, task)?, self.pasted)]
            }
            (..=MAX_FILES, true) => self.files,
            (_, true) => {
                return Err(Refusal::bad(format!("A submission has at most {MAX_FILES} files.")));
            }
            (_, false) => return Err(Refusal::bad("Send a file or pasted code, not both.")),
        };
        if files.iter().map(|(_, content)| content.len()).sum::<usize>() > config.submission_bytes()
        {
            return Err(too_large(config));
        }
        if files.iter().all(|(_, content)| content.is_empty()) {
            return Err(Refusal::bad("The file is empty. Save it, and submit it again."));
        }
        let mut names = HashSet::new();
        if let Some((name, _)) = files.iter().find(|(name, _)| !names.insert(name)) {
            return Err(Refusal::bad(format!("Two files are called `{}`.", excerpt(name))));
        }
        let source = files.iter().find(|(name, _)| engine.languages().of_file(name).is_some());
        let name = source.unwrap_or(&files[0]).0.clone();
        let language =
            Submission::from_files(&name, files.clone(), engine.languages())?.language().to_owned();
        if engine.languages().find(&language).is_none() {
            return Err(Refusal::bad("Submit source code, with its language's extension."));
        }
        Ok(NewSubmission { task, name, language, files })
    }
}

fn name_for_paste(languages: &Languages, word: &str, task: Task) -> Reply<String> {
    let (id, language) = languages
        .find(word.trim())
        .ok_or_else(|| Refusal::bad("Choose the language of the pasted code."))?;
    let own = || format!("{task}.{}", language.extensions.first().map_or("", String::as_str));
    Ok(task.starter(id).map_or_else(own, |starter| starter.file_name))
}
