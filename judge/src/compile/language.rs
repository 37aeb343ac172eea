//! The language table. `docs/languages.md` describes each field.

use super::placeholders;
use crate::error::{Blame, Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::path::Path;

/// How to build and run one language.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    #[serde(default)]
    pub name: String,
    pub extensions: Vec<String>,
    /// How to get the toolchain.
    #[serde(default)]
    pub install: String,
    /// The program to look for on `PATH`, or a full path.
    #[serde(default)]
    pub(super) tool: String,
    /// Arguments that make a version manager's shim print the real tool's path, or its home.
    #[serde(default)]
    pub(super) locate: Vec<String>,
    /// A second program to look for on `PATH`, on which the tool and what it builds run.
    pub(super) runtime: Option<String>,
    /// Where the code of a tool that is only a launcher may lie. One of these files must exist.
    #[serde(default)]
    pub(super) library: Vec<String>,
    #[serde(default)]
    pub family: Family,
    #[serde(default)]
    pub(super) compile: Vec<Vec<String>>,
    /// Multiplies the limit on a build's CPU time.
    pub(super) compile_time_factor: Option<NonZeroU8>,
    /// Options that only save time, and are left out on a host where they do not work.
    #[serde(default)]
    pub(super) fast: Vec<String>,
    #[serde(default)]
    pub(super) retry: Vec<Retry>,
    pub(super) prepare: Option<Prepare>,
    /// Patterns for the files that the program needs after its build. None means all.
    #[serde(default)]
    pub(super) keep: Vec<String>,
    pub(super) run: Vec<String>,
    /// Options that shorten a run of milliseconds, and would slow one of seconds.
    #[serde(default)]
    pub(super) quick_start: Vec<String>,
    #[serde(default)]
    pub(super) heavy: Heavy,
    pub(super) warm: Option<Vec<String>>,
    #[serde(default)]
    pub(super) environment: BTreeMap<String, String>,
    #[serde(default)]
    pub(super) readable: Vec<String>,
    #[serde(default)]
    pub(super) background_threads: bool,
    pub(super) flush: Option<String>,
    #[serde(default)]
    pub(super) out_of_memory: Vec<OutOfMemory>,
}

/// Whose syntax a language has, which decides how its files are read and adapted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
    Rust,
    #[default]
    Other,
}

/// What a run of seconds gets in place of `quick_start`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Heavy {
    pub options: Vec<String>,
    /// How much more the runtime then needs besides its heap.
    pub overhead_mib: u16,
}

/// Another try at a build that failed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Retry {
    /// The compiler must have said one of these, if there are any.
    pub when: Vec<String>,
    /// In place of the fast ones. One such as `-std=x` also takes the place of its namesake.
    pub options: Vec<String>,
    /// More arguments for the last step of the preparation, which is then made anew.
    pub prepare: Vec<String>,
}

/// Work that is done once for a toolchain and shared, read-only, by all builds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Prepare {
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    pub steps: Vec<Vec<String>>,
    pub keep: Vec<String>,
    /// Without it nothing builds. Otherwise it only saves time, and is made when that pays.
    #[serde(default)]
    pub required: bool,
    #[serde(default)]
    pub compile_options: Vec<String>,
    #[serde(default)]
    pub run_options: Vec<String>,
}

/// How a runtime ends when it is refused memory. A signal counts as 128 plus its number.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct OutOfMemory {
    pub status: i32,
    pub says: String,
}

impl Language {
    fn has_extension(&self, extension: &str) -> bool {
        let bare = |text: &str| text.trim_start_matches('.').to_lowercase();
        self.extensions.iter().any(|own| bare(own) == bare(extension))
    }

    /// Checks a user's row, and fills in what it may leave out.
    fn complete(&mut self, id: &str) -> Result<(), String> {
        self.check()?;
        if self.name.is_empty() {
            self.name = id.to_owned();
        }
        if self.tool.is_empty() {
            self.tool = self.compile.first().unwrap_or(&self.run)[0].clone();
        }
        match self.tool.contains('{') {
            true => Err("`tool` must name the compiler or interpreter".into()),
            false => Ok(()),
        }
    }

    fn check(&self) -> Result<(), String> {
        if self.extensions.is_empty() {
            return Err("`extensions` is empty".into());
        }
        let preparation = self.prepare.iter().flat_map(|prepare| &prepare.steps);
        for command in self.compile.iter().chain([&self.run]).chain(&self.warm).chain(preparation) {
            if command.is_empty() {
                return Err("a command is empty".into());
            }
            command.iter().try_for_each(|word| placeholders::check(word))?;
        }
        let is_relative = |path: &&String| !path.starts_with('/') && !path.starts_with("{home}");
        for (field, patterns) in [("readable", &self.readable), ("library", &self.library)] {
            if let Some(relative) = patterns.iter().find(is_relative) {
                return Err(format!("`{relative}` in `{field}` must start with / or {{home}}"));
            }
        }
        let kept = self.prepare.iter().flat_map(|prepare| &prepare.keep).chain(&self.keep);
        kept.chain(&self.readable).chain(&self.library).try_for_each(|pattern| {
            glob::Pattern::new(pattern).map(drop).map_err(|cause| format!("{pattern}: {cause}"))
        })
    }
}

/// A language with its id.
pub type Row<'a> = (&'a str, &'a Language);

#[derive(Clone, Debug)]
pub struct Languages {
    /// The user's rows come first, so they win an extension that a built-in row has too.
    rows: Vec<(String, Language)>,
    /// Words that tell a solution from the other programs beside it.
    pub keywords: &'static [&'static str],
}

impl Languages {
    /// The built-in table, with the user's rows added or put in place of those with the same id.
    pub fn with(
        mut custom: BTreeMap<String, Language>,
        keywords: &'static [&'static str],
    ) -> Result<Languages> {
        for (id, language) in &mut custom {
            language
                .complete(id)
                .map_err(|cause| Error::Input(format!("[languages.{id}]: {cause}")))?;
        }
        let mut built_in: BTreeMap<String, Language> =
            toml::from_str(asset!("languages.toml")).blame_host("the language table is broken")?;
        built_in.retain(|id, _| !custom.contains_key(id));
        Ok(Languages { rows: custom.into_iter().chain(built_in).collect(), keywords })
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Language)> {
        self.rows.iter().map(|(id, language)| (id.as_str(), language))
    }

    /// By id, name or extension, in any letter case.
    pub fn find(&self, word: &str) -> Option<(&str, &Language)> {
        let is_named =
            |(_, row): &Row| row.name.eq_ignore_ascii_case(word) || row.has_extension(word);
        self.iter()
            .find(|(id, _)| id.eq_ignore_ascii_case(word))
            .or_else(|| self.iter().find(is_named))
    }

    /// The id of the language that a file's name stands for.
    pub fn of_file(&self, name: impl AsRef<Path>) -> Option<&str> {
        let extension = name.as_ref().extension()?.to_str()?;
        self.iter().find(|(_, row)| row.has_extension(extension)).map(|(id, _)| id)
    }
}
