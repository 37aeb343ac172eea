//! Kotlin, whatever its files and packages are called.

use super::{Staged, Staging, place};
use crate::compile::source::{Source, is_word_character, kotlin_mains};

pub fn stage(staging: &Staging, staged: &mut Staged) -> Result<(), String> {
    let is_needed = |source: &&Source| {
        source.name == staging.entry.name || !(staging.is_rival(source) || is_unit_test(source))
    };
    for (index, source) in staging.code.sources.iter().filter(is_needed).enumerate() {
        // A file's name becomes a class's, so it must be plain, and unlike the author's own classes.
        let stem = format!("Source{index}");
        let path = place(&format!("{stem}.kt"));
        staged.renames.add(&path, &source.name);
        let file_name = source.name.rsplit('/').next().unwrap_or_default();
        staged.renames.add(&format!("({stem}.kt"), &format!("({file_name}"));
        staged.add(&path, &source.text);
        staged.sources.push(path);
        if source.name == staging.entry.name {
            staged.main = vec![main_class(source, &stem)?];
        }
    }
    if staging.adapter.is_line_by_line {
        let path = "judge_adapter/Afresh.kt";
        staged.add(path, asset!("adapters/kotlin/Afresh.kt"));
        staged.sources.push(path.into());
        staged.afresh = Some(vec!["judge_adapter.AfreshKt".into(), staged.main.concat()]);
    }
    Ok(())
}

fn is_unit_test(source: &Source) -> bool {
    regex!(r"\bimport\s+(?:org\.junit|kotlin\.test|io\.kotest)\b").is_match(&source.code)
}

/// As the JVM knows it.
fn main_class(source: &Source, stem: &str) -> Result<String, String> {
    const MOST_TRIED: usize = 8;
    let code = &source.code;
    let owners = kotlin_mains(code).take(MOST_TRIED).map(|at| outermost_class(&code[..at]));
    // A file too broken to find its way in is left for the compiler to explain.
    let class = match owners.min() {
        Some(Some(owner)) => owner.to_owned(),
        None if !source.has_word("main") => return Err("there is no `fun main`".into()),
        _ => chosen_class_name(source).unwrap_or_else(|| format!("{stem}Kt")),
    };
    let package = regex!(r"(?m)^\s*package\s+([^\s;]+)").captures(code);
    let name = package.map_or(class.clone(), |found| format!("{}.{class}", &found[1]));
    let name = name.replace('`', "");
    // The name becomes an argument of `java`.
    let is_plain = name.chars().all(|c| is_word_character(c) || matches!(c, '.' | '-'));
    match name.len() < 1000 && is_plain && !name.starts_with('-') {
        true => Ok(name),
        false => Err("the name of the class with `main` is not a Java name".into()),
    }
}

/// The top-level class or object that is still open where `code` ends.
fn outermost_class(code: &str) -> Option<&str> {
    let (mut depth, mut name) = (0_usize, None);
    for token in regex!(r"::class\b|\b(?:class|object)\s+([^\s<({:]+)|[{}]").captures_iter(code) {
        match &token[0] {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ if depth == 0 => name = token.get(1).map(|name| name.as_str()).or(name),
            _ => {}
        }
    }
    name.filter(|_| depth > 0)
}

fn chosen_class_name(source: &Source) -> Option<String> {
    let annotation = regex!(r#"@file\s*:[^"]*\bJvmName\s*\(\s*(?:name\s*=\s*)?"([^"]+)""#);
    annotation.captures(&source.without_comments()).map(|found| found[1].to_owned())
}
