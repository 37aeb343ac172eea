//! A solution as it was handed in, held in memory.

use super::clutter::is_clutter;
use super::code::Code;
use super::language::{Family, Row};
use super::project::Project;
use super::source::Source;
use super::{Conditions, Languages};
use crate::error::{Blame, Error, Result};
use crate::file::{Files, read_just_past};
use crate::text;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The largest source file. Other files in a folder are left out if they are larger.
pub const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// The largest executable, and the most that is read from one folder.
pub const MAX_SUBMISSION_BYTES: u64 = 64 << 20;
/// The most files and folders in one solution.
pub const MAX_FILES: usize = 1000;
/// The most parts in a path inside a solution.
pub const MAX_DEPTH: usize = 16;

const MAX_CODE_BYTES: u64 = 2 * MAX_SOURCE_BYTES;
const MAX_SOURCE_FILES: usize = 100;
const MAX_NAME_BYTES: usize = 255;
const MAX_PATH_BYTES: usize = 1024;
const C_IN_CPP: (Family, Family) = (Family::C, Family::Cpp);
const ELF: &[u8] = b"\x7fELF";

#[derive(Clone, Debug)]
pub struct Submission {
    name: String,
    pub(super) content: Content,
    pub(super) conditions: Conditions,
    project: Option<Project>,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Code { language: String, code: Code, other_files: Files },
    Executable(Vec<u8>),
    Command { words: Vec<String>, readable: Vec<PathBuf> },
}

impl Submission {
    /// Reads a source file, an executable or a folder. Links inside a folder are left out.
    pub fn load(path: &Path, languages: &Languages) -> Result<Submission> {
        let project = Project::around(path);
        match (Submission::read(path, languages), project) {
            (Ok(submission), project) => Ok(Submission { project, ..submission }),
            (Err(cause), Some(project)) if project.is_named && path.exists() => {
                Err(Error::Input(format!("{cause}. {}", project.advice())))
            }
            (refused, _) => refused,
        }
    }

    fn new(name: String, content: Content) -> Submission {
        Submission { name, content, conditions: Conditions::default(), project: None }
    }

    fn read(path: &Path, languages: &Languages) -> Result<Submission> {
        let name = text::path_name(path);
        let kind = fs::metadata(path).blame_input(format_args!("cannot read {name}"))?;
        let files = if kind.is_dir() {
            read_folder(path, languages).blame_input(&name)?
        } else if kind.is_file() {
            let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            vec![(file_name, read(path).blame_input(format_args!("cannot read {name}"))?)]
        } else {
            return refuse!("{name} is neither a file nor a folder");
        };
        Submission::from_files(&name, files, languages)
    }

    /// Takes the files of one solution, each under its relative path.
    pub fn from_files(name: &str, mut files: Files, languages: &Languages) -> Result<Submission> {
        let name = text::one_line(name);
        if files.len() > 1 {
            files.retain(|(path, _)| !is_clutter(path));
        }
        files.sort();
        let content = check(&files).and_then(|()| choose(files, languages)).blame_input(&name)?;
        Ok(Submission::new(name, content))
    }

    /// The same source for another language's toolchain.
    pub fn in_language(&self, id: &str) -> Submission {
        let mut copy = self.clone();
        if let Content::Code { language, .. } = &mut copy.content {
            id.clone_into(language);
        }
        copy
    }

    /// The same, to be built and run under `conditions`.
    pub fn under(&self, conditions: Conditions) -> Submission {
        Submission { conditions, ..self.clone() }
    }

    /// How to judge the project that it belongs to. Of one that builds as it is, only if the
    /// project itself was named.
    pub fn project_advice(&self, has_built: bool) -> Option<String> {
        let (project, code) = self.project.as_ref().zip(self.code())?;
        (project.builds(code.family) && (project.is_named || !has_built)).then(|| project.advice())
    }

