//! From a name or a path to a problem.

use crate::compile::{Language, Languages, Submission};
use crate::error::Result;
use crate::package::{self, Package};
use crate::problem::{Details, Outcome, Plan, Problem, Terms};
use crate::text::{excerpt, path_name};
use crate::{file, memory};
use parking_lot::RwLock;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_with::{DeserializeFromStr, SerializeDisplay};
use std::any::Any;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, ops, str};
use strum::VariantArray;

/// What the problems' drawings need on a page.
pub use memory::SCRIPT;
pub const STYLES: [&str; 2] = [memory::STYLE, package::STYLE];

const LONGEST_ID: usize = 100;

/// The packages that this process has opened, each with the name that it was given by.
static OPENED: RwLock<Vec<(String, &'static Package)>> = RwLock::new(Vec::new());

/// A problem that is at hand. It lives as long as the process, and is known by its id.
#[derive(Clone, Copy, SerializeDisplay, DeserializeFromStr)]
pub struct Task(&'static dyn Problem);

/// The built-in tasks, the usual one first.
pub fn all() -> impl DoubleEndedIterator<Item = Task> {
    memory::game::Task::VARIANTS.iter().map(|task| Task(task))
}

pub fn built_in(name: &str) -> Option<Task> {
    all().find(|task| task.id().eq_ignore_ascii_case(name))
}

fn opened(name: &str) -> Option<Task> {
    let opened = OPENED.read();
    let is_it = |(given, package): &&(String, &Package)| {
        given == name || package.id().eq_ignore_ascii_case(name)
    };
    opened.iter().find(is_it).map(|(_, package)| Task(*package))
}

/// Among the open packages and the built-in tasks. It reads no file, so the name may be anyone's.
pub fn find(name: &str) -> Option<Task> {
    opened(name).or_else(|| built_in(name))
}

/// A built-in task by its name, or else the package at that path from `base`.
pub fn open(name: &str, base: &Path) -> Result<Task> {
    if let Some(task) = built_in(name) {
        return Ok(task);
    }
    let path = base.join(name);
    if !path.exists() {
        return refuse!("{}", no_such_task(name));
    }
    let is_same = |other: &Path| other.canonicalize().ok() == path.canonicalize().ok();
    let known = OPENED.read().iter().map(|(_, it)| *it).find(|it| it.path().is_some_and(is_same));
    let package =
        known.map_or_else(|| package::open(&path).map(|it| &*Box::leak(it.into())), Ok)?;
    let rival =
        opened(package.id()).and_then(|other| other.0.path()).filter(|other| !is_same(other));
    OPENED.write().push((name.to_owned(), package));
    match rival {
        Some(other) => refuse!(
            "{} and {} are both called {}: rename one",
            path_name(other),
            path_name(&path),
            package.id()
        ),
        None => Ok(Task(package)),
    }
}

/// Another version of an open package. Its id leads to it only after [`promote`].
pub fn open_version(path: &Path) -> Result<Task> {
    let package = &*Box::leak(package::open(path)?.into());
    OPENED.write().push((String::new(), package));
    Ok(Task(package))
}

pub fn promote(task: Task) {
    OPENED.write().sort_by_key(|(_, package)| Task(*package) != task);
}

/// Closes a version that will not be used.
pub fn discard(task: Task) {
    OPENED.write().extract_if(.., |(_, it)| Task(*it) == task).for_each(|(_, it)| it.close());
}

/// Whether a file or a folder is meant as a package, though it may be a damaged one.
pub use package::is_package;

/// Removes what was unpacked for the open packages.
pub fn close() {
    OPENED.write().drain(..).for_each(|(_, package)| package.close());
}

/// Whether a package of that name, though not open, lies here or beside one that is.
pub fn is_nearby(name: &str) -> bool {
    let opened = OPENED.read();
    let folders =
        opened.iter().filter_map(|(_, it)| it.path()).map(file::folder_of).chain([Path::new(".")]);
    let entries = folders.flat_map(Path::read_dir).flatten().flatten().map(|entry| entry.path());
    let is_named =
        |path: &Path| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name));
    entries.into_iter().any(|path| is_named(&path) && package::is_package(&path))
}

