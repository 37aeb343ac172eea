//! From a name to a problem.

use crate::compile::{Language, Languages, Submission};
use crate::error::Result;
use crate::memory;
use crate::problem::{Outcome, Problem, Terms};
use crate::text::excerpt;
use serde_with::{DeserializeFromStr, SerializeDisplay};
use std::collections::BTreeMap;
use std::{fmt, ops, str};
use strum::VariantArray;

/// What the problems' drawings need on a page.
pub use memory::{SCRIPT, STYLE};

const LONGEST_ID: usize = 100;

/// A problem that is at hand. It lives as long as the process, and is known by its id.
#[derive(Clone, Copy, SerializeDisplay, DeserializeFromStr)]
pub struct Task(&'static dyn Problem);

/// The usual one first.
pub fn all() -> impl DoubleEndedIterator<Item = Task> {
    memory::game::Task::VARIANTS.iter().map(|task| Task(task))
}

pub fn find(name: &str) -> Option<Task> {
    all().find(|task| task.id().eq_ignore_ascii_case(name))
}

/// What a source shows itself to be for.
pub fn evident(submission: &Submission) -> Option<Task> {
    find(memory::evident_task(submission)?.into())
}

/// Also for a problem that is not at hand.
pub fn terms(id: &str) -> Terms {
    let plain = Terms { test: "test", unit: "unit", least_waste: 1.0, is_measured: false };
    find(id).map_or(plain, |task| task.terms())
}

/// The built-in languages with the user's own.
pub fn languages(custom: &BTreeMap<String, Language>) -> Result<Languages> {
    Languages::with(custom.clone(), memory::KEYWORDS)
}

/// With its details, if its problem is at hand.
pub fn read_outcome(json: &str) -> Result<Outcome, String> {
    let outcome: Outcome = serde_json::from_str(json).map_err(|cause| cause.to_string())?;
    let is_plain = |c: char| c.is_alphanumeric() || "._-".contains(c);
    if !(1..=LONGEST_ID).contains(&outcome.task.len()) || !outcome.task.chars().all(is_plain) {
        return Err(format!("`{}` cannot be a task's name", excerpt(&outcome.task)));
    }
    let details = find(&outcome.task).map(|task| task.read_details(json)).transpose();
    Ok(Outcome { details: details.map_err(|cause| cause.to_string())?, ..outcome }.with_tests())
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
        let known = || Vec::from_iter(all().map(|task| task.id())).join(", ");
        find(name).ok_or_else(|| {
            format!("there is no task `{}`; the tasks are {}", excerpt(name), known())
        })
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
        self.id() == other.id()
    }
}

impl Eq for Task {}
