//! From a folder or a zip to a [`Package`]. Nothing here runs a program.

mod data;
mod maxima;
mod metadata;
mod programs;
mod settings;
mod tree;
mod unzip;

pub use crate::yaml::{Words, read as read_yaml};
pub use data::{Group, Item, MAX_TESTS, Test, link_equal, read_checks};
pub use metadata::{INI, Metadata, TIME_LIMIT, Version, YAML};
pub use programs::{Sources, extension, programs_in};
pub use settings::{Aggregation, Graded, Rule, Settings};
pub use tree::{DataFile, MAX_ENTRIES, Tree};

use super::Package;
use crate::compile::key;
use crate::error::{Error, Result};
use crate::text::path_name;
use std::collections::BTreeMap;
use std::path::Path;

/// Raised with any change to how a package is judged.
const REVISION: &str = "1";
const LONGEST_ID: usize = 100;

/// Whether a path is meant as a package, though it may be a damaged one.
pub fn is_package(path: &Path) -> bool {
    let has = |name| path.join(name).exists();
    has(YAML) || has(INI) || (crate::bundle::is_zip(path) && path.is_file())
}

pub fn open(path: &Path) -> Result<Package> {
    let package = open_unfinished(path)?;
    if package.tests.is_empty() {
        let remedy = if package.tree.has("generators") { ": run its generators first" } else { "" };
        return refuse!("{}: it has no test in data/secret{remedy}", path_name(path));
    }
    Ok(package)
}

/// One with no secret test opens too, and then has no tests at all.
pub(super) fn open_unfinished(path: &Path) -> Result<Package> {
    read(path).map_err(|error| match error {
        Error::Input(cause) => Error::Input(format!("{}: {cause}", path_name(path))),
        other => other,
    })
}

fn read(path: &Path) -> Result<Package> {
    let tree = std::sync::Arc::new(Tree::open(path)?);
    let metadata = Metadata::read(&tree)?;
    let validators = programs::output_validators(&tree, &metadata)?;
    let (root, tests) = data::read(&tree, &metadata, validators.is_empty())?;
    let mut grader = None;
    if root.all().any(|group| matches!(&group.rule, Rule::Graded(rule) if rule.is_custom)) {
        let Ok([only]) = <[_; 1]>::try_from(programs_in(&tree, "graders")?) else {
            return refuse!("`grading: custom` needs exactly one program in graders/");
        };
        grader = Some(Sources::read(&tree, &only)?);
    }
    let mut includes = BTreeMap::new();
    for entry in tree.list("include")?.into_iter().filter(|entry| entry.is_folder) {
        includes.insert(entry.name.clone(), Sources::read(&tree, &entry.path)?);
    }
    let programs = validators.iter().chain(&grader).chain(includes.values());
    let hashes = programs.map(Sources::hash).chain(tests.iter().map(Test::whole_hash));
    let rules = format!("{REVISION} {metadata:?} {root:?}");
    let hashes: Vec<_> = hashes.collect();
    let digest = key(hashes.iter().map(|hash| &hash.as_bytes()[..]).chain([rules.as_bytes()]));
    let (id, path) = (id_of(path), path.to_owned());
    let (time_limit, statement, seeded) = Default::default();
    let title = metadata.title.clone().or_else(|| super::statement::title(&tree));
    let title = title.unwrap_or(id.clone());
    Ok(Package {
        id,
        title,
        path,
        tree,
        metadata,
        root,
        tests,
        validators,
        grader,
        includes,
        digest,
        time_limit,
        statement,
        seeded,
    })
}

/// The name of the folder or the zip, in characters that are safe in a file's name and an address.
fn id_of(path: &Path) -> String {
    let real = path.canonicalize().unwrap_or_default();
    let named = if path.file_name().is_some() { path } else { &real };
    let name = if named.is_dir() { named.file_name() } else { named.file_stem() };
    let plain = |c: char| if c.is_ascii_alphanumeric() || "._-".contains(c) { c } else { '-' };
    let name = name.unwrap_or_default().to_string_lossy();
    let id: String = name.trim_start_matches('.').chars().take(LONGEST_ID).map(plain).collect();
    if id.is_empty() { "problem".into() } else { id }
}
