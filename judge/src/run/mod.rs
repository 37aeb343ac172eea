//! Suites, the play loop, verdicts and scores. It prints nothing and ends in one [`Report`].

mod plan;
mod record;
mod verdict;

pub use plan::{Case, Limits, Plan};
pub use record::*;
pub use verdict::Verdict;

/// The seed of a run that names none.
pub const DEFAULT_SEED: u64 = 1;
