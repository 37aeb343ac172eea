//! Source code that is handed in inside something else: a notebook, a web page or a text file.

use super::path::{file_name, stem};
use crate::text;
use html5gum::{Token, Tokenizer};
use serde::Deserialize;

/// A source file's name and text.
pub type Embedded = (String, String);

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Lines,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Apart(Vec<String>),
}

/// The code cells as one program, and the files that `%%writefile` cells make.
pub fn in_notebook(path: &str, bytes: &[u8]) -> serde_json::Result<Vec<Embedded>> {
    let notebook: Notebook = serde_json::from_str(&text::decode(bytes))?;
    let extension = notebook.metadata["language_info"]["file_extension"].as_str().unwrap_or(".py");
    let (mut files, mut program) = (Vec::<Embedded>::new(), String::new());
    for cell in notebook.cells.into_iter().filter(|cell| cell.cell_type == "code") {
        let code = match cell.source {
            Lines::Joined(code) => code,
            Lines::Apart(lines) => lines.concat(),
        } + "\n";
        let (first, body) = code.trim_start().split_once('\n').unwrap_or_default();
        match Vec::from_iter(first.split_whitespace())[..] {
            ["%%writefile" | "%%file", ref options @ .., name] => {
                let name = file_name(name);
                let old = files.extract_if(.., |(own, _)| own == name).last();
                let kept = old.filter(|_| !options.is_empty()).unwrap_or_default().1;
                files.push((name.to_owned(), kept + body));
            }
            ["%%time" | "%%capture", ..] => program += body,
            [magic, ..] if magic.starts_with("%%") => {}
            _ => program += &code,
        }
    }
    // A command to the notebook or its shell is no Python, but may be all that is in a block.
    let program = regex!(r"(?m)^([ \t]*)%time ").replace_all(&program, "$1");
    let commands = regex!(r"(?m)^([ \t]*)(%[a-z]{2}|![ \t]*[\w./]|pip3? install )");
    let is_blank = commands
        .replace_all(&program, "#")
        .lines()
        .all(|line| line.trim().is_empty() || line.starts_with('#'));
    let program = match extension {
        ".py" => commands.replace_all(&program, "${1}pass  # $2"),
        _ => program.as_ref().into(),
    };
    files.extend(
        (!is_blank).then(|| (format!("{}{}", stem(path), file_name(extension)), program.into())),
    );
    Ok(files)
}

/// What was typed into a platform's editor: its blocks of code, or else all of it.
pub fn online_text(html: &[u8]) -> String {
    let (mut all, mut blocks) = (String::new(), String::new());
    let (mut in_block, mut is_hidden, mut after_break) = (false, false, false);
    for Ok(token) in Tokenizer::new(&*text::decode(html)) {
        let (tag, opens) = match &token {
            Token::StartTag(tag) => (&tag.name[..], true),
            Token::EndTag(tag) => (&tag.name[..], false),
            _ => (&[][..], false),
        };
        let text = if in_block { &mut blocks } else { &mut all };
        match (tag, &token) {
            // Canvas heads the page with the assignment's title.
            (b"title" | b"h1" | b"style" | b"script", _) => is_hidden = opens,
            (b"br", _) => text.push('\n'),
            (b"p" | b"div" | b"li" | b"tr" | b"pre", _) if !text.ends_with('\n') => text.push('\n'),
            (_, Token::String(words)) if !is_hidden => {
                let words = String::from_utf8_lossy(words).replace('\u{a0}', " ");
                let is_markups_own = !in_block && words.contains('\n') && words.trim().is_empty();
                if !is_markups_own {
                    *text += words.strip_prefix('\n').filter(|_| after_break).unwrap_or(&words);
                }
            }
            _ => {}
        }
        in_block = if tag == b"pre" { opens } else { in_block };
        after_break = tag == b"br";
    }
    let text = if blocks.trim().is_empty() { all } else { blocks };
    let fenced = regex!(r"(?ms)^```[^\n]*\n(.*?)^```").captures(&text).map(|found| found[1].into());
    format!("{}\n", fenced.unwrap_or(text).trim_matches('\n'))
}

/// The extension of the language that a text with no telling name is evidently in.
pub fn extension_for(text: &str) -> Option<&'static str> {
    let signs = [
        ("go", regex!(r"(?m)^\s*package main\b")),
        ("kt", regex!(r"\bfun main\s*\(")),
        ("rs", regex!(r"\bfn main\s*\(")),
        ("java", regex!(r"(?m)^\s*import java\.|\bpublic\s+(?:static|class|double|void)\b")),
        ("cpp", regex!(r"#include\s*<(?:\w+|bits/.*)>|\bstd::|\busing namespace\b|\bpublic:")),
        ("c", regex!(r"(?m)^\s*#include\b|\b(?:int main|void play)\s*\(")),
        ("js", regex!(r"\brequire\s*\(|\bconsole\.log\s*\(|\bprocess\.std(?:in|out)\b")),
        ("py", regex!(r"(?m)^\s*def \w+\s*\(|\b(?:print|input|stdout\.write)\(")),
    ];
    signs.into_iter().find(|(_, sign)| sign.is_match(text)).map(|(extension, _)| extension)
}