fn no_such_task(name: &str) -> String {
    let known = Vec::from_iter(all().map(|task| task.id())).join(", ");
    format!(
        "there is no task `{}`; the tasks are {known}, or give the path of a problem package",
        excerpt(name)
    )
}

/// A package may have the name of a built-in task, as an exported one does.
fn is_of_package(outcome: &Outcome) -> bool {
    outcome.details.as_deref().is_some_and(|details| (details as &dyn Any).is::<package::Record>())
}

/// An outcome's problem, if that is at hand.
pub fn of(outcome: &Outcome) -> Option<Task> {
    if is_of_package(outcome) { opened(&outcome.task) } else { built_in(&outcome.task) }
}

/// The same, or else the package from where the outcome says that it was.
pub fn reopen(outcome: &Outcome) -> Result<Task> {
    match (of(outcome), &outcome.given.task) {
        (Some(task), _) => Ok(task),
        (None, Some(path)) if is_of_package(outcome) => open(path, Path::new("")),
        _ => refuse!("{}", no_such_task(&outcome.task)),
    }
}

/// What a source shows itself to be for.
pub fn evident(submission: &Submission) -> Option<Task> {
    built_in(memory::evident_task(submission)?.into())
}

/// Also for a problem that is not at hand.
pub fn terms(outcome: &Outcome) -> Terms {
    of(outcome).map_or(Terms::PLAIN, |task| task.terms())
}

/// The built-in languages with the user's own.
pub fn languages(custom: &BTreeMap<String, Language>) -> Result<Languages> {
    Languages::with(custom.clone(), memory::KEYWORDS)
}

/// With its details, if its kind of problem is known.
pub fn read_outcome(json: &str) -> Result<Outcome, String> {
    read_stated_outcome(json).map(Outcome::with_tests)
}

/// The same, without the tests that its details imply.
pub fn read_stated_outcome(json: &str) -> Result<Outcome, String> {
    let outcome: Outcome = serde_json::from_str(json).map_err(|cause| cause.to_string())?;
    let is_plain = |c: char| c.is_alphanumeric() || "._-".contains(c);
    if !(1..=LONGEST_ID).contains(&outcome.task.len()) || !outcome.task.chars().all(is_plain) {
        return Err(format!("`{}` cannot be a task's name", excerpt(&outcome.task)));
    }
    let details = read_details(json, &outcome.task).map_err(|cause| cause.to_string())?;
    Ok(Outcome { details, ..outcome })
}

fn read_details(json: &str, task: &str) -> serde_json::Result<Option<Arc<dyn Details>>> {
    #[derive(Deserialize)]
    struct Kind {
        package: Option<IgnoredAny>,
    }
    Ok(match serde_json::from_str::<Kind>(json)?.package {
        Some(_) => Some(Arc::new(serde_json::from_str::<package::Record>(json)?)),
        None if built_in(task).is_some() => {
            Some(Arc::new(serde_json::from_str::<memory::Record>(json)?))
        }
        None => None,
    })
}

/// The plan that `outcome` was judged on.
pub fn read_plan(json: &str, outcome: &Outcome) -> serde_json::Result<Plan> {
    Ok(match outcome.details {
        _ if is_of_package(outcome) => serde_json::from_str::<package::Scope>(json)?.into(),
        Some(_) => serde_json::from_str::<memory::Choice>(json)?.into(),
        None => Plan(Arc::new(serde_json::from_str::<Value>(json)?)),
    })
}

impl Default for Task {
    fn default() -> Task {
        Task(&memory::game::Task::Memory)
    }
}

impl ops::Deref for Task {
    type Target = &'static dyn Problem;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl str::FromStr for Task {
    type Err = String;

    fn from_str(name: &str) -> Result<Task, String> {
        find(name).ok_or_else(|| no_such_task(name))
    }
}

impl fmt::Display for Task {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.id())
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.id())
    }
}

impl PartialEq for Task {
    fn eq(&self, other: &Task) -> bool {
        (self.id(), self.path()) == (other.id(), other.path())
    }
}

impl Eq for Task {}
