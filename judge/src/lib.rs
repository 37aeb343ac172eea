//! A sandboxed, seeded grader for the Memory card game.
//!
//! To test a strategy in-process against the judge's own referee, start with [`strategy`]. That
//! module and [`game`] are the library's stable part; the others serve the `judge` program.

#[macro_use]
mod macros;

pub mod build;
pub mod cli;
pub mod compare;
pub mod contest;
pub mod error;
pub mod export;
pub mod file;
pub mod game;
pub mod grade;
pub mod report;
pub mod run;
pub mod sandbox;
pub mod strategy;
pub mod table;
pub mod text;
