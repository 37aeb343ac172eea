//! A package's example submissions, and what their folders and `submissions.yaml` expect of them.

use super::Package;
use super::building::{as_source, language_id};
use super::read::{Sources, Version, Words, programs_in, read_yaml};
use crate::compile::{Builder, Submission};
use crate::error::{Blame, Result};
use crate::text::excerpt;
use globset::{GlobBuilder, GlobMatcher};
use std::collections::BTreeMap;

const FILE: &str = "submissions/submissions.yaml";
const CODES: [&str; 4] = ["AC", "WA", "TLE", "RTE"];
/// Each folder's permitted and required verdicts.
const FOLDERS: [(&str, &str, &str); 6] = [
    ("accepted", "AC", ""),
    ("rejected", "", "WA TLE RTE"),
    ("wrong_answer", "AC WA", "WA"),
    ("time_limit_exceeded", "AC TLE", "TLE"),
    ("run_time_error", "AC RTE", "RTE"),
    ("brute_force", "AC TLE RTE", "TLE RTE"),
];

pub struct Example {
    /// Such as `accepted/sum.py`.
    pub name: String,
    pub source: Result<Submission, Unusable>,
    pub entry: Option<String>,
    pub is_model: bool,
    pub expectations: Vec<Expectation>,
}

pub enum Unusable {
    /// No fault of the package.
    Skipped(String),
    Unreadable(String),
}

#[derive(Clone, Default)]
pub struct Expectation {
    /// The tests and groups that it is about, as written; all, if `None`.
    pub scope: Option<(String, GlobMatcher)>,
    /// The format's codes. Empty is any.
    pub permitted: Vec<String>,
    pub required: Vec<String>,
    /// It is a folder's in a version before 2025-09, and so is about the overall verdict.
    pub is_overall: bool,
    pub score: Option<(f64, f64)>,
    pub message: Option<String>,
    pub is_untimed: bool,
}

impl Expectation {
    pub fn covers(&self, name: &str) -> bool {
        self.scope.as_ref().is_none_or(|(_, glob)| matches(glob, name))
    }

    /// The time limit must leave room for its runs.
    pub fn is_lower_bound(&self) -> bool {
        let is_in_time = !self.permitted.is_empty() && self.permitted.iter().all(|it| it != "TLE");
        is_in_time && !self.is_untimed && (!self.is_overall || self.permitted == ["AC"])
    }

    pub fn is_about_tests(&self) -> bool {
        !self.permitted.is_empty() || !self.required.is_empty() || self.message.is_some()
    }

    /// Before 2025-09, one that is too slow may also be wrong, and one that crashes may be anything.
    pub fn permitted_overall(&self) -> Vec<String> {
        match self.required.first().map(String::as_str).filter(|_| self.is_overall) {
            Some("TLE") => [self.permitted.clone(), vec!["WA".into()]].concat(),
            Some("RTE") => Vec::new(),
            _ => self.permitted.clone(),
        }
    }

    pub fn is_upper_bound(&self) -> bool {
        self.required == ["TLE"] && !self.is_untimed
    }

    /// Takes the keys that it has, and gives those that name tests.
    fn set<'a>(&mut self, keys: &'a Words) -> Result<Vec<(&'a String, &'a Words)>, String> {
        let mut others = Vec::new();
        for (key, value) in
            if let Words::ByName(keys) = keys { keys.iter() } else { Default::default() }
        {
            match key.as_str() {
                "permitted" => (self.permitted, self.is_overall) = (codes(value)?, false),
                "required" => (self.required, self.is_overall) = (codes(value)?, false),
                "message" => self.message = value.line().map(str::to_owned),
                "score" => {
                    let numbers: Result<Vec<f64>, _> =
                        value.split().iter().map(|it| it.parse()).collect();
                    self.score = Some(match numbers.as_deref() {
                        Ok(&[only]) => (only, only),
                        Ok(&[low, high]) => (low, high),
                        _ => return Err("`score` is a number, or a list of two".into()),
                    });
                }
                "use_for_time_limit" => match value.line() {
                    Some("false") => self.is_untimed = true,
                    Some("true") => {}
                    Some("lower") if self.is_lower_bound() => {}
                    Some("lower") => self.permitted = ["AC", "WA", "RTE"].map(String::from).into(),
                    Some("upper") => self.required = vec!["TLE".into()],
                    _ => return Err("`use_for_time_limit` is false, lower or upper".into()),
                },
                "language" | "entrypoint" | "authors" | "author" | "model_solution" => {}
                _ if key.starts_with("sample")
                    || key.starts_with("secret")
                    || key.contains(['*', '{']) =>
                {
                    others.push((key, value))
                }
                _ => return Err(format!("the format has no key `{}`", excerpt(key))),
            }
        }
        Ok(others)
    }
}

