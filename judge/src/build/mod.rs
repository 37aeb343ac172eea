//! Source to runnable program: languages, adapters and the cache. It knows no score.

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
