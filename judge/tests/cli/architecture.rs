//! The shape that `docs/architecture.md` shows.

use crate::support::checkout;
use regex_lite::Regex;
use std::fs;
use walkdir::WalkDir;

/// A module may use only those on earlier lines.
const LAYERS: &[&[&str]] = &[
    &["error", "text", "file", "elf", "macros"],
    &["axis", "table", "sheet", "markup", "bundle", "statement", "yaml", "sandbox"],
    &["compile"],
    &["problem"],
    &["memory", "package"],
    &["catalog"],
    &["run"],
    &["report"],
    &["handout", "similar"],
    &["compare", "tune", "grade", "contest", "export"],
    &["cli"],
];
const MAY_NAME_PROBLEMS: &[&str] = &["catalog", "cli"];
/// A verdict and a field that are released under these names, and a test of statistics.
const NOT_ABOUT_CARDS: &[&str] = &["FlipLimit", "rename = \"flips\"", "sign-flip"];

/// Each file's path below `folder`, and its text.
fn files(folder: &str) -> Vec<(String, String)> {
    let root = checkout(folder);
    let entries = WalkDir::new(&root).into_iter().map(Result::unwrap);
    let paths = entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    let name = |path: &std::path::Path| path.strip_prefix(&root).unwrap().display().to_string();
    paths.filter_map(|path| Some((name(&path), fs::read_to_string(&path).ok()?))).collect()
}

fn module_of(path: &str) -> &str {
    path.split(['/', '.']).next().unwrap()
}

/// The top-level modules that a file's paths begin with, and whatever else they name there.
fn modules_used(path: &str, source: &str) -> Vec<String> {
    let depth = path.trim_end_matches("/mod.rs").split('/').count();
    let outside_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let pattern = format!(r"(?:crate|(?:super::){{{}}}super)::(\w+|\{{[^;]*)", depth - 1);
    let roots = Regex::new(&pattern).unwrap();
    let firsts = Regex::new(r"(?:^|[{,]\s*)([a-z_]+)").unwrap();
    let named = roots.captures_iter(outside_tests).flat_map(|found| {
        firsts.captures_iter(&found[1]).map(|first| first[1].to_owned()).collect::<Vec<_>>()
    });
    named
        .map(|name| if matches!(&*name, "game" | "strategy") { "memory".into() } else { name })
        .collect()
}

fn wrong_imports(path: &str, source: &str) -> Vec<String> {
    let layer = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module));
    let own = module_of(path);
    let own_layer = layer(own).unwrap_or_else(|| panic!("{own} is in no layer"));
    let is_wrong = |used: &String| match used.as_str() {
        "memory" | "package" => used != own && !MAY_NAME_PROBLEMS.contains(&own),
        _ => used != own && layer(used).is_some_and(|layer| layer >= own_layer.max(1)),
    };
    modules_used(path, source).into_iter().filter(is_wrong).collect()
}

fn words_of_cards(text: &str) -> Vec<String> {
    let text = NOT_ABOUT_CARDS.iter().fold(text.to_owned(), |text, name| text.replace(name, ""));
    let spaced =
        Regex::new("([a-z])([A-Z])").unwrap().replace_all(&text, "$1 $2").replace('_', " ");
    let words = r"(?i)\b(cards?|decks?|dealers?|flips?|face ?up|find ?pairs|ioi ?2010|shuffles|memory game)\b";
    Regex::new(words).unwrap().find_iter(&spaced).map(|word| word.as_str().to_owned()).collect()
}

#[test]
fn modules_import_one_way_and_only_the_catalog_and_the_command_line_name_a_kind_of_problem() {
    let mut sources = files("judge/src");
    sources.retain(|(path, _)| !["lib", "main"].contains(&module_of(path)));
    assert!(sources.len() > 100);
    for (path, source) in sources {
        assert_eq!(wrong_imports(&path, &source), [""; 0], "{path}");
    }
}

#[test]
fn no_general_code_or_text_speaks_of_cards() {
    let is_general = |path: &str| {
        !["memory", "cli", "lib"].contains(&module_of(path)) && !path.starts_with("pages/memory/")
    };
    for (path, text) in [files("judge/src"), files("judge/assets")].concat() {
        assert!(
            !is_general(&path) || words_of_cards(&text).is_empty(),
            "{path}: {:?}",
            words_of_cards(&text)
        );
    }
}

#[test]
fn both_checks_notice_a_breach() {
    for (path, source) in [
        ("run/engine.rs", "use crate::memory::Choice;"),
        ("run/engine.rs", "use crate::{file, memory::Choice};"),
        ("grade/choice.rs", "fn task() -> crate::game::Task {}"),
        ("report/text/mod.rs", "use super::super::memory;"),
        ("export.rs", "use super::memory;"),
    ] {
        assert_eq!(wrong_imports(path, source), ["memory"], "{source}");
    }
    assert_eq!(wrong_imports("memory/task.rs", "use crate::run::Settings;"), ["run"]);
    assert_eq!(words_of_cards("let wasted_flips = NoSuchCard; // discard"), ["flips", "Card"]);
}
