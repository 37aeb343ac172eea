//! From a LaTeX statement to HTML, by way of pandoc.

use super::page::{NEXT_SAMPLE, REMAINING_SAMPLES};
use super::{Source, public_path};
use crate::compile::Builder;
use crate::error::Result;
use crate::package::Package;
use crate::package::converters::PANDOC;
use crate::text::{decode, excerpt};
use regex_lite::Captures;

/// With `--sandbox`, pandoc opens no file.
const OPTIONS: [&str; 5] = ["--sandbox", "--from=latex", "--to=html5", "--mathml", "--wrap=none"];
const MAX_INPUT_DEPTH: usize = 5;
const MAX_BYTES: usize = 1 << 20;
/// An illustration that is this share of the page or more has no text beside it.
const WIDE: f64 = 0.6;

/// What the format's class provides.
const PRELUDE: &str = r"\newcommand{\problemname}[1]{}
\newcommand{\narrowillustration}[3]{\begin{beside}\includegraphics{#2}\par #3\end{beside}}
\newcommand{\wideillustration}[3]{\begin{center}\includegraphics[width=#1\textwidth]{#2}\par #3\end{center}}
\newenvironment{Input}{\section*{Input}}{}
\newenvironment{Output}{\section*{Output}}{}
\newenvironment{Interaction}{\section*{Interaction}}{}
";

/// The HTML, which is not yet safe, or else why there is none.
pub fn to_html(
    package: &Package,
    source: &Source,
    builder: &Builder,
    omissions: &mut Vec<String>,
) -> Result<Result<String, String>> {
    let mut text = without_comments(&package.tree.text(&source.path)?.unwrap_or_default());
    for _ in 0..MAX_INPUT_DEPTH {
        text = with_inputs(package, source, &text, omissions);
    }
    let drawing = |_: &Captures| {
        omissions.push("a TikZ drawing is left out: save it as a picture".into());
        r"\emph{[A drawing is left out here.]}"
    };
    let text =
        regex!(r"(?s)\\begin\{tikzpicture\}.*?\\end\{tikzpicture\}").replace_all(&text, drawing);
    let text = regex!(r"\\constant\{([\w.]+)\}").replace_all(&text, "{{$1}}");
    let text = decode(&package.metadata.fill_in(text.as_bytes().into())).into_owned();
    let text = regex!(r"\$(\\verb\|[^|\n]*\|)\$").replace_all(&text, "$1");
    let illustration = |found: &Captures| {
        let kind =
            if found[1].parse().is_ok_and(|share: f64| share >= WIDE) { "wide" } else { "narrow" };
        format!(r"\{kind}illustration{{{}}}", &found[1])
    };
    let text = regex!(r"\\illustration\s*\{([\d. ]*)\}").replace_all(&text, illustration);
    let text = regex!(r"\\problemname\b(\s*[^{\s])")
        .replace_all(&text, "$1")
        .replace(r"\nextsample", &format!("\n\n{NEXT_SAMPLE}\n\n"))
        .replace(r"\remainingsamples", &format!("\n\n{REMAINING_SAMPLES}\n\n"));
    let html = PANDOC.convert(package, builder, &OPTIONS, [PRELUDE, &text].concat().as_bytes())?;
    Ok(html.map(|html| {
        let html = decode(&html).replace("<embed ", "<img ");
        let unconverted = regex!(r#"<span class="math \w+">([^<]*)"#).captures_iter(&html);
        let note =
            |found: Captures| format!("the formula `{}` is shown as written", excerpt(&found[1]));
        omissions.extend(unconverted.map(note));
        html
    }))
}

/// Those at the end of a line stay, as a `%` there may be in verbatim text.
pub fn without_comments(text: &str) -> String {
    const HIDDEN: &str =
        r"(?ms)^[ \t]*%[^\n]*\n?|\\begin\{comment\}.*?\\end\{comment\}|\\iffalse\b.*?\\fi\b";
    regex!(HIDDEN).replace_all(text, "").into()
}

fn with_inputs(
    package: &Package,
    source: &Source,
    text: &str,
    omissions: &mut Vec<String>,
) -> String {
    let mut room = MAX_BYTES.saturating_sub(text.len());
    let insert = |found: &Captures| {
        let name = found[2].trim();
        let read = public_path(source.folder, name).and_then(|path| {
            let path = if package.tree.has(&path) { path } else { path + ".tex" };
            let text = package.tree.text(&path).map_err(|error| error.to_string())?;
            let text = text.ok_or("there is no such file")?;
            room = room.checked_sub(text.len()).ok_or("the statement is over 1 MiB")?;
            Ok(text)
        });
        match read {
            Ok(text) if matches!(&found[1], "input" | "include") => without_comments(&text),
            Ok(text) => format!("\\begin{{verbatim}}\n{}\n\\end{{verbatim}}", text.trim_end()),
            Err(cause) => {
                omissions.push(format!("the file `{}` is left out: {cause}", excerpt(name)));
                String::new()
            }
        }
    };
    const INPUTS: &str =
        r"\\(input|include|verbatiminput|lstinputlisting)\s*(?:\[[^\]]*\])?\{([^{}]*)\}";
    regex!(INPUTS).replace_all(text, insert).into()
}
