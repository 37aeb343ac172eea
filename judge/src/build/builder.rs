//! From a submission to a program, through the cache.

use super::cache::{self, Cache, Entry};
use super::compiler::{Compiler, Failure, REJECTED, products};
use super::placeholders::Placeholders;
use super::prepare::Preparation;
use super::program::Launch;
use super::recognise::Code;
use super::source::Source;
use super::stage::{Disguises, Staged, stage};
use super::submission::Content;
use super::toolchain::{Toolchain, granted_by_row};
use super::{CompileError, Files, Form, Languages, MAX_SUBMISSION_BYTES, Program, Submission};
use super::{command, starter};
use crate::error::{Blame, Error, Result};
use crate::game::Task;
use crate::sandbox::{Cancel, Protection};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// The starter only tests the toolchain, so the user's limit is not for it.
const STARTER_CPU: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub struct Builder {
    languages: Languages,
    protection: Protection,
    compile_cpu: Duration,
    cache: Cache,
    toolchains: BTreeMap<String, OnceLock<Result<Arc<Toolchain>>>>,
    expects_many: AtomicBool,
}

/// One staged solution on its way through one toolchain.
struct Job<'a> {
    toolchain: &'a Toolchain,
    staged: &'a Staged,
    prepared: Option<PathBuf>,
    cpu: Duration,
    cancel: Option<&'a Cancel>,
}

