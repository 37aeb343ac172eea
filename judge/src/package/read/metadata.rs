//! `problem.yaml` in every version, with `.timelimit` and `domjudge-problem.ini`.

use super::tree::Tree;
use crate::error::{Blame, Result};
use crate::problem::Limits;
use crate::text::{excerpt, one_line};
use crate::yaml::{self, Words};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use std::time::Duration;

pub const YAML: &str = "problem.yaml";
pub const INI: &str = "domjudge-problem.ini";
pub const TIME_LIMIT: &str = ".timelimit";
const MAX_OUTPUT_MIB: f64 = 4096.0;
const MAX_PASSES: u32 = 1000;

/// Keys that have no bearing on a result. Any other that is unknown may be a misspelt one that has.
#[rustfmt::skip]
const DESCRIPTIVE: &[&str] = &[
    "uuid", "version", "author", "authors", "credits", "source", "source_url", "license", "rights_owner",
    "embargo_until", "embargo-until", "keywords", "libraries", "difficulty", "short_name",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Version {
    #[strum(to_string = "legacy")]
    Legacy,
    #[strum(to_string = "2023-07-draft")]
    Draft,
    #[strum(to_string = "2025-09")]
    Current,
}

#[derive(Clone, Debug)]
pub struct Metadata {
    pub version: Version,
    pub title: Option<String>,
    pub is_scoring: bool,
    pub is_interactive: bool,
    /// The most; 1 unless it is multi-pass.
    pub passes: u32,
    pub minimises: bool,
    /// What a legacy package says of its validator: that it is custom, and that it gives scores.
    pub has_custom_validator: bool,
    pub validator_scores: bool,
    pub validator_flags: Vec<String>,
    /// The format's codes. `None` is all.
    pub languages: Option<Vec<String>>,
    pub allows_file_writing: bool,
    /// By `name` and `name.variant`.
    pub constants: BTreeMap<String, String>,
    pub time_limit: Option<f64>,
    /// The time limit is at least this many times the slowest right run, rounded up to a resolution.
    pub slack: f64,
    pub resolution: f64,
    /// A solution that is too slow should need this many times the limit.
    pub margin: f64,
    pub memory_mib: u64,
    pub output_bytes: Option<u64>,
    pub code_bytes: Option<u64>,
    pub compile_time: Duration,
    pub validation_time: Duration,
    pub validation_memory: u64,
    pub validation_output: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    problem_format_version: Option<String>,
    r#type: Words,
    name: Words,
    limits: Option<WrittenLimits>,
    validation: Words,
    validator_flags: Words,
    #[serde(alias = "scoring")]
    grading: Words,
    languages: Words,
    allow_file_writing: bool,
    constants: Option<BTreeMap<String, Words>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenLimits {
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    time_multipliers: Option<Multipliers>,
    time_multiplier: Option<f64>,
    time_safety_margin: Option<f64>,
    memory: Option<u64>,
    output: Option<f64>,
    code: Option<f64>,
    compilation_time: Option<f64>,
    #[serde(rename = "compilation_memory")]
    _compilation_memory: Option<u64>,
    validation_time: Option<f64>,
    validation_memory: Option<u64>,
    validation_output: Option<f64>,
    validation_passes: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
    time_limit_to_tle: Option<f64>,
}

impl Metadata {
    pub fn read(tree: &Tree) -> Result<Metadata> {
        let (text, ini) = (tree.text(YAML)?, tree.text(INI)?);
        if text.is_none() && ini.is_none() {
            return refuse!("it has no {YAML}, so it is no problem package");
        }
        let (text, ini) = (text.unwrap_or_default(), ini.unwrap_or_default());
        check_keys(&text)?;
        let mut metadata = Metadata::of(yaml::read(YAML, &text)?).blame_input(YAML)?;
        let setting = |key: &str| {
            let mut pairs = ini.lines().filter_map(|line| line.split_once('='));
            let (_, value) = pairs.rfind(|(name, _)| name.trim().eq_ignore_ascii_case(key))?;
            Some(value.trim().trim_matches(['"', '\'']).to_owned()).filter(|it| !it.is_empty())
        };
        for key in ["special_run", "special_compare"] {
            if setting(key).is_some() && !metadata.has_custom_validator {
                return refuse!(
                    "{INI}: `{key}` names a program outside the package, which is not supported"
                );
            }
        }
        for (file, seconds) in [(TIME_LIMIT, tree.text(TIME_LIMIT)?), (INI, setting("timelimit"))] {
            if let (None, Some(seconds)) = (metadata.time_limit, seconds) {
                let number = seconds.trim().parse();
                let number =
                    number.map_err(|_| format!("`{}` is no time limit", excerpt(&seconds)));
                metadata.time_limit =
                    Some(number.and_then(Limits::check_seconds).blame_input(file)?);
            }
        }
        metadata.title = metadata.title.or(setting("name")).map(one_line);
        if tree.has("static_validator") || tree.has("static_validators") {
            return refuse!("static validators are not supported");
        }
        Ok(metadata)
    }

    fn of(written: Written) -> Result<Metadata, String> {
        let version = match written.problem_format_version.as_deref() {
            None | Some("legacy" | "legacy-icpc") => Version::Legacy,
            Some("2023-07-draft" | "2023-07" | "draft") => Version::Draft,
            Some("2025-09" | "2025-09-draft") => Version::Current,
            Some(other) => {
                let known = "only legacy, 2023-07-draft and 2025-09";
                return Err(format!("the version `{}` is not supported, {known}", excerpt(other)));
            }
        };
        let kinds = kinds(&written)?;
        let is = |kind: &str| kinds.iter().any(|own| own == kind);
        let minimises = match written.grading.get("objective").and_then(Words::line) {
            None | Some("max") => false,
            Some("min") => is("scoring"),
            Some(other) => {
                return Err(format!("`objective` is min or max, not `{}`", excerpt(other)));
            }
        };
        let limits = written.limits.unwrap_or_default();
        let multipliers = limits.time_multipliers.unwrap_or_default();
        let (slack, margin) = if version == Version::Legacy { (5.0, 2.0) } else { (2.0, 1.5) };
        let within = |name: &str, value: f64, least: f64, most: f64| {
            let refusal = || format!("`{name}` is from {least} to {most}, not {value}");
            (least..=most).contains(&value).then_some(value).ok_or_else(refusal)
        };
        let mebibytes = |name, mib| {
            Ok::<_, String>((within(name, mib, 0.001, MAX_OUTPUT_MIB)? * 1_048_576.0) as u64)
        };
        let seconds = |stated: Option<f64>| {
            Limits::check_seconds(stated.unwrap_or(60.0)).map(Duration::from_secs_f64)
        };
        let passes = limits.validation_passes.unwrap_or(2).into();
        let slack = multipliers.ac_to_time_limit.or(limits.time_multiplier).unwrap_or(slack);
        let margin = multipliers.time_limit_to_tle.or(limits.time_safety_margin).unwrap_or(margin);
        let languages = written.languages.split();
        Ok(Metadata {
            version,
            title: title(&written.name),
            is_scoring: is("scoring"),
            is_interactive: is("interactive"),
            passes: match is("multi-pass") {
                true => within("validation_passes", passes, 2.0, MAX_PASSES.into())? as u32,
                false => 1,
            },
            minimises,
            has_custom_validator: is("custom"),
            validator_scores: is("score"),
            validator_flags: written.validator_flags.split(),
            languages: (!languages.is_empty() && languages != ["all"]).then_some(languages),
            allows_file_writing: written.allow_file_writing,
            constants: constants(written.constants.unwrap_or_default()),
            time_limit: limits.time_limit.map(Limits::check_seconds).transpose()?,
            slack: within("ac_to_time_limit", slack, 0.01, 1000.0)?,
            resolution: within(
                "time_resolution",
                limits.time_resolution.unwrap_or(1.0),
                0.001,
                3600.0,
            )?,
            margin: within("time_limit_to_tle", margin, 1.0, 1000.0)?,
            memory_mib: Limits::check_mib(limits.memory.unwrap_or(2048))?,
            output_bytes: limits.output.map(|mib| mebibytes("output", mib)).transpose()?,
            code_bytes: limits.code.map(|kib| (kib * 1024.0) as u64),
            compile_time: seconds(limits.compilation_time)?,
            validation_time: seconds(limits.validation_time)?,
            validation_memory: Limits::check_mib(limits.validation_memory.unwrap_or(2048))? << 20,
            validation_output: mebibytes(
                "validation_output",
                limits.validation_output.unwrap_or(8.0),
            )?,
        })
    }

    /// Replaces each `{{name}}` that is a constant.
    pub fn fill_in(&self, bytes: Vec<u8>) -> Vec<u8> {
        let Some(text) = str::from_utf8(&bytes).ok().filter(|_| !self.constants.is_empty()) else {
            return bytes;
        };
        let value = |found: &regex_lite::Captures| {
            self.constants.get(&found[1]).map_or(&found[0], String::as_str).to_owned()
        };
        regex!(r"\{\{([\w.]+)\}\}").replace_all(text, value).into_owned().into()
    }

    /// What decides how a run goes, apart from its time limit.
    pub fn conditions(&self) -> String {
        let (title, time_limit, slack, resolution, margin) = Default::default();
        format!("{:?}", Metadata { title, time_limit, slack, resolution, margin, ..self.clone() })
    }

    /// Such as `scoring, interactive`.
    pub fn kind(&self) -> String {
        let first = if self.is_scoring { "scoring" } else { "pass-fail" };
        let more = [(self.is_interactive, ", interactive"), (self.passes > 1, ", multi-pass")];
        more.iter().filter(|(is, _)| *is).fold(first.to_owned(), |all, (_, kind)| all + kind)
    }
}

fn check_keys(text: &str) -> Result<()> {
    #[rustfmt::skip]
    const JUDGING: &[&str] = &[
        "problem_format_version", "type", "name", "limits", "validation", "validator_flags", "grading",
        "scoring", "languages", "allow_file_writing", "constants",
    ];
    let keys: BTreeMap<String, IgnoredAny> = yaml::read(YAML, text)?;
    let is_known = |key: &&String| JUDGING.iter().chain(DESCRIPTIVE).any(|known| known == key);
    match keys.keys().find(|key| !is_known(key)) {
        Some(key) => refuse!("{YAML}: the format has no key `{}`", excerpt(key)),
        None => Ok(()),
    }
}

/// The words of `type`, and of a legacy package's `validation`.
fn kinds(written: &Written) -> Result<Vec<String>, String> {
    let lowered = |words: &Words| Vec::from_iter(words.split().iter().map(|it| it.to_lowercase()));
    let (types, mut validation) = (lowered(&written.r#type), lowered(&written.validation));
    if let Words::ByName(all) = &written.validation {
        let chosen = all.iter().filter(|(_, value)| !matches!(value.line(), Some("false" | "no")));
        validation = chosen.map(|(key, _)| key.replace("scoring", "score")).collect();
    }
    let check = |key: &str, words: &[String], known: &[&str]| {
        let unknown = words.iter().find(|word| !known.contains(&word.as_str()));
        unknown
            .map_or(Ok(()), |word| Err(format!("the {key} `{}` is not supported", excerpt(word))))
    };
    check("type", &types, &["pass-fail", "scoring", "interactive", "multi-pass"])?;
    check("validation", &validation, &["default", "custom", "score", "interactive", "multi-pass"])?;
    if ["pass-fail", "scoring"].iter().all(|kind| types.iter().any(|own| own == kind)) {
        return Err("the type cannot be both pass-fail and scoring".into());
    }
    Ok([types, validation].concat())
}

fn title(name: &Words) -> Option<String> {
    let first = if let Words::ByName(all) = name { all.values().next() } else { Some(name) };
    name.get("en").or(first)?.line().map(str::to_owned)
}

fn constants(written: BTreeMap<String, Words>) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for (name, value) in written {
        let variants = match value {
            Words::ByName(variants) => variants,
            plain => [("value".to_owned(), plain)].into(),
        };
        for (variant, value) in variants {
            let text = value.line().unwrap_or_default();
            all.extend((variant == "value").then(|| (name.clone(), text.to_owned())));
            all.insert(format!("{name}.{variant}"), text.to_owned());
        }
    }
    all
}
