//! From a submission to a program, through the cache.

use super::cache::Cache;
use super::compiler::REJECTED;
use super::job::{Job, PROBE_CPU};
use super::language::{Family, Row};
use super::prepare::Preparation;
use super::probe::probe;
use super::program::Launch;
use super::stage::{Adapter, Staged, stage};
use super::submission::Content;
use super::toolchain::{Toolchain, granted_by_row};
use super::{CompileError, Languages, Program, Submission, command, sanitizer, script};
use crate::error::{Error, Result};
use crate::file::Files;
use crate::sandbox::{Cancel, Protection, SYSTEM_PATH, TimeLimit};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const SANITIZED_BUILD_FACTOR: u32 = 3;

#[derive(Debug)]
pub struct Builder {
    languages: Languages,
    protection: Protection,
    compile_cpu: Duration,
    cache: Cache,
    toolchains: BTreeMap<String, OnceLock<Result<Arc<Toolchain>>>>,
    expects_many: AtomicBool,
}

impl Builder {
    pub fn new(languages: Languages, protection: Protection, cpu: Duration) -> Result<Builder> {
        Ok(Builder {
            toolchains: languages.iter().map(|(id, _)| (id.to_owned(), OnceLock::new())).collect(),
            cache: Cache::open(protection)?,
            languages,
            protection,
            compile_cpu: cpu,
            expects_many: AtomicBool::new(false),
        })
    }

    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    /// Says that enough builds are coming to pay for a precompiled header and the like.
    pub fn expect_many(&self) {
        self.expects_many.store(true, Relaxed);
    }

    /// The path of a language's tool, and the environment that it belongs to.
    pub fn toolchain(&self, id: &str) -> Result<String> {
        Ok(self.find_toolchain(id)?.to_string())
    }

    /// Changes with the tool, or the installed packages, of any language that runs such source.
    pub fn fingerprint(&self, id: &str) -> Option<String> {
        let (id, own) = self.languages.find(id)?;
        let is_alike = |(other, row): &Row| {
            *other == id || (row.family == own.family && own.family != Family::Other)
        };
        let found =
            self.languages.iter().filter(is_alike).flat_map(|row| self.find_toolchain(row.0));
        found.map(|toolchain| toolchain.fingerprint()).reduce(|all, one| all + &one)
    }

    /// Runs the least program in a language, since if that fails the host is at fault.
    /// Gives `false` if there is none to try.
    pub fn check_language(&self, id: &str) -> Result<bool> {
        const MEMORY: u64 = 256 << 20;
        let row = self.languages.iter().find(|(own, _)| *own == id);
        let Some(staged) = row.and_then(|(_, row)| probe(id, row.family)) else { return Ok(false) };
        let cause = match self.build_staged(id, staged, PROBE_CPU, None)? {
            Err(CompileError { message, diagnostics }) => format!("{message}\n{diagnostics}"),
            Ok(program) => match program.sandbox(MEMORY, None)?.run(TimeLimit::of(PROBE_CPU))? {
                ending if ending.succeeded() => return Ok(true),
                ending => format!("status {}\n{}", ending.status(), program.tidy(&ending.stderr)),
            },
        };
        let cause = cause.trim_end();
        Err(Error::Host(format!("{id} does not work here, even on an empty program: {cause}")))
    }

    pub fn protection(&self) -> Protection {
        self.protection
    }

    /// Fails if a program could read one of these, through the toolchains looked up so far.
    pub fn check_hidden(&self, secrets: &[PathBuf]) -> Result<()> {
        let found = self.toolchains.values().filter_map(OnceLock::get).flatten();
        let granted: Vec<_> = found.flat_map(|toolchain| toolchain.readable.clone()).collect();
        secrets.iter().try_for_each(|secret| self.protection.check_hidden(secret, &granted))
    }

    /// The inner error is the solution's fault, the outer one is not.
    pub fn build(
        &self,
        submission: &Submission,
        adapter: &Adapter,
        cancel: Option<&Cancel>,
    ) -> Result<Result<Program, CompileError>> {
        let conditions = submission.conditions.clone();
        let (files, words, readable) = match &submission.content {
            Content::Code { language, code, other_files } => {
                return match stage(code, other_files, adapter) {
                    Ok(staged) => {
                        let cpu = self.compile_cpu.max(adapter.compile_time);
                        let (staged, cpu) =
                            match conditions.sanitize.is_some() && submission.can_be_sanitized() {
                                true => (staged.sanitized(), cpu * SANITIZED_BUILD_FACTOR),
                                false => (staged, cpu),
                            };
                        let built = self.build_staged(language, staged, cpu, cancel)?;
                        let has_timers = code.may_set_timers();
                        Ok(built.map(|program| Program { has_timers, conditions, ..program }))
                    }
                    Err(problem) => Ok(Err(CompileError::plain(problem))),
                };
            }
            Content::Executable(bytes) => {
                (vec![("program".into(), bytes.clone())], vec!["./program".into()], Vec::new())
            }
            Content::Command { words, readable } => {
                let (words, mut readable) =
                    command::resolve(words, readable, |name| self.real_tool(name))?;
                // A command may start a language's runtime, such as `java`, which needs its settings.
                readable
                    .extend(self.languages.iter().flat_map(|(_, row)| granted_by_row(row, None)));
                (Files::new(), words, readable)
            }
        };
        let is_sanitized = match files.first() {
            Some((_, executable)) => sanitizer::is_in_executable(executable),
            None => command::is_sanitized(words[0].as_ref()),
        };
        let launch = Launch::Command { words, search_path: SYSTEM_PATH.into() };
        let program = Program::command(self.cache.folder(&files)?, launch, readable);
        Ok(Ok(Program { conditions, is_sanitized, ..program }))
    }

