//! The teams' names, and what else the board shows of them.

use super::store::{Account, Details, JURY_NAME};
use crate::error::Result;
use crate::table::{Row, Table};
use crate::text::{excerpt, one_line, path_name, shortened};
use icu_collator::preferences::CollationNumericOrdering;
use icu_collator::{Collator, CollatorBorrowed, CollatorPreferences};
use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

pub const MAX_TEAMS: usize = 5000;
const LONGEST_NAME: usize = 100;
/// Of several such columns, the one that comes first here is used.
const NAME_COLUMNS: [&str; 3] = ["name", "team name", "team"];

const MOST_COLUMNS: usize = 4;

#[derive(Default)]
pub struct Roster {
    /// In the file's order.
    pub teams: Vec<(String, Details)>,
    /// The other columns' headings: those that the public board shows, and those that are not kept.
    pub shown: Vec<String>,
    pub left_out: Vec<String>,
}

pub fn read(path: &Path) -> Result<Roster> {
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
    let heading = |column: &usize| detail(table.header.cell(*column));
    let is_filled = |other: &usize| table.rows.iter().any(|row| !row.cell(*other).is_empty());
    let others =
        (0..table.header.cells().len()).filter(|it| *it != column && !heading(it).is_empty());
    let (mut shown, mut left_out): (Vec<_>, Vec<_>) =
        others.filter(is_filled).partition(|it| !is_private(&table, *it));
    left_out.extend(shown.drain(shown.len().min(MOST_COLUMNS)..));
    let (mut names, mut lines, mut spellings) = (Vec::new(), HashMap::new(), HashMap::new());
    for row in &table.rows {
        let name = team_name(row.cell(column)).map_err(|cause| table.error(row, cause))?;
        if let Some(line) = lines.insert(name_key(&name), row.line) {
            let name = excerpt(&name);
            return Err(table.error(row, format_args!("`{name}` is already on line {line}")));
        }
        let mut first_spelling = |column: &usize| {
            let value = detail(row.cell(*column));
            (heading(column), spellings.entry((*column, name_key(&value))).or_insert(value).clone())
        };
        names.push((name, shown.iter().map(&mut first_spelling).collect()));
    }
    if names.is_empty() {
        return refuse!("{} names no team below its header", path_name(path));
    }
    let [shown, left_out] = [shown, left_out].map(|columns| columns.iter().map(heading).collect());
    Ok(Roster { teams: names, shown, left_out })
}

/// Whether a column looks as if it were about persons, or for the host alone.
fn is_private(table: &Table, column: usize) -> bool {
    let headings = regex!(
        r"(?i)mail|phone|mobile|tel\b|pass|token|secret|login|user|addr|birth|\bid\b|_id|\bip\b|note|comment|remark|contact|diet|allerg|paid|shirt"
    );
    let values = regex!(r"\S@\S|\d[\d ()/-]{5,}\d");
    headings.is_match(table.header.cell(column))
        || table.rows.iter().any(|row| values.is_match(row.cell(column)))
}

/// A heading or a value as it is stored.
pub fn detail(typed: &str) -> String {
    shortened(&one_line(typed).split_whitespace().collect::<Vec<_>>().join(" "), LONGEST_NAME)
}

/// Every heading that any of the teams has, in the roster's order.
pub fn headings<'a>(teams: impl Iterator<Item = &'a Account>) -> Vec<String> {
    let mut all = Vec::new();
    for (heading, _) in teams.flat_map(|team| &team.details) {
        if !all.contains(heading) {
            all.push(heading.clone());
        }
    }
    all
}

/// Sorts as a reader would look it up: `Élan` before `Fox`, and `Team 2` before `Team 10`.
pub fn sort_key(name: &str) -> Vec<u8> {
    static COLLATOR: LazyLock<CollatorBorrowed> = LazyLock::new(|| {
        let mut preferences = CollatorPreferences::default();
        preferences.numeric_ordering = Some(CollationNumericOrdering::True);
        Collator::try_new(preferences, Default::default()).expect("its data is built in")
    });
    let mut key = Vec::new();
    let Ok(()) = COLLATOR.write_sort_key_to(name, &mut key);
    key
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