fn codes(value: &Words) -> Result<Vec<String>, String> {
    let codes = value.split();
    match codes.iter().find(|code| !CODES.contains(&code.as_str())) {
        Some(other) => Err(format!("`{}` is none of {}", excerpt(other), CODES.join(", "))),
        None => Ok(codes),
    }
}

fn glob(pattern: &str) -> Result<GlobMatcher, String> {
    let pattern = pattern.replace(' ', "");
    let mut builder = GlobBuilder::new(pattern.trim_end_matches('/'));
    let built = builder.literal_separator(true).empty_alternates(true).build();
    built.map(|glob| glob.compile_matcher()).map_err(|cause| cause.to_string())
}

/// Itself, or a folder that it is in.
fn matches(glob: &GlobMatcher, name: &str) -> bool {
    std::path::Path::new(name)
        .ancestors()
        .any(|path| path.file_name().is_some() && glob.is_match(path))
}

impl Package {
    pub(super) fn examples(&self, builder: &Builder) -> Result<Vec<Example>> {
        let rules: BTreeMap<String, Words> =
            read_yaml(FILE, &self.tree.text(FILE)?.unwrap_or_default())?;
        let globs = rules.keys().map(|pattern| glob(pattern)).collect::<Result<Vec<_>, _>>();
        let globs = globs.blame_input(FILE)?;
        let mut examples = Vec::new();
        for folder in self.tree.list("submissions")?.into_iter().filter(|entry| entry.is_folder) {
            for path in programs_in(&self.tree, &folder.path)? {
                let name = crate::text::one_line(&path["submissions/".len()..]);
                let own = rules.iter().zip(&globs).filter(|(_, glob)| matches(glob, &name));
                let own = Vec::from_iter(own.map(|(rule, _)| rule));
                let setting = |key| own.iter().rev().find_map(|(_, keys)| keys.get(key)?.line());
                examples.push(Example {
                    source: self.source(&name, &path, setting("language"), builder),
                    entry: setting("entrypoint").map(str::to_owned),
                    is_model: setting("model_solution") == Some("true"),
                    expectations: self.expectations(&folder.name, &own).blame_input(FILE)?,
                    name,
                });
            }
        }
        // The accepted ones first.
        examples.sort_by_key(|example| !example.name.starts_with("accepted/"));
        Ok(examples)
    }

    fn source(
        &self,
        name: &str,
        path: &str,
        code: Option<&str>,
        builder: &Builder,
    ) -> Result<Submission, Unusable> {
        let files = Sources::read(&self.tree, path).and_then(|it| it.load(&self.metadata));
        let mut files = files.map_err(|error| Unusable::Unreadable(error.to_string()))?;
        if let Some(code) = code {
            let missing = || Unusable::Skipped(format!("there is no language `{}`", excerpt(code)));
            let (id, _) = builder
                .languages()
                .iter()
                .find(|(id, _)| *id == language_id(code))
                .ok_or_else(missing)?;
            files.retain(|(name, _)| builder.languages().of_file(name).is_none_or(|own| own == id));
        }
        as_source(name, files, builder).map_err(Unusable::Skipped)
    }

    fn expectations(
        &self,
        folder: &str,
        rules: &[(&String, &Words)],
    ) -> Result<Vec<Expectation>, String> {
        let (_, permitted, required) =
            FOLDERS.into_iter().find(|(name, ..)| *name == folder).unwrap_or_default();
        let words = |codes: &str| codes.split_whitespace().map(str::to_owned).collect();
        let is_overall = self.metadata.version != Version::Current;
        let mut all = vec![Expectation {
            permitted: words(permitted),
            required: words(required),
            is_overall,
            ..Expectation::default()
        }];
        for (pattern, keys) in rules {
            // A rule under the folder's own name replaces the default, and any other adds to it.
            all.extend((*pattern != folder).then(Expectation::default));
            let index = if *pattern == folder { 0 } else { all.len() - 1 };
            for (tests, keys) in all[index].set(keys)? {
                let mut scoped = Expectation {
                    scope: Some((excerpt(tests), glob(tests)?)),
                    ..Expectation::default()
                };
                scoped.set(keys)?;
                all.push(scoped);
            }
        }
        Ok(all)
    }
}
