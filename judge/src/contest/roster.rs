//! The teams' names.

use super::store::JURY_NAME;
use crate::error::Result;
use crate::table::{Row, Table};
use crate::text::{excerpt, one_line, path_name};
use std::collections::HashMap;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

pub const MAX_TEAMS: usize = 5000;
const LONGEST_NAME: usize = 100;
/// Of several such columns, the one that comes first here is used.
const NAME_COLUMNS: [&str; 3] = ["name", "team name", "team"];

/// The names in a CSV file, in its order.
pub fn read(path: &Path) -> Result<Vec<String>> {
    let table = Table::read(path, "a `name` column", |row| row.find(&NAME_COLUMNS).is_some())?;
    let mut columns = NAME_COLUMNS.iter().filter_map(|name| table.column(&[name]).transpose());
    let column = columns.next().transpose()?.unwrap_or_default();
    if let Some(row) = table.rows.get(MAX_TEAMS) {
        return Err(table.error(row, format_args!("a contest has at most {MAX_TEAMS} teams")));
    }
    let is_sum = |row: &&Row| ["total", "totals", "sum"].contains(&&*name_key(row.cell(column)));
    if let Some(row) = table.rows.last().filter(is_sum) {
        let cause = "this looks like a sum: delete the row, or move it up if it is a team";
        return Err(table.error(row, cause));
    }
    let (mut names, mut lines) = (Vec::new(), HashMap::new());
    for row in &table.rows {
        let name = team_name(row.cell(column)).map_err(|cause| table.error(row, cause))?;
        if let Some(line) = lines.insert(name_key(&name), row.line) {
            let name = excerpt(&name);
            return Err(table.error(row, format_args!("`{name}` is already on line {line}")));
        }
        names.push(name);
    }
    if names.is_empty() {
        return refuse!("{} names no team below its header", path_name(path));
    }
    Ok(names)
}

/// A name as it is stored, or why a team cannot have it.
pub fn team_name(typed: &str) -> Result<String, String> {
    let name: String =
        one_line(typed).split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    match name_key(&name).as_str() {
        "" => Err("a team needs a name".into()),
        JURY_NAME => Err(format!("`{JURY_NAME}` is the jury's own name")),
        _ if name.chars().count() > LONGEST_NAME => {
            Err(format!("a name has at most {LONGEST_NAME} characters"))
        }
        _ => Ok(name),
    }
}

/// Equal for names that a reader of the board could not tell apart.
pub fn name_key(name: &str) -> String {
    let is_visible =
        |c: &char| !matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    name.nfkc().filter(is_visible).collect::<String>().trim().to_lowercase()
}
