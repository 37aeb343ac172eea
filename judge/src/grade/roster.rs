//! From a download's entries to its students.

use super::archive::{Archive, Entry, Kind};
use super::layout::{Label, Layout};
use super::path::{has_extension, stem};
use crate::build::clutter::is_litter;
use crate::text::{self, counted, excerpt, one_line};
use jiff::civil::DateTime;
use std::collections::{BTreeMap, BTreeSet};

const MAX_RECEIPT_BYTES: u64 = 4096;
/// Files beside the students' that are the teacher's own.
const TEACHERS_EXTENSIONS: &[&str] = &["csv", "tsv", "xls", "xlsx", "ods", "toml", "json", "log"];
const TEACHERS_STEMS: &[&str] = &["readme", "license", "index", "thumbs", "desktop", "makefile"];
/// What one student's project holds, and a class does not.
const PROJECT_STEMS: &[&str] = &["src", "main", "solution", "memory", "findpairs"];
/// A lone folder with more in it than this is a class, whatever the names.
const SMALL_PROJECT: usize = 5;
const PLATFORMS: [Layout; 3] = [Layout::Moodle, Layout::Blackboard, Layout::Canvas];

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
    pub late: Option<bool>,
    pub submitted: Option<DateTime>,
    pub uploads: Vec<Upload<'a>>,
    pub notes: Vec<String>,
}

pub type Upload<'a> = (Label, &'a Entry);

/// An entry, with its path below the folder that wraps the whole class.
type Item<'a> = (&'a str, &'a Entry);

