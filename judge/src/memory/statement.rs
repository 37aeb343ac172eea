//! The statement of each task, and a first solution to it in each language.

use super::game::Task;
use crate::problem::{Limits, Starter};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// One table of `tasks.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Description {
    pub title: String,
    pub limits: Limits,
    pub story: String,
    scoring: Option<String>,
    as_code: String,
    pub as_program: String,
    pub platform: String,
    pub groups: Vec<GroupDescription>,
}

#[derive(Deserialize)]
pub struct GroupDescription {
    pub name: String,
    pub points: f64,
    pub condition: String,
}

pub fn description(task: Task) -> &'static Description {
    static ALL: LazyLock<BTreeMap<Task, Description>> =
        LazyLock::new(|| toml::from_str(asset!("memory/tasks.toml")).expect("a valid table"));
    &ALL[&task]
}

/// It does not give the strategy away.
pub fn statement(task: Task) -> String {
    let Description { story, scoring, as_code, as_program, .. } = description(task);
    let scoring = scoring.as_ref().map(|scoring| format!("{scoring}\n\n")).unwrap_or_default();
    format!("{story}\n\n{scoring}{as_code}\n\nAs a program: {as_program}")
}

/// A solution that runs and leaves points to win, with the statement as its first comment.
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
