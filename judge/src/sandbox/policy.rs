//! What a sandboxed program is, and what it may use.

use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

/// The most threads that a solution, or a compiler with all its processes, may have.
pub const MAX_THREADS: u64 = 128;

/// The `PATH` inside the sandbox.
pub const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// Readable by every program. `/usr` is not granted whole: `/usr/src` holds people's projects.
pub(super) const SYSTEM_PATHS: &[&str] = &[
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share/locale",
    "/usr/share/zoneinfo",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/timezone",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// One process.
    Solution,
    /// A problem's own program, which may start processes.
    Validator,
    /// May start processes, and write inside its own folder.
    Compiler,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Policy {
    pub role: Role,
    /// The program, as a path, and its arguments.
    pub command: Vec<String>,
    /// An interpreter to start once and fork for each process; `command` is used if it declines.
    pub warm_command: Option<Vec<String>>,
    /// The whole environment, but for `variables`.
    pub environment: Vec<(String, String)>,
    /// The user's own. They could make an interpreter load code, so a warm one never has them.
    pub variables: Vec<(String, String)>,
    /// Files and folders to read, besides the system's and the program's own.
    pub readable: Vec<PathBuf>,
    pub writable: Option<Quota>,
    /// The limit on resident bytes.
    pub memory: u64,
    /// The runtime keeps threads of its own that wake on timers even when the program is stuck.
    pub background_threads: bool,
    /// A sanitizer reserves terabytes that it never touches, and reads its own files in `/proc`.
    pub is_sanitized: bool,
}

impl Policy {
    pub(super) fn may_fork(&self) -> bool {
        self.role != Role::Solution
    }

    pub(super) fn may_write(&self) -> bool {
        self.role == Role::Compiler || self.writable.is_some()
    }
}

/// A folder to write in, and the most that it may hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Quota {
    pub folder: PathBuf,
    pub bytes: u64,
}

/// What one process may use. Time spent waiting for a core, or for the judge, is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeLimit {
    pub cpu: Duration,
    pub sleep: Duration,
}

impl TimeLimit {
    pub fn of(cpu: Duration) -> TimeLimit {
        TimeLimit { cpu, sleep: 2 * cpu + Duration::from_secs(1) }
    }
}
