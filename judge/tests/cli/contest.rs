//! `judge contest` and `judge serve`, through real sockets, a real database and a real browser.

mod access;
mod archive;
mod ceremony;
mod clock;
mod guards;
pub mod host;
mod in_browser;
mod judging;
mod leaks;
mod mishaps;
mod problems;
mod set;
mod setup;
mod slow_runs;
mod storage;
mod teams;
mod tries;
mod visits;
