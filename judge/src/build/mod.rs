//! Source to runnable program: languages, adapters and the cache. It knows no score.

mod advice;
mod builder;
mod cache;
pub mod clutter;
mod command;
mod compiler;
mod encoding;
mod installation;
mod job;
mod language;
mod placeholders;
mod prepare;
mod probe;
mod program;
mod recognise;
mod source;
mod stage;
mod starter;
mod submission;
mod toolchain;

pub use advice::Symptom;
pub use builder::Builder;
pub use compiler::CompileError;
pub use language::{Language, Languages};
pub use program::Program;
pub use starter::{Starter, starter, statement};
pub use submission::{MAX_DEPTH, MAX_FILES, MAX_SOURCE_BYTES, MAX_SUBMISSION_BYTES, Submission};

use serde::{Deserialize, Serialize};

/// How a solution meets the judge.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Form {
    /// A whole program that speaks on standard input and output.
    Protocol,
    /// A function `play` that calls `faceup`.
    Function,
    /// A class `OptimalMemoryGame` with a method `findPairs`.
    Class,
}

/// Relative paths, with `/` between their parts, and contents.
type Files = Vec<(String, Vec<u8>)>;