impl<'a> Roster<'a> {
    /// `title` is the download's own name.
    pub fn of(download: &'a Archive, title: &str, layout: Option<Layout>) -> Roster<'a> {
        let items = unwrapped(download, title);
        let layout = layout.unwrap_or_else(|| detect(&items));
        let mut notes = download.notes.clone();
        let (mut labelled, mut plain) = (BTreeMap::new(), BTreeMap::new());
        for &(path, entry) in &items {
            let (group, label) = match (layout.label(path), plain_label(path, entry)) {
                (Some(label), _) => (&mut labelled, label),
                // A folder that only holds the platform's entries is nobody's.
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
        students.sort_by_cached_key(|one| (super::unaccented(&one.name), one.id.clone()));
        Roster { layout, students, notes }
    }
}

impl<'a> Student<'a> {
    fn new(id: String, layout: Layout, uploads: Vec<Upload<'a>>) -> Student<'a> {
        let newest = uploads.iter().map(|(label, _)| label).max_by_key(|label| label.attachment);
        let name = newest.map(|label| &label.name).filter(|name| !name.is_empty()).unwrap_or(&id);
        let (name, late) = (one_line(name), newest.and_then(|label| label.late));
        Student { id, name, layout, late, submitted: None, uploads, notes: Vec::new() }
    }

    /// A receipt opens with `Name: Jo Roe (jroe)`. Without one, the id is what follows the title.
    fn read_receipt(&mut self, download: &Archive, title_length: usize) {
        let receipts = self.uploads.iter().filter(|(label, _)| label.path.is_empty());
        let named = receipts.rev().find_map(|(_, entry)| {
            let Kind::File { place, .. } = &entry.kind else { return None };
            let receipt = text::decode(&download.read(place, MAX_RECEIPT_BYTES).ok()?);
            let (_, person) = receipt.lines().next()?.split_once(':')?;
            let (name, user) = person.trim().strip_suffix(')')?.rsplit_once('(')?;
            Some((one_line(name.trim()), user.to_owned()))
        });
        let (name, user) = named.unzip();
        let user = user.filter(|user| self.id.ends_with(&format!("_{user}")));
        self.id = user.unwrap_or_else(|| self.id[title_length..].to_owned());
        self.name = name.unwrap_or_else(|| one_line(&self.id));
    }

    fn keep_last_attempt(&mut self) {
        let attempts: BTreeSet<_> = self.uploads.iter().map(|(label, _)| label.attempt).collect();
        self.submitted = attempts.last().copied().flatten();
        self.uploads.retain(|(label, _)| label.attempt == self.submitted);
        if attempts.len() > 1 {
            self.notes.push(format!("the last of {} counts", counted(attempts.len(), "attempt")));
        }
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

fn top(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

/// A folder's name is its student's, and so is a file's without the extension.
fn plain_label(path: &str, entry: &Entry) -> Option<Label> {
    let (id, own_path) = match (path.split_once('/'), &entry.kind) {
        (Some(parts), _) => parts,
        (None, Kind::Folder | Kind::Unreadable(_)) => (path, ""),
        (None, _) if has_extension(path, TEACHERS_EXTENSIONS) => return None,
        (None, _) if TEACHERS_STEMS.contains(&&*stem(path).to_lowercase()) => return None,
        (None, _) => (stem(path), path),
    };
    Some(Label { id: id.to_owned(), path: own_path.to_owned(), ..Label::default() })
}

fn plain_ids(items: &[Item]) -> BTreeSet<String> {
    items.iter().filter_map(|(path, entry)| Some(plain_label(path, entry)?.id)).collect()
}

/// Steps into a lone folder for as long as it holds the class, and not one student's work.
fn unwrapped<'a>(download: &'a Archive, title: &str) -> Vec<Item<'a>> {
    let tidy = |items: Vec<Item<'a>>| -> Vec<Item<'a>> {
        items.into_iter().filter(|(path, _)| !is_litter(top(path))).collect()
    };
    let mut items = tidy(download.entries.iter().map(|entry| (&*entry.path, entry)).collect());
    while let Some(lone) = only(plain_ids(&items)) {
        let prefix = format!("{lone}/");
        let below = |&(path, entry): &Item<'a>| Some((path.strip_prefix(&prefix)?, entry));
        let inside: Vec<Item> = items.iter().filter_map(below).collect();
        let is_repository = inside.iter().any(|(path, _)| *path == ".git");
        let inside = tidy(inside);
        let ids = plain_ids(&inside);
        let is_telling = |id: &String| PROJECT_STEMS.contains(&&*id.to_lowercase());
        let is_project =
            ids.len() <= SMALL_PROJECT && (is_repository || ids.iter().any(is_telling));
        let is_class = (lone == title && !inside.is_empty()) || (ids.len() > 1 && !is_project);
        if !is_class || PLATFORMS.iter().any(|layout| layout.label(&lone).is_some()) {
            break;
        }
        items = inside;
    }
    items
}

fn only(mut all: BTreeSet<String>) -> Option<String> {
    all.pop_first().filter(|_| all.is_empty())
}

fn detect(items: &[Item]) -> Layout {
    let is_handed_in =
        |(path, entry): &&Item| is_content(entry) && plain_label(path, entry).is_some();
    let files: Vec<&str> = items.iter().filter(is_handed_in).map(|(path, _)| *path).collect();
    let tops: BTreeSet<&str> = files.iter().map(|path| top(path)).collect();
    let fits = |layout: &Layout| {
        let unlabelled = files.iter().filter(|path| layout.label(path).is_none());
        let strays = unlabelled.map(|path| top(path)).collect::<BTreeSet<_>>().len();
        match layout {
            Layout::Canvas => 2 * strays < tops.len() && !merely_resembles_canvas(&files),
            _ => strays < tops.len(),
        }
    };
    PLATFORMS.into_iter().find(fits).unwrap_or(Layout::Plain)
}

/// People also write `roe_2027_01_memory.py` and `hw_1_2_roe.py`, but then the numbers repeat.
fn merely_resembles_canvas(files: &[&str]) -> bool {
    let labels: Vec<Label> = files.iter().filter_map(|path| Layout::Canvas.label(path)).collect();
    let ids: BTreeSet<_> = labels.iter().map(|label| &label.id).collect();
    let names: BTreeSet<_> = labels.iter().map(|label| &label.name).collect();
    let attachments: BTreeSet<_> = labels.iter().map(|label| label.attachment).collect();
    names.len() >= 2 * ids.len() || (labels.len() > 1 && ids.len() + attachments.len() == 2)
}
