//! A problem in the ICPC package format. Only `catalog` and `cli` name it.

mod archive;
mod building;
pub mod check;
mod converters;
mod domjudge;
mod examples;
mod generator;
mod handout;
mod judging;
mod read;
mod record;
mod scope;
mod scoring;
mod seeded;
mod starter;
mod statement;
mod summary;
mod task;
mod template;
mod timing;
mod tokens;
mod view;

pub use converters::CONVERTERS;
pub use read::{is_package, open};
pub use record::Record;
pub use scope::Scope;
pub use seeded::{Series, generate};
pub use template::{Kind, template};
pub use view::STYLE;

use crate::error::Error;
use crate::statement::Statement;
use crate::text::printable;
use parking_lot::Mutex;
use read::{Group, Metadata, Sources, Test, Tree};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Package {
    id: String,
    title: String,
    /// As the user named it.
    path: PathBuf,
    tree: Arc<Tree>,
    metadata: Metadata,
    root: Group,
    tests: Vec<Test>,
    /// None is the default validator.
    validators: Vec<Sources>,
    grader: Option<Sources>,
    /// By the format's code for a language, or `default`.
    includes: BTreeMap<String, Sources>,
    digest: blake3::Hash,
    /// Once it has been worked out, for a package that states none.
    time_limit: Mutex<Option<f64>>,
    statement: Mutex<Option<Arc<Statement>>>,
    /// The latest, so that the solutions of one run meet the very same tests.
    seeded: Mutex<Option<(seeded::Series, Arc<Package>)>>,
}

impl Package {
    /// Removes what was unpacked for it. It judges nothing afterwards.
    pub fn close(&self) {
        self.tree.close();
    }

    /// The problem's own fault, in a test, a group or a program.
    fn fault(&self, place: &str, cause: &str, evidence: &str) -> Error {
        let summary = format!("the problem {} is at fault in {place}: {cause}", self.id);
        let evidence = printable(evidence.trim());
        let gap = if evidence.is_empty() { "" } else { "\n" };
        Error::Problem { summary, evidence: format!("{gap}{evidence}") }
    }
}
