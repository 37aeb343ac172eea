//! Whom a sheet's rows are about.

use super::cells::identifier;
use super::columns::is_translated;
use crate::error::Result;
use crate::grade::lateness::When;
use crate::grade::layout::Layout;
use crate::grade::name::team;
use crate::grade::record::who;
use crate::grade::roster::Roster;
use crate::run::{parse_length, parse_time};
use crate::table::Table;
use crate::text::{excerpt, one_line};
use jiff::civil::DateTime;
use std::collections::HashSet;

const LOGINS: &[&str] = &["SIS Login ID", "SIS User ID", "Email address", "Username", "ID number"];
/// Under `Grade can be changed`, in Moodle's languages.
const NO: &str = "no nein non nie não nee nej nei ne nē ei ez nu nem нет ні не hayır όχι לא لا خیر \
    いいえ 否 아니오 아니요 không tidak ไม่ नहीं";

pub struct Person {
    /// Their place among the table's rows.
    pub row: usize,
    pub id: String,
    /// What stands before the number: Moodle's word for a participant.
    pub title: String,
    pub name: String,
    /// In lower case: all that a file of theirs may be named after.
    pub logins: Vec<String>,
    pub when: When,
    pub extension: Option<DateTime>,
    pub is_locked: bool,
}

impl Person {
    pub fn who(&self) -> String {
        who(&self.name, &self.id)
    }
}

pub fn read(table: &Table, platform: Layout, grade: usize) -> Result<Vec<Person>> {
    let column = |name| table.column(&[name]);
    let is_translated = platform == Layout::Moodle && is_translated(table);
    let (id, names) = match platform {
        Layout::Canvas => {
            (column("ID")?, [column("Student")?.or(column("LastName")?), column("FirstName")?])
        }
        _ => (column("Identifier")?, [column("Full name")?.or(is_translated.then_some(1)), None]),
    };
    // A translated worksheet has other words for "late".
    let status = column("Status")?.filter(|_| platform == Layout::Moodle && !is_translated);
    let submitted = column("Last modified (submission)")?;
    // The maximum comes between the grade and the lock, and so may a workflow's state.
    let locks = match column("Grade can be changed")? {
        None if is_translated => vec![grade + 2, grade + 3],
        named => Vec::from_iter(named),
    };
    let logins: Vec<_> = table.header.find_all(LOGINS).collect();
    let mut people = Vec::new();
    for (place, row) in table.rows.iter().enumerate() {
        let written_id = row.cell(id.unwrap_or(0));
        if written_id.is_empty() {
            continue;
        }
        let id = identifier(written_id).ok_or_else(|| {
            table.error(row, format_args!("`{}` is no id of {platform}'s", excerpt(written_id)))
        })?;
        let cell = |column: Option<usize>| column.map(|column| row.cell(column));
        let addresses = row.cells().iter().take(grade).map(String::as_str);
        let addresses = addresses.filter(|cell| is_translated && cell.contains('@'));
        let logins = logins.iter().map(|&column| row.cell(column)).chain(addresses);
        let logins = logins.flat_map(|login| [login, login.split('@').next().unwrap_or(login)]);
        let is_no = |&lock: &usize| NO.split(' ').any(|no| no == row.cell(lock).to_lowercase());
        let in_status =
            |pattern: &regex_lite::Regex| Some(pattern.captures(cell(status)?)?.get(1)?.as_str());
        let extension = in_status(regex!(r"Extension granted until: (.+?)(?: - |$)"));
        people.push(Person {
            row: place,
            title: written_id.chars().take_while(|c| !c.is_ascii_digit()).collect(),
            name: one_line(Vec::from_iter(names.into_iter().filter_map(cell)).join(", ")),
            logins: logins.chain([&*id]).map(str::to_lowercase).collect(),
            when: When {
                submitted: cell(submitted).and_then(|time| parse_time(time).ok()),
                late: cell(status)
                    .map(|status| status.split_whitespace().any(|word| word == "late")),
                late_by: in_status(regex!(r"((?:\d+ [a-z]+ )+)late"))
                    .and_then(|it| parse_length(it).ok()),
            },
            extension: extension.and_then(|time| parse_time(time).ok()),
            is_locked: locks.iter().any(is_no),
            id,
        });
    }
    Ok(people)
}

/// Moodle's column of teams. Under whatever heading, it is the one that has the download's names
/// and is not the people's own.
pub fn team_column(
    table: &Table,
    grade: usize,
    people: &[Person],
    roster: &Roster,
) -> Option<usize> {
    if roster.layout != Layout::Moodle {
        return None;
    }
    let persons: HashSet<_> = people.iter().map(|one| (&one.id, team(&one.name))).collect();
    let names = roster.students.iter().map(|student| (&student.id, team(&student.name)));
    let names: Vec<_> = names.filter(|name| !persons.contains(name)).collect();
    let found_in = |column: usize| {
        let cells: HashSet<_> = table.rows.iter().map(|row| team(row.cell(column))).collect();
        // Before Moodle 4.1, each member had a copy, named as in `Red team-Jo Roe`.
        let is_found = |name: &str| {
            let ends = name.match_indices('-').map(|(end, _)| end).chain([name.len()]);
            ends.filter(|&end| end > 0).any(|end| cells.contains(&name[..end]))
        };
        names.iter().filter(|(_, name)| is_found(name)).count()
    };
    let by_values = || {
        let counts = (2..grade).map(|column| (found_in(column), column));
        counts.max().filter(|(count, _)| *count > 0).map(|(_, column)| column)
    };
    table.header.find(&["Group"]).or_else(by_values)
}
