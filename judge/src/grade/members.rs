//! Whom an id in the teacher's own sheet stands for.

use super::gradebook::{Gradebook, identifier};
use super::roster::Student;
use crate::text::{excerpt, one_line};
use std::collections::HashMap;

pub struct Members<'a> {
    students: &'a [Student<'a>],
    gradebook: Option<&'a Gradebook>,
    by_key: HashMap<String, Vec<&'a str>>,
}

/// A spreadsheet may change the case of a name, and the form of a number.
fn key(id: &str) -> String {
    let number = identifier(id).filter(|_| !id.contains(char::is_alphabetic));
    number.unwrap_or_else(|| one_line(id.trim_start_matches('\'')).to_lowercase())
}

impl<'a> Members<'a> {
    pub fn of(students: &'a [Student], gradebook: Option<&'a Gradebook>) -> Members<'a> {
        let mut by_key = HashMap::<_, Vec<_>>::new();
        students.iter().for_each(|one| by_key.entry(key(&one.id)).or_default().push(&*one.id));
        Members { students, gradebook, by_key }
    }

    /// The id of their work, or their id in the gradebook if they have handed in none.
    pub fn find(&self, written: &str) -> Result<String, String> {
        let key = key(written.strip_prefix("Participant ").unwrap_or(written));
        let alike = self.by_key.get(&key).map_or(&[][..], Vec::as_slice);
        if alike.contains(&written) {
            return Ok(written.to_owned());
        }
        let shown = excerpt(written);
        match (self.gradebook.and_then(|book| book.work_of(&key)), alike) {
            (Some((id, None)), _) => Ok(id.to_owned()),
            (Some((_, Some((place, 1)))), _) => Ok(self.students[place].id.clone()),
            (Some((_, Some((place, _)))), _) => {
                let team = excerpt(&self.students[place].id);
                Err(format!("`{shown}` is in a team, which has one grade: give its id, `{team}`"))
            }
            (None, [only]) => Ok((*only).to_owned()),
            _ if written.is_empty() => Err("this row has no id".into()),
            _ => Err(format!(
                "nobody in the class has the id `{shown}`; the ids are those of grades.csv"
            )),
        }
    }
}
