//! Lays a solution out for its compiler, with the adapter that its form needs.

mod c;
mod go;
mod java;
mod kotlin;
mod renames;

pub use renames::Renames;

use super::code::{Callee, Code};
use super::encoding;
use super::language::Family;
use super::source::Source;
use crate::file::Files;
use std::path::Path;

/// The author's files lie here, so that no name of theirs reads as an option or meets one of ours.
const SOURCES: &str = "judge-src/";

#[derive(Debug, Default)]
pub struct Staged {
    pub files: Files,
    /// The values of the placeholders of the same names.
    pub main: Vec<String>,
    pub sources: Vec<String>,
    pub options: Vec<String>,
    pub can_use_prepared: bool,
    pub is_sanitized: bool,
    /// See [`Adapter::is_heavy`].
    pub is_heavy: bool,
    /// In place of `main`, this gives each line of input a fresh start within one process.
    pub afresh: Option<Vec<String>>,
    /// The author's other files, as the program expects them in the folder that it starts in.
    pub data: Files,
    /// That folder, within the program's own.
    pub home: std::path::PathBuf,
    pub renames: Renames,
}

/// A problem's own code that joins a solution to the judge. A whole program needs none.
#[derive(Default)]
pub struct Adapter {
    pub callee: Option<Callee>,
    /// The file to start in, where the problem knows.
    pub entry: Option<String>,
    /// The least CPU time that the compiler must be given.
    pub compile_time: std::time::Duration,
    /// The functions that it gives the solution, each with its number of parameters and whether it
    /// returns a value.
    pub provided: &'static [(&'static str, usize, bool)],
    /// Headers for C and C++, classes for Java, or the module `judge_adapter_form` for Python.
    pub files: Vec<(&'static str, String)>,
    /// The class of `files` that Java starts in, or the word that Python's module is given.
    pub launcher: String,
    /// For C and C++: what stands before each unit, and before and after the one with the callee.
    pub surroundings: [String; 3],
    /// Each line of input is a test of its own.
    pub is_line_by_line: bool,
    /// A test computes for seconds, so the language's `quick-start` options are left out.
    pub is_heavy: bool,
}

/// What is being staged, and as what.
struct Staging<'a> {
    code: &'a Code,
    entry: &'a Source,
    adapter: &'a Adapter,
}

/// The error is a fault of the solution, in words for its author.
pub fn stage(code: &Code, other_files: &Files, adapter: &Adapter) -> Result<Staged, String> {
    let mut code = code.clone();
    if adapter.callee.is_some_and(|callee| callee.class.is_some()) {
        code.sources = code.sources.iter().map(Source::without_harness).collect();
    }
    let named = code.sources.iter().find(|source| Some(&source.name) == adapter.entry.as_ref());
    let entry = named.map_or_else(|| code.entry(adapter.callee), Ok)?;
    let staging = Staging { code: &code, entry, adapter };
    if let Some(Callee { class, function }) = adapter.callee.filter(|one| !one.is_in(staging.entry))
    {
        return Err(match class {
            Some(class) => format!("there is no class {class} with a method {function}"),
            None => format!("there is no function called {function}"),
        });
    }
    let mut staged =
        Staged { can_use_prepared: true, is_heavy: adapter.is_heavy, ..Staged::default() };
    staged.files = other_files.iter().map(|(name, bytes)| (place(name), bytes.clone())).collect();
    match code.family {
        Family::C | Family::Cpp => c::stage(&staging, &mut staged),
        Family::Go => go::stage(&staging, other_files, &mut staged),
        Family::Java => java::stage(&staging, &mut staged)?,
        Family::Kotlin => kotlin::stage(&staging, &mut staged)?,
        Family::Python => stage_python(&staging, &mut staged),
        Family::JavaScript => stage_javascript(&staging, &mut staged),
        _ => stage_unchanged(&staging, &mut staged),
    }
    // Python's adapter goes to the files instead: beside it, one could pass for a module of its own.
    if code.family == Family::Python {
        let sources = code.sources.iter().map(|source| &source.name);
        let names = sources.chain(other_files.iter().map(|(name, _)| name));
        staged.home = Path::new(SOURCES).join(own_folder(names, &entry.name));
    } else {
        staged.data = from_own_folder(other_files, &entry.name);
    }
    Ok(staged)
}

