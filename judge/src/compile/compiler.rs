//! Runs a toolchain's commands in the sandbox, and collects what they made.

use super::placeholders::Placeholders;
use super::toolchain::Toolchain;
use crate::error::{Error, Result};
use crate::sandbox::{
    Cancel, Ending, Exit, Folder, MAX_THREADS, Policy, Role, Sandbox, Stop, TimeLimit,
};
use std::path::PathBuf;
use std::time::Duration;
use walkdir::WalkDir;

pub const REJECTED: &str = "the compiler reported errors";
const MEMORY: u64 = 1 << 30;

/// Why a solution did not build. Both texts are printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError {
    pub message: String,
    pub diagnostics: String,
}

impl CompileError {
    pub fn plain(message: impl Into<String>) -> CompileError {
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
#[derive(Default)]
pub struct Failure {
    pub output: String,
    /// The limit that it met, in words.
    pub limit: Option<String>,
    /// Of all the steps so far.
    pub cpu: Duration,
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
                variables: Vec::new(),
                is_sanitized: false,
                writable: None,
                memory: MEMORY,
                background_threads: self.toolchain.language.background_threads,
            };
            let ending = Sandbox::new(policy, folder, self.cancel)?.run(TimeLimit::of(cpu_left))?;
            cpu_left = cpu_left.saturating_sub(ending.cpu);
            if !ending.succeeded() {
                folder.check_whole()?;
                let output = String::from_utf8_lossy(&ending.stderr).into_owned();
                let (limit, cpu) = (self.limit_met(&ending), self.cpu - cpu_left);
                return Ok(Err(Failure { output, limit, cpu }));
            }
        }
        Ok(Ok(()))
    }

    fn limit_met(&self, ending: &Ending) -> Option<String> {
        let excess = match (ending.stop, ending.exit) {
            (None, Exit::Status(_)) => return None,
            (None, Exit::Signal(signal)) => format!("was ended by signal {signal}"),
            (Some(Stop::Memory), _) => format!("needed more than {} MiB of memory", MEMORY >> 20),
            (Some(Stop::Threads), _) => format!("started more than {MAX_THREADS} threads"),
            (Some(Stop::Noise | Stop::Files), _) => "printed too many messages".into(),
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
