//! Lays a solution out for its compiler, with the adapter that its form needs.

mod c;
mod disguises;
mod go;
mod java;

pub use disguises::Disguises;

use super::language::Family;
use super::recognise::Code;
use super::source::Source;
use super::{Files, Form, encoding};
use crate::game::Task;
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
    /// In place of `main`, this gives each line of input a fresh start within one process.
    pub afresh: Option<Vec<String>>,
    /// The author's other files, as the program expects them in the folder that it starts in.
    pub data: Files,
    pub disguises: Disguises,
}

/// What is being staged, and as what.
struct Plan<'a> {
    code: &'a Code,
    entry: &'a Source,
    task: Task,
    form: Form,
}

/// The error is a fault of the solution, in words for its author.
pub fn stage(code: &Code, other_files: &Files, task: Task, form: Form) -> Result<Staged, String> {
    let mut code = code.clone();
    if form == Form::Class {
        code.sources = code.sources.iter().map(Source::without_harness).collect();
    }
    let plan = Plan { code: &code, entry: code.entry(form)?, task, form };
    if form != Form::Protocol && !code.starts_in(plan.entry, form) {
        return Err(match form {
            Form::Class => "there is no class OptimalMemoryGame with a method findPairs".into(),
            _ => "there is no function called play".into(),
        });
    }
    let mut staged = Staged { can_use_prepared: true, ..Staged::default() };
    staged.files = other_files.iter().map(|(name, bytes)| (place(name), bytes.clone())).collect();
    match code.family {
        Family::C | Family::Cpp => c::stage(&plan, &mut staged),
        Family::Go => go::stage(&plan, other_files, &mut staged),
        Family::Java => java::stage(&plan, &mut staged)?,
        Family::Python => stage_python(&plan, &mut staged),
        Family::JavaScript => stage_javascript(&plan, &mut staged),
        _ => stage_unchanged(&plan, &mut staged),
    }
    // Python's adapter goes to the files instead: beside it, one could pass for a module of its own.
    if code.family != Family::Python {
        staged.data = from_own_folder(other_files, &plan.entry.name);
    }
    Ok(staged)
}

/// Without the folders that hold the whole solution.
fn from_own_folder(files: &Files, entry: &str) -> Files {
    let holds_all =
        |folder: &&Path| files.iter().all(|(name, _)| Path::new(name).starts_with(folder));
    let folder = Path::new(entry).ancestors().skip(1).find(holds_all).unwrap_or(Path::new(""));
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
    fn add(&mut self, name: impl Into<String>, text: impl AsRef<str>) {
        self.files.push((name.into(), encoding::to_bytes(text.as_ref())));
    }
}

impl Plan<'_> {
    /// How the adapters of Java and Python are told what to do.
    fn mode(&self) -> String {
        if self.form == Form::Protocol { self.form.to_string() } else { self.task.to_string() }
    }

    /// The functions that the judge provides, each with its number of parameters.
    fn provided(&self) -> &'static [(&'static str, usize)] {
        match (self.form, self.task) {
            (Form::Function, Task::Memory) => &[("faceup", 1), ("matched", 2)],
            (Form::Function, _) => &[("faceup", 1)],
            _ => &[],
        }
    }

    /// Another program in the same folder, such as a test or a sample grader.
    fn is_rival(&self, source: &Source) -> bool {
        source.name != self.entry.name
            && (self.code.has_main(source) || self.code.starts_in(source, self.form))
    }
}

fn stage_unchanged(plan: &Plan, staged: &mut Staged) {
    for source in &plan.code.sources {
        let path = place_source(source);
        staged.disguises.add(&path, &source.name);
        staged.add(&path, &source.text);
        if source.name == plan.entry.name {
            staged.main = vec![path.clone()];
        }
        staged.sources.push(path);
    }
}

fn stage_javascript(plan: &Plan, staged: &mut Staged) {
    stage_unchanged(plan, staged);
    let mut preloads = Vec::new();
    if plan.code.sources.iter().any(|source| source.has_word("memoryUsage")) {
        staged.add("judge_adapter_usage.cjs", asset!("adapters/javascript/memory_usage.cjs"));
        preloads = vec!["--require=./judge_adapter_usage.cjs".to_owned()];
    }
    if plan.task == Task::FindPairs {
        staged.add("judge_adapter_afresh.cjs", asset!("adapters/javascript/afresh.cjs"));
        staged.afresh =
            Some([&preloads[..], &["judge_adapter_afresh.cjs".into()], &staged.main].concat());
    }
    staged.main.splice(..0, preloads);
}

fn stage_python(plan: &Plan, staged: &mut Staged) {
    stage_unchanged(plan, staged);
    staged.options = vec![plan.mode()];
    staged.add("judge_adapter_build.py", asset!("adapters/python/judge_adapter_build.py"));
    staged.add("judge_adapter_run.py", asset!("adapters/python/judge_adapter_run.py"));
    staged.add("judge_adapter_warm.py", asset!("adapters/python/judge_adapter_warm.py"));
}
