//! The judge's own failures, which are never a solution's verdict.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The user asked for something wrong, or gave a bad file.
    #[error("{0}")]
    Input(String),
    /// The judge or its host failed: a missing compiler, a full disk.
    #[error("{0}")]
    Host(String),
    /// A problem's own program failed. `evidence` may give a secret test away.
    #[error("{summary}{evidence}")]
    Problem { summary: String, evidence: String },
}

impl Error {
    /// As much of it as a student may read.
    pub fn in_public(&self) -> String {
        match self {
            Error::Problem { summary, .. } => summary.clone(),
            other => other.to_string(),
        }
    }

    /// What a panic is reported as.
    pub fn own_fault() -> Error {
        Error::Host("this is a fault in the judge itself".into())
    }
}

/// Keeps a panic in `work` from ending more than that.
pub fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Error::own_fault()))
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Says whose fault a lower-level error is, and what was being done.
pub trait Blame<T> {
    fn blame_input(self, context: impl Display) -> Result<T>;
    fn blame_host(self, context: impl Display) -> Result<T>;
}

impl<T, E: Display> Blame<T> for Result<T, E> {
    fn blame_input(self, context: impl Display) -> Result<T> {
        self.map_err(|cause| Error::Input(format!("{context}: {cause}")))
    }

    fn blame_host(self, context: impl Display) -> Result<T> {
        self.map_err(|cause| Error::Host(format!("{context}: {cause}")))
    }
}
