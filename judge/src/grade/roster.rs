//! From a download's entries to its students.

use super::archive::{Archive, Entry, Kind};
use super::canvas::Names;
use super::class::{Class, labels, plain_label, top};
use super::lateness::When;
use super::layout::{Label, Layout};
use super::listed;
use super::name::unaccented;
use crate::text::{self, counted, excerpt, one_line};
use jiff::civil::DateTime;
use std::collections::BTreeMap;

const MAX_RECEIPT_BYTES: u64 = 4096;

pub struct Roster<'a> {
    pub layout: Layout,
    /// By name, then by id.
    pub students: Vec<Student<'a>>,
    pub notes: Vec<String>,
}

pub struct Student<'a> {
    pub id: String,
    pub name: String,
    /// Plain for one who was put among a platform's files by hand.
    pub layout: Layout,
    pub when: When,
    /// One that the platform granted.
    pub extension: Option<DateTime>,
    /// Those of the latest attempt.
    pub uploads: Vec<Upload<'a>>,
    /// The other attempts in the download, oldest first.
    pub earlier: Vec<(When, Vec<Upload<'a>>)>,
    /// What is said of those when only the latest counts.
    pub passed_over: Option<String>,
    pub notes: Vec<String>,
}

pub type Upload<'a> = (Label, &'a Entry);

