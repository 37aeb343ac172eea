//! Taking in a submission, from the page's form or from the API.

use super::app::App;
use super::reply::{Refusal, Reply};
use crate::catalog::Task;
use crate::compile::{Languages, Submission};
use crate::contest::config::{ContestConfig, named};
use crate::contest::rules::Rules;
use crate::contest::state::{Contest, ContestState};
use crate::contest::store::{Account, Kind, NewSubmission, SubmissionId};
use crate::file::Files;
use crate::text::{self, counted, excerpt, one_line};
use axum::extract::multipart::{Multipart, MultipartError, MultipartRejection};
use axum::http::StatusCode;
use std::collections::HashSet;

const MAX_FILES: usize = 20;
pub const MAX_INPUT_BYTES: usize = 256 * 1024;
const MAX_WAITING_TRIES: usize = 3;
/// A team's tries and practice submissions, which no quota bounds.
const MAX_IN_ALL: usize = 5000;

pub type Body = Result<Multipart, MultipartRejection>;

#[derive(Default, serde::Serialize)]
struct Upload {
    task: String,
    files: Files,
    pasted: Vec<u8>,
    language: String,
    /// `public` or `input`. Empty for a submission.
    try_on: String,
    input: Vec<u8>,
    /// The sender's own, and the same when it sends a request again.
    key: Vec<u8>,
}

/// Gives the submission's id once it is on disk.
pub async fn receive(app: App, account: Account, body: Body) -> Reply<SubmissionId> {
    let body =
        body.map_err(|_| Refusal::bad("Send a multipart form with the fields `task` and `file`."))?;
    let upload = Upload::read(body).await.map_err(|error| match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => too_large(&app.contest.config()),
        _ => Refusal::bad("The upload was cut short or damaged. Nothing was submitted."),
    })?;
    app.blocking(move |contest| {
        let (receipt, is_try) = (upload.receipt(), !upload.try_on.is_empty());
        let earlier = |state: &ContestState| {
            receipt.map_or(Ok(None), |receipt| state.store.with_receipt(account.id, receipt))
        };
        // Before any refusal: the first request may have used up the quota, or the time.
        if let Some(id) = earlier(&contest.lock())? {
            return Ok(id);
        }
        if is_try { &app.limits.tries } else { &app.limits.submissions }.admit(account.id)?;
        let (task, files) = (upload.task.clone(), upload.check(contest));
        let state = &mut *contest.lock();
        // The first request may have been stored while this one was checked.
        if let Some(id) = earlier(state)? {
            return Ok(id);
        }
        let rules = contest.rules(state.schedule());
        let kind = rules.kind_for(&account).map_err(Refusal::forbidden)?;
        let tasks = rules.visible(&account);
        named(&tasks, &task).ok_or_else(|| {
            let names: Vec<String> = tasks.iter().map(Task::to_string).collect();
            Refusal::bad(format!("Choose a task: {}.", names.join(", ")))
        })?;
        let new = NewSubmission { kind: if is_try { Kind::Try } else { kind }, receipt, ..files? };
        check_quota(state, &rules, &account, &new)?;
        let id = state.store.submit(account.id, state.now, &new)?;
        contest.team_changed(state, account.id);
        Ok(id)
    })
    .await
}

fn check_quota(
    state: &ContestState,
    rules: &Rules,
    account: &Account,
    new: &NewSubmission,
) -> Reply<()> {
    let earlier = state.store.entries_of(account.id)?;
    let quota = rules.quota_for(account).filter(|_| new.kind == Kind::Contest);
    let used = earlier.iter().filter(|it| it.is_counted_for(new.task)).count();
    let waiting = earlier.iter().filter(|it| it.kind == Kind::Try && it.waiting && !it.set_aside);
    Err(Refusal::forbidden(match quota {
        Some(most) if used >= most => {
            format!("You have used your {} for {}.", counted(most, "submission"), new.task)
        }
        None if earlier.len() >= MAX_IN_ALL && !account.is_jury() => {
            format!("You have used your {MAX_IN_ALL} tries and practice submissions.")
        }
        None if new.kind == Kind::Try && waiting.count() >= MAX_WAITING_TRIES => {
            format!("{MAX_WAITING_TRIES} of your tries are still waiting. Let one finish first.")
        }
        _ => return Ok(()),
    }))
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
                ("try", _) => upload.try_on = text::decode(&content).into(),
                ("key", _) => upload.key = content.into(),
                ("input", Some(_)) => upload.input = content.into(),
                ("input", None) => upload.input = as_typed(&content),
                ("file", Some(file_name)) => upload.files.push((file_name, content.into())),
                ("file" | "source", _) => upload.pasted.extend(content),
                _ => {}
            }
        }
        Ok(upload)
    }

    fn receipt(&self) -> Option<[u8; 32]> {
        let whole =
            (!self.key.is_empty()).then(|| serde_json::to_vec(self).expect("it is plain data"));
        whole.map(|whole| blake3::hash(&whole).into())
    }

    /// All but whether the sender may submit it now.
    fn check(self, contest: &Contest) -> Reply<NewSubmission> {
        let (config, engine) = (&contest.config(), contest.engine());
        let task = named(&config.all_tasks(), &self.task).ok_or_else(Refusal::not_found)?;
        let input = match self.try_on.as_str() {
            "" => None,
            "public" if task.public_plan().is_some() => None,
            "public" => {
                return Err(Refusal::bad(
                    "This task has no public tests. Try it on your own input.",
                ));
            }
            "input" if self.input.len() <= MAX_INPUT_BYTES => Some(self.input),
            "input" => {
                return Err(Refusal::bad(format!(
                    "An input has at most {} KiB.",
                    MAX_INPUT_BYTES / 1024
                )));
            }
            _ => return Err(Refusal::bad("`try` is `public` or `input`.")),
        };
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
        Ok(NewSubmission { kind: Kind::Contest, input, receipt: None, task, name, language, files })
    }
}

fn name_for_paste(languages: &Languages, word: &str, task: Task) -> Reply<String> {
    let (id, language) = languages
        .find(word.trim())
        .ok_or_else(|| Refusal::bad("Choose the language of the pasted code."))?;
    let own = || format!("{task}.{}", language.extensions.first().map_or("", String::as_str));
    Ok(task.starter(id).map_or_else(own, |starter| starter.file_name))
}

/// A browser sends a text box's lines with CRLF, and the last one with no end.
fn as_typed(sent: &[u8]) -> Vec<u8> {
    text::decode(sent).lines().flat_map(|line| [line, "\n"]).collect::<String>().into()
}
