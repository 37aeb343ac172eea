//! A contest in one folder, served by one process.

mod board;
mod clock;
mod config;
mod control;
mod folder;
mod plot;
mod queue;
mod results;
mod roster;
mod runs;
mod state;
mod store;
mod time;
mod timekeeper;
mod token;
mod web;
mod workers;

pub use folder::ContestFolder;
pub use web::Server;
