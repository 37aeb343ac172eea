//! A solution that is ready to run.

use super::placeholders::Placeholders;
use super::stage::Disguises;
use super::toolchain::{Toolchain, base_environment};
use crate::error::Result;
use crate::sandbox::{Cancel, Ending, Exit, Folder, Policy, Role, Sandbox};
use std::path::PathBuf;
use std::sync::Arc;

const FLUSH_HINT: &str = "Flush standard output after each line that needs a reply.";

#[derive(Debug)]
pub struct Program {
    pub(super) folder: Folder,
    pub(super) launch: Launch,
    pub(super) readable: Vec<PathBuf>,
    pub(super) disguises: Disguises,
}

#[derive(Debug)]
pub(super) enum Launch {
    Command(Vec<String>),
    Built {
        toolchain: Arc<Toolchain>,
        placeholders: Placeholders,
        /// The argument that makes the adapter start each case afresh, if it can.
        afresh: Option<&'static str>,
    },
}

impl Program {
    pub fn sandbox(&self, memory_bytes: u64, cancel: Option<&Cancel>) -> Result<Sandbox<'_>> {
        Sandbox::new(self.policy(memory_bytes), &self.folder, cancel)
    }

    /// A sandbox whose processes give each case fresh state, for a runtime that is slow to start.
    pub fn afresh_sandbox(
        &self,
        memory_bytes: u64,
        cancel: Option<&Cancel>,
    ) -> Result<Option<Sandbox<'_>>> {
        let Launch::Built { afresh: Some(argument), .. } = self.launch else { return Ok(None) };
        let mut policy = self.policy(memory_bytes);
        policy.command.push(argument.to_owned());
        Sandbox::new(policy, &self.folder, cancel).map(Some)
    }

    /// One sentence on how to flush in the solution's language.
    pub fn flush_hint(&self) -> &str {
        self.toolchain()
            .and_then(|toolchain| toolchain.language.flush.as_deref())
            .unwrap_or(FLUSH_HINT)
    }

    /// Whether the runtime itself gave up for want of memory.
    pub fn ran_out_of_memory(&self, ending: &Ending) -> bool {
        let status = match ending.exit {
            Exit::Status(status) => status,
            Exit::Signal(signal) => 128 + signal,
        };
        let stderr = String::from_utf8_lossy(&ending.stderr);
        let mut signs =
            self.toolchain().into_iter().flat_map(|found| &found.language.out_of_memory);
        signs.any(|sign| sign.status == status && stderr.contains(&sign.says))
    }

    /// Standard error as its author would know it: printable, with their file names and no adapter.
    pub fn tidy(&self, stderr: &[u8]) -> String {
        self.disguises.remove(stderr, self.folder.path())
    }

    fn toolchain(&self) -> Option<&Toolchain> {
        match &self.launch {
            Launch::Built { toolchain, .. } => Some(toolchain),
            Launch::Command(_) => None,
        }
    }

    fn policy(&self, memory: u64) -> Policy {
        let mut policy = Policy {
            role: Role::Solution,
            command: Vec::new(),
            warm_command: None,
            environment: base_environment(self.folder.path()),
            readable: self.readable.clone(),
            memory,
            background_threads: true,
        };
        match &self.launch {
            Launch::Command(words) => policy.command = words.clone(),
            Launch::Built { toolchain, placeholders, .. } => {
                let language = &toolchain.language;
                let placeholders = placeholders.clone().with_memory(memory);
                policy.command = toolchain.command(&language.run, &placeholders);
                policy.warm_command =
                    language.warm.as_ref().map(|warm| toolchain.command(warm, &placeholders));
                policy.environment = toolchain.environment(self.folder.path(), &placeholders);
                policy.background_threads = language.background_threads;
            }
        }
        policy
    }
}
