//! The sheet that a teacher downloaded from Canvas or Moodle, and its column for this assignment.

use super::layout::Layout;
use super::record::{Filled, Grade, who};
use super::roster::Roster;
use super::{listed, unaccented};
use crate::error::Result;
use crate::report::points;
use crate::table::{Row, Table, folded};
use crate::text::{excerpt, one_line};
use std::collections::{HashMap, HashSet};
use std::path::Path;

const WANTED: &str = "Canvas's `Student` and `ID`, or the `Identifier` and `Grade` of Moodle's \
    grading worksheet; for a worksheet in another language, name the grade's heading with --column";
const GROUP_HEADINGS: &[&str] = &["Group", "Groupe", "Gruppe", "Gruppo", "Grupo", "Groep"];
const LOGINS: &[&str] = &["SIS Login ID", "SIS User ID", "Email address", "Username", "ID number"];

pub struct Gradebook {
    table: Table,
    platform: Layout,
    grade: usize,
    /// By their line in the file.
    people: HashMap<usize, Person>,
    /// Full marks, if the sheet says.
    out_of: Option<f64>,
    has_decimal_comma: bool,
}

struct Person {
    id: String,
    name: String,
    late: Option<bool>,
    /// Their place in the roster.
    student: Option<usize>,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>, roster: &Roster) -> Result<Gradebook> {
        let has = |row: &Row, names: &[&str]| row.find(names).is_some();
        let is_canvas = |row: &Row| has(row, &["ID"]) && has(row, &["Student", "LastName"]);
        let is_moodle = |row: &Row| match column {
            Some(column) => has(row, &["Identifier"]) || row.find(&[column]) > Some(1),
            None => has(row, &["Identifier"]) && has(row, &["Grade"]),
        };
        let table = Table::read(path, WANTED, |row| is_canvas(row) || is_moodle(row))?;
        let platform = if is_canvas(&table.header) { Layout::Canvas } else { Layout::Moodle };
        if ![platform, Layout::Plain].contains(&roster.layout) {
            let cause = format!("this sheet is {platform}'s, and the download {}'s", roster.layout);
            return Err(table.error(&table.header, cause));
        }
        let (grade, most) = match platform {
            Layout::Canvas => canvas_columns(&table, column)?,
            _ => moodle_columns(&table, column)?,
        };
        let full_marks = |(row, column): (&Row, usize)| {
            let cell = row.cell(column);
            number(cell).ok_or_else(|| {
                let cause = "is no clear number of points; write it as in 100 or 100.00";
                table.error(row, format_args!("`{}` {cause}", excerpt(cell)))
            })
        };
        let out_of = most.map(full_marks).transpose()?.filter(|&most| most > 0.0);
        let has_decimal_comma = most
            .is_some_and(|(row, column)| row.cell(column).rfind(',') > row.cell(column).rfind('.'));
        let people = HashMap::new();
        let mut book = Gradebook { table, platform, grade, people, out_of, has_decimal_comma };
        book.find_people(roster)?;
        Ok(book)
    }

    /// Gives the students what the sheet knows better: Canvas's full names, and Moodle's lateness.
    pub fn inform(&self, roster: &mut Roster) {
        for person in self.table.rows.iter().filter_map(|row| self.people.get(&row.line)) {
            let Some(student) = person.student.map(|at| &mut roster.students[at]) else { continue };
            student.late = student.late.or(person.late);
            if student.layout != Layout::Moodle && !person.name.is_empty() {
                student.name.clone_from(&person.name);
            }
        }
    }

    /// The sheet with the grades in it. `grades` is in the roster's order.
    pub fn fill(&self, grades: &[Grade], max_score: f64) -> (String, Filled) {
        let column = one_line(self.table.header.cell(self.grade));
        let mut filled = Filled { column, out_of: self.out_of, ..Filled::default() };
        let (mut cells, mut is_listed) = (HashMap::new(), vec![false; grades.len()]);
        let scale = self.out_of.filter(|_| max_score > 0.0).map_or(1.0, |most| most / max_score);
        for row in &self.table.rows {
            let Some(person) = self.people.get(&row.line) else { continue };
            let (who, old) = (who(&person.name, &person.id), row.cell(self.grade));
            let Some(student) = person.student else {
                filled.only_in_gradebook.push(who);
                continue;
            };
            is_listed[student] = true;
            let Some(new) = grades[student].score.map(|score| points(score * scale)) else {
                continue;
            };
            if old.contains(char::is_alphabetic) {
                filled.kept.push(format!("{who}: {}", excerpt(old)));
                continue;
            }
            if old.contains(|c: char| c.is_ascii_digit()) && number(old) != number(&new) {
                filled.replaced.push(format!("{who}: {} → {new}", excerpt(old)));
            }
            cells
                .insert(row.line, if self.has_decimal_comma { new.replace('.', ",") } else { new });
        }
        filled.filled = cells.len();
        let unlisted = grades.iter().zip(is_listed).filter(|(_, is_listed)| !is_listed);
        filled.only_in_download = unlisted.map(|(grade, _)| grade.who()).collect();
        (self.table.with_column(self.grade, |row| cells.get(&row.line).cloned()), filled)
    }

    fn find_people(&mut self, roster: &Roster) -> Result<()> {
        let table = &self.table;
        let column = |name| table.column(&[name]);
        let (id, names) = match self.platform {
            Layout::Canvas => {
                (column("ID")?, [column("Student")?.or(column("LastName")?), column("FirstName")?])
            }
            _ => (column("Identifier")?, [column("Full name")?, None]),
        };
        // A translated worksheet also begins with the identifier and the name, but has other words
        // for "late".
        let status = id.and(column("Status")?);
        let (id, names) = id.map_or((0, [Some(1), None]), |id| (id, names));
        let logins: Vec<_> = LOGINS.iter().filter_map(|name| table.header.find(&[name])).collect();
        let group = table.header.find(GROUP_HEADINGS);
        let index = Index::of(roster, table.rows.iter().filter_map(|row| Some(row.cell(group?))));
        for row in table.rows.iter().filter(|row| !row.cell(id).is_empty()) {
            let cell = |column: Option<usize>| column.map(|column| row.cell(column));
            let name = one_line(Vec::from_iter(names.into_iter().filter_map(cell)).join(", "));
            let Some(number) = identifier(row.cell(id)) else {
                let cause =
                    format_args!("`{}` is no id of {}'s", excerpt(row.cell(id)), self.platform);
                return Err(table.error(row, cause));
            };
            let logins = logins.iter().map(|&column| row.cell(column));
            let student = index.find(&number, cell(group), logins);
            let late =
                cell(status).map(|status| status.split_whitespace().any(|word| word == "late"));
            self.people.insert(row.line, Person { id: number, name, late, student });
        }
        Ok(())
    }
}

