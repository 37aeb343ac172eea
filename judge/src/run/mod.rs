//! Settles the settings, has a problem judge a solution, and gathers the outcomes. It prints nothing.

mod config;
mod engine;
mod saved;
mod settings;

pub use config::{AnyCase, Config, Seed, read_toml};
pub use engine::Engine;
pub use saved::{Report, SCHEMA};
pub use settings::Settings;
