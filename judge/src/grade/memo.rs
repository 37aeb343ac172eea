//! Outcomes kept between runs, so that each distinct program is judged once.

use super::candidate::Candidate;
use crate::catalog::{self, Task};
use crate::error::{Blame, Result};
use crate::file::write_whole;
use crate::problem::{Outcome, Verdict};
use crate::run::{Engine, SCHEMA, Settings};
use crate::text::path_name;
use blake3::Hash;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub struct Memo<'a> {
    engine: &'a Engine,
    settings: &'a Settings,
    folder: PathBuf,
    /// Whoever comes second with the same program waits for the first.
    turns: Mutex<HashMap<Hash, Arc<Mutex<()>>>>,
    judged: AtomicUsize,
}

impl<'a> Memo<'a> {
    pub fn open(
        engine: &'a Engine,
        settings: &'a Settings,
        folder: PathBuf,
        forget: bool,
    ) -> Result<Memo<'a>> {
        let cannot = format!("cannot keep results in {}", path_name(&folder));
        if forget && folder.exists() {
            fs::remove_dir_all(&folder).blame_host(&cannot)?;
        }
        fs::create_dir_all(&folder).blame_host(&cannot)?;
        Ok(Memo { engine, settings, folder, turns: Mutex::default(), judged: AtomicUsize::new(0) })
    }

    /// How many programs this run has had to judge.
    pub fn judged(&self) -> usize {
        self.judged.load(Relaxed)
    }

    pub fn outcome(&self, candidate: &Candidate, task: Task) -> Result<Outcome> {
        let submission = &candidate.submission;
        let toolchain = self.engine.builder.fingerprint(submission.language());
        let program = format!("{} {toolchain:?} {}", submission.digest(), self.conditions(task));
        let shared = blake3::hash(program.as_bytes());
        // A failure can quote the file's name, which may be another student's.
        let named = blake3::hash(format!("{program} {}", candidate.own_path).as_bytes());
        let turn = Arc::clone(self.turns.lock().entry(shared).or_default());
        let _turn = turn.lock();
        if let Some(known) = self.recall(shared).or_else(|| self.recall(named)) {
            return Ok(Outcome { solution: submission.name().to_owned(), ..known });
        }
        let settings = Settings { task: Some(task), jobs: 1, ..self.settings.clone() };
        let outcome = self.engine.judge(submission, &settings, &())?;
        self.judged.fetch_add(1, Relaxed);
        let key = if outcome.verdict == Verdict::Accepted { shared } else { named };
        write_whole(&self.path(key), |out| out.write_all(outcome.to_stored()?.as_bytes()))?;
        Ok(outcome)
    }

    /// Everything but the program that decides an outcome.
    fn conditions(&self, task: Task) -> serde_json::Value {
        let Settings { seed, feedback, config, .. } = self.settings;
        serde_json::json!([
            [env!("CARGO_PKG_VERSION"), SCHEMA, self.engine.builder.protection().to_string()],
            [
                task.digest().to_string(),
                seed,
                feedback,
                self.settings.limits(task),
                self.settings.points(task)
            ],
            [config.compile_time_limit, config.languages],
        ])
    }

    /// What is damaged is simply judged again.
    fn recall(&self, key: Hash) -> Option<Outcome> {
        catalog::read_outcome(&fs::read_to_string(self.path(key)).ok()?).ok()
    }

    fn path(&self, key: Hash) -> PathBuf {
        self.folder.join(format!("{key}.json"))
    }
}
