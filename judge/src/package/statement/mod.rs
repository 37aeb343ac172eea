//! A package's statement: as a page, and as text for its starters.

mod latex;
mod page;
mod plain;
mod samples;

pub use plain::plain;

use super::read::Tree;
use crate::text::one_line;

/// One file of a statement.
struct Source {
    folder: &'static str,
    path: String,
    language: String,
    extension: String,
}

/// In English if there is such a one, and Markdown before LaTeX before PDF.
fn sources(tree: &Tree) -> Vec<Source> {
    let mut sources = Vec::new();
    for folder in ["statement", "problem_statement"] {
        for entry in tree.list(folder).into_iter().flatten() {
            let name = entry.name.to_lowercase();
            let named = regex!(r"^problem(?:\.([\w-]+))?\.(md|tex|pdf)$").captures(&name);
            sources.extend(named.map(|found| Source {
                folder,
                path: entry.path,
                language: found.get(1).map_or("en", |it| it.as_str()).into(),
                extension: found[2].into(),
            }));
        }
    }
    sources.sort_by_key(|it| (it.language != "en", it.extension == "pdf", it.extension != "md"));
    let language = sources.first().map(|it| it.language.clone());
    sources.retain(|it| Some(&it.language) == language.as_ref());
    sources
}

pub fn title(tree: &Tree) -> Option<String> {
    let written = sources(tree).into_iter().find(|it| it.extension == "tex")?;
    let text = tree.text(&written.path).ok()??;
    let named = regex!(r"%%\s*plainproblemname:(.+)").captures(&text);
    let named = named.or_else(|| regex!(r"\\problemname\{([^{}\\$]+)\}").captures(&text))?;
    Some(one_line(named[1].trim()))
}

/// The path of a file that a statement names. It may show only what is public anyway.
fn public_path(folder: &str, name: &str) -> Result<String, String> {
    let mut parts = vec![folder];
    for part in name.split('/').filter(|part| *part != ".") {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    let path = parts.join("/");
    let is_inside = |public: &str| path.starts_with(&format!("{public}/"));
    let is_plain = !parts.contains(&"") && !parts.contains(&"..");
    match is_plain && [folder, "attachments", "data/sample"].into_iter().any(is_inside) {
        true => Ok(path),
        false => Err(format!("it is not in {folder}/")),
    }
}