/// The students, by what a row may know them by.
#[derive(Default)]
struct Index {
    ids: HashMap<String, usize>,
    teams: HashMap<String, usize>,
    /// `None` where two files' names differ only in letter case.
    logins: HashMap<String, Option<usize>>,
}

impl Index {
    /// Moodle files a team's work under the team's number, which may also be some participant's.
    fn of<'a>(roster: &Roster, teams: impl Iterator<Item = &'a str>) -> Index {
        let teams: HashSet<_> = teams.map(team).filter(|team| !team.is_empty()).collect();
        let mut index = Index::default();
        for (at, student) in roster.students.iter().enumerate() {
            if student.layout == Layout::Plain {
                let login = index.logins.entry(student.id.to_lowercase());
                login.and_modify(|taken| *taken = None).or_insert(Some(at));
            } else if teams.contains(&team(&student.name)) {
                index.teams.insert(team(&student.name), at);
            } else {
                index.ids.insert(student.id.trim_start_matches('0').to_owned(), at);
            }
        }
        index
    }

    fn find<'a>(
        &self,
        id: &'a str,
        group: Option<&str>,
        logins: impl Iterator<Item = &'a str>,
    ) -> Option<usize> {
        let by_team = || self.teams.get(&team(group?));
        let by_login = || {
            let logins = logins.flat_map(|login| [login, login.split('@').next().unwrap_or(login)]);
            logins.chain([id]).find_map(|login| *self.logins.get(&login.to_lowercase())?)
        };
        self.ids.get(id).or_else(by_team).copied().or_else(by_login)
    }
}

/// Moodle drops some marks from a name when it makes a file's name of it.
fn team(name: &str) -> String {
    unaccented(name).chars().filter(|c| c.is_alphanumeric()).collect()
}

type Columns<'a> = (usize, Option<(&'a Row, usize)>);

