//! A statement as plain text.

use super::samples::start_of;
use super::{latex, sources};
use crate::package::Package;
use crate::text::printable;

/// With its samples.
pub fn plain(package: &Package) -> String {
    let mut paragraphs = vec![without_samples(package)];
    for sample in package.samples().unwrap_or_default() {
        let [input, output] = &sample.shown;
        let dialogue = "dialogue, with > before what the solution says";
        for (what, file) in [(dialogue, &sample.dialogue), ("input", input), ("output", output)] {
            let indented = start_of(file).map(|text| textwrap::indent(&text, "    "));
            paragraphs.extend(indented.map(|it| format!("sample/{}, {what}:\n{it}", sample.name)));
        }
    }
    paragraphs.join("\n\n")
}

/// An author's comments are left out, as they may give a solution away.
pub fn without_samples(package: &Package) -> String {
    let written = sources(&package.tree).into_iter().find(|it| it.extension != "pdf");
    let text = written.and_then(|it| Some((package.tree.text(&it.path).ok()??, it.extension)));
    let text = match text {
        Some((text, extension)) if extension == "tex" => without_markup(&text),
        Some((text, _)) => regex!(r"(?s)<!--.*?-->").replace_all(&text, "").into(),
        None => "This problem has no statement that can be shown as text.".into(),
    };
    let text = printable(package.metadata.fill_in(text.into()));
    let text = regex!(r"\{\{(nextsample|remainingsamples)\}\}").replace_all(&text, "");
    regex!(r"\n\s*\n").replace_all(text.trim(), "\n\n").into()
}

fn without_markup(text: &str) -> String {
    let steps = [
        (regex!(r"([^\\])%.*"), "$1"),
        (
            regex!(
                r"\\problemname\b(\s*\{([^{}]|\{[^{}]*\})*\}|.*)|\\end\{(Input|Output|Interaction)\}|\\(nextsample|remainingsamples)\b"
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
    steps.iter().fold(latex::without_comments(text), |text, (pattern, with)| {
        pattern.replace_all(&text, *with).into()
    })
}
