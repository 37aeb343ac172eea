//! A contest in one folder, served by one process.

mod archive;
mod board;
mod clics;
mod clock;
mod config;
mod control;
mod creation;
mod domjudge;
mod folder;
mod marks;
mod plot;
mod problem_set;
mod programs;
mod proposal;
mod queue;
mod results;
mod reveal;
mod roster;
mod rules;
mod runs;
mod slip;
mod state;
mod store;
mod time;
mod timekeeper;
mod token;
mod web;
mod workers;

pub use config::parse_address;
pub use creation::{DEFAULT_PORT, NewContest};
pub use folder::ContestFolder;
pub use web::Server;