    /// With more files, each in place of any of its name.
    pub fn with_files(&self, files: Files, languages: &Languages) -> Submission {
        let mut copy = self.clone();
        let Content::Code { code, other_files, .. } = &mut copy.content else { return copy };
        for (name, bytes) in files {
            code.sources.retain(|source| source.name != name);
            other_files.retain(|(own, _)| *own != name);
            match language_of(&name, &bytes, languages).map(|(_, row)| row.family) {
                Some(family) if family == code.family || (family, code.family) == C_IN_CPP => {
                    code.sources.push(Source::new(&name, &bytes, family));
                }
                _ => other_files.push((name, bytes)),
            }
        }
        copy
    }

    /// A command of the user's own, which may read its file arguments and `readable`.
    pub fn command(words: Vec<String>, readable: Vec<PathBuf>) -> Submission {
        let name = text::one_line(words.join(" "));
        Submission::new(name, Content::Command { words, readable })
    }

    /// The words of a command, and what else it may read.
    pub fn as_command(&self) -> Option<(&[String], &[PathBuf])> {
        match &self.content {
            Content::Command { words, readable } => Some((words, readable)),
            _ => None,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A language's id, `executable` or `command`.
    pub fn language(&self) -> &str {
        match &self.content {
            Content::Code { language, .. } => language,
            Content::Executable(_) => "executable",
            Content::Command { .. } => "command",
        }
    }

    /// Equal for solutions with the same content. A single file's name does not count.
    pub fn digest(&self) -> blake3::Hash {
        let mut parts = vec![self.language().as_bytes()];
        match &self.content {
            Content::Code { code, other_files, .. } => {
                let is_alone = code.sources.len() + other_files.len() == 1;
                for source in &code.sources {
                    parts.extend(
                        [if is_alone { "" } else { &source.name }, &source.text].map(str::as_bytes),
                    );
                }
                parts.extend(other_files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]));
            }
            Content::Executable(bytes) => parts.push(bytes),
            Content::Command { words, .. } => parts.extend(words.iter().map(String::as_bytes)),
        }
        super::cache::key(parts)
    }

    pub fn code(&self) -> Option<&Code> {
        match &self.content {
            Content::Code { code, .. } => Some(code),
            _ => None,
        }
    }
}

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    read_just_past(MAX_SUBMISSION_BYTES, File::open(path)?)
}

fn read_folder(root: &Path, languages: &Languages) -> Result<Files, Box<dyn std::error::Error>> {
    let walk = WalkDir::new(root).min_depth(1).max_depth(MAX_DEPTH + 1).into_iter();
    let wanted = |entry: &walkdir::DirEntry| !is_clutter(&entry.file_name().to_string_lossy());
    let (mut files, mut large) = (Files::new(), Vec::new());
    for (count, entry) in walk.filter_entry(wanted).enumerate() {
        let entry = entry?;
        check_count(count + 1)?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(root)?.to_string_lossy().into_owned();
            if entry.metadata()?.len() > MAX_SOURCE_BYTES && languages.of_file(&name).is_none() {
                large.push((name, entry.into_path()));
            } else {
                files.push((name, read(entry.path())?));
                check_size(&files)?;
            }
        }
    }
    // A large file matters only as the executable of a folder that has no source.
    if files.iter().all(|(name, _)| languages.of_file(name).is_none()) {
        for (name, path) in large {
            files.push((name, read(&path)?));
            check_size(&files)?;
        }
    }
    Ok(files)
}

fn check_count(count: usize) -> Result<(), String> {
    match count > MAX_FILES {
        true => Err(format!("a solution may have at most {}", text::counted(MAX_FILES, "file"))),
        false => Ok(()),
    }
}

fn check_size(files: &Files) -> Result<(), String> {
    at_most("a solution", files.iter().map(|(_, bytes)| bytes.len()).sum(), MAX_SUBMISSION_BYTES)
}

fn at_most(what: &str, bytes: usize, limit: u64) -> Result<(), String> {
    match bytes as u64 > limit {
        true => Err(format!("{what} is too large: the limit is {}", text::mebibytes(limit))),
        false => Ok(()),
    }
}

