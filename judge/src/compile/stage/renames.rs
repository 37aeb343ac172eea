//! Undoes staging in what a compiler or a program prints.

use super::SOURCES;
use crate::text;
use std::path::Path;

/// Part of the name of every file, class and function in an adapter.
pub const ADAPTER: &str = "judge_adapter";
const OUR_LINES: &[&str] =
    &[ADAPTER, "__wrap_main", "/jdk.internal.reflect.", "/java.lang.reflect.Method.invoke("];

/// Texts that staging put in, each with what the author had there.
#[derive(Clone, Debug, Default)]
pub struct Renames(Vec<(String, String)>);

impl Renames {
    pub(super) fn add(&mut self, staged: &str, original: &str) {
        let pair = (staged.to_owned(), original.to_owned());
        if !self.0.contains(&pair) {
            self.0.push(pair);
        }
    }

    pub fn remove(&self, output: &str, folder: &Path) -> String {
        let output = output.replace(&format!("{}/", folder.display()), "");
        let mut text = String::new();
        let mut previous = "";
        for line in output.split_inclusive('\n') {
            // A caret under a quoted line moves with what is taken out before it.
            let before_caret = previous.get(..line.find('^').unwrap_or_default());
            match before_caret.filter(|_| line.trim() == "^") {
                Some(before) => {
                    let shift = before.len().saturating_sub(self.undo(before).len());
                    text += line.strip_prefix(&" ".repeat(shift)).unwrap_or(line);
                }
                None => text += &self.undo(line),
            }
            previous = line;
        }
        // An error that is placed in the adapter is still about the solution.
        let in_adapter = regex!(
            r"(?m)^.*judge_adapter.*?: (?:(?:fatal )?error: |(undefined reference|multiple definition))"
        );
        let text = in_adapter.replace_all(&text, "error: $1");
        let text = text::printable(text.replace(SOURCES, ""));
        let is_ours = |line: &&str| OUR_LINES.iter().any(|mark| line.contains(mark));
        text.split_inclusive('\n').filter(|line| !is_ours(line)).collect()
    }

    fn undo(&self, line: &str) -> String {
        self.0
            .iter()
            .fold(line.to_owned(), |line, (staged, original)| line.replace(staged, original))
    }
}