/// The grade's column, and the cell that gives full marks.
fn canvas_columns<'a>(table: &'a Table, wanted: Option<&str>) -> Result<Columns<'a>> {
    let header = &table.header;
    let possible = table.rows.iter().find(|row| row.find(&["Points Possible"]).is_some());
    let split = |column: usize| {
        let (title, id) = header.cell(column).strip_suffix(')')?.rsplit_once('(')?;
        id.parse::<u64>().is_ok().then_some((title, id))
    };
    let all = 0..header.cells().len();
    let mut columns: Vec<usize> = all.clone().filter(|&column| split(column).is_some()).collect();
    if columns.is_empty() {
        let first = header.find(&["Section"]).map_or(all.end, |section| section + 1);
        let is_total = |heading: String| {
            ["current", "final", "override"].iter().any(|kind| {
                ["score", "points", "grade"]
                    .iter()
                    .any(|unit| heading.contains(&format!("{kind}{unit}")))
            })
        };
        columns.extend((first..all.end).filter(|&column| {
            !header.cell(column).is_empty() && !is_total(folded(header.cell(column)))
        }));
    }
    let is_named = |&column: &usize| {
        let (title, id) = split(column).unwrap_or_default();
        [header.cell(column), title, id].iter().any(|name| Some(folded(name)) == wanted.map(folded))
    };
    let is_ungraded_and_apt = |&column: &usize| {
        let is_graded = |row: &Row| {
            Some(row.line) != possible.map(|row| row.line) && number(row.cell(column)).is_some()
        };
        let heading = folded(header.cell(column));
        ["memory", "findpairs"].iter().any(|task| heading.contains(task))
            && !table.rows.iter().any(is_graded)
    };
    let chosen: Vec<usize> = match (wanted, &columns[..]) {
        (Some(_), _) => all.filter(is_named).collect(),
        (None, [_]) => columns.clone(),
        (None, _) => columns.iter().copied().filter(is_ungraded_and_apt).collect(),
    };
    let [grade] = chosen[..] else {
        let names: Vec<_> =
            columns.iter().map(|&at| format!("`{}`", excerpt(header.cell(at)))).collect();
        return Err(table.error(
            header,
            match &names[..] {
                [] => "there is no assignment's column after `Section`".to_owned(),
                _ => format!("say with --column which one to fill: {}", listed(&names, 40)),
            },
        ));
    };
    Ok((grade, possible.filter(|row| !row.cell(grade).is_empty()).map(|row| (row, grade))))
}

fn moodle_columns<'a>(table: &'a Table, wanted: Option<&str>) -> Result<Columns<'a>> {
    let refusal = |cause: &str| table.error(&table.header, cause);
    if table.column(&["Scale"])?.is_some() {
        return Err(refusal("this assignment is graded on a scale, and the judge gives points"));
    }
    let wanted = wanted.unwrap_or("Grade");
    let grade = table.column(&[wanted])?;
    let grade =
        grade.ok_or_else(|| refusal(&format!("there is no column `{}`", excerpt(wanted))))?;
    let is_translated = table.header.find(&["Identifier"]).is_none();
    let most = table.column(&["Maximum Grade"])?.or(is_translated.then_some(grade + 1));
    let given = |most| Some((table.rows.iter().find(|row| !row.cell(most).is_empty())?, most));
    Ok((grade, most.and_then(given)))
}

/// The digits of `Participant 123`, or of what a spreadsheet makes of `1234`: `1,234`, `1234.0`.
fn identifier(cell: &str) -> Option<String> {
    let mut text = &cell[cell.find(|c: char| c.is_ascii_digit())?..];
    if let Some((whole, "0" | "00")) = text.rsplit_once(['.', ',']) {
        text = whole;
    }
    let mut groups =
        text.trim_end_matches('"').split(|c: char| ".,'’".contains(c) || c.is_whitespace());
    let digits = groups.clone().collect::<String>();
    let is_whole = groups.by_ref().skip(1).all(|group| group.len() == 3);
    digits.parse::<u64>().ok().filter(|_| is_whole).map(|id| id.to_string())
}

/// With either decimal mark. `1,000` could be one or a thousand, and is neither.
fn number(cell: &str) -> Option<f64> {
    let cell: String = cell.chars().filter(|&c| !c.is_whitespace() && !"'’".contains(c)).collect();
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((&cell, ""));
    let is_unclear = fraction.len() == 3 && !whole.contains(['.', ',']);
    let number: f64 = format!("{}.{fraction}", whole.replace(['.', ','], "")).parse().ok()?;
    (!is_unclear && number.is_finite()).then_some(number)
}
