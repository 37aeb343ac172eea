//! A contest's submissions, to be searched for copies.

use super::folder::{ContestFolder, Snapshot};
use super::store::{Kind, SubmissionInfo};
use super::token;
use crate::catalog::{self, Task};
use crate::compile::Submission;
use crate::error::Result;
use crate::similar::{Author, Program};
use std::collections::BTreeMap;

impl ContestFolder {
    /// Its tasks, and for each team and task the first submission with its best score and the last.
    pub fn programs(&self) -> Result<(Vec<Task>, Vec<Program>)> {
        let Snapshot { config, store, .. } = self.snapshot()?;
        let languages = catalog::languages(&config.judging.languages)?;
        let teams = store.accounts()?.into_iter().filter(|account| !account.is_jury());
        let mut programs = Vec::new();
        for team in teams {
            let mut by_task = BTreeMap::<String, Vec<SubmissionInfo>>::new();
            for entry in store.entries_of(team.id)?.into_iter().filter(|it| it.kind != Kind::Try) {
                by_task.entry(entry.task.clone()).or_default().push(entry);
            }
            for (task, newest_first) in by_task {
                let merit = |it: &&SubmissionInfo| {
                    (it.kind == Kind::Contest, it.judgement.map(|it| it.score))
                };
                let best =
                    newest_first.iter().max_by_key(merit).filter(|it| it.id != newest_first[0].id);
                for entry in best.into_iter().chain(newest_first.first()) {
                    let files = store.files(entry.id)?.into_iter();
                    let files = files.map(|(name, it)| (name, token::erase(it))).collect();
                    let submission = Submission::from_files(&entry.name, files, &languages).ok();
                    let author = Author::in_class(&team.name, &team.name);
                    programs.extend(
                        submission.and_then(|it| Program::new(author, Some(task.clone()), &it)),
                    );
                }
            }
        }
        Ok((config.all_tasks(), programs))
    }
}
