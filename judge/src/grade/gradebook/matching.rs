//! Whose work each row of a sheet is about. Where that is unclear, it is nobody's.

use super::people::Person;
use crate::grade::layout::{Layout, Origin};
use crate::grade::listed;
use crate::grade::name::{could_be, letters, team};
use crate::grade::roster::Student;
use crate::table::Table;
use std::collections::{BTreeSet, HashMap};

#[derive(Default)]
pub struct Matches {
    /// Places in the roster, by the id in the sheet.
    students: HashMap<String, usize>,
    /// By place in the roster.
    doubts: HashMap<usize, String>,
}

impl Matches {
    /// `teams` is the column of Moodle's teams, if the work was done in teams.
    pub fn of(
        table: &Table,
        people: &[Person],
        teams: Option<usize>,
        students: &[Student],
    ) -> Matches {
        let index = Index::of(table, people, teams, students);
        let mut doubts = HashMap::new();
        let mut claims = HashMap::<&str, BTreeSet<usize>>::new();
        for (place, student) in students.iter().enumerate() {
            match index.owners(student) {
                Ok(owners) => owners.iter().for_each(|owner| {
                    claims.entry(&owner.id).or_default().insert(place);
                }),
                Err(doubt) => _ = doubts.insert(place, doubt),
            }
        }
        let mut matched = HashMap::new();
        for person in people {
            match Vec::from_iter(claims.remove(&*person.id).unwrap_or_default())[..] {
                [place] => _ = matched.insert(person.id.clone(), place),
                ref rivals => doubts.extend(rivals.iter().map(|&place| {
                    (place, format!("other work could also be that of {}", person.who()))
                })),
            }
        }
        Matches { students: matched, doubts }
    }

    pub fn student_of(&self, person: &Person) -> Option<usize> {
        self.students.get(&person.id).copied()
    }

    pub fn join(&mut self, person: &Person, student: usize) {
        self.students.insert(person.id.clone(), student);
    }

    pub fn doubt_about(&self, student: usize) -> Option<&String> {
        self.doubts.get(&student)
    }
}

/// The people, by what their work may be filed under.
struct Index<'a> {
    table: &'a Table,
    teams: Option<usize>,
    by_id: HashMap<&'a str, &'a Person>,
    by_login: HashMap<&'a str, Vec<&'a Person>>,
    by_team: HashMap<String, Vec<&'a Person>>,
    /// Anonymous marking gives everyone in the download the same name.
    is_anonymous: bool,
}

impl<'a> Index<'a> {
    fn of(
        table: &'a Table,
        people: &'a [Person],
        teams: Option<usize>,
        students: &[Student],
    ) -> Index<'a> {
        let by_id = people.iter().map(|person| (&*person.id, person)).collect();
        let named = students.iter().filter(|student| student.layout == Layout::Moodle);
        let names: BTreeSet<_> = named.clone().map(|student| &student.name).collect();
        let is_anonymous = names.len() == 1 && named.count() > 1;
        let (by_login, by_team) = Default::default();
        let mut index = Index { table, teams, by_id, by_login, by_team, is_anonymous };
        for person in people {
            for login in &person.logins {
                index.by_login.entry(login).or_default().push(person);
            }
            index.by_team.entry(team(index.team_of(person))).or_default().push(person);
        }
        index.by_team.remove("");
        index
    }

    fn team_of(&self, person: &Person) -> &'a str {
        self.teams.map_or("", |column| self.table.rows[person.row].cell(column))
    }

    /// Those who get this student's grade, or why that is unclear.
    fn owners(&self, student: &Student) -> Result<Vec<&'a Person>, String> {
        let with_id = self.by_id.get(student.id.trim_start_matches('0')).copied();
        match (student.layout, with_id) {
            (Layout::Plain, _) => {
                let owners = self.by_login.get(&*student.id.to_lowercase());
                all_of_one(owners.cloned().unwrap_or_default(), Person::who)
            }
            (Layout::Moodle, _) if self.teams.is_some() => self.members(student, with_id),
            (Layout::Moodle, Some(person)) if self.is_someone_else(student, person) => {
                Err(format!("the sheet has {} under that number", person.name))
            }
            _ => Ok(Vec::from_iter(with_id)),
        }
    }

    /// A team's number may also be some participant's, so only its name counts.
    fn members(
        &self,
        student: &Student,
        with_id: Option<&'a Person>,
    ) -> Result<Vec<&'a Person>, String> {
        let name = team(&student.name);
        let Some(members) = self.by_team.get(&name) else {
            // Before Moodle 4.1, each member had a copy under their own number.
            let is_own_copy = |person: &&Person| {
                let own = name.strip_prefix(&format!("{}-", team(self.team_of(person))));
                own.is_some() || name == team(&person.name)
            };
            return Ok(Vec::from_iter(with_id.filter(is_own_copy)));
        };
        let outsider = with_id.filter(|person| team(self.team_of(person)) != name);
        let is_added_to = student.uploads.iter().any(|(label, _)| label.origin == Origin::Plain);
        match outsider.filter(|_| is_added_to) {
            Some(person) => Err(format!("the added file could be that of {}", person.who())),
            None => all_of_one(members.clone(), |person| self.team_of(person).to_owned()),
        }
    }

    fn is_someone_else(&self, student: &Student, person: &Person) -> bool {
        let is_anonymous = self.is_anonymous || letters(&student.name) == letters(&person.title);
        !is_anonymous && !could_be(&student.name, &person.name)
    }
}

/// The people, if they all go by one name.
fn all_of_one(
    people: Vec<&Person>,
    name: impl Fn(&Person) -> String,
) -> Result<Vec<&Person>, String> {
    let names: BTreeSet<_> = people.iter().map(|person| name(person)).collect();
    match names.len() {
        0 | 1 => Ok(people),
        _ => Err(format!("it could be any of {}", listed(&Vec::from_iter(names), 5))),
    }
}
