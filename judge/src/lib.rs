//! A sandboxed, seeded grader for programs, with the Memory card game built in.
//!
//! To test a strategy in-process against the judge's own referee, start with [`strategy`].

#[macro_use]
mod macros;

mod axis;
mod bundle;
mod catalog;
mod cli;
mod compare;
mod compile;
mod contest;
mod elf;
mod error;
mod export;
mod file;
mod grade;
mod handout;
mod markup;
mod memory;
mod package;
mod problem;
mod report;
mod run;
mod sandbox;
mod sheet;
mod similar;
mod statement;
mod table;
mod text;
mod tune;
mod yaml;

pub use cli::main;
pub use memory::{game, strategy};

#[cfg(test)]
#[path = "../tests/unit/mod.rs"]
mod tests;
