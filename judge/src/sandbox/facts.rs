//! How a process ended. These are measurements; the verdict is decided elsewhere.

use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub exit: Exit,
    /// Why the sandbox killed the process, if it did.
    pub stop: Option<Stop>,
    pub cpu: Duration,
    /// Peak resident size in bytes.
    pub peak_memory: u64,
    /// The start and the end of standard error.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Status(i32),
    Signal(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    /// The judge had seen enough.
    Asked,
    Time,
    Memory,
    Threads,
    /// A compiler wrote more diagnostics than anyone could read.
    Noise,
    Idle(Idle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Idle {
    /// It waited for input while the judge waited for output.
    AwaitingInput,
    /// It slept through the wall limit.
    Asleep,
    /// It closed its output and then did neither work nor exit.
    OutputClosed,
}

impl Ending {
    pub fn succeeded(&self) -> bool {
        self.stop.is_none() && self.exit == Exit::Status(0)
    }
}
