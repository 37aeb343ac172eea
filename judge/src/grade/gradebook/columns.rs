//! Which column of a sheet is the assignment's.

use super::cells::number;
use crate::error::Result;
use crate::grade::listed;
use crate::table::{Row, Table, folded};
use crate::text::excerpt;

pub const POINTS_POSSIBLE: &str = "Points Possible";

pub type Columns<'a> = (usize, Option<(&'a Row, usize)>);

/// The grade's column, and the cell that gives full marks.
pub fn canvas<'a>(table: &'a Table, wanted: Option<&str>) -> Result<Columns<'a>> {
    let header = &table.header;
    let id = table.column(&["ID"])?.unwrap_or_default();
    let is_student = |row: &&Row| !row.cell(id).is_empty();
    // Under whatever name, it is the row of numbers above the students.
    let mut above = table.rows.iter().take_while(|row| !is_student(row));
    let possible = (table.rows.iter().find(|row| row.find(&[POINTS_POSSIBLE]).is_some()))
        .or_else(|| above.find(|row| row.cells().iter().any(|cell| number(cell).is_some())));
    let split = |column: usize| {
        let (title, id) = header.cell(column).strip_suffix(')')?.rsplit_once('(')?;
        id.parse::<u64>().is_ok().then_some((title, id))
    };
    let all = 0..header.cells().len();
    let mut columns: Vec<usize> = all.clone().filter(|&column| split(column).is_some()).collect();
    if columns.is_empty() {
        let first = header.find(&["Section"]).map_or(all.end, |section| section + 1);
        let total = regex!("(?:current|final|override)(?:score|points|grade)");
        let is_assignment =
            |heading: &str| !heading.is_empty() && !total.is_match(&folded(heading));
        columns.extend((first..all.end).filter(|&column| is_assignment(header.cell(column))));
    }
    let is_named = |&column: &usize| {
        let (title, id) = split(column).unwrap_or_default();
        [header.cell(column), title, id].iter().any(|name| Some(folded(name)) == wanted.map(folded))
    };
    let is_ungraded_and_apt = |&column: &usize| {
        let is_graded = |row: &Row| number(row.cell(column)).is_some();
        let heading = folded(header.cell(column));
        crate::catalog::all().any(|task| heading.contains(task.id()))
            && !table.rows.iter().filter(is_student).any(is_graded)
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

pub fn moodle<'a>(table: &'a Table, wanted: Option<&str>) -> Result<Columns<'a>> {
    let refusal = |cause: &str| table.error(&table.header, cause);
    if table.column(&["Scale"])?.is_some() {
        return Err(refusal("this assignment is graded on a scale, and the judge gives points"));
    }
    let grade = match (table.column(&[wanted.unwrap_or("Grade")])?, wanted) {
        (Some(grade), _) => grade,
        (None, Some(wanted)) => {
            return Err(refusal(&format!("there is no column `{}`", excerpt(wanted))));
        }
        (None, None) => before_the_maximum(table)
            .ok_or_else(|| refusal("say with --column which one is for the grade"))?,
    };
    let most = table.column(&["Maximum Grade"])?.or(is_translated(table).then_some(grade + 1));
    let given = |most| Some((table.rows.iter().find(|row| !row.cell(most).is_empty())?, most));
    Ok((grade, most.and_then(given)))
}

/// In any language it is the last, after two times. Those have a dash where they have no value.
pub fn comments(table: &Table, grade: usize) -> Result<Option<usize>> {
    let last = table.header.cells().len() - 1;
    let is_comment = |row: &Row| row.cell(last).is_empty() || row.cell(last).starts_with("<p>");
    let is_last = is_translated(table) && last >= grade + 5 && table.rows.iter().any(is_comment);
    Ok(table.column(&["Feedback comments"])?.or(is_last.then_some(last)))
}

/// Such a worksheet has its columns in the same order, under other headings.
pub fn is_translated(table: &Table) -> bool {
    let has = |name| table.header.find(&[name]).is_some();
    !has("Identifier") || !has("Grade")
}

/// In any language, each row starts as in `Participant 7`, and repeats the maximum after its grade.
fn before_the_maximum(table: &Table) -> Option<usize> {
    let first = table.rows.first()?;
    let is_grade = |&column: &usize| {
        let most = number(first.cell(column + 1));
        table.rows.iter().all(|row| {
            row.cell(0).starts_with(char::is_alphabetic)
                && (row.cell(column).is_empty() || number(row.cell(column)).is_some())
                && most.is_some()
                && number(row.cell(column + 1)) == most
        })
    };
    let mut grades = (2..table.header.cells().len()).filter(is_grade);
    grades.next().filter(|_| grades.next().is_none())
}
