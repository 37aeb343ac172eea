//! Finds a language's tool on this host, and the folders that it needs.

use super::installation::{Environment, matches_in, needs_of};
use super::language::Family;
use super::placeholders::Placeholders;
use super::{Language, cache, command};
use crate::error::{Error, Result};
use crate::sandbox::{Protection, SYSTEM_PATH};
use std::fmt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Toolchain {
    pub language: Language,
    pub tool: PathBuf,
    environment: Option<Environment>,
    pub readable: Vec<PathBuf>,
    pub placeholders: Placeholders,
    /// Changes with the language's row and with an upgrade of the tool.
    pub identity: blake3::Hash,
}

impl Toolchain {
    pub fn find(language: &Language, protection: Protection) -> Result<Toolchain> {
        let is_whole =
            |tool: &PathBuf| language.library.is_empty() || library_of(tool, language).is_some();
        let tool = search(&language.tool, language, protection, |candidate| {
            behind_shim(&candidate, language).filter(is_whole)
        })?;
        let runtime = (language.runtime.as_ref())
            .map(|name| search(name, language, protection, |found| found.canonicalize().ok()));
        Ok(Toolchain::at(tool, runtime.transpose()?, language))
    }

    fn at(tool: PathBuf, runtime: Option<PathBuf>, language: &Language) -> Toolchain {
        let (home, library) = (home_of(&tool), library_of(&tool, language));
        let mut placeholders =
            Placeholders::default().with("tool", tool.display()).with("home", home.display());
        let mut readable = [needs_of(&tool), granted_by_row(language, Some(&home))].concat();
        if let Some(runtime) = &runtime {
            placeholders = placeholders.with("runtime", runtime.display());
            readable.extend(needs_of(runtime));
        }
        if let Some(folder) = library.as_deref().and_then(Path::parent) {
            placeholders = placeholders.with("library", folder.display());
            readable.push(folder.to_owned());
        }
        let versions = [&tool].into_iter().chain(&runtime).chain(&library).map(|path| {
            (path, path.metadata().map(|file| (file.len(), file.mtime(), file.ctime())).ok())
        });
        let versions = Vec::from_iter(versions);
        let description = format!("{} {versions:?} {language:?}", env!("CARGO_PKG_VERSION"));
        let identity = cache::key([description.as_bytes()]);
        let environment = Environment::of(&tool);
        let language = language.clone();
        Toolchain { language, tool, environment, readable, placeholders, identity }
    }

    /// The identity, and when packages for Python were last installed or removed.
    pub fn fingerprint(&self) -> String {
        let libraries =
            self.readable.iter().map(PathBuf::as_path).chain([Path::new("/usr/local/lib")]);
        let patterns = libraries
            .filter(|path| path.ends_with("lib") && self.language.family == Family::Python);
        let packages = patterns.flat_map(|path| matches_in(path, "py*/*-packages"));
        let changes: Vec<_> = packages.flat_map(|path| path.metadata()?.modified()).collect();
        format!("{} {changes:?}", self.identity)
    }

    /// Where the tool finds its assembler, its linker and the like.
    pub fn search_path(&self) -> String {
        let beside = self.tool.parent().map(Path::to_owned);
        let own =
            beside.into_iter().chain(self.environment.as_ref().map(|found| found.root.join("bin")));
        let own = own.map(|folder| folder.display().to_string());
        let own = own.filter(|folder| SYSTEM_PATH.split(':').all(|system| system != folder));
        own.chain([SYSTEM_PATH.to_owned()]).collect::<Vec<_>>().join(":")
    }

    /// The whole environment of a compiler or a program that runs in `folder`.
    pub fn environment(&self, folder: &Path, placeholders: &Placeholders) -> Vec<(String, String)> {
        let own = self.language.environment.iter();
        let own = own.map(|(name, value)| (name.clone(), placeholders.text(value)));
        let mut all = base_environment(folder, &self.search_path());
        all.retain(|(name, _)| !self.language.environment.contains_key(name));
        all.extend(own);
        all
    }

    /// Fills in a command, and gives its program a path if it is a bare name.
    pub fn command(&self, words: &[String], placeholders: &Placeholders) -> Vec<String> {
        let mut command = placeholders.command(words);
        if let Some(program) = command.first_mut().filter(|program| **program == self.language.tool)
        {
            *program = self.tool.to_string_lossy().into_owned();
        }
        if let Some(program) = command.first_mut().filter(|program| !program.contains('/')) {
            let beside = self.tool.parent().unwrap_or(Path::new("/")).display();
            if let Ok(path) =
                which::which_in(&*program, Some(format!("{beside}:{}", self.search_path())), "/")
            {
                *program = path.to_string_lossy().into_owned();
            }
        }
        command
    }
}

