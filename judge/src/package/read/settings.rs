//! `test_group.yaml`, `testdata.yaml` and a test's own `.yaml`, and how a group is scored.

use super::metadata::Metadata;
use super::tree::Tree;
use crate::error::Result;
use crate::text::{excerpt, one_line};
use crate::yaml::{self, Words};
use serde::Deserialize;
use serde::de::IgnoredAny;

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// The keys of every version together, since published packages mix them.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub args: Option<Words>,
    #[serde(alias = "input_validator_flags")]
    pub input_validator_args: Option<Words>,
    #[serde(alias = "output_validator_flags")]
    pub output_validator_args: Option<Words>,
    pub full_feedback: Option<bool>,
    pub hint: Option<String>,
    #[serde(alias = "desc")]
    pub description: Option<String>,

    on_reject: Option<OnReject>,
    grading: Option<Grading>,
    grader_flags: Option<Words>,
    accept_score: Option<Words>,
    reject_score: Option<Words>,
    range: Option<Words>,

    max_score: Option<Words>,
    score_aggregation: Option<Aggregation>,
    require_pass: Option<Words>,
    scoring: Option<DraftScoring>,

    static_validation_score: Option<IgnoredAny>,
    #[serde(rename = "static_validator_args")]
    _static: IgnoredAny,
    #[serde(rename = "input_visualizer_args")]
    _input_visualizer: IgnoredAny,
    #[serde(rename = "output_visualizer_args")]
    _output_visualizer: IgnoredAny,
    #[serde(rename = "answer_validator_args")]
    _answer_validator: IgnoredAny,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OnReject {
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Grading {
    Default,
    Custom,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct DraftScoring {
    #[serde(alias = "max_score")]
    score: Option<Words>,
    aggregation: Option<Aggregation>,
    #[serde(alias = "require-pass")]
    require_pass: Option<Words>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregation {
    PassFail,
    Sum,
    Min,
}

/// How a group's results become one.
#[derive(Clone, Debug)]
pub enum Rule {
    /// By a grader, as in the legacy version. Its defaults also suit any pass-fail problem.
    Graded(Graded),
    /// As in 2025-09.
    Points { aggregation: Aggregation, require_pass: Vec<String> },
}

#[derive(Clone, Debug)]
pub struct Graded {
    pub stops_at_failure: bool,
    pub is_custom: bool,
    pub flags: Vec<String>,
    pub accept_score: f64,
    pub reject_score: f64,
    pub range: (f64, f64),
}

impl Settings {
    /// A folder's own settings, if it has a file of them.
    pub fn of_group(tree: &Tree, metadata: &Metadata, folder: &str) -> Result<Option<Settings>> {
        let paths = GROUP_FILES.map(|name| format!("{folder}/{name}"));
        match Vec::from_iter(paths.iter().filter(|path| tree.has(path)))[..] {
            [] => Ok(None),
            [path] => Settings::read(tree, metadata, path).map(Some),
            _ => refuse!("{} has both {}: keep one", one_line(folder), GROUP_FILES.join(" and ")),
        }
    }

    /// Those that a new test in `folder` would have.
    pub fn of_tests_in(tree: &Tree, metadata: &Metadata, folder: &str) -> Result<Settings> {
        let outer =
            folder.rsplit_once('/').map(|(outer, _)| Settings::of_tests_in(tree, metadata, outer));
        let own = Settings::of_group(tree, metadata, folder)?.unwrap_or_default();
        Ok(Settings::default().within(&own.within(&outer.transpose()?.unwrap_or_default())))
    }

    pub fn read(tree: &Tree, metadata: &Metadata, path: &str) -> Result<Settings> {
        let filled = metadata.fill_in(tree.text(path)?.unwrap_or_default().into());
        let mut own: Settings = yaml::read(path, &crate::text::decode(&filled))?;
        if own.static_validation_score.is_some() {
            return refuse!("{}: static validators are not supported", one_line(path));
        }
        let draft = own.scoring.take().unwrap_or_default();
        own.max_score = own.max_score.or(draft.score);
        own.score_aggregation = own.score_aggregation.or(draft.aggregation);
        own.require_pass = own.require_pass.or(draft.require_pass);
        Ok(own)
    }

    /// With what it leaves to `outer`. Points are a group's own.
    pub fn within(mut self, outer: &Settings) -> Settings {
        macro_rules! inherit {
            ($($key:ident),+) => { $(self.$key = self.$key.or_else(|| outer.$key.clone());)+ };
        }
        inherit!(args, input_validator_args, output_validator_args, full_feedback);
        inherit!(on_reject, grading, grader_flags, accept_score, reject_score, range);
        self
    }

    pub fn has_grader_keys(&self) -> bool {
        let scores = [&self.grader_flags, &self.accept_score, &self.reject_score, &self.range];
        self.grading.is_some() || scores.iter().any(|key| key.is_some())
    }

    pub fn has_point_keys(&self) -> bool {
        self.max_score.is_some() || self.score_aggregation.is_some() || self.require_pass.is_some()
    }

    pub fn graded(&self) -> Result<Graded, String> {
        let range = match self.range.as_ref().map(Words::split).as_deref() {
            None => (f64::NEG_INFINITY, f64::INFINITY),
            Some([low, high]) if number(low)? <= number(high)? => (number(low)?, number(high)?),
            Some(_) => return Err("`range` is two numbers, the lower first".into()),
        };
        let score =
            |stated: &Option<Words>| stated.as_ref().map(|it| number(&it.split().join(" ")));
        Ok(Graded {
            stops_at_failure: self.on_reject != Some(OnReject::Continue),
            is_custom: self.grading == Some(Grading::Custom),
            flags: self.grader_flags.as_ref().map(Words::split).unwrap_or_default(),
            accept_score: score(&self.accept_score).unwrap_or(Ok(1.0))?,
            reject_score: score(&self.reject_score).unwrap_or(Ok(0.0))?,
            range,
        })
    }

    pub fn points(&self, usual: Aggregation) -> Rule {
        let require_pass = self.require_pass.as_ref().map(Words::split).unwrap_or_default();
        Rule::Points { aggregation: self.score_aggregation.unwrap_or(usual), require_pass }
    }

    pub fn max_score(&self) -> Result<Option<f64>, String> {
        match self.max_score.as_ref().map(|stated| stated.split().join(" ")).as_deref() {
            None => Ok(None),
            Some("unbounded") => Ok(Some(f64::INFINITY)),
            Some(text) if number(text)? >= 0.0 => number(text).map(Some),
            Some(_) => Err("`max_score` cannot be negative".into()),
        }
    }
}

fn number(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number: &f64| !number.is_nan());
    number.ok_or_else(|| format!("`{}` is not a number", excerpt(text)))
}