    /// A folder with a `run` script, or a `build` script that makes one.
    pub fn build_scripted(
        &self,
        files: Files,
        cpu: Duration,
        cancel: Option<&Cancel>,
    ) -> Result<Result<Program, CompileError>> {
        let tools = ["python", "c", "cpp"].into_iter().flat_map(|id| self.find_toolchain(id));
        script::build(files, &Vec::from_iter(tools), &self.cache, cpu, cancel)
    }

    /// What [`Builder::remember`] was given, unless the cache has let it go.
    pub fn recall<T: DeserializeOwned>(&self, key: blake3::Hash) -> Option<T> {
        serde_json::from_slice(&self.cache.get(key)?.first()?.1).ok()
    }

    pub fn remember(&self, key: blake3::Hash, value: &impl Serialize) {
        if let Ok(json) = serde_json::to_vec(value) {
            self.cache.put(key, &vec![(String::new(), json)]);
        }
    }

    fn find_toolchain(&self, word: &str) -> Result<Arc<Toolchain>> {
        let unknown = || Error::Input(format!("there is no language `{word}`"));
        let (id, language) = self.languages.find(word).ok_or_else(unknown)?;
        self.toolchains[id]
            .get_or_init(|| Toolchain::find(language, self.protection).map(Arc::new))
            .clone()
    }

    /// What stands behind the shim of a language's tool, called `python3` or just `python`.
    fn real_tool(&self, name: &str) -> Option<PathBuf> {
        let (id, _) = self.languages.iter().find(|(id, row)| row.tool == name || *id == name)?;
        Some(self.find_toolchain(id).ok()?.tool.clone())
    }

    fn build_staged(
        &self,
        language_id: &str,
        staged: Staged,
        cpu: Duration,
        cancel: Option<&Cancel>,
    ) -> Result<Result<Program, CompileError>> {
        let found = self.find_toolchain(language_id)?;
        let (language, cache) = (&found.language, &self.cache);
        let (toolchain, prepared) = (&*found, None);
        let mut job = Job { language_id, toolchain, cache, staged: &staged, prepared, cpu, cancel };
        let run_options = language.prepare.as_ref().map_or(&[][..], |recipe| &recipe.run_options);
        let cached = match language.compile.is_empty() {
            true => Some(staged.files.clone()),
            false => cache.get(job.key()),
        };
        if (cached.is_none() || !run_options.is_empty())
            && staged.can_use_prepared
            && let Some(preparation) = Preparation::of(toolchain, cache, &[])
        {
            job.prepared = preparation.obtain(self.expects_many.load(Relaxed))?;
        }
        let is_new = cached.is_none();
        let files = match cached.map_or_else(|| job.compile(), |files| Ok(Ok(files)))? {
            Ok(files) => files,
            Err(failure) => {
                let message = failure.limit.unwrap_or_else(|| REJECTED.into());
                return Ok(Err(CompileError { message, diagnostics: failure.output }));
            }
        };
        if is_new {
            cache.put(job.key(), &files);
        }
        let placeholders = job.placeholders(run_options);
        let readable = toolchain.readable.iter().cloned().chain(job.prepared).collect();
        let is_sanitized = staged.is_sanitized || sanitizer::is_in_row(language);
        let launch = Launch::Built { toolchain: found, placeholders, afresh: staged.afresh };
        let folder = cache.folder(&with_data(files, staged.data))?;
        let Staged { renames, home, .. } = staged;
        Ok(Ok(Program {
            renames,
            home,
            is_sanitized,
            ..Program::command(folder, launch, readable)
        }))
    }
}

/// Adds the author's files where they are not in the program's way.
fn with_data(mut program: Files, mut data: Files) -> Files {
    let top = |name: &String| name.split('/').next().map(str::to_owned);
    let taken: BTreeSet<_> = program.iter().map(|(name, _)| top(name)).collect();
    data.retain(|(name, _)| !taken.contains(&top(name)));
    program.append(&mut data);
    program
}
