//! Tells from source code its task and its form.

use super::game::Task;
use crate::compile::{Callee, Code, Family, Source, Submission};
use crate::problem::{Fit, Form};
use crate::table::folded;

pub const KEYWORDS: &[&str] = &["faceup", "findPairs", "find_pairs"];
pub const CLASS: &str = "OptimalMemoryGame";
pub const FIND_PAIRS: Callee = Callee { class: Some(CLASS), function: "findPairs" };
pub const PLAY: Callee = Callee { class: None, function: "play" };

pub fn evident_task(submission: &Submission) -> Option<Task> {
    let code = submission.code()?;
    let uses = |word| code.any(|source| source.calls(word) || source.literals.contains(word));
    let (claims_pairs, flips) = (uses("matched"), uses("faceup"));
    let names = |task: &regex_lite::Regex| code.any(|source| task.is_match(&source.text));
    if code.any(|source| FIND_PAIRS.is_in(source)) {
        return Some(Task::FindPairs);
    }
    let is_function =
        |task: &Task| play_suits(code, *task) && forms(submission, *task).contains(&Form::Function);
    match [Task::Ioi2010, Task::Memory].into_iter().find(is_function) {
        Some(Task::Ioi2010) if !claims_pairs => Some(Task::Ioi2010),
        Some(_) => Some(Task::Memory),
        None if flips && !claims_pairs && names(regex!(r"(?i)ioi ?2010")) => Some(Task::Ioi2010),
        None if flips => Some(Task::Memory),
        None => names(regex!(r"(?i)find_?pairs|OptimalMemoryGame")).then_some(Task::FindPairs),
    }
}

/// One form, or `Protocol` and `Function` when only running it can tell which.
pub fn forms(submission: &Submission, task: Task) -> Vec<Form> {
    let has = |form, callee: Callee| {
        submission
            .code()
            .filter(|code| has_adapter(code, task, form) && code.any(|source| callee.is_in(source)))
    };
    if has(Form::Class, FIND_PAIRS).is_some() {
        return vec![Form::Class];
    }
    let Some(code) = has(Form::Function, PLAY) else { return vec![Form::Protocol] };
    let calls = code.any(|source| source.calls("faceup"));
    match (code.any(Source::has_main), calls, code.any(|source| source.literals.contains("faceup")))
    {
        (true, true, true) if play_suits(code, task) => vec![Form::Protocol, Form::Function],
        (true, true, true) | (true, false, _) => vec![Form::Protocol],
        _ => vec![Form::Function],
    }
}

fn play_suits(code: &Code, task: Task) -> bool {
    let takes_pairs = task == Task::Memory;
    code.any(|source| source.defines("play").is_some_and(|count| (count > 0) == takes_pairs))
}

pub fn has_adapter(code: &Code, task: Task, form: Form) -> bool {
    let has_classes = matches!(code.family, Family::Cpp | Family::Java | Family::Python);
    match form {
        Form::Protocol => true,
        Form::Function => task != Task::FindPairs && (has_classes || code.family == Family::C),
        Form::Class => task == Task::FindPairs && has_classes,
    }
}

/// For code with no main program: why the function that it names is not called.
pub fn why_uncalled(code: &Code, task: Task) -> Option<String> {
    let (name, rule) = match task {
        Task::FindPairs => ("findPairs", "in a class `OptimalMemoryGame`, in C++, Java or Python"),
        _ => ("play", "as a free function in C, C++ or Python, or in Java"),
    };
    let is_uncalled = !code.any(Source::has_main) && code.any(|source| source.has_word(name));
    is_uncalled.then(|| format!("It has no main program, and `{name}` is called only {rule}"))
}

/// By what the source says, and where that is not enough, by its name.
pub fn fit(submission: &Submission, path: &str, task: Task, assigned: &[&str]) -> Option<Fit> {
    let (is_game, is_assigned) =
        (|task: Task| task.rules().is_some(), |task: Task| assigned.contains(&task.into()));
    let is_named =
        |task: Task| folded(path.rsplit('/').next().unwrap_or(path)).contains(&task.to_string());
    let claims = |code: &Code| code.any(|source| source.text.to_lowercase().contains("matched"));
    let meant = match evident_task(submission) {
        Some(Task::Memory)
            if is_assigned(Task::Ioi2010) && !submission.code().is_some_and(claims) =>
        {
            Some(Task::Ioi2010)
        }
        evident => evident.or(is_named(Task::FindPairs).then_some(Task::FindPairs)),
    };
    match meant {
        Some(meant) if meant == task => Some(Fit::Evident),
        Some(meant) if is_game(meant) && is_game(task) && !is_assigned(meant) => Some(Fit::Related),
        Some(_) => (assigned.len() == 1).then_some(Fit::Unlikely),
        // A protocol solution of findPairs need not hold a word that gives it away.
        None if !is_game(task) => Some(Fit::Possible),
        None => (!is_assigned(Task::FindPairs) || is_named(task)).then_some(Fit::Doubtful),
    }
}
