//! One staged solution on its way through one toolchain.

use super::MAX_SUBMISSION_BYTES;
use super::cache::{self, Cache};
use super::compiler::{Compiler, Failure, products};
use super::language::Family;
use super::placeholders::Placeholders;
use super::prepare::Preparation;
use super::probe::probe;
use super::stage::Staged;
use super::toolchain::Toolchain;
use crate::error::{Blame, Error, Result};
use crate::file::Files;
use crate::sandbox::Cancel;
use std::path::PathBuf;
use std::time::Duration;

/// The probe only tests the toolchain, so the user's limit is not for it.
pub const PROBE_CPU: Duration = Duration::from_secs(60);
/// What compilers say of a shortage that may be over by the time that the host is examined.
const PASSING_TROUBLE: &str = "temporarily unavailable|annot allocate memory|o space left\
    |Input/output error|terminated program|signal: |native thread|new OS thread";

#[derive(Clone)]
pub struct Job<'a> {
    pub language_id: &'a str,
    pub toolchain: &'a Toolchain,
    pub cache: &'a Cache,
    pub staged: &'a Staged,
    pub prepared: Option<PathBuf>,
    pub cpu: Duration,
    pub cancel: Option<&'a Cancel>,
}

pub type Attempt = Result<Files, Failure>;

