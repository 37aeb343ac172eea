//! Java, whatever its classes, packages and files are called.

use super::{Adapter, Staged, Staging, place};
use crate::compile::Callee;
use crate::compile::source::{Source, is_word_character};
use std::collections::BTreeSet;

struct Class<'a> {
    /// As the JVM knows it, without its package: `Outer$Inner`.
    path: String,
    name: &'a str,
    is_public_top_level: bool,
    body: std::ops::Range<usize>,
}

pub fn stage(staging: &Staging, staged: &mut Staged) -> Result<(), String> {
    for (index, source) in needed(staging).into_iter().enumerate() {
        let public = classes(source).into_iter().find(|class| class.is_public_top_level);
        let name =
            public.map(|class| class.name).filter(|name| name.len() < 200).unwrap_or("Source");
        let path = place(&format!("{index}/{name}.java"));
        staged.renames.add(&path, &source.name);
        let file_name = source.name.rsplit('/').next().unwrap_or_default();
        staged.renames.add(&format!("({name}.java:"), &format!("({file_name}:"));
        let mut text = source.text.clone();
        for (at, insertion) in insertions(source, staging.adapter).into_iter().rev() {
            text.insert_str(at, &insertion);
            staged.renames.add(&insertion, "");
        }
        staged.add(&path, text);
        staged.sources.push(path);
    }
    staged.main = vec![entry_class(staging)?];
    let Adapter { callee, launcher, files, is_line_by_line, .. } = staging.adapter;
    let mut own: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_str())).collect();
    staged.main.splice(..0, callee.map(|_| format!("judge_adapter.{launcher}")));
    if *is_line_by_line {
        own.push(("Loader", asset!("adapters/java/Loader.java")));
        staged.afresh = Some([&staged.main[..], &["afresh".into()]].concat());
    }
    if *is_line_by_line && callee.is_none() {
        own.push(("Afresh", asset!("adapters/java/Afresh.java")));
        own.push(("Os", asset!("adapters/java/Os.java")));
        staged.afresh = Some(vec!["judge_adapter.Afresh".into(), staged.main.concat()]);
    }
    for (name, text) in own {
        staged.sources.push(format!("judge_adapter/{name}.java"));
        staged.add(format!("judge_adapter/{name}.java"), text);
    }
    Ok(())
}

/// The entry and the files whose classes it names, so that a unit test beside it does no harm.
fn needed<'a>(staging: &Staging<'a>) -> Vec<&'a Source> {
    let top_level = |source: &'a Source| -> BTreeSet<&'a str> {
        classes(source)
            .iter()
            .filter(|class| class.path == class.name)
            .map(|class| class.name)
            .collect()
    };
    let mut others: Vec<_> =
        staging.code.sources.iter().map(|source| (source, top_level(source))).collect();
    let own = top_level(staging.entry);
    others.retain(|(source, names)| source.name != staging.entry.name && names.is_disjoint(&own));
    let mut needed = vec![staging.entry];
    let mut next = 0;
    while let Some(source) = needed.get(next).filter(|_| !others.is_empty()) {
        let words: BTreeSet<&str> = source.code.split(|c| !is_word_character(c)).collect();
        let named = others.extract_if(.., |(_, names)| !names.is_disjoint(&words));
        needed.extend(named.map(|(source, _)| source).collect::<Vec<_>>());
        next += 1;
    }
    needed
}

/// The package's name and where its declaration ends.
fn package(source: &Source) -> Option<(String, usize)> {
    let found = regex!(r"\A\s*package\s+([^;]+);").captures(&source.code)?;
    Some((found[1].split_whitespace().collect(), found[0].len()))
}

fn classes(source: &Source) -> Vec<Class<'_>> {
    const DEEPEST: usize = 8;
    let tokens =
        regex!(r"\b(?:class|interface|enum|record)\s+([^\s<>{}();=,./-]+)|\bpublic\b|[{};]");
    let mut classes: Vec<Class> = Vec::new();
    let mut open: Vec<Option<usize>> = Vec::new();
    let (mut is_public, mut declared) = (false, None);
    for token in tokens.captures_iter(&source.code) {
        let at = token.get(0).map_or(0, |whole| whole.start());
        match &token[0] {
            "public" => is_public = true,
            "{" => {
                let class = declared.take().filter(|_| open.len() < DEEPEST).map(|name: &str| {
                    let outer = open.iter().flatten().next_back();
                    let path = outer.map_or(name.to_owned(), |&outer| {
                        format!("{}${name}", classes[outer].path)
                    });
                    let is_public_top_level = is_public && open.is_empty();
                    let body = at..source.code.len();
                    classes.push(Class { path, name, is_public_top_level, body });
                    classes.len() - 1
                });
                open.push(class);
            }
            "}" => open.pop().flatten().into_iter().for_each(|class| classes[class].body.end = at),
            ";" => declared = None,
            _ => declared = token.get(1).map(|name| name.as_str()),
        }
        is_public &= !matches!(&token[0], "{" | "}" | ";");
    }
    classes
}

fn entry_class(staging: &Staging) -> Result<String, String> {
    let classes = classes(staging.entry);
    let around = |method| {
        let definitions =
            staging.entry.functions(method).into_iter().filter_map(|function| function.body);
        let owners = definitions
            .take(8)
            .filter_map(|at| classes.iter().rfind(|class| class.body.contains(&at)));
        owners.min_by_key(|class| !class.is_public_top_level)
    };
    let class = match staging.adapter.callee {
        None => around("main"),
        Some(Callee { class: None, function }) => around(function),
        Some(Callee { class: Some(name), .. }) => classes.iter().find(|class| class.name == name),
    };
    // A file too broken to find its way in is left for the compiler to explain.
    let is_balanced =
        staging.entry.code.matches('{').count() == staging.entry.code.matches('}').count();
    let path = match class {
        Some(class) => &class.path,
        None if is_balanced && !staging.entry.has_word("main") => {
            return Err("there is no class with a method main".into());
        }
        None => "Source",
    };
    let name =
        package(staging.entry).map_or(path.to_owned(), |(package, _)| format!("{package}.{path}"));
    // The name becomes an argument of `java`.
    match name.len() < 1000 && name.chars().all(|c| is_word_character(c) || c == '.') {
        true => Ok(name),
        false => Err("the class's name is not a Java name".into()),
    }
}

/// Imports the judge's functions, and makes the author's own mocks of them call the judge.
/// Nothing adds a line.
fn insertions(source: &Source, adapter: &Adapter) -> Vec<(usize, String)> {
    let calls = &adapter.launcher;
    let mut insertions = Vec::new();
    if !adapter.provided.is_empty() {
        let at = package(source).map_or(0, |(_, end)| end);
        insertions.push((at, format!("import static judge_adapter.{calls}.*;")));
    }
    for &(name, count, gives_value) in adapter.provided {
        for mock in source.functions(name).iter().take(8) {
            let Some(body) = mock.body.filter(|_| mock.parameters.len() == count) else { continue };
            let names = mock.parameters.iter().filter_map(|one| one.split_whitespace().last());
            let call = format!("judge_adapter.{calls}.{name}({})", Vec::from_iter(names).join(","));
            let returns_nothing = source.code[..mock.at].trim_end().ends_with("void");
            let redirect = match (returns_nothing, gives_value) {
                (true, _) => format!("if(true){{{call};return;}}"),
                (false, true) => format!("if(true)return {call};"),
                (false, false) => format!("{call};"),
            };
            insertions.push((body, redirect));
        }
    }
    insertions.sort();
    insertions
}
