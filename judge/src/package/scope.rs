//! Which of a package's tests are judged.

use super::Package;
use super::seeded::{GROUP, Series};
use crate::problem::{Plan, Selection};
use crate::text::{counted, excerpt};
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Scope {
    /// As far as the package's rules go on after a failure.
    Standard,
    /// Every test, with the same verdict and score.
    All,
    /// One test, or all in one group.
    Named { name: String },
    /// Each is shown, also if it is accepted.
    Samples,
    /// Tests that its generator makes from the seed.
    Seeded { games: u32 },
}

impl Selection for Scope {
    fn is_scored(&self) -> bool {
        matches!(self, Scope::Standard | Scope::All)
    }

    fn describe(&self) -> String {
        match self {
            Scope::Standard => "the standard suite".into(),
            Scope::All => "all tests".into(),
            Scope::Named { name } => format!("only {}", excerpt(name)),
            Scope::Samples => "the samples".into(),
            Scope::Seeded { games } => counted(*games, "seeded test"),
        }
    }
}

impl From<Scope> for Plan {
    fn from(scope: Scope) -> Plan {
        Plan(Arc::new(scope))
    }
}

impl Scope {
    pub(super) fn of(plan: &Plan) -> Result<Scope, String> {
        let own = (&*plan.0 as &dyn Any).downcast_ref().cloned();
        own.or((*plan == Plan::default()).then_some(Scope::Standard)).ok_or_else(|| {
            let chosen = plan.0.describe();
            format!("a package has its own tests, not {chosen}; --game names one, such as sample/1, and --games makes more")
        })
    }

    /// The tests to make, unless they are the package's own.
    pub(super) fn series(&self, seed: u64) -> Option<Series> {
        let indices = match self {
            Scope::Seeded { games } => 0..*games,
            Scope::Named { name } => {
                let index: u32 = name.strip_prefix(GROUP)?.strip_prefix('/')?.parse().ok()?;
                index..index.saturating_add(1)
            }
            _ => return None,
        };
        Some(Series { seed, indices })
    }

    /// The places of its tests.
    pub(super) fn places(&self, package: &Package) -> Result<Range<usize>, String> {
        let name = match self {
            Scope::Named { name } => name,
            Scope::Samples => "sample",
            _ => return Ok(package.root.tests.clone()),
        };
        // As a shell completes it, it is a path.
        let whole = name.trim_end_matches('/');
        let inner = whole.rsplit_once("data/").map_or(whole, |(_, inner)| inner);
        let find = |name: &str| {
            let test = package.tests.iter().position(|test| test.name == name);
            let group = || package.root.all().skip(1).find(|group| group.name == name);
            test.map(|place| place..place + 1).or_else(|| Some(group()?.tests.clone()))
        };
        find(whole).or_else(|| find(inner.strip_suffix(".in").unwrap_or(inner))).ok_or_else(|| {
            let like = package.tests.iter().find(|test| test.name.contains(inner));
            let example = &like.unwrap_or(&package.tests[0]).name;
            format!("{} has no test `{}`; one of its tests is {example}", package.id, excerpt(name))
        })
    }
}