impl Job<'_> {
    pub fn key(&self) -> blake3::Hash {
        let Staged { files, main, sources, options, .. } = self.staged;
        let recipe = format!("{} {main:?} {sources:?} {options:?}", self.toolchain.identity);
        let contents = files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        cache::key(contents.chain([recipe.as_bytes()]))
    }

    pub fn placeholders(&self, prepared_options: &[String]) -> Placeholders {
        let (language, all) = (&self.toolchain.language, self.toolchain.placeholders.clone());
        let all = match self.staged.is_heavy {
            true => (all.with_list("heavy", language.heavy.options.clone()))
                .with_heavy_overhead(language.heavy.overhead_mib.into()),
            false => all.with_list("quick_start", language.quick_start.clone()),
        };
        let all = all
            .with_list("main", self.staged.main.clone())
            .with_list("sources", self.staged.sources.clone())
            .with_list("options", self.staged.options.clone());
        let Some(prepared) = &self.prepared else { return all };
        let all = all.with("prepared", prepared.display());
        let options = all.command(prepared_options);
        all.with_list("prepared_options", options)
    }

    /// Blames the solution only if the toolchain shows, there and then, that it works.
    pub fn compile(&self) -> Result<Attempt> {
        let fast = &self.toolchain.language.fast[..];
        let lacks_fast = cache::key([self.toolchain.identity.as_bytes(), &b"no fast options"[..]]);
        // A sanitizer cannot be linked statically.
        let goes_without = self.staged.is_sanitized || self.cache.get(lacks_fast).is_some();
        let fast = if goes_without { &[] } else { fast };
        let mut attempt = self.attempt(fast)?;
        if let Err(failure) = &attempt
            && regex!(PASSING_TROUBLE).is_match(&failure.output)
        {
            attempt = self.attempt(fast)?;
        }
        let failure = match attempt {
            Err(failure) if failure.limit.is_none() => failure,
            settled => return Ok(settled),
        };
        if self.try_probe(fast)?.is_ok() {
            return self.retry(failure);
        }
        if let Err(Failure { output, limit, .. }) = self.try_probe(&[])? {
            let (name, cause) = (&self.toolchain.language.name, limit.unwrap_or(output));
            let how = if self.staged.is_sanitized { " with sanitizers" } else { "" };
            let problem = format!("the {name} toolchain here cannot build a correct program{how}");
            return Err(Error::Host(format!("{problem}: {cause}")));
        }
        self.cache.put(lacks_fast, &Files::new());
        self.attempt(&[])?.map_or_else(|failure| self.retry(failure), |files| Ok(Ok(files)))
    }

    /// Tries the language's other dialects, until the tries together have used the limit.
    fn retry(&self, mut reported: Failure) -> Result<Attempt> {
        let (mut said, mut spent) = (reported.output.clone(), reported.cpu);
        for retry in &self.toolchain.language.retry {
            let applies =
                retry.when.is_empty() || retry.when.iter().any(|words| said.contains(words));
            if !applies || reported.limit.is_some() || spent > self.cpu_limit() {
                continue;
            }
            let mut job = self.clone();
            if let Some(more) = Preparation::of(self.toolchain, self.cache, &retry.prepare)
                && !retry.prepare.is_empty()
            {
                job.prepared = more.obtain(true)?;
            }
            let failure = match job.attempt(&retry.options)? {
                Ok(files) => return Ok(Ok(files)),
                Err(failure) => failure,
            };
            said += &failure.output;
            spent += failure.cpu;
            // A dialect that gets past the first error, and on to a later one, is the author's.
            let first = errors(&failure).next();
            if errors(&reported).position(|one| Some(one) == first) > Some(0) {
                reported = failure;
            }
        }
        Ok(Err(reported))
    }

    fn cpu_limit(&self) -> Duration {
        self.cpu * self.toolchain.language.compile_time_factor.map_or(1, |by| by.get().into())
    }

    fn attempt(&self, options: &[String]) -> Result<Attempt> {
        let language = &self.toolchain.language;
        let prepared = language.prepare.as_ref().map_or(&[][..], |recipe| &recipe.compile_options);
        let compiler = Compiler {
            toolchain: self.toolchain,
            placeholders: self.placeholders(prepared).with_list("fast", options.to_vec()),
            prepared: self.prepared.clone(),
            cpu: self.cpu_limit(),
            cancel: self.cancel,
        };
        let names: Vec<_> = options.iter().filter_map(|option| option_name(option)).collect();
        let mut steps = language.compile.clone();
        for step in steps.iter_mut().filter(|step| step.iter().any(|word| word == "{fast}")) {
            step.retain(|word| option_name(word).is_none_or(|name| !names.contains(&name)));
        }
        if self.staged.is_sanitized {
            // Its reports need the symbols.
            steps
                .iter_mut()
                .for_each(|step| step.retain(|word| !["-s", "-static"].contains(&&**word)));
        }
        let folder = self.cache.folder(&self.staged.files)?;
        if let Err(failure) = compiler.run(&steps, &folder)? {
            let output = self.staged.renames.remove(&failure.output, folder.path());
            return Ok(Err(Failure { output, ..failure }));
        }
        let products = products(&folder, &language.keep)?;
        if products.iter().map(|product| product.bytes).sum::<u64>() > MAX_SUBMISSION_BYTES {
            let limit = format!("the program is larger than {} MiB", MAX_SUBMISSION_BYTES >> 20);
            return Ok(Err(Failure { limit: Some(limit), ..Failure::default() }));
        }
        let files =
            products.into_iter().map(|product| Ok((product.name, std::fs::read(product.path)?)));
        let files =
            files.collect::<std::io::Result<Files>>().blame_host("cannot collect a build")?;
        // A part of the program may be missing if files are gone. Only a user's own steps move them.
        if language.family != Family::Other {
            folder.check_whole()?;
        }
        Ok(Ok(files))
    }

    /// A language with no probe passes.
    fn try_probe(&self, options: &[String]) -> Result<Attempt> {
        let Some(staged) = probe(self.language_id, self.toolchain.language.family) else {
            return Ok(Ok(Files::new()));
        };
        let staged = &if self.staged.is_sanitized { staged.sanitized() } else { staged };
        let prepared = self.prepared.clone().filter(|_| staged.can_use_prepared);
        Job { staged, prepared, cpu: PROBE_CPU, ..*self }.attempt(options)
    }
}

fn option_name(option: &str) -> Option<&str> {
    option.split_once('=').map(|(name, _)| name).filter(|name| name.starts_with('-'))
}

fn errors(failure: &Failure) -> impl Iterator<Item = &str> {
    failure.output.lines().filter(|line| line.contains("error:") || line.starts_with("error["))
}