impl Builder {
    pub fn new(
        languages: Languages,
        protection: Protection,
        compile_cpu: Duration,
    ) -> Result<Builder> {
        Ok(Builder {
            toolchains: languages.iter().map(|(id, _)| (id.to_owned(), OnceLock::new())).collect(),
            cache: Cache::open(protection)?,
            languages,
            protection,
            compile_cpu,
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

    /// The path of a language's tool.
    pub fn toolchain(&self, id: &str) -> Result<String> {
        Ok(self.find_toolchain(id)?.tool.display().to_string())
    }

    /// What programs may read of the toolchains that have been looked up so far.
    pub fn readable_roots(&self) -> Vec<PathBuf> {
        let found = self.toolchains.values().filter_map(OnceLock::get).flatten();
        found.flat_map(|toolchain| toolchain.readable.clone()).collect()
    }

    /// The inner error is the solution's fault, the outer one is not.
    pub fn build(
        &self,
        submission: &Submission,
        task: Task,
        form: Form,
        cancel: Option<&Cancel>,
    ) -> Result<Result<Program, CompileError>> {
        if !submission.code().map_or(form == Form::Protocol, |code| code.has_adapter(task, form)) {
            let (name, language) = (submission.name(), submission.language());
            return Err(Error::Input(format!("{name}: {task} has no {form} form for {language}")));
        }
        let (files, words, readable) = match &submission.content {
            Content::Code { language, code, other_files } => {
                return match stage(code, other_files, task, form) {
                    Ok(staged) => self.build_staged(language, staged, cancel),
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
        let (folder, launch) = (self.cache.folder(&files)?, Launch::Command(words));
        Ok(Ok(Program { folder, launch, readable, disguises: Disguises::default() }))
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
        id: &str,
        staged: Staged,
        cancel: Option<&Cancel>,
    ) -> Result<Result<Program, CompileError>> {
        let toolchain = self.find_toolchain(id)?;
        let language = &toolchain.language;
        let mut job = Job {
            toolchain: &toolchain,
            staged: &staged,
            prepared: None,
            cpu: self.compile_cpu,
            cancel,
        };
        let preparation =
            Preparation::of(&toolchain, &self.cache).filter(|_| staged.can_use_prepared);
        let prepare = || match &preparation {
            Some(preparation) => preparation.obtain(self.expects_many.load(Relaxed)),
            None => Ok(None),
        };
        let run_options = language.prepare.as_ref().map_or(&[][..], |recipe| &recipe.run_options);
        let cached = match language.compile.is_empty() {
            true => Some(Ok(staged.files.clone())),
            false => self.cache.get(job.key(&language.fast)),
        };
        if cached.is_none() || !run_options.is_empty() {
            job.prepared = prepare()?;
        }
        let files = match cached.map_or_else(|| self.compile(id, &job), Ok)? {
            Ok(files) => files,
            Err(error) => return Ok(Err(error)),
        };
        let placeholders = job.placeholders(run_options);
        let readable = toolchain.readable.iter().cloned().chain(job.prepared).collect();
        let launch = Launch::Built { toolchain, placeholders, afresh: staged.afresh };
        Ok(Ok(Program {
            folder: self.cache.folder(&files)?,
            launch,
            readable,
            disguises: staged.disguises,
        }))
    }

    /// Blames the solution only once the toolchain has shown that it works.
    fn compile(&self, id: &str, job: &Job) -> Result<Entry> {
        let language = &job.toolchain.language;
        let mut outcome = self.attempt(job, &language.fast)?;
        if outcome.as_ref().is_err_and(|failure| failure.limit.is_none())
            && self.try_starter(id, job, &language.fast)?.is_err()
        {
            let cannot =
                format!("the {} toolchain here cannot build a correct program", language.name);
            self.try_starter(id, job, &[])?.blame_host(cannot)?;
            outcome = self.attempt(job, &[])?;
        }
        for retry in &language.retry {
            let applies = |failure: &Failure| {
                failure.limit.is_none() && retry.when.iter().any(|words| failure.says(words))
            };
            if outcome.as_ref().is_err_and(applies) {
                outcome = self.attempt(job, &retry.options)?.or(outcome);
            }
        }
        let would_repeat = !outcome.as_ref().is_err_and(|failure| failure.limit.is_some());
        let entry = outcome.map_err(|failure| CompileError {
            message: failure.limit.unwrap_or_else(|| REJECTED.into()),
            diagnostics: String::from_utf8_lossy(&failure.output).into_owned(),
        });
        if would_repeat {
            self.cache.put(job.key(&language.fast), &entry);
        }
        Ok(entry)
    }

    fn attempt(&self, job: &Job, fast: &[String]) -> Result<Result<Files, Failure>> {
        let language = &job.toolchain.language;
        let options = language.prepare.as_ref().map_or(&[][..], |recipe| &recipe.compile_options);
        let compiler = Compiler {
            toolchain: job.toolchain,
            placeholders: job.placeholders(options).with_list("fast", fast.to_vec()),
            prepared: job.prepared.clone(),
            cpu: job.cpu,
            cancel: job.cancel,
        };
        let folder = self.cache.folder(&job.staged.files)?;
        if let Err(failure) = compiler.run(&language.compile, &folder)? {
            let output = job.staged.disguises.remove(&failure.output, folder.path()).into_bytes();
            return Ok(Err(Failure { output, ..failure }));
        }
        let products = products(&folder, &language.keep)?;
        if products.iter().map(|product| product.bytes).sum::<u64>() > MAX_SUBMISSION_BYTES {
            let limit = format!("the program is larger than {} MiB", MAX_SUBMISSION_BYTES >> 20);
            return Ok(Err(Failure { output: Vec::new(), limit: Some(limit) }));
        }
        let files =
            products.into_iter().map(|product| Ok((product.name, std::fs::read(product.path)?)));
        files.collect::<std::io::Result<Files>>().map(Ok).blame_host("cannot collect a build")
    }

    /// The inner error is what the compiler said. A language with no starter passes.
    fn try_starter(&self, id: &str, failed: &Job, fast: &[String]) -> Result<Result<(), String>> {
        let Some(starter) = starter(id, Task::Memory) else { return Ok(Ok(())) };
        let family = failed.toolchain.language.family;
        let sources = vec![Source::new(&starter.file_name, starter.source.as_bytes(), family)];
        let code = Code { family, sources };
        let staged = &stage(&code, &Files::new(), Task::Memory, code.forms(Task::Memory)[0])
            .map_err(Error::Host)?;
        let prepared = failed.prepared.clone().filter(|_| staged.can_use_prepared);
        let job = Job { staged, prepared, cpu: STARTER_CPU, ..*failed };
        if self.cache.get(job.key(fast)).is_none() {
            match self.attempt(&job, fast)? {
                Ok(files) => self.cache.put(job.key(fast), &Ok(files)),
                Err(failure) => {
                    return Ok(Err(String::from_utf8_lossy(&failure.output).into_owned()));
                }
            }
        }
        Ok(Ok(()))
    }
}

impl Job<'_> {
    fn key(&self, fast: &[String]) -> blake3::Hash {
        let Staged { files, main, sources, options, disguises, .. } = self.staged;
        let recipe = format!(
            "{} {fast:?} {main:?} {sources:?} {options:?} {disguises:?}",
            self.toolchain.identity
        );
        let contents = files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        cache::key(contents.chain([recipe.as_bytes()]))
    }

    fn placeholders(&self, prepared_options: &[String]) -> Placeholders {
        let all = self.toolchain.placeholders.clone();
        let all = all
            .with_list("main", self.staged.main.clone())
            .with_list("sources", self.staged.sources.clone())
            .with_list("options", self.staged.options.clone());
        let Some(prepared) = &self.prepared else { return all };
        let all = all.with("prepared", prepared.display());
        let options = all.command(prepared_options);
        all.with_list("prepared_options", options)
    }
}