/// The innermost folder that holds the entry and all of `names`.
fn own_folder<'a, 'b>(names: impl Iterator<Item = &'b String> + Clone, entry: &'a str) -> &'a Path {
    let holds_all = |folder: &&Path| names.clone().all(|name| Path::new(name).starts_with(folder));
    Path::new(entry).ancestors().skip(1).find(holds_all).unwrap_or(Path::new(""))
}

/// Without the folders that hold the whole solution.
fn from_own_folder(files: &Files, entry: &str) -> Files {
    let folder = own_folder(files.iter().map(|(name, _)| name), entry);
    let inside = |name| Some(Path::new(name).strip_prefix(folder).ok()?.to_str()?.to_owned());
    files.iter().filter_map(|(name, bytes)| Some((inside(name)?, bytes.clone()))).collect()
}

fn place(name: &str) -> String {
    format!("{SOURCES}{name}")
}

/// Tools know an extension only in lower case.
fn place_source(source: &Source) -> String {
    let (stem, extension) = source.name.rsplit_once('.').unwrap_or((&source.name, ""));
    place(&format!("{stem}.{}", extension.to_lowercase()))
}

impl Staged {
    /// For C and C++. A precompiled header was made without sanitizers, and is of no use then.
    pub fn sanitized(mut self) -> Staged {
        self.options.extend(super::sanitizer::OPTIONS.iter().map(|option| option.to_string()));
        Staged { is_sanitized: true, can_use_prepared: false, ..self }
    }

    fn add(&mut self, name: impl Into<String>, text: impl AsRef<str>) {
        self.files.push((name.into(), encoding::to_bytes(text.as_ref())));
    }
}

impl Staging<'_> {
    /// Another program in the same folder, such as a test or a sample grader.
    fn is_rival(&self, source: &Source) -> bool {
        source.name != self.entry.name
            && (source.has_main() || self.adapter.callee.is_some_and(|callee| callee.is_in(source)))
    }
}

fn stage_unchanged(staging: &Staging, staged: &mut Staged) {
    for source in &staging.code.sources {
        let mut path = place_source(source);
        // Python imports a file by no other extension.
        let importable = path.rsplit_once('.').map(|(stem, _)| format!("{stem}.py"));
        let is_free = |name: &String| staged.files.iter().all(|(taken, _)| taken != name);
        if staging.code.family == Family::Python {
            path = importable.filter(is_free).unwrap_or(path);
        }
        staged.renames.add(&path, &source.name);
        staged.add(&path, &source.text);
        if source.name == staging.entry.name {
            staged.main = vec![path.clone()];
        }
        staged.sources.push(path);
    }
}

fn stage_javascript(staging: &Staging, staged: &mut Staged) {
    stage_unchanged(staging, staged);
    let mut preloads = Vec::new();
    if staging.code.sources.iter().any(|source| source.has_word("memoryUsage")) {
        staged.add("judge_adapter_usage.cjs", asset!("adapters/javascript/memory_usage.cjs"));
        preloads = vec!["--require=./judge_adapter_usage.cjs".to_owned()];
    }
    if staging.adapter.is_line_by_line {
        staged.add("judge_adapter_afresh.cjs", asset!("adapters/javascript/afresh.cjs"));
        staged.afresh =
            Some([&preloads[..], &["judge_adapter_afresh.cjs".into()], &staged.main].concat());
    }
    staged.main.splice(..0, preloads);
}

fn stage_python(staging: &Staging, staged: &mut Staged) {
    stage_unchanged(staging, staged);
    // Top-level code that uses these names, or this method, tries the solution out.
    let Adapter { callee, provided, launcher, files, .. } = staging.adapter;
    let own = callee.map(|callee| callee.class.unwrap_or(callee.function));
    let names = Vec::from_iter(own.into_iter().chain(provided.iter().map(|(name, ..)| *name)));
    let method = callee.and_then(|callee| callee.class.and(Some(callee.function)));
    staged.options = vec![format!("{launcher}:{}:{}", names.join(","), method.unwrap_or_default())];
    files.iter().for_each(|(name, text)| staged.add(*name, text));
    staged.add("judge_adapter_build.py", asset!("adapters/python/judge_adapter_build.py"));
    staged.add("judge_adapter_imports.py", asset!("adapters/python/judge_adapter_imports.py"));
    staged.add("judge_adapter_run.py", asset!("adapters/python/judge_adapter_run.py"));
    staged.add("judge_adapter_warm.py", asset!("adapters/python/judge_adapter_warm.py"));
}