fn check(files: &Files) -> Result<(), String> {
    check_count(files.len())?;
    check_size(files)?;
    let mut seen = BTreeSet::new();
    for (name, _) in files {
        let is_bad = |part: &str| {
            matches!(part, "" | "." | "..") || part.len() > MAX_NAME_BYTES || part.contains('\0')
        };
        let shown = text::excerpt(name);
        if name.split('/').any(is_bad) || name.len() > MAX_PATH_BYTES {
            return Err(format!("`{shown}` cannot be a file's name"));
        }
        if name.split('/').count() > MAX_DEPTH {
            return Err(format!("`{shown}` is nested more than {MAX_DEPTH} deep"));
        }
        if Path::new(name).ancestors().any(|path| seen.contains(path)) {
            return Err(format!("`{shown}` clashes with another file's name"));
        }
        seen.insert(Path::new(name));
    }
    Ok(())
}

/// Picks the language, or failing that the executable.
fn choose(mut files: Files, languages: &Languages) -> Result<Content, String> {
    let mut by_language: BTreeMap<&str, Code> = BTreeMap::new();
    let mut total = 0;
    for (name, bytes) in files.iter().filter(|(_, bytes)| !bytes.starts_with(ELF)) {
        let Some((id, row)) = language_of(name, bytes, languages) else { continue };
        total += bytes.len();
        let file = format!("the source file {}", text::one_line(name));
        at_most(&file, bytes.len(), MAX_SOURCE_BYTES)?;
        at_most("the source code", total, MAX_CODE_BYTES)?;
        let (family, keywords) = (row.family, languages.keywords);
        let code = by_language.entry(id).or_insert(Code { family, sources: Vec::new(), keywords });
        code.sources.push(Source::new(name, bytes, row.family));
        if code.sources.len() > MAX_SOURCE_FILES {
            return Err(format!("a solution may have at most {MAX_SOURCE_FILES} source files"));
        }
    }
    if by_language.contains_key("cpp")
        && let Some(c) = by_language.remove("c")
    {
        by_language.entry("cpp").and_modify(|cpp| cpp.sources.extend(c.sources));
    }
    if by_language.len() > 1 && by_language.values().any(Code::looks_like_a_solution) {
        by_language.retain(|_, code| code.looks_like_a_solution());
    }
    if by_language.len() > 1 {
        let ids = Vec::from_iter(by_language.into_keys()).join(", ");
        return Err(format!("it holds solutions in several languages ({ids}): name one file"));
    }
    let Some((id, code)) = by_language.pop_first() else { return executable(files, languages) };
    files.retain(|(name, bytes)| {
        bytes.len() as u64 <= MAX_SOURCE_BYTES
            && !bytes.starts_with(ELF)
            && code.sources.iter().all(|source| source.name != *name)
    });
    Ok(Content::Code { language: id.to_owned(), code, other_files: files })
}

fn language_of<'a>(name: &str, bytes: &[u8], languages: &'a Languages) -> Option<Row<'a>> {
    // `.C` is C++ by Unix custom, and C when a whole name is in capitals.
    let is_cpp = name.ends_with(".C")
        && bytes.len() as u64 <= MAX_SOURCE_BYTES
        && regex!(r"::|\busing\s+namespace\b|\bclass\s+\w+\s*\{|#\s*include\s*<\w+>")
            .is_match(&Source::new(name, bytes, Family::Cpp).code);
    languages.find(if is_cpp { "cpp" } else { languages.of_file(name)? })
}

fn executable(mut files: Files, languages: &Languages) -> Result<Content, String> {
    files.retain(|(_, bytes)| bytes.starts_with(ELF) || bytes.starts_with(b"#!"));
    let Some((_, bytes)) = files.pop() else {
        let extensions = languages.iter().filter_map(|(_, row)| row.extensions.first());
        let known: Vec<_> =
            extensions.map(|one| format!(".{}", one.trim_start_matches('.'))).collect();
        return Err(format!("found no source file ({}) and no Linux executable", known.join(", ")));
    };
    if !files.is_empty() {
        return Err("it holds several executables and no source file: name one".into());
    }
    super::command::check_executable(&bytes)?;
    Ok(Content::Executable(bytes))
}