impl<'a> Roster<'a> {
    pub fn of(download: &Archive, Class { layout, items }: Class<'a>, sheet: &Names) -> Roster<'a> {
        let labels = labels(layout, &items, sheet);
        let mut notes = download.notes.clone();
        let (mut labelled, mut plain) = (BTreeMap::new(), BTreeMap::new());
        for (path, entry) in items {
            let (group, label) = match (labels.get(top(path)), plain_label((path, entry))) {
                (Some(label), _) => {
                    let own_path = format!("{}{}", label.path, &path[top(path).len()..]);
                    let path = own_path.trim_start_matches('/').to_owned();
                    (&mut labelled, Label { path, ..label.clone() })
                }
                // An empty folder among a platform's entries is nobody's.
                (None, _) if layout != Layout::Plain && !is_content(entry) => continue,
                (None, Some(label)) => (&mut plain, label),
                (None, None) => {
                    notes.push(format!("left out `{}`: it is no student's", excerpt(path)));
                    continue;
                }
            };
            group.entry(label.id.clone()).or_insert_with(Vec::new).push((label, entry));
        }
        let title_length = shared_title(labelled.keys());
        let mut students: Vec<Student> = Vec::new();
        for (id, uploads) in labelled {
            let mut student = Student::new(id, layout, uploads);
            if layout == Layout::Blackboard {
                student.read_receipt(download, title_length);
                student.keep_last_attempt();
            }
            student.keep_last_submission();
            student.uploads.extend(plain.remove(&student.id).unwrap_or_default());
            students.push(student);
        }
        for (id, uploads) in plain {
            let mut student = Student::new(id, Layout::Plain, uploads);
            if layout != Layout::Plain {
                student.notes.push(format!("not named as {layout} names a submission"));
            }
            students.push(student);
        }
        students.sort_by_cached_key(|one| (unaccented(&one.name), one.id.clone()));
        Roster { layout, students, notes }
    }
}

impl<'a> Student<'a> {
    pub fn new(id: String, layout: Layout, uploads: Vec<Upload<'a>>) -> Student<'a> {
        let newest = uploads
            .iter()
            .map(|(label, _)| label)
            .max_by_key(|label| (label.late, label.attachment));
        let name = newest.map(|label| &label.name).filter(|name| !name.is_empty()).unwrap_or(&id);
        let (name, late) = (one_line(name), newest.and_then(|label| label.late));
        let (extension, earlier, passed_over, notes) = Default::default();
        let when = When { late, ..When::default() };
        Student { id, name, layout, when, extension, uploads, earlier, passed_over, notes }
    }

    /// A receipt opens with `Name: Jo Roe (jroe)`. Without one, the id is what follows the title.
    fn read_receipt(&mut self, download: &Archive, title_length: usize) {
        let receipts = self.uploads.iter().filter(|(label, _)| label.path.is_empty());
        let named = receipts.rev().find_map(|(_, entry)| {
            let Kind::File { place, .. } = &entry.kind else { return None };
            let receipt = text::decode(&download.read(place, MAX_RECEIPT_BYTES).ok()?).into_owned();
            let (_, person) = receipt.lines().next()?.split_once(':')?;
            let (name, user) = person.trim().strip_suffix(')')?.rsplit_once('(')?;
            Some((one_line(name.trim()), user.to_owned()))
        });
        let (name, user) = named.unzip();
        let user = user.filter(|user| self.id.ends_with(&format!("_{user}")));
        self.id = user.unwrap_or_else(|| self.id[title_length..].to_owned());
        self.name = name.unwrap_or_else(|| one_line(&self.id));
    }

    /// A download from Canvas holds one submission each, so files that differ in lateness are from
    /// two downloads.
    fn keep_last_submission(&mut self) {
        let earlier = self.uploads.extract_if(.., |(label, _)| label.late != self.when.late);
        let earlier = Vec::from_iter(earlier);
        if let Some((first, _)) = earlier.first() {
            let names = Vec::from_iter(earlier.iter().map(|(label, _)| excerpt(&label.path)));
            self.passed_over = Some(format!("not judged: {}", listed(&names, 5)));
            self.earlier.push((When { late: first.late, ..When::default() }, earlier));
        }
    }

    fn keep_last_attempt(&mut self) {
        let mut attempts = BTreeMap::<_, Vec<Upload>>::new();
        self.uploads.drain(..).for_each(|one| attempts.entry(one.0.attempt).or_default().push(one));
        let note = format!("the last of {} counts", counted(attempts.len(), "attempt"));
        self.passed_over = (attempts.len() > 1).then_some(note);
        (self.when.submitted, self.uploads) = attempts.pop_last().unwrap_or_default();
        let attempt = |(submitted, uploads)| (When { submitted, ..When::default() }, uploads);
        self.earlier = attempts.into_iter().map(attempt).collect();
    }
}

/// The length of what all ids begin with, up to an underscore.
fn shared_title<'a>(ids: impl Iterator<Item = &'a String> + Clone) -> usize {
    let first = ids.clone().next().map_or("", String::as_str);
    let mut ends = first.rmatch_indices('_').map(|(at, _)| at + 1);
    ends.find(|&end| ids.clone().all(|id| id.starts_with(&first[..end]))).unwrap_or(0)
}

fn is_content(entry: &Entry) -> bool {
    !matches!(entry.kind, Kind::Folder | Kind::Clutter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    /// Each student's id and entries.
    fn rows(paths: impl Iterator<Item = String>) -> Vec<(String, Vec<String>)> {
        let mut download = Archive::default();
        download.entries.extend(paths.map(|path| Entry { path, kind: Kind::Link }));
        let class = Class::find(&download, "class", None, &Names::new()).unwrap();
        let students = Roster::of(&download, class, &Names::new()).students.into_iter();
        let paths = |uploads: Vec<Upload>| uploads.iter().map(|one| one.1.path.clone()).collect();
        students.map(|student| (student.id, paths(student.uploads))).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_name_that_one_student_chooses_touches_anothers_row(
            names in prop::collection::vec(
                r"((al|1|7|901|LATE|Al_7_assignsubmission_file|HW_al_attempt_2027-03-09-09-30-00)[_/]){0,4}(a\.py|text\.html|main\.c)",
                1..12,
            ),
        ) {
            for [al, bo, cy] in [
                ["Al_7_assignsubmission_file_", "Bo_8_assignsubmission_file_", "Cy_9_assignsubmission_file_"],
                ["al_7_901_", "bo_8_902_", "cy_9_90#_"],
                ["team_1_70_901_", "team_2_80_902_", "zed_9_90#_"],
                ["HW_al_attempt_2027-03-01-09-30-00_", "HW_bo_attempt_2027-03-01-09-30-00_", "HW_cy_attempt_2027-03-01-09-30-00_"],
                ["al/", "bo/", "cy/"],
            ] {
                let class = |names: &[String]| {
                    let own = (3..).zip(names).map(|(upload, name)| {
                        cy.replace("90#", &(900 + upload).to_string()) + name
                    });
                    rows([al, bo].map(|prefix| format!("{prefix}a.py")).into_iter().chain(own))
                };
                let (plain, odd) = (class(&["a.py".into()]), class(&names));
                prop_assert_eq!(&odd[..2], &plain[..2]);
                prop_assert_eq!((odd.len(), &odd[2].0), (3, &plain[2].0));
            }
        }
    }
}