impl fmt::Display for Toolchain {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.tool.display())?;
        self.environment.iter().try_for_each(|environment| write!(out, ", in {environment}"))
    }
}

pub fn base_environment(folder: &Path, search_path: &str) -> Vec<(String, String)> {
    // Node will not start if OpenSSL's settings exist and cannot be read.
    let folder = folder.to_string_lossy();
    let variables = [("PATH", search_path), ("TMPDIR", &folder), ("OPENSSL_CONF", "/dev/null")];
    variables.map(|(name, value)| (name.to_owned(), value.to_owned())).into()
}

/// The first program of that name on `PATH` that `resolve` accepts and the sandbox can reach.
fn search(
    program: &str,
    language: &Language,
    protection: Protection,
    resolve: impl Fn(PathBuf) -> Option<PathBuf>,
) -> Result<PathBuf> {
    let mut out_of_reach = None;
    for found in which::which_all(program).into_iter().flatten().filter_map(resolve) {
        if found.canonicalize().is_ok_and(|real| protection.can_grant(&real))
            && protection.can_grant(&found)
        {
            return Ok(found);
        }
        out_of_reach = Some(found);
    }
    let Language { name, install, .. } = language;
    let problem = match out_of_reach {
        Some(path) => format!(
            "{name} needs a `{program}` that every user can read, as there is no Landlock here, and {} is private",
            path.display()
        ),
        None => format!("{name} needs `{program}`, and there is none that works on PATH"),
    };
    let remedy = if install.is_empty() { "" } else { ". To get it: " };
    Err(Error::Host(format!("{problem}{remedy}{install}")))
}

fn home_of(tool: &Path) -> PathBuf {
    let real = tool.canonicalize().unwrap_or_else(|_| tool.to_owned());
    real.ancestors().nth(2).unwrap_or(Path::new("/")).to_owned()
}

fn library_of(tool: &Path, language: &Language) -> Option<PathBuf> {
    matching(&language.library, Some(&home_of(tool))).into_iter().next()
}

/// What the patterns in a language's `readable` match; with no home, those that need none.
pub fn granted_by_row(language: &Language, home: Option<&Path>) -> Vec<PathBuf> {
    matching(&language.readable, home)
}

fn matching(patterns: &[String], home: Option<&Path>) -> Vec<PathBuf> {
    let home = home.map_or("{home}".into(), |home| glob::Pattern::escape(&home.to_string_lossy()));
    let patterns = patterns.iter().map(|pattern| pattern.replace("{home}", &home));
    let matches = patterns
        .filter(|pattern| pattern.starts_with('/'))
        .flat_map(|pattern| glob::glob(&pattern));
    matches.flatten().flatten().collect()
}

/// A version manager's shim cannot run in the sandbox, so it is asked for the real tool. It is
/// asked in `/`, where no submission's settings can choose the answer.
fn behind_shim(candidate: &Path, language: &Language) -> Option<PathBuf> {
    let real = candidate.canonicalize().ok()?;
    let name = candidate.file_name()?.to_string_lossy();
    let keeps_its_name = real.file_name()?.to_string_lossy().contains(&*name);
    if language.locate.is_empty() {
        // ccache keeps a shared cache, and the compiler that it stands for is further along PATH.
        if real.ends_with("ccache") {
            return None;
        }
        // One file may be several tools, as with `clang++`, so the name is kept.
        let beside = real.with_file_name(&*name);
        let is_same = beside.canonicalize().is_ok_and(|file| file == real);
        return if is_same { Some(beside) } else { std::path::absolute(candidate).ok() };
    }
    // Python knows its virtual environment only by the path that it is started with.
    let keeps_environment = |path: PathBuf| match Environment::of(&path) {
        Some(Environment { base: Some(_), .. }) => std::path::absolute(path).ok(),
        _ => path.canonicalize().ok(),
    };
    let has_libraries = real.ancestors().nth(2).is_some_and(|home| home.join("lib").is_dir());
    if keeps_its_name && has_libraries && !command::is_script(&real) {
        return keeps_environment(candidate.to_owned());
    }
    let mut question = Command::new(candidate);
    question.args(&language.locate).current_dir("/").env_remove("PWD").stdin(Stdio::null());
    let answer = question.output().ok().filter(|output| output.status.success())?;
    let path = PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim());
    keeps_environment(if path.is_dir() { path.join("bin").join(&*name) } else { path })
}
