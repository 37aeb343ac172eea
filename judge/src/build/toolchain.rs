//! Finds a language's tool on this host, and the folders that it needs.

use super::placeholders::Placeholders;
use super::{Language, cache, command};
use crate::error::{Error, Result};
use crate::sandbox::{Protection, SYSTEM_PATH};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The parts of a toolchain's home that are granted. The home itself may be a person's.
const TOOLCHAIN_FOLDERS: &[&str] = &["bin", "lib", "lib64", "libexec", "include", "conf", "pkg"];

#[derive(Debug)]
pub struct Toolchain {
    pub language: Language,
    pub tool: PathBuf,
    pub readable: Vec<PathBuf>,
    pub placeholders: Placeholders,
    /// Changes with the language's row and with an upgrade of the tool.
    pub identity: blake3::Hash,
}

impl Toolchain {
    pub fn find(language: &Language, protection: Protection) -> Result<Toolchain> {
        let candidates = which::which_all(&language.tool).into_iter().flatten();
        let mut out_of_reach = None;
        for tool in candidates.filter_map(|candidate| behind_shim(&candidate, language)) {
            if tool.canonicalize().is_ok_and(|real| protection.can_grant(&real))
                && protection.can_grant(&tool)
            {
                return Ok(Toolchain::at(tool, language));
            }
            out_of_reach = Some(tool);
        }
        let Language { name, tool, install, .. } = language;
        let problem = match out_of_reach {
            Some(path) => format!(
                "{name} needs a `{tool}` that every user can read, as there is no Landlock here, and {} is private",
                path.display()
            ),
            None => format!("{name} needs `{tool}`, and there is none that works on PATH"),
        };
        Err(Error::Host(if install.is_empty() {
            problem
        } else {
            format!("{problem}. To get it: {install}")
        }))
    }

    fn at(tool: PathBuf, language: &Language) -> Toolchain {
        let real = tool.canonicalize().unwrap_or_else(|_| tool.clone());
        let home = real.ancestors().nth(2).unwrap_or(Path::new("/"));
        let placeholders =
            Placeholders::default().with("tool", tool.display()).with("home", home.display());
        let readable = [granted_with(&real), granted_by_row(language, Some(home))].concat();
        let version = tool.metadata().map(|file| (file.len(), file.mtime(), file.ctime())).ok();
        let description =
            format!("{} {tool:?} {version:?} {language:?}", env!("CARGO_PKG_VERSION"));
        let identity = cache::key([description.as_bytes()]);
        Toolchain { language: language.clone(), tool, readable, placeholders, identity }
    }

    /// The whole environment of a compiler or a program that runs in `folder`.
    pub fn environment(&self, folder: &Path, placeholders: &Placeholders) -> Vec<(String, String)> {
        let own = self.language.environment.iter();
        let own = own.map(|(name, value)| (name.clone(), placeholders.text(value)));
        let mut all = base_environment(folder);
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
                which::which_in(&*program, Some(format!("{beside}:{SYSTEM_PATH}")), "/")
            {
                *program = path.to_string_lossy().into_owned();
            }
        }
        command
    }
}

pub fn base_environment(folder: &Path) -> Vec<(String, String)> {
    // Node will not start if OpenSSL's settings exist and cannot be read.
    let variables = [
        ("PATH", SYSTEM_PATH),
        ("TMPDIR", &folder.to_string_lossy()),
        ("OPENSSL_CONF", "/dev/null"),
    ];
    variables.map(|(name, value)| (name.to_owned(), value.to_owned())).into()
}

/// A program, and the toolchain folders beside its `bin`.
pub fn granted_with(program: &Path) -> Vec<PathBuf> {
    let home = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    let folders =
        home.into_iter().flat_map(|home| TOOLCHAIN_FOLDERS.iter().map(|name| home.join(name)));
    folders.filter(|folder| folder.is_dir()).chain([program.to_owned()]).collect()
}

/// What the patterns in a language's `readable` match; with no home, those that need none.
pub fn granted_by_row(language: &Language, home: Option<&Path>) -> Vec<PathBuf> {
    let home = home.map_or("{home}".into(), |home| glob::Pattern::escape(&home.to_string_lossy()));
    let patterns = language.readable.iter().map(|pattern| pattern.replace("{home}", &home));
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
    let has_libraries = real.ancestors().nth(2).is_some_and(|home| home.join("lib").is_dir());
    if keeps_its_name && has_libraries && !command::is_script(&real) {
        return Some(real);
    }
    let mut question = Command::new(candidate);
    question.args(&language.locate).current_dir("/").env_remove("PWD").stdin(Stdio::null());
    let answer = question.output().ok().filter(|output| output.status.success())?;
    let path = PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim());
    if path.is_dir() { path.join("bin").join(&*name) } else { path }.canonicalize().ok()
}
