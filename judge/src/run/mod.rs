//! Suites, the play loop, verdicts and scores. It prints nothing and ends in one [`Report`].

mod config;
mod dialogue;
mod engine;
mod plan;
mod play;
mod pool;
mod questions;
mod record;
mod saved;
mod settings;
pub mod tasks;
pub mod testdata;
mod trial;
mod verdict;

pub use config::{AnyCase, Config, Seed, TaskConfig, read_toml};
pub use dialogue::Dialogue;
pub use engine::Engine;
pub use plan::{Case, Limits, MAX_GAMES, Plan};
pub use pool::in_order;
pub use questions::Questions;
pub use record::*;
pub use settings::Settings;
pub use trial::{Conversation, Progress};
pub use verdict::{Fault, Verdict};

/// The seed of a run that names none.
pub const DEFAULT_SEED: u64 = 1;
