//! The grades that the judge has put into a sheet, so that it knows them when they come back.

use super::cells::number;
use crate::error::{Blame, Result};
use crate::file::write_whole;
use crate::text::{self, path_name};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 64 << 20;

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
}

impl Cell {
    /// Whether `old`, in the sheet with this digest, is the judge's to replace.
    pub fn reclaim(&mut self, old: &str, sheet: &str) -> bool {
        if self.outdated_in.as_deref() == Some(sheet) {
            return true;
        }
        let is_own = number(old).is_some_and(|old| self.given.contains(&old));
        if is_own {
            *self = Cell { given: Vec::new(), outdated_in: Some(sheet.to_owned()) };
        }
        is_own
    }

    pub fn give(&mut self, grade: &str) {
        self.given.extend(number(grade).filter(|grade| !self.given.contains(grade)));
    }
}

impl Written {
    pub fn read(folder: &Path) -> Result<Written> {
        let path = folder.join("written.json");
        let text = if path.exists() { text::read(&path, MAX_BYTES)? } else { "{}".into() };
        let grades = serde_json::from_str(&text)
            .blame_input(format_args!("{} is damaged, and can be removed", path_name(&path)))?;
        Ok(Written { path, grades })
    }

    pub fn cell(&mut self, column: &str, id: &str) -> &mut Cell {
        self.grades.entry(column.to_owned()).or_default().entry(id.to_owned()).or_default()
    }

    pub fn save(&self) -> Result<()> {
        write_whole(&self.path, |out| Ok(serde_json::to_writer(out, &self.grades)?))
    }
}
