//! The statement of each task, and a first solution to it in each language.

use super::game::Task;
use crate::problem::{Limits, Starter};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// One table of `tasks.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Description {
    pub title: String,
    pub limits: Limits,
    pub groups: Vec<GroupDescription>,
}

#[derive(Deserialize)]
pub struct GroupDescription {
    pub name: String,
    pub points: f64,
}

impl Description {
    pub fn points(&self) -> Vec<(&str, f64)> {
        self.groups.iter().map(|group| (&*group.name, group.points)).collect()
    }
}

pub fn description(task: Task) -> &'static Description {
    static ALL: LazyLock<BTreeMap<Task, Description>> =
        LazyLock::new(|| toml::from_str(asset!("memory/tasks.toml")).expect("a valid table"));
    &ALL[&task]
}

/// In Markdown that also reads well as it is. It does not give the strategy away.
pub fn statement(task: Task) -> &'static str {
    match task {
        Task::Memory => asset!("memory/statements/memory.md"),
        Task::Ioi2010 => asset!("memory/statements/ioi2010.md"),
        Task::FindPairs => asset!("memory/statements/findpairs.md"),
    }
}

/// The cases in the statement of findPairs, with their answers.
pub fn sample_cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = regex!(r"(?m)^\| `([A-Z-]+)` +\| (\d+)").captures_iter(statement(Task::FindPairs));
    rows.map(|row| row.extract().1.into())
}

/// A whole program that earns nothing, with the statement as its first comment.
pub fn starter(language_id: &str, task: Task) -> Option<Starter> {
    macro_rules! written_in {
        ($extension:literal) => {
            match task {
                Task::Memory => ($extension, asset!("memory/starters/memory.", $extension)),
                Task::Ioi2010 => ($extension, asset!("memory/starters/ioi2010.", $extension)),
                Task::FindPairs => ($extension, asset!("memory/starters/findpairs.", $extension)),
            }
        };
    }
    let (extension, code) = match language_id {
        "c" => written_in!("c"),
        "cpp" => written_in!("cpp"),
        "go" => written_in!("go"),
        "java" => written_in!("java"),
        "javascript" => written_in!("js"),
        "kotlin" => written_in!("kt"),
        "pypy" => ("pypy", written_in!("py").1),
        "python" => written_in!("py"),
        "rust" => written_in!("rs"),
        _ => return None,
    };
    let stem = match (extension, task) {
        ("java", Task::FindPairs) => super::recognise::CLASS.to_owned(),
        ("java", Task::Memory) => "Memory".to_owned(),
        ("java", Task::Ioi2010) => "Ioi2010".to_owned(),
        _ => task.to_string(),
    };
    let marker = if extension.starts_with("py") { "#" } else { "//" };
    let text = format!("Task: {task}\n\n{}", statement(task));
    let comment = text.lines().map(|line| format!("{marker} {line}").trim_end().to_owned() + "\n");
    let source = format!("{}\n{code}", comment.collect::<String>());
    Some(Starter { file_name: format!("{stem}.{extension}"), source })
}
