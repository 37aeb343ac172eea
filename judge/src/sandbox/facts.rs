//! How a process ended. These are measurements; the verdict is decided elsewhere.

use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub exit: Exit,
    /// Why the sandbox killed the process, if it did.
    pub stop: Option<Stop>,
    pub cpu: Duration,
    /// How long it slept or was blocked while the judge waited for it, as far as samples show.
    pub sleep: Duration,
    /// Peak resident size in bytes.
    pub peak_memory: u64,
    /// The start and the end of standard error.
    pub stderr: Vec<u8>,
    pub stderr_bytes: u64,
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
    /// It wrote more than anyone could follow.
    Noise,
    /// It filled its folder.
    Files,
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

    /// As a shell gives it: a signal is 128 plus its number.
    pub fn status(&self) -> i32 {
        match self.exit {
            Exit::Status(status) => status,
            Exit::Signal(signal) => 128 + signal,
        }
    }

    /// It ended as if someone had asked it to, which may have been itself or anyone on the host.
    pub fn was_interrupted(&self) -> bool {
        let requests = [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM];
        self.stop.is_none() && requests.contains(&(self.status() - 128))
    }

    pub fn says(&self, words: &str) -> bool {
        String::from_utf8_lossy(&self.stderr).contains(words)
    }
}
