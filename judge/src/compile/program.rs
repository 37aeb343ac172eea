//! A solution that is ready to run.

use super::placeholders::Placeholders;
use super::stage::Renames;
use super::toolchain::{Toolchain, base_environment};
use crate::error::Result;
use crate::sandbox::{Cancel, Ending, Folder, Policy, Role, SYSTEM_PATH, Sandbox};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug)]
pub struct Program {
    pub(super) folder: Folder,
    pub(super) launch: Launch,
    pub(super) readable: Vec<PathBuf>,
    pub(super) renames: Renames,
}

#[derive(Debug)]
pub(super) enum Launch {
    Command(Vec<String>),
    Built {
        toolchain: Arc<Toolchain>,
        placeholders: Placeholders,
        /// In place of `{main}`, this starts each line of input afresh.
        afresh: Option<Vec<String>>,
    },
}

impl Program {
    pub fn sandbox(&self, memory_bytes: u64, cancel: Option<&Cancel>) -> Result<Sandbox<'_>> {
        Sandbox::new(self.policy(memory_bytes), &self.folder, cancel)
    }

    /// A sandbox whose processes give each line of input fresh state, for a runtime that is slow to start.
    pub fn afresh(&self, memory: u64, cancel: Option<&Cancel>) -> Result<Option<Sandbox<'_>>> {
        let Launch::Built { toolchain, placeholders, afresh: Some(main) } = &self.launch else {
            return Ok(None);
        };
        let placeholders = placeholders.clone().with_memory(memory).with_list("main", main.clone());
        let command = toolchain.command(&toolchain.language.run, &placeholders);
        let policy = Policy { command, ..self.policy(memory) };
        Sandbox::new(policy, &self.folder, cancel).map(Some)
    }

    /// Fails if the host has taken any of the program's files away.
    pub fn check_whole(&self) -> Result<()> {
        self.folder.check_whole()
    }

    /// Whether the runtime itself gave up for want of memory.
    pub fn ran_out_of_memory(&self, ending: &Ending) -> bool {
        let mut signs =
            self.toolchain().into_iter().flat_map(|found| &found.language.out_of_memory);
        signs.any(|sign| sign.status == ending.status() && ending.says(&sign.says))
    }

    /// Standard error as its author would know it: printable, with their file names and no adapter.
    pub fn tidy(&self, stderr: &[u8]) -> String {
        self.renames.remove(&String::from_utf8_lossy(stderr), self.folder.path())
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
            environment: base_environment(self.folder.path(), SYSTEM_PATH),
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
        let home = self.folder.path().to_string_lossy().into_owned();
        for (name, value) in [("HOME", home), ("USER", "solution".into())] {
            if policy.environment.iter().all(|(given, _)| given != name) {
                policy.environment.push((name.into(), value));
            }
        }
        policy
    }
}
