//! A solution that is ready to run.

use super::placeholders::Placeholders;
use super::stage::Renames;
use super::toolchain::{Toolchain, base_environment};
use crate::error::{Blame, Error, Result};
use crate::sandbox::{Cancel, Ending, Folder, Policy, Protection, Quota, Role, Sandbox, bytes_in};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug)]
pub struct Program {
    pub(super) folder: Folder,
    pub(super) launch: Launch,
    pub(super) readable: Vec<PathBuf>,
    pub(super) renames: Renames,
    /// Where in its folder it looks for files.
    pub(super) home: PathBuf,
    /// Its source may set timers, so that no timer can be put down to its runtime.
    pub(super) has_timers: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Launch {
    Command {
        words: Vec<String>,
        search_path: String,
    },
    Built {
        toolchain: Arc<Toolchain>,
        placeholders: Placeholders,
        /// In place of `{main}`, this starts each line of input afresh.
        afresh: Option<Vec<String>>,
    },
}

impl Program {
    pub(super) fn command(folder: Folder, launch: Launch, readable: Vec<PathBuf>) -> Program {
        let (renames, home, has_timers) = Default::default();
        Program { folder, launch, readable, renames, home, has_timers }
    }

    pub fn sandbox(&self, memory_bytes: u64, cancel: Option<&Cancel>) -> Result<Sandbox<'_>> {
        Sandbox::new(self.policy(memory_bytes), &self.folder, cancel)
    }

    /// As [`Program::sandbox`], and it may add that many bytes of files to its own folder.
    pub fn writing(&self, memory: u64, bytes: u64, cancel: Option<&Cancel>) -> Result<Sandbox<'_>> {
        if self.folder.protection() == Protection::UnusedUid {
            let cause = "a solution that may write files cannot be kept to its own folder";
            return Err(Error::Host(format!("this kernel has no Landlock, so {cause}")));
        }
        let folder = self.folder.path().to_owned();
        let bytes = bytes + bytes_in(&folder).unwrap_or(0);
        let writable = Some(Quota { folder, bytes });
        Sandbox::new(Policy { writable, ..self.policy(memory) }, &self.folder, cancel)
    }

    /// For a problem's own program, which also reads `data` and writes in a [`Program::scratch`].
    pub fn as_validator(
        &self,
        memory: u64,
        data: Vec<PathBuf>,
        scratch: Quota,
        cancel: Option<&Cancel>,
    ) -> Result<Sandbox<'_>> {
        let mut policy = Policy { role: Role::Validator, ..self.policy(memory) };
        policy.readable.extend(data);
        policy.environment.retain(|(name, _)| name != "TMPDIR");
        policy.environment.push(("TMPDIR".into(), scratch.folder.to_string_lossy().into()));
        Sandbox::new(Policy { writable: Some(scratch), ..policy }, &self.folder, cancel)
    }

    /// An empty folder that this program can be granted.
    pub fn scratch(&self) -> Result<Folder> {
        self.folder.sibling()
    }

    /// A file with no name, which the program may open again as `/dev/stdin`.
    pub fn unnamed_file(&self) -> io::Result<File> {
        tempfile::tempfile_in(self.folder.path())
    }

    /// A copy in a folder of its own, with copies of `files` under their names.
    pub fn copy_with<'a>(
        &self,
        files: impl IntoIterator<Item = (&'a str, &'a Path)>,
    ) -> Result<Program> {
        let mut folder = self.folder.duplicate()?;
        for (name, original) in files {
            let copied = folder.add_copy(self.home.join(name), original);
            copied.blame_host(format_args!("cannot copy {}", original.display()))?;
        }
        let Program { launch, readable, renames, home, .. } = self;
        let (launch, readable, renames) = (launch.clone(), readable.clone(), renames.clone());
        Ok(Program { folder, launch, readable, renames, home: home.clone(), ..*self })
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
            Launch::Command { .. } => None,
        }
    }

    fn policy(&self, memory: u64) -> Policy {
        let mut policy = Policy {
            role: Role::Solution,
            command: Vec::new(),
            warm_command: None,
            environment: Vec::new(),
            readable: self.readable.clone(),
            writable: None,
            memory,
            background_threads: true,
        };
        match &self.launch {
            Launch::Command { words, search_path } => {
                policy.command = words.clone();
                policy.environment = base_environment(self.folder.path(), search_path);
            }
            Launch::Built { toolchain, placeholders, .. } => {
                let language = &toolchain.language;
                let placeholders = placeholders.clone().with_memory(memory);
                policy.command = toolchain.command(&language.run, &placeholders);
                policy.warm_command =
                    language.warm.as_ref().map(|warm| toolchain.command(warm, &placeholders));
                policy.environment = toolchain.environment(self.folder.path(), &placeholders);
                policy.background_threads = language.background_threads && !self.has_timers;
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
