//! Fills in the `{names}` in a language's commands.

use regex_lite::{Captures, Regex};
use std::collections::BTreeMap;

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "tool", "home", "main", "sources", "options", "fast", "prepared", "prepared_options", "memory", "heap",
    "quick_start", "heavy", "runtime", "library",
];

/// What a runtime needs besides its heap. With a larger heap, garbage alone could pass the limit.
const RUNTIME_MIB: u64 = 48;
/// A run that fills its heap also needs tables that grow with it: one part in this many.
const HEAP_PER_TABLES: u64 = 64;

fn pattern() -> &'static Regex {
    regex!(r"\$?\{([a-z_]+)\}")
}

/// Refuses a misspelt name. A shell's `${name}` is not ours.
pub fn check(word: &str) -> Result<(), String> {
    let is_unknown = |found: &Captures| !found[0].starts_with('$') && !NAMES.contains(&&found[1]);
    match pattern().captures_iter(word).find(is_unknown) {
        Some(found) => Err(format!("{} is none of {{{}}}", &found[0], NAMES.join("}, {"))),
        None => Ok(()),
    }
}

#[derive(Clone, Debug, Default)]
pub struct Placeholders {
    values: BTreeMap<&'static str, Vec<String>>,
    /// For a heavy run: the MiB that its runtime needs beyond the usual.
    heavy_overhead: Option<u64>,
}

impl Placeholders {
    pub fn with(self, name: &'static str, value: impl ToString) -> Self {
        self.with_list(name, vec![value.to_string()])
    }

    pub fn with_heavy_overhead(self, mebibytes: u64) -> Self {
        Placeholders { heavy_overhead: Some(mebibytes), ..self }
    }

    /// The limit, and the part of it that a garbage-collected heap may fill, both in MiB.
    pub fn with_memory(self, bytes: u64) -> Self {
        let mebibytes = bytes >> 20;
        let more = self.heavy_overhead.map_or(0, |own| own + mebibytes / HEAP_PER_TABLES);
        let heap = mebibytes.saturating_sub(RUNTIME_MIB).max(mebibytes / 2);
        let heap = heap.saturating_sub(more).max(mebibytes / 4);
        self.with("memory", mebibytes).with("heap", heap)
    }

    pub fn with_list(mut self, name: &'static str, values: Vec<String>) -> Self {
        self.values.insert(name, values);
        self
    }

    /// A word that is one placeholder becomes as many arguments as that has values.
    pub fn command(&self, words: &[String]) -> Vec<String> {
        let expand = |word: &String| match word.strip_prefix('{').and_then(|w| w.strip_suffix('}'))
        {
            Some(name) if NAMES.contains(&name) => {
                self.values.get(name).cloned().unwrap_or_default()
            }
            _ => vec![self.text(word)],
        };
        words.iter().flat_map(expand).collect()
    }

    pub fn text(&self, word: &str) -> String {
        let value = |found: &Captures| match self.values.get(&found[1]) {
            Some(values) if !found[0].starts_with('$') => values.join(" "),
            _ => found[0].to_owned(),
        };
        pattern().replace_all(word, value).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heavy_run_leaves_more_room_beside_its_heap() {
        let heaps = |all: Placeholders| {
            [64, 128, 256, 2048].map(|limit| all.clone().with_memory(limit << 20).text("{heap}"))
        };
        assert_eq!(heaps(Placeholders::default()), ["32", "80", "208", "2000"]);
        let heavy = Placeholders::default().with_heavy_overhead(44);
        assert_eq!(heaps(heavy), ["16", "34", "160", "1924"]);
    }
}
