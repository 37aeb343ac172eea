//! The grades that the judge has put into a sheet, so that it knows them when they come back.

use super::cells::number;
use crate::error::Result;
use crate::grade::state;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub struct Written {
    path: PathBuf,
    /// By column and id.
    grades: BTreeMap<String, BTreeMap<String, Cell>>,
}

/// The judge's part in one student's grade.
#[derive(Default, Serialize, Deserialize)]
pub struct Cell {
    /// Any run's sheet may be the one that was uploaded.
    given: Vec<f64>,
    /// The digest of the last sheet that had an outdated grade of the judge's. In a later sheet,
    /// that number may be the teacher's own choice.
    outdated_in: Option<String>,
    /// The digests of the comments that it has written.
    #[serde(default)]
    comments: BTreeSet<String>,
}

impl Cell {
    /// Whether `old`, in the sheet with this digest, is the judge's to replace.
    pub fn reclaim(&mut self, old: &str, sheet: &str) -> bool {
        if self.outdated_in.as_deref() == Some(sheet) {
            return true;
        }
        let is_own = number(old).is_some_and(|old| self.given.contains(&old));
        if is_own {
            (self.given, self.outdated_in) = (Vec::new(), Some(sheet.to_owned()));
        }
        is_own
    }

    /// Whether `new` may stand in place of `old`, which it may unless someone else wrote that.
    pub fn comment(&mut self, old: &str, new: &str) -> bool {
        let digest = |comment: &str| blake3::hash(comment.as_bytes()).to_hex()[..16].to_owned();
        let is_own = old.is_empty() || old == new || self.comments.contains(&digest(old));
        self.comments.extend(is_own.then(|| digest(new)));
        is_own
    }

    pub fn give(&mut self, grade: &str) {
        self.given.extend(number(grade).filter(|grade| !self.given.contains(grade)));
    }
}

impl Written {
    pub fn read(folder: &Path) -> Result<Written> {
        let path = folder.join("written.json");
        Ok(Written { grades: state::read(&path)?, path })
    }

    pub fn cell(&mut self, column: &str, id: &str) -> &mut Cell {
        self.grades.entry(column.to_owned()).or_default().entry(id.to_owned()).or_default()
    }

    pub fn save(&self) -> Result<()> {
        state::save(&self.path, &self.grades)
    }
}
