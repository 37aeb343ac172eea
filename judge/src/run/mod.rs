//! Settles the settings, has a problem judge a solution, and gathers the outcomes. It prints nothing.

mod config;
mod crash;
mod engine;
mod fixed;
mod late;
mod saved;
mod settings;
mod streamed;

pub use config::{AnyCase, Config, Seed, read_toml};
pub use engine::Engine;
pub use fixed::TIME_LIMITS;
pub use late::{CutOff, LatePolicy, Loss, parse_length, parse_time, quoted_or_not};
pub use saved::{Report, SCHEMA};
pub use settings::{CORES, Settings};
