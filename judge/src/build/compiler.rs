//! Runs a toolchain's commands in the sandbox, and collects what they made.

use super::placeholders::Placeholders;
use super::toolchain::Toolchain;
use crate::error::{Blame, Error, Result};
use crate::sandbox::{Cancel, Ending, Exit, Folder, MAX_THREADS, Policy, Role, Sandbox, Stop};
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;
use walkdir::WalkDir;

pub const REJECTED: &str = "the compiler reported errors";
const MEMORY: u64 = 1 << 30;
/// A disk that cannot take this much more is full.
const ROOM: usize = 32 << 20;

/// Why a solution did not build. Both texts are printable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompileError {
    pub message: String,
    pub diagnostics: String,
}

impl CompileError {
    pub(super) fn plain(message: impl Into<String>) -> CompileError {
        CompileError { message: message.into(), diagnostics: String::new() }
    }
}

pub struct Compiler<'a> {
    pub toolchain: &'a Toolchain,
    pub placeholders: Placeholders,
    pub prepared: Option<PathBuf>,
    /// For all steps together.
    pub cpu: Duration,
    pub cancel: Option<&'a Cancel>,
}

/// A step that did not succeed.
pub struct Failure {
    pub output: Vec<u8>,
    /// The limit that it met, in words. Such a failure may not repeat on a quieter host.
    pub limit: Option<String>,
}

impl Failure {
    pub fn says(&self, words: &str) -> bool {
        String::from_utf8_lossy(&self.output).contains(words)
    }
}

impl Compiler<'_> {
    pub fn run(&self, steps: &[Vec<String>], folder: &Folder) -> Result<Result<(), Failure>> {
        let placeholders = self.placeholders.clone().with_memory(MEMORY);
        let mut cpu_left = self.cpu;
        for step in steps {
            let policy = Policy {
                role: Role::Compiler,
                command: self.toolchain.command(step, &placeholders),
                warm_command: None,
                environment: self.toolchain.environment(folder.path(), &placeholders),
                readable: self.toolchain.readable.iter().chain(&self.prepared).cloned().collect(),
                memory: MEMORY,
                background_threads: self.toolchain.language.background_threads,
            };
            let ending = Sandbox::new(policy, folder, self.cancel)?.run(cpu_left)?;
            if !ending.succeeded() {
                let mut failure = Failure { limit: self.limit_met(&ending), output: ending.stderr };
                if ["o space left", "quota exceeded"].iter().any(|words| failure.says(words)) {
                    // A source can make its compiler say anything, so the disk is asked too.
                    tempfile::tempfile_in(folder.path())
                        .and_then(|mut probe| probe.write_all(&vec![1; ROOM]))
                        .blame_host(format_args!("cannot build in {}", folder.path().display()))?;
                    failure.limit.get_or_insert_with(|| REJECTED.into());
                }
                return Ok(Err(failure));
            }
            cpu_left = cpu_left.saturating_sub(ending.cpu);
        }
        Ok(Ok(()))
    }

    fn limit_met(&self, ending: &Ending) -> Option<String> {
        let excess = match (ending.stop, ending.exit) {
            (None, Exit::Status(_)) => return None,
            (None, Exit::Signal(signal)) => format!("was ended by signal {signal}"),
            (Some(Stop::Memory), _) => format!("needed more than {} MiB of memory", MEMORY >> 20),
            (Some(Stop::Threads), _) => format!("started more than {MAX_THREADS} threads"),
            (Some(Stop::Noise), _) => "printed too many messages".into(),
            (Some(Stop::Idle(_)), _) => "waited for something that never came".into(),
            (Some(Stop::Time | Stop::Asked), _) => {
                format!("needed more than {} s of CPU time", self.cpu.as_secs_f64())
            }
        };
        Some(format!("the compiler {excess}"))
    }
}

/// A regular file that a compiler left behind.
pub struct Product {
    pub name: String,
    pub path: PathBuf,
    pub bytes: u64,
}

/// The files that match `patterns`, or all if there are none. Links are never followed, and
/// nothing can change meanwhile, since all the compiler's processes have ended.
pub fn products(folder: &Folder, patterns: &[String]) -> Result<Vec<Product>> {
    let patterns: Vec<_> =
        patterns.iter().flat_map(|pattern| glob::Pattern::new(pattern)).collect();
    let unreadable = |cause| Error::Host(format!("cannot collect a build: {cause}"));
    let mut found = Vec::new();
    for entry in WalkDir::new(folder.path()).sort_by_file_name() {
        let entry = entry.map_err(unreadable)?;
        let name = entry.path().strip_prefix(folder.path()).ok().and_then(|name| name.to_str());
        let is_wanted =
            |name: &&str| patterns.is_empty() || patterns.iter().any(|one| one.matches(name));
        if let Some(name) = name.filter(is_wanted).filter(|_| entry.file_type().is_file()) {
            let bytes = entry.metadata().map_err(unreadable)?.len();
            found.push(Product { name: name.to_owned(), path: entry.into_path(), bytes });
        }
    }
    Ok(found)
}
