//! `judge contest` and `judge serve`, through real sockets, a real database and a real browser.

mod access;
mod clock;
mod guards;
pub mod host;
mod in_browser;
mod judging;
mod setup;
mod slow_runs;
mod storage;
