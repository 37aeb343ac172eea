//! Builds a solution in its form, with the code that speaks the protocol for a function or a class.

use super::game::{Move, Task};
use super::recognise::{self, FIND_PAIRS, PLAY};
use crate::compile::{Adapter, Code, Family, Program};
use crate::error::Result;
use crate::problem::{Form, Rejection, Request, Trial};
use crate::sandbox::{Heard, TimeLimit};

const PYTHON: &str = asset!("memory/python/judge_adapter_form.py");
const JAVA: [(&str, &str); 4] = [
    ("Link", asset!("memory/java/Link.java")),
    ("MemoryCalls", asset!("memory/java/MemoryCalls.java")),
    ("IoiCalls", asset!("memory/java/IoiCalls.java")),
    ("Cases", asset!("memory/java/Cases.java")),
];

/// A source with `play` and `main` may be either form. It is a program if it behaves like one.
pub fn build(request: &Request, task: Task) -> Result<(Form, Result<Program, Rejection>)> {
    let submission = request.submission;
    let whole = Adapter { is_line_by_line: task == Task::FindPairs, ..Adapter::default() };
    let forms = request.form.map_or_else(|| recognise::forms(submission, task), |form| vec![form]);
    if let [Form::Protocol, _, ..] = forms[..]
        && let Ok(program) = request.build(&whole)?
        && opens_with_a_move(&Trial { program: &program, request }, task)?
    {
        return Ok((Form::Protocol, Ok(program)));
    }
    let form = forms.last().copied().unwrap_or(Form::Protocol);
    let adapter = match submission.code() {
        _ if form == Form::Protocol => whole,
        Some(code) if recognise::has_adapter(code, task, form) => adapter(code, task),
        _ => {
            let (name, language) = (submission.name(), submission.language());
            return refuse!("{name}: {task} has no {form} form for {language}");
        }
    };
    Ok((form, request.build(&adapter)?))
}

/// Gives a whole game's replies at once, so that a program that forgets to flush is heard too.
fn opens_with_a_move(trial: &Trial, task: Task) -> Result<bool> {
    let mut sandbox = trial.sandbox()?;
    let (_process, mut lines) = sandbox.start(TimeLimit::of(trial.request.limits.cpu()))?;
    if task == Task::Ioi2010 {
        lines.say("25");
        ('A'..='Y').for_each(|letter| lines.say(&format!("{letter}\n{letter}")));
    } else {
        lines.say("1\n1\n1");
    }
    lines.close_input();
    let mut lines_left = 100;
    while let (Heard::Line(line), 1..) = (lines.hear()?, lines_left) {
        match Move::parse(line) {
            Ok(None) => lines_left -= 1,
            first => return Ok(first.is_ok()),
        }
    }
    Ok(false)
}

fn adapter(code: &Code, task: Task) -> Adapter {
    let (callee, provided, class): (_, &[_], _) = match task {
        Task::Memory => (PLAY, &[("faceup", 1, true), ("matched", 2, false)], "MemoryCalls"),
        Task::Ioi2010 => (PLAY, &[("faceup", 1, true)], "IoiCalls"),
        Task::FindPairs => (FIND_PAIRS, &[], "Cases"),
    };
    let (files, launcher) = match code.family {
        Family::Java => {
            let needed = JAVA.iter().filter(|(name, _)| ["Link", class].contains(name));
            (needed.map(|&(name, source)| (name, source.into())).collect(), class.into())
        }
        Family::Python => (vec![("judge_adapter_form.py", PYTHON.into())], task.to_string()),
        _ => (headers(code, task), String::new()),
    };
    let (surroundings, is_line_by_line) = (surroundings(task), task == Task::FindPairs);
    let callee = Some(callee);
    Adapter {
        callee,
        provided,
        files,
        launcher,
        surroundings,
        is_line_by_line,
        ..Adapter::default()
    }
}

fn surroundings(task: Task) -> [String; 3] {
    use libc::*;
    let names = ["READ", "WRITE", "DUP", "DUP3", "OPENAT", "EXIT"].into_iter();
    let calls = names.zip([SYS_read, SYS_write, SYS_dup, SYS_dup3, SYS_openat, SYS_exit_group]);
    let calls: String =
        calls.map(|(name, call)| format!("#define JUDGE_{name} {call}L\n")).collect();
    let task = format!("#define JUDGE_{}\n", task.to_string().to_uppercase());
    let (declarations, before) = (asset!("memory/c/declarations.h"), asset!("memory/c/before.h"));
    [task + declarations, calls + before, asset!("memory/c/after.h").into()]
}

/// The olympiad's headers. The judge's functions are declared already, but a mock may call `play`.
fn headers(code: &Code, task: Task) -> Vec<(&'static str, String)> {
    let Some(entry) = code.entry(Some(PLAY)).ok().filter(|_| task != Task::FindPairs) else {
        return Vec::new();
    };
    let is_plain = regex!(r"(?m)^void\s+play\s*\(\s*(?:void\s*)?\)\s*\{").is_match(&entry.code)
        && !entry.has_word("extern");
    let play = if is_plain && task == Task::Ioi2010 { "void play();\n" } else { "" };
    let graders = ["grader.h", "grader.c", "grader.cpp"].map(|name| (name, play.to_owned()));
    // This hides the C library's header of the same name, which stands for string.h.
    [&graders[..], &[("memory.h", format!("#include <string.h>\n{play}"))]].concat()
}
