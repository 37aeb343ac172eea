//! C and C++. The adapter shares the solution's translation unit, so linkage does not matter.

use super::renames::ADAPTER;
use super::{SOURCES, Staged, Staging, place};
use crate::compile::clutter::HEADERS;
use crate::compile::encoding;
use crate::compile::language::Family;
use crate::compile::source::{Source, spaces};
use std::path::Path;

pub fn stage(staging: &Staging, staged: &mut Staged) {
    for (name, bytes) in &mut staged.files {
        let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        if HEADERS.contains(&&*extension) {
            let header = Source::new(name, bytes, staging.code.family);
            *bytes = encoding::to_bytes(&without_mocks(&header, staging));
        }
    }
    for (name, ..) in staging.adapter.provided {
        staged.renames.add(&format!(" {}", mock_name(name)), &format!(" {name}"));
    }
    let mut units = Vec::new();
    for source in &staging.code.sources {
        let is_part = source.name != staging.entry.name && is_included(source, staging);
        // A unit's own file is only read to quote its lines in messages.
        let text = if is_part { without_mocks(source, staging) } else { source.text.clone() };
        staged.add(place(&source.name), text);
        if !is_part && !staging.is_rival(source) {
            units.push(source);
        }
    }
    for (index, source) in units.iter().enumerate() {
        let is_c = staging.code.family == Family::C || source.name.ends_with(".c");
        // Beside the original, so that its includes are found.
        let name = format!("{ADAPTER}_{index}.{}", if is_c { "c" } else { "cpp" });
        let path = Path::new(&place(&source.name)).with_file_name(name).display().to_string();
        staged.add(&path, unit(source, staging));
        staged.sources.extend(["-x", if is_c { "c" } else { "c++" }, &path].map(str::to_owned));
    }
    staged.can_use_prepared = units.iter().all(|source| starts_with_whole_library(source));
    let mut options = vec!["-iquote", SOURCES, "-iquote", "judge-src/include"];
    if staged.can_use_prepared {
        // With or without the precompiled header, the compiler sees the same text.
        options.extend(["-include", "bits/stdc++.h"]);
    }
    if staging.adapter.callee.is_some() {
        options.extend(["-ffunction-sections", "-Wl,--wrap=main,--gc-sections"]);
    }
    for (name, text) in &staging.adapter.files {
        staged.add(format!("judge_adapter_include/{name}"), text);
    }
    options.extend(["-I", "judge_adapter_include"]);
    staged.options = options.into_iter().map(str::to_owned).collect();
}

fn is_included(source: &Source, staging: &Staging) -> bool {
    let ending = format!("{}\"", source.name.rsplit('/').next().unwrap_or_default());
    let includers = staging.code.sources.iter().filter(|other| !staging.is_rival(other));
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
fn without_mocks(source: &Source, staging: &Staging) -> String {
    let mut text = source.text.clone();
    for &(name, parameters, _) in staging.adapter.provided {
        for function in source.functions(name) {
            if [0, parameters].contains(&function.parameters.len()) {
                text.replace_range(function.at..function.at + name.len(), &mock_name(name));
            }
        }
    }
    // The adapter starts the program, so the author's `main` need not even compile.
    let bodies = source.functions("main").into_iter().filter_map(|main| main.body);
    for start in bodies.filter(|_| staging.adapter.callee.is_some()) {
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

fn unit(source: &Source, staging: &Staging) -> String {
    let [declarations, before, after] = &staging.adapter.surroundings;
    let (before, after) =
        if source.name == staging.entry.name { (&**before, &**after) } else { ("", "") };
    let escaped: String = place(&source.name).bytes().map(|byte| format!("\\{byte:03o}")).collect();
    let own = without_mocks(source, staging);
    format!("{declarations}{before}#line 1 \"{escaped}\"\n{own}\n{after}")
}
