//! The sheet that a teacher downloaded from Canvas or Moodle, and the copy to upload.

mod cells;
mod columns;
mod matching;
mod people;
mod written;

pub use cells::{identifier, number};
pub use written::Written;

use super::canvas::Names;
use super::lateness::When;
use super::layout::Layout;
use super::record::{Filled, Grade};
use super::roster::{Roster, Student};
use crate::error::{Blame, Result};
use crate::problem::round_down;
use crate::report::points;
use crate::table::{Row, Table};
use crate::text::{excerpt, one_line};
use columns::POINTS_POSSIBLE;
use matching::Matches;
use people::Person;
use std::collections::{HashMap, HashSet};
use std::path::Path;

const WANTED: &str = "Canvas's `Student` and `ID`, or the columns of Moodle's grading worksheet";
/// Even the barest worksheet has an identifier, a name, a status, a grade and a maximum.
const FEWEST_MOODLE_COLUMNS: usize = 5;
/// Canvas's importer knows a student by these, and takes any other cell for a change.
#[rustfmt::skip]
const CANVAS_IDENTITY: &[&str] = &[
    "Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section",
];

/// New values, by their row's line and their column.
type Cells = HashMap<(usize, usize), String>;

pub struct Gradebook {
    table: Table,
    platform: Layout,
    grade: usize,
    /// Moodle's feedback comments.
    comments: Option<usize>,
    people: Vec<Person>,
    matches: Matches,
    /// Full marks, if the sheet says.
    out_of: Option<f64>,
    has_decimal_comma: bool,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Gradebook> {
        let has = |row: &Row, names: &[&str]| row.find(names).is_some();
        let is_canvas = |row: &Row| has(row, &["ID"]) && has(row, &["Student", "LastName"]);
        let is_moodle = |row: &Row| match column {
            Some(column) => has(row, &["Identifier"]) || row.find(&[column]) > Some(1),
            None => has(row, &["Identifier"]) && has(row, &["Grade"]),
        };
        let is_words = |row: &Row| {
            let is_word = |cell: &&String| cell.starts_with(char::is_alphabetic);
            column.is_none()
                && row.cells().iter().take_while(is_word).count() >= FEWEST_MOODLE_COLUMNS
        };
        let table =
            Table::read(path, WANTED, |row| is_canvas(row) || is_moodle(row) || is_words(row))?;
        let (platform, (grade, most)) = match is_canvas(&table.header) {
            true => (Layout::Canvas, columns::canvas(&table, column)?),
            false => (Layout::Moodle, columns::moodle(&table, column)?),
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
        let (people, matches) = (people::read(&table, platform, grade)?, Matches::default());
        let comments = columns::comments(&table, grade)?.filter(|_| platform == Layout::Moodle);
        Ok(Gradebook {
            table,
            platform,
            grade,
            comments,
            people,
            matches,
            out_of,
            has_decimal_comma,
        })
    }

    pub fn names(&self) -> Names {
        self.people.iter().map(|person| (person.id.clone(), person.name.clone())).collect()
    }

    /// Finds each row's work, and gives the students what the sheet knows better: Canvas's full
    /// names, and Moodle's times.
    pub fn join(&mut self, roster: &mut Roster) -> Result<()> {
        let (platform, layout) = (self.platform, roster.layout);
        if ![platform, Layout::Plain].contains(&layout) {
            let cause = format!("this sheet is {platform}'s, and the download {layout}'s");
            return Err(self.table.error(&self.table.header, cause));
        }
        let teams = people::team_column(&self.table, self.grade, &self.people, roster);
        self.matches = Matches::of(&self.table, &self.people, teams, &roster.students);
        for person in &self.people {
            let Some(place) = self.matches.student_of(person) else { continue };
            let student = &mut roster.students[place];
            if student.when == When::default() {
                student.when = person.when;
            }
            student.extension = student.extension.max(person.extension);
            if student.layout != Layout::Moodle && !person.name.is_empty() {
                student.name.clone_from(&person.name);
            }
        }
        Ok(())
    }

    /// The id of the one person with this login or number, and any work of theirs: its place in the
    /// roster, and how many people share it.
    pub fn work_of(&self, login: &str) -> Option<(&str, Option<(usize, usize)>)> {
        let by_login = || {
            let mut named =
                self.people.iter().filter(|one| one.logins.iter().any(|it| it == login));
            named.next().filter(|_| named.next().is_none())
        };
        let person = self.people.iter().find(|one| one.id == login).or_else(by_login)?;
        let sharers = |place| {
            self.people.iter().filter(|one| self.matches.student_of(one) == Some(place)).count()
        };
        Some((&person.id, self.matches.student_of(person).map(|place| (place, sharers(place)))))
    }

    /// Puts someone who has no work in the roster, if the sheet has them.
    pub fn add_absentee(&mut self, id: &str, roster: &mut Roster) -> bool {
        let is_absent = |one: &&Person| one.id == id && self.matches.student_of(one).is_none();
        let Some(person) = self.people.iter().find(is_absent) else { return false };
        self.matches.join(person, roster.students.len());
        let student = Student::new(id.to_owned(), self.platform, Vec::new());
        roster.students.push(Student { name: person.name.clone(), ..student });
        true
    }

    /// The file to upload. `grades` is in the roster's order. A grade that is not among those
    /// `written` is someone else's, and stays unless `replace_all`.
    pub fn fill(
        self,
        grades: &[Grade],
        max_score: f64,
        written: &mut Written,
        replace_all: bool,
    ) -> Result<(Vec<u8>, Filled)> {
        let column = one_line(self.table.header.cell(self.grade));
        let mut filled = Filled { column, out_of: self.out_of, ..Filled::default() };
        let (mut cells, mut listed) = (Cells::new(), HashSet::new());
        let digest = self.table.digest().to_string();
        let scale = self.out_of.filter(|_| max_score > 0.0).map_or(1.0, |most| most / max_score);
        for person in &self.people {
            let (row, who) = (&self.table.rows[person.row], person.who());
            let Some(student) = self.matches.student_of(person) else {
                filled.only_in_gradebook.push(who);
                continue;
            };
            listed.insert(student);
            let old = row.cell(self.grade);
            let has_entry = old.contains(char::is_alphanumeric);
            let kept = |new| format!("{who}: {}, where the judge gives {new}", excerpt(old));
            let Some(new) = grades[student].score.map(|score| score * scale) else {
                filled.kept.extend(has_entry.then(|| kept("none")));
                continue;
            };
            let most = self
                .out_of
                .filter(|&most| self.platform == Layout::Moodle && round_down(new) > most);
            filled.capped.extend(most.map(|_| format!("{who}: {}", points(new))));
            let new = points(most.unwrap_or(new));
            if person.is_locked {
                filled.locked.push(format!("{who}: {new}"));
                continue;
            }
            if number(old) != number(&new) {
                let own = written.cell(&filled.column, &person.id);
                if has_entry {
                    let is_own = own.reclaim(old, &digest);
                    if old.contains(char::is_alphabetic) || !(is_own || replace_all) {
                        filled.kept.push(kept(&new));
                        continue;
                    }
                    filled.replaced.push(format!("{who}: {} → {new}", excerpt(old)));
                }
                own.give(&new);
            }
            let new = if self.has_decimal_comma { new.replace('.', ",") } else { new };
            cells.insert((row.line, self.grade), new);
            filled.filled += 1;
            let Some(column) = self.comments else { continue };
            let comment = grades[student].as_comment(max_score);
            match written.cell(&filled.column, &person.id).comment(row.cell(column), &comment) {
                true => _ = cells.insert((row.line, column), comment),
                false => filled.comments_kept.push(who),
            }
        }
        written.save()?;
        for (place, grade) in grades.iter().enumerate() {
            match self.matches.doubt_about(place) {
                Some(doubt) => filled.unclear.push(format!("{}: {doubt}", grade.who())),
                None if listed.contains(&place) => {}
                None => filled.only_in_download.push(grade.who()),
            }
        }
        Ok((self.upload(&cells)?, filled))
    }

    fn upload(&self, cells: &Cells) -> Result<Vec<u8>> {
        let table = &self.table;
        if self.platform == Layout::Moodle {
            return Ok(table
                .with_cells(|row, column| cells.get(&(row.line, column)).cloned())
                .into());
        }
        // The importer goes by the headings' spelling and order, and would read `1,234` as user 1.
        let identity = CANVAS_IDENTITY.iter();
        let identity = identity.filter_map(|&name| Some((name, table.header.find(&[name])?)));
        let columns: Vec<_> =
            identity.chain([(table.header.cell(self.grade), self.grade)]).collect();
        let ids: HashMap<_, _> = self.people.iter().map(|one| (one.row, &one.id)).collect();
        let mut rows = vec![Vec::from_iter(columns.iter().map(|(name, _)| *name))];
        for (place, row) in table.rows.iter().enumerate() {
            let cell = |&(name, column): &(&str, usize)| {
                let new = cells.get(&(row.line, column));
                let id = ids.get(&place).copied().filter(|_| name == "ID");
                new.or(id).map_or(row.cell(column), String::as_str)
            };
            if ids.contains_key(&place) || row.find(&[POINTS_POSSIBLE]).is_some() {
                rows.push(columns.iter().map(cell).collect());
            }
        }
        let mut sheet = Vec::new();
        table.write_alike(&mut sheet, rows).blame_host("cannot write the gradebook")?;
        Ok(sheet)
    }
}
