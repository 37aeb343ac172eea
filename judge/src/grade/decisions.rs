//! The teacher's own decisions: the sheet of `--adjust`, and what earlier runs remember.

use super::gradebook::number;
use super::state;
use crate::error::Result;
use crate::report::points;
use crate::run::parse_time;
use crate::table::{Row, Table};
use crate::text::{excerpt, printable};
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const ID: &[&str] = &["id", "identifier"];
pub const COLUMNS: [&str; 5] = ["points", "bonus", "due", "submitted", "comment"];
const WANTED: &str = "`id` and any of `points`, `bonus`, `due`, `submitted` and `comment`";
const MAX_COMMENT_BYTES: usize = 10_000;

#[serde_with::skip_serializing_none]
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// In place of the judge's score and any loss for lateness.
    pub points: Option<f64>,
    /// Added last. It may be negative.
    pub bonus: Option<f64>,
    pub due: Option<DateTime>,
    /// When the latest work came, whatever the download says.
    pub submitted: Option<DateTime>,
    pub comment: Option<String>,
}

pub struct Decisions {
    path: PathBuf,
    pub by_id: BTreeMap<String, Decision>,
}

pub struct Adjustments {
    table: Table,
    /// Those of [`COLUMNS`] that the sheet has.
    columns: [Option<usize>; COLUMNS.len()],
    /// By the id of the class's member, with the row's place.
    rows: BTreeMap<String, (usize, Decision)>,
    pub notes: Vec<String>,
}

impl Decision {
    /// One for each of [`COLUMNS`], and empty where nothing is decided.
    pub fn cells(&self) -> [String; COLUMNS.len()] {
        let time = |time: Option<DateTime>| time.map(|it| it.strftime("%F %T").to_string());
        let number = |number: Option<f64>| number.map(|it| it.to_string());
        [
            number(self.points),
            number(self.bonus),
            time(self.due),
            time(self.submitted),
            self.comment.clone(),
        ]
        .map(Option::unwrap_or_default)
    }
}

impl Adjustments {
    /// `member` gives the id under which the class knows someone, or why it does not.
    pub fn read(
        path: &Path,
        member: impl Fn(&str) -> Result<String, String>,
    ) -> Result<Adjustments> {
        let is_header = |row: &Row| row.find(ID).is_some() && row.find(&COLUMNS).is_some();
        let table = Table::read(path, WANTED, is_header)?;
        let id_column = table.column(ID)?.unwrap_or_default();
        let mut columns = [None; COLUMNS.len()];
        for (column, name) in columns.iter_mut().zip(COLUMNS) {
            *column = table.column(&[name, &format!("{name}s")])?;
        }
        let mut rows = BTreeMap::<String, (usize, Decision)>::new();
        for (place, row) in table.rows.iter().enumerate() {
            let cells = columns.map(|column| column.map_or("", |column| row.cell(column)));
            let decision = decision(cells).map_err(|cause| table.error(row, cause))?;
            let id = member(row.cell(id_column)).map_err(|cause| table.error(row, cause))?;
            if let Some((first, _)) = rows.get(&id).filter(|(_, other)| *other != decision) {
                let (id, line) = (excerpt(&id), table.rows[*first].line);
                return Err(table.error(row, format_args!("`{id}` is also on line {line}")));
            }
            rows.insert(id, (place, decision));
        }
        // A misspelt heading would otherwise lose its decisions unseen.
        let is_unread = |&(column, heading): &(usize, &String)| {
            column != id_column
                && !columns.contains(&Some(column))
                && !heading.eq_ignore_ascii_case("name")
                && table.rows.iter().any(|row| !row.cell(column).is_empty())
        };
        let unread = table.header.cells().iter().enumerate().filter(is_unread);
        let unread = Vec::from_iter(unread.map(|(_, heading)| format!("`{}`", excerpt(heading))));
        let note =
            || format!("columns of --adjust that were not read: {}", super::listed(&unread, 5));
        Ok(Adjustments {
            notes: Vec::from_iter((!unread.is_empty()).then(note)),
            table,
            columns,
            rows,
        })
    }

    pub fn check_points(&self, max_score: f64) -> Result<()> {
        let is_over = |(_, decision): &&(usize, Decision)| decision.points > Some(max_score);
        self.rows.values().find(is_over).map_or(Ok(()), |(place, _)| {
            let cause =
                format!("`points` are out of {}; `bonus` can go beyond that", points(max_score));
            Err(self.table.error(&self.table.rows[*place], cause))
        })
    }
}

fn decision(
    [points, bonus, due, submitted, comment]: [&str; COLUMNS.len()],
) -> Result<Decision, String> {
    fn read<T>(cell: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
        let parsed = (!cell.is_empty()).then(|| parse(cell)).transpose();
        parsed.map_err(|cause| format!("`{}` cannot be read: {cause}", excerpt(cell)))
    }
    let signed = |cell: &str| {
        number(&cell.replace('−', "-")).ok_or("write points as in 80 or 7.5".to_owned())
    };
    let unsigned = |cell: &str| {
        Some(signed(cell)?).filter(|it| *it >= 0.0).ok_or("only a bonus can be negative".to_owned())
    };
    let text = |cell: &str| match cell.len() {
        ..=MAX_COMMENT_BYTES => Ok(printable(cell)),
        _ => Err(format!("a comment has at most {MAX_COMMENT_BYTES} bytes")),
    };
    Ok(Decision {
        points: read(points, unsigned)?,
        bonus: read(bonus, signed)?,
        due: read(due, parse_time)?,
        submitted: read(submitted, parse_time)?,
        comment: read(comment, text)?,
    })
}

impl Decisions {
    pub fn read(folder: &Path) -> Result<Decisions> {
        let path = folder.join("decisions.json");
        Ok(Decisions { by_id: state::read(&path)?, path })
    }

    /// Someone who was known only from the gradebook may since have work under another id.
    pub fn follow(&mut self, member: impl Fn(&str) -> Result<String, String>) {
        for id in Vec::from_iter(self.by_id.keys().cloned()) {
            let moved = member(&id).ok().filter(|now| !self.by_id.contains_key(now));
            let moved = moved.and_then(|now| Some((now, self.by_id.remove(&id)?)));
            self.by_id.extend(moved);
        }
    }

    /// A row replaces its student's decisions in the columns that the sheet has. Gives those
    /// that an empty cell has withdrawn.
    pub fn apply(&mut self, sheet: &Adjustments) -> Vec<String> {
        let mut withdrawn = Vec::new();
        let [points, bonus, due, submitted, comment] = sheet.columns.map(|it| it.is_some());
        for (id, (_, new)) in &sheet.rows {
            let old = self.by_id.remove(id).unwrap_or_default();
            let from = |is_in_sheet| if is_in_sheet { new } else { &old };
            let merged = Decision {
                points: from(points).points,
                bonus: from(bonus).bonus,
                due: from(due).due,
                submitted: from(submitted).submitted,
                comment: from(comment).comment.clone(),
            };
            let both = COLUMNS.iter().zip(old.cells().into_iter().zip(merged.cells()));
            let gone = both.filter(|(_, (old, new))| !old.is_empty() && new.is_empty());
            withdrawn.extend(
                gone.map(|(name, (old, _))| format!("{}: {name} {}", excerpt(id), excerpt(old))),
            );
            self.by_id.extend((merged != Decision::default()).then(|| (id.clone(), merged)));
        }
        withdrawn
    }

    pub fn save(&self) -> Result<()> {
        state::save(&self.path, &self.by_id)
    }
}
