//! The statement of each task, and a first solution to it in each language.

use crate::game::Task;

pub struct Starter {
    pub file_name: String,
    pub source: String,
}

/// The task in plain text. It does not give the strategy away.
pub fn statement(task: Task) -> &'static str {
    match task {
        Task::Memory => asset!("starters/memory.txt"),
        Task::Ioi2010 => asset!("starters/ioi2010.txt"),
        Task::FindPairs => asset!("starters/findpairs.txt"),
    }
}

/// A solution that runs and leaves points to win, with the statement as its first comment.
pub fn starter(language_id: &str, task: Task) -> Option<Starter> {
    macro_rules! written_in {
        ($extension:literal) => {
            match task {
                Task::Memory => ($extension, asset!("starters/memory.", $extension)),
                Task::Ioi2010 => ($extension, asset!("starters/ioi2010.", $extension)),
                Task::FindPairs => ($extension, asset!("starters/findpairs.", $extension)),
            }
        };
    }
    let (extension, code) = match language_id {
        "c" => written_in!("c"),
        "cpp" => written_in!("cpp"),
        "go" => written_in!("go"),
        "java" => written_in!("java"),
        "javascript" => written_in!("js"),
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
    let marker = if extension == "py" { "#" } else { "//" };
    let comment =
        statement(task).lines().map(|line| format!("{marker} {line}").trim_end().to_owned() + "\n");
    let source = format!("{}\n{code}", comment.collect::<String>());
    Some(Starter { file_name: format!("{stem}.{extension}"), source })
}
