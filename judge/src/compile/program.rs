//! A solution that is ready to run.

use super::placeholders::Placeholders;
use super::stage::Renames;
use super::toolchain::{Toolchain, base_environment};
use super::{Conditions, sanitizer};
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
    pub(super) conditions: Conditions,
    /// By the judge or by its author.
    pub(super) is_sanitized: bool,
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
        let (renames, home, has_timers, conditions, is_sanitized) = Default::default();
        Program { folder, launch, readable, renames, home, has_timers, conditions, is_sanitized }
    }

    pub fn is_overheard(&self) -> bool {
        self.conditions.is_overheard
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
        let (home, conditions) = (home.clone(), self.conditions.clone());
        Ok(Program { folder, launch, readable, renames, home, conditions, ..*self })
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
        let text = String::from_utf8_lossy(stderr);
        let text = if self.is_sanitized { sanitizer::tidied(&text).into() } else { text };
        self.renames.remove(&text, self.folder.path())
    }

    pub fn was_stopped_by_sanitizer(&self, ending: &Ending) -> bool {
        self.is_sanitized && sanitizer::has_reported(&String::from_utf8_lossy(&ending.stderr))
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
            variables: match self.is_sanitized {
                true => sanitizer::variables(&self.conditions),
                false => self.conditions.variables.clone().into_iter().collect(),
            },
            is_sanitized: self.is_sanitized,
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
                let warm = language.warm.as_ref().filter(|_| !self.conditions.need_a_cold_start());
                policy.warm_command = warm.map(|warm| toolchain.command(warm, &placeholders));
                policy.environment = toolchain.environment(self.folder.path(), &placeholders);
                policy.background_threads = language.background_threads && !self.has_timers;
            }
        }
        if self.is_overheard() {
            // An adapter then holds none of the solution's prints back.
            policy.environment.push(("JUDGE_OVERHEARD".into(), "1".into()));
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
