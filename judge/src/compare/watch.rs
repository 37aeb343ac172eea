//! Notices that a solution was saved, and says what that changed.

use super::failures::{Judged, Search};
use super::{GatedReport, Session};
use crate::compile::clutter::is_clutter;
use crate::error::Result;
use crate::problem::Outcome;
use crate::report::Gate;
use crate::run::Report;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use walkdir::WalkDir;

/// Looking works on every file system, and with editors that save by renaming.
const LOOK_EVERY: Duration = Duration::from_millis(100);
const MOST_ENTRIES: usize = 10_000;
const EARLIER: &str = "the last run";

/// A file's path, inode, size and time of change.
type Stamp = (PathBuf, u64, u64, i64, i64);

pub struct Watcher {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
    seen: Vec<Stamp>,
}

impl Watcher {
    /// Writing to `outputs` is no change, even inside a folder of `inputs`.
    pub fn new(inputs: Vec<PathBuf>, outputs: Vec<PathBuf>) -> Watcher {
        let mut watcher = Watcher { inputs, outputs, seen: Vec::new() };
        watcher.seen = watcher.look();
        watcher
    }

    /// Waits until the files differ from those last seen, and have come to rest.
    pub fn await_save(&mut self) {
        let mut latest = self.seen.clone();
        loop {
            std::thread::sleep(LOOK_EVERY);
            let before = std::mem::replace(&mut latest, self.look());
            if latest == before && latest != self.seen {
                return self.seen = latest;
            }
        }
    }

    fn look(&self) -> Vec<Stamp> {
        let outputs = Vec::from_iter(self.outputs.iter().flat_map(|path| path.canonicalize()));
        let is_output = |path: &Path| {
            !outputs.is_empty() && path.canonicalize().is_ok_and(|real| outputs.contains(&real))
        };
        let walks = self.inputs.iter().flat_map(|root| {
            WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(|entry| {
                let name = entry.file_name().to_string_lossy();
                entry.depth() == 0 || !(is_clutter(&name) || name.ends_with(['~', '#']))
            })
        });
        let stamp = |path: PathBuf| {
            let found = path.metadata().ok().filter(|it| it.is_file() && !is_output(&path))?;
            Some((path, found.ino(), found.len(), found.ctime(), found.ctime_nsec()))
        };
        walks.take(MOST_ENTRIES).flatten().filter_map(|entry| stamp(entry.into_path())).collect()
    }
}

impl Session<'_> {
    /// Each result of `now` held against the one in its place `before`, if it can be.
    pub fn changes(&self, before: &[Outcome], now: &Report) -> Result<Vec<Gate>> {
        if before.is_empty() {
            return Ok(Vec::new());
        }
        let search = Search { engine: self.engine, settings: &self.settings, progress: &() };
        let mut gated = GatedReport::new(now.clone());
        for (result, (old, new)) in before.iter().zip(&now.results).enumerate() {
            // A save may have made it a solution to another task.
            if (&old.task, &old.digest) != (&new.task, &new.digest) {
                continue;
            }
            let [was, is] = [old, new].map(|outcome| Judged { outcome, submission: None });
            gated.require_no_worse(
                result,
                old,
                EARLIER,
                search.failures(was, is)?,
                self.tolerance,
            )?;
        }
        Ok(gated.gates)
    }
}
