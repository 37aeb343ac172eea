//! A first solution to a package.

use super::Package;
use super::building::language_id;
use super::read::Sources;
use super::statement::plain;
use crate::problem::Starter;
use crate::text::{decode, one_line, printable};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

static STARTERS: LazyLock<BTreeMap<String, Row>> =
    LazyLock::new(|| toml::from_str(asset!("package/starters.toml")).expect("a valid table"));

#[derive(Deserialize)]
struct Row {
    extension: String,
    code: String,
}

/// The package's own template, or else a program that only reads its input.
pub fn starter(package: &Package, language: &str) -> Option<Starter> {
    let id = package.allows(language).then_some(language_id(language))?;
    let templates = package.tree.list("attachments/templates").ok()?;
    let own = templates.iter().find(|entry| language_id(&entry.name) == id);
    let own = own
        .and_then(|it| Sources::read(&package.tree, &it.path).ok()?.load(&package.metadata).ok());
    if let Some([(name, bytes)]) = own.as_deref() {
        let file_name = one_line(name.rsplit('/').next()?);
        return Some(Starter { file_name, source: printable(&*decode(bytes)) });
    }
    let Row { extension, code } = STARTERS.get(id)?;
    let marker = if id == "python" { "#" } else { "//" };
    // In a comment, a last backslash joins the next line in C, and `\u` is an escape in Java.
    let text = format!("Task: {}\n\n{}", package.title, plain(package)).replace("\\u", "\\ u");
    let comment = text.lines().map(|line| {
        format!("{marker} {}", line.trim_end_matches(['\\', ' ', '\t'])).trim_end().to_owned()
            + "\n"
    });
    let source = format!("{}\n{code}", comment.collect::<String>());
    Some(Starter { file_name: format!("{}.{extension}", package.id), source })
}
