//! All the work that each student has handed in, kept so that a later run can go back to it.

use super::lateness::When;
use super::state;
use super::work::Work;
use crate::error::{Blame, Result};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const INDEX: &str = "index.json";

pub struct Attempts {
    folder: PathBuf,
    /// By id, with the one that was seen last at the end.
    index: Mutex<BTreeMap<String, Vec<Attempt>>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub digest: String,
    pub when: When,
}

impl Attempts {
    pub fn open(state: &Path) -> Result<Attempts> {
        let folder = state.join("attempts");
        Ok(Attempts { index: Mutex::new(state::read(&folder.join(INDEX))?), folder })
    }

    /// The same work with no time is the same attempt, so leaving out the sheet forgives nothing.
    pub fn record(&self, id: &str, work: &Work, when: When) -> Result<Attempt> {
        let json = serde_json::to_vec(work).blame_host("cannot keep an attempt")?;
        let digest = blake3::hash(&json).to_string();
        if !self.path(&digest).exists() {
            state::save(&self.path(&digest), work)?;
        }
        let mut index = self.index.lock();
        let own = index.entry(id.to_owned()).or_default();
        let is_same = |old: &mut Attempt| {
            old.digest == digest
                && match (old.when.submitted, when.submitted) {
                    (Some(old), Some(new)) => old == new,
                    _ => old.when.late.zip(when.late).is_none_or(|(old, new)| old == new),
                }
        };
        let known = own.extract_if(.., is_same).last().map(|old| old.when);
        let is_vaguer = |old: &When| {
            when.submitted.is_none() && (old.submitted.is_some() || when.late.is_none())
        };
        let when = known.filter(is_vaguer).unwrap_or(when);
        Ok(own.push_mut(Attempt { digest, when }).clone())
    }

    /// The latest first.
    pub fn before(&self, id: &str, latest: &Attempt) -> Vec<Attempt> {
        let own = self.index.lock().get(id).cloned().unwrap_or_default();
        let mut others = Vec::from_iter(own.into_iter().filter(|attempt| attempt != latest));
        others.sort_by_key(|attempt| attempt.when.submitted);
        others.reverse();
        others
    }

    pub fn work(&self, attempt: &Attempt) -> Result<Work> {
        state::read(&self.path(&attempt.digest))
    }

    pub fn save(&self) -> Result<()> {
        state::save(&self.folder.join(INDEX), &*self.index.lock())
    }

    fn path(&self, digest: &str) -> PathBuf {
        self.folder.join(format!("{}.json", digest.replace('/', "")))
    }
}
