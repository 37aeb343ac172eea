//! Undoes staging in what a compiler or a program prints.

use super::SOURCES;
use crate::text;
use std::path::Path;

/// Part of the name of every file, class and function in an adapter.
pub const ADAPTER: &str = "judge_adapter";

/// Texts that staging put in, each with what the author had there.
#[derive(Debug, Default)]
pub struct Disguises(Vec<(String, String)>);

impl Disguises {
    pub(super) fn add(&mut self, staged: &str, original: &str) {
        self.0.push((staged.to_owned(), original.to_owned()));
    }

    pub fn remove(&self, output: &[u8], folder: &Path) -> String {
        let mut text =
            String::from_utf8_lossy(output).replace(&format!("{}/", folder.display()), "");
        for (staged, original) in &self.0 {
            text = text.replace(staged, original);
        }
        // An error where the adapter calls the solution is about the solution.
        let text =
            regex!(r"(?m)^judge_adapter\S*:\d+:\d+: ((?:fatal )?error)").replace_all(&text, "$1");
        let text = text::printable(text.replace(SOURCES, ""));
        let is_ours = |line: &&str| {
            line.contains(ADAPTER) || line.contains("at java.base/jdk.internal.reflect.")
        };
        text.split_inclusive('\n').filter(|line| !is_ours(line)).collect()
    }
}
