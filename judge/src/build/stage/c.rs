//! C and C++. The adapter shares the solution's translation unit, so linkage does not matter.

use super::disguises::ADAPTER;
use super::{Plan, SOURCES, Staged, place};
use crate::build::Form;
use crate::build::clutter::HEADERS;
use crate::build::encoding;
use crate::build::language::Family;
use crate::build::source::{Source, spaces};
use crate::game::Task;
use std::path::Path;

pub fn stage(plan: &Plan, staged: &mut Staged) {
    for (name, bytes) in &mut staged.files {
        let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        if HEADERS.contains(&&*extension) {
            *bytes = encoding::to_bytes(&without_mocks(
                &Source::new(name, bytes, plan.code.family),
                plan,
            ));
        }
    }
    for (name, _) in plan.provided() {
        staged.disguises.add(&format!(" {}", mock_name(name)), &format!(" {name}"));
    }
    let mut units = Vec::new();
    for source in &plan.code.sources {
        let is_part = source.name != plan.entry.name && is_included(source, plan);
        // A unit's own file is only read to quote its lines in messages.
        staged.add(
            place(&source.name),
            if is_part { without_mocks(source, plan) } else { source.text.clone() },
        );
        if !is_part && !plan.is_rival(source) {
            units.push(source);
        }
    }
    for (index, source) in units.iter().enumerate() {
        let is_c = plan.code.family == Family::C || source.name.ends_with(".c");
        // Beside the original, so that its includes are found.
        let name = format!("{ADAPTER}_{index}.{}", if is_c { "c" } else { "cpp" });
        let path = Path::new(&place(&source.name)).with_file_name(name).display().to_string();
        staged.add(&path, unit(source, plan));
        staged.sources.extend(["-x", if is_c { "c" } else { "c++" }, &path].map(str::to_owned));
    }
    staged.can_use_prepared = units.iter().all(|source| starts_with_whole_library(source));
    let mut options = vec!["-iquote", SOURCES, "-iquote", "judge-src/include"];
    if staged.can_use_prepared {
        // With or without the precompiled header, the compiler sees the same text.
        options.extend(["-include", "bits/stdc++.h"]);
    }
    if plan.form != Form::Protocol {
        options.extend(["-ffunction-sections", "-Wl,--wrap=main,--gc-sections"]);
    }
    if plan.form == Form::Function {
        options.extend(["-I", "judge_adapter_include"]);
        add_headers(plan, staged);
    }
    staged.options = options.into_iter().map(str::to_owned).collect();
}

fn is_included(source: &Source, plan: &Plan) -> bool {
    let ending = format!("{}\"", source.name.rsplit('/').next().unwrap_or_default());
    let includers = plan.code.sources.iter().filter(|other| !plan.is_rival(other));
    let lines = includers.flat_map(|other| other.text.lines());
    lines.filter(|line| line.trim_start().starts_with('#')).any(|line| {
        line.split_once(&ending).is_some_and(|(before, _)| before.ends_with(['"', '/']))
    })
}

/// Whether nothing that could change `bits/stdc++.h` comes before it.
fn starts_with_whole_library(source: &Source) -> bool {
    regex!(r"\A\s*(?:#[ \t]*(?:pragma[ \t]+(?:GCC|comment)|include[ \t]*<)[^\n]*\s*)*#[ \t]*include[ \t]*<bits/stdc\+\+\.h>")
        .is_match(&source.code)
}

/// Renames the author's own declarations and definitions of the judge's functions. Calls keep
/// their name and so reach the judge, and every column stays where it was.
fn without_mocks(source: &Source, plan: &Plan) -> String {
    let mut text = source.text.clone();
    for &(name, parameters) in plan.provided() {
        for function in source.functions(name) {
            if [0, parameters].contains(&function.parameters.len()) {
                text.replace_range(function.at..function.at + name.len(), &mock_name(name));
            }
        }
    }
    // The adapter starts the program, so the author's `main` need not even compile.
    let bodies = source.functions("main").into_iter().filter_map(|main| main.body);
    for start in bodies.filter(|_| plan.form != Form::Protocol) {
        if let Some(body) = plain_block(&source.code[start..]) {
            text.replace_range(start..start + body.len(), &spaces(body));
        }
    }
    text
}

/// Up to the brace that closes a block, unless the preprocessor has a say in it.
fn plain_block(code: &str) -> Option<&str> {
    let mut depth = 1;
    let end = code.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some(&code[..end]).filter(|block| !block.contains('#'))
}

fn mock_name(name: &str) -> String {
    format!("{}_", &name[..name.len() - 1])
}

fn unit(source: &Source, plan: &Plan) -> String {
    let mut unit = String::new();
    let is_entry = source.name == plan.entry.name;
    if plan.form != Form::Protocol {
        let task = plan.task.to_string().to_uppercase();
        unit += &format!("#define JUDGE_{task}\n{}", asset!("adapters/c/declarations.h"));
    }
    if plan.form != Form::Protocol && is_entry {
        let calls = [
            ("READ", libc::SYS_read),
            ("WRITE", libc::SYS_write),
            ("DUP", libc::SYS_dup),
            ("DUP3", libc::SYS_dup3),
            ("OPENAT", libc::SYS_openat),
            ("EXIT", libc::SYS_exit_group),
        ];
        unit.extend(calls.map(|(name, number)| format!("#define JUDGE_{name} {number}L\n")));
        unit += asset!("adapters/c/before.h");
    }
    let escaped: String = place(&source.name).bytes().map(|byte| format!("\\{byte:03o}")).collect();
    unit += &format!("#line 1 \"{escaped}\"\n{}\n", without_mocks(source, plan));
    if plan.form != Form::Protocol && is_entry {
        unit += &format!("\n#line 1 \"{ADAPTER}\"\n{}", asset!("adapters/c/after.h"));
    }
    unit
}

/// The olympiad's headers. The judge's functions are declared already, but a mock may call `play`.
fn add_headers(plan: &Plan, staged: &mut Staged) {
    let is_plain = regex!(r"(?m)^void\s+play\s*\(\s*(?:void\s*)?\)\s*\{")
        .is_match(&plan.entry.code)
        && !plan.entry.has_word("extern");
    let play = if is_plain && plan.task == Task::Ioi2010 { "void play();\n" } else { "" };
    for name in ["grader.h", "grader.c", "grader.cpp"] {
        staged.add(format!("judge_adapter_include/{name}"), play);
    }
    // This hides the C library's header of the same name, which stands for string.h.
    staged.add("judge_adapter_include/memory.h", format!("#include <string.h>\n{play}"));
}
