//! A package's statement as plain text, and its starters.

use super::Package;
use super::building::language_id;
use super::judging::Excerpt;
use super::read::{DataFile, Sources, Tree};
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

/// The path and the text of the statement's source, in English if there is one.
fn source(tree: &Tree) -> Option<(String, String)> {
    let entries =
        ["statement", "problem_statement"].into_iter().flat_map(|folder| tree.list(folder));
    let written =
        entries.flatten().filter(|it| regex!(r"^problem(\.[\w-]+)?\.(md|tex)$").is_match(&it.name));
    let chosen = written.min_by_key(|it| !regex!(r"^problem(\.en)?\.\w+$").is_match(&it.name))?;
    Some((chosen.path.clone(), tree.text(&chosen.path).ok()??))
}

pub fn title(tree: &Tree) -> Option<String> {
    let (_, text) = source(tree)?;
    let named = regex!(r"%%\s*plainproblemname:(.+)").captures(&text);
    let named = named.or_else(|| regex!(r"\\problemname\{([^{}\\$]+)\}").captures(&text))?;
    Some(one_line(named[1].trim()))
}

/// With its samples. An author's comments are left out, as they may give a solution away.
pub fn plain(package: &Package) -> String {
    let text = match source(&package.tree) {
        Some((path, text)) if path.ends_with(".tex") => without_markup(&text),
        Some((_, text)) => regex!(r"(?s)<!--.*?-->").replace_all(&text, "").into(),
        None => "This problem has no statement that can be shown as text.".into(),
    };
    let text = printable(package.metadata.fill_in(text.into()));
    let text = regex!(r"\{\{(nextsample|remainingsamples)\}\}").replace_all(&text, "");
    let mut paragraphs = Vec::from_iter(regex!(r"\n\s*\n").split(text.trim()).map(str::to_owned));
    let samples = package.tests.iter().filter(|it| it.name.starts_with("sample/") && it.is_public);
    for test in samples {
        let own = |ending| package.tree.test_file(&format!("data/{}.{ending}", test.name)).ok();
        let shown = match own("interaction") {
            Some(dialogue) => {
                vec![("dialogue, with > before what the solution says", Some(dialogue))]
            }
            None if test.hides_files => {
                vec![("input", own("in.statement")), ("output", test.output.clone())]
            }
            None => vec![
                ("input", Some(test.input.clone())),
                ("output", test.output.clone().or(test.answer.clone())),
            ],
        };
        let quoted = |(what, file): (&str, Option<_>)| {
            Some(format!("{}, {what}:\n{}", test.name, indented(file.as_deref()?)?))
        };
        paragraphs.extend(shown.into_iter().filter_map(quoted));
    }
    paragraphs.join("\n\n")
}

fn indented(file: &DataFile) -> Option<String> {
    let start = Excerpt::of_file(&file.open().ok()?).ok()?;
    let lines = Vec::from_iter(start.text.lines().map(|line| format!("    {}", printable(line))));
    Some(lines.join("\n"))
}

fn without_markup(latex: &str) -> String {
    let steps = [
        (regex!(r"(?s)\\begin\{comment\}.*?\\end\{comment\}|\\iffalse\b.*?\\fi\b"), ""),
        (regex!(r"(?m)^[ \t]*%.*\n?"), ""),
        (regex!(r"([^\\])%.*"), "$1"),
        (
            regex!(
                r"\\problemname\b.*|\\end\{(Input|Output|Interaction)\}|\\(nextsample|remainingsamples)\b"
            ),
            "",
        ),
        (
            regex!(r"\\(?:sub)*section\*?\{([^{}]*)\}|\\begin\{(Input|Output|Interaction)\}"),
            "\n\n$1$2\n\n",
        ),
        (regex!(r"\\(?:emph|text(?:bf|it|tt))\{([^{}]*)\}"), "$1"),
        (regex!(r"\\constant\{([\w.]+)\}"), "{{$1}}"),
    ];
    steps
        .iter()
        .fold(latex.to_owned(), |text, (pattern, with)| pattern.replace_all(&text, *with).into())
}

/// The package's own template, or else a program that only reads its input.
pub fn starter(package: &Package, language: &str) -> Option<Starter> {
    let id = Some(language_id(language)).filter(|_| package.allows(language))?;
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
