//! Runs a built solution on a package's tests, with the validators that go with them.

mod dialogue;
mod evidence;
mod grader;
mod relay;
mod seated;
mod session;
mod spool;
mod station;
mod worker;

pub use dialogue::{Said, Speaker};
pub use evidence::{Evidence, Excerpt};
pub use grader::Grader;
pub use relay::ACCEPTS;
pub use session::{Keep, Pace, Session};
pub use spool::spool;
pub use station::{Reported, Station};
pub use worker::{USUAL_OUTPUT_BYTES, validate};

use crate::problem::{Fault, Verdict};

/// How a solution did on one test.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub fault: Option<Fault>,
    /// Of the slowest pass.
    pub cpu_seconds: f64,
    pub reported: Reported,
    pub evidence: Option<Box<Evidence>>,
}

impl Run {
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict)
    }
}
