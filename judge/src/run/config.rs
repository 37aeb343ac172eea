//! `judge.toml`. It is read only where the user names it, never from a submission.

use super::LatePolicy;
use crate::catalog::{self, Task};
use crate::compile::Language;
use crate::error::{Blame, Error, Result};
use crate::problem::{Feedback, Limits};
use crate::text;
use serde::de::{DeserializeOwned, Error as _, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use serde_with::{DeserializeAs, DisplayFromStr, PickFirst, Same, serde_as};
use std::collections::BTreeMap;
use std::path::Path;

const MAX_TOML_BYTES: u64 = 1 << 20;
const MAX_POINTS: f64 = 1_000_000.0;

#[serde_as]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    pub seed: Option<Seed>,
    #[serde_as(deserialize_as = "Option<AnyCase>")]
    pub feedback: Option<Feedback>,
    #[serde(alias = "time_limit", deserialize_with = "seconds")]
    pub time_limit: Option<f64>,
    #[serde(alias = "total_time_limit", deserialize_with = "total_seconds")]
    pub total_time_limit: Option<f64>,
    #[serde(alias = "memory_limit", deserialize_with = "mebibytes")]
    pub memory_limit: Option<u64>,
    #[serde(alias = "compile_time_limit", deserialize_with = "seconds")]
    pub compile_time_limit: Option<f64>,
    #[serde(deserialize_with = "known_groups", skip_serializing_if = "BTreeMap::is_empty")]
    pub tasks: BTreeMap<String, TaskConfig>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub languages: BTreeMap<String, Language>,
    /// Only `grade` reads it.
    #[serde(skip_serializing)]
    pub late: LatePolicy,
}

/// A `[tasks.NAME]` table. Its limits come before the file's general ones.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct TaskConfig {
    #[serde(alias = "time_limit", deserialize_with = "seconds")]
    pub time_limit: Option<f64>,
    #[serde(alias = "total_time_limit", deserialize_with = "total_seconds")]
    pub total_time_limit: Option<f64>,
    #[serde(alias = "memory_limit", deserialize_with = "mebibytes")]
    pub memory_limit: Option<u64>,
    /// By group. A group that is left out keeps its standard points.
    pub points: BTreeMap<String, f64>,
}

/// Written as a string, since TOML's integers stop at 63 bits; read from either.
#[serde_as]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Seed(#[serde_as(as = "DisplayFromStr")] pub u64);

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Seed, D::Error> {
        let seed = <PickFirst<(DisplayFromStr, Same)>>::deserialize_as(input);
        seed.map(Seed).map_err(|_| {
            D::Error::custom(format!("a seed is a whole number from 0 to {}", u64::MAX))
        })
    }
}

impl Seed {
    /// A seed that nobody can guess.
    pub fn random() -> Result<Seed> {
        getrandom::u64().map(Seed).blame_host("cannot draw a random seed")
    }
}

impl Config {
    /// The file's settings, or the defaults if there is no file.
    pub fn read(path: Option<&Path>) -> Result<Config> {
        path.map_or_else(|| Ok(Config::default()), read_toml)
    }

    pub fn task(&self, task: Task) -> TaskConfig {
        self.tasks.get(&task.id().to_lowercase()).cloned().unwrap_or_default()
    }
}

/// Reads a TOML file. An error names the file, the line and the cause.
pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let source = text::read(path, MAX_TOML_BYTES)?;
    toml::from_str(&source).map_err(|error| {
        let before = error.span().and_then(|span| source.get(..span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let (name, cause) = (text::path_name(path), text::one_line(error.message()));
        Error::Input(format!("{name}, line {line}: {cause}"))
    })
}

/// Reads a name, such as a task's or a feedback level's, in any letter case.
pub struct AnyCase;

impl<'de, T: Deserialize<'de>> DeserializeAs<'de, T> for AnyCase {
    fn deserialize_as<D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
        T::deserialize(String::deserialize(input)?.to_lowercase().into_deserializer())
    }
}

fn seconds<'de, D: Deserializer<'de>>(input: D) -> Result<Option<f64>, D::Error> {
    Option::deserialize(input)?.map(Limits::check_seconds).transpose().map_err(D::Error::custom)
}

fn total_seconds<'de, D: Deserializer<'de>>(input: D) -> Result<Option<f64>, D::Error> {
    let seconds = Option::deserialize(input)?;
    seconds.map(Limits::check_total_seconds).transpose().map_err(D::Error::custom)
}

fn mebibytes<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u64>, D::Error> {
    Option::deserialize(input)?.map(Limits::check_mib).transpose().map_err(D::Error::custom)
}

fn known_groups<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<BTreeMap<String, TaskConfig>, D::Error> {
    let configs: BTreeMap<String, TaskConfig> = BTreeMap::<AnyCase, Same>::deserialize_as(input)?;
    for (task, config) in &configs {
        // One file may serve a whole course, of which a run uses one package.
        let task: Task = match task.parse() {
            Err(_) if catalog::is_nearby(task) => continue,
            found => found.map_err(D::Error::custom)?,
        };
        let names: Vec<&str> = task.groups().iter().map(|(name, _)| *name).collect();
        for (group, points) in &config.points {
            if !names.contains(&group.as_str()) {
                let names = names.join(", ");
                return Err(D::Error::custom(format!(
                    "{task} has no group `{group}`; its groups are {names}"
                )));
            }
            let standard = task.groups().into_iter().find(|(name, _)| name == group).unzip().1;
            if standard.is_some_and(|most| most != *points && !most.is_normal()) {
                return Err(D::Error::custom(format!(
                    "`{group}` of {task} has no points to scale"
                )));
            }
            if !(0.0..=MAX_POINTS).contains(points) {
                return Err(D::Error::custom(format!(
                    "points are from 0 to {MAX_POINTS}, and `{group}` has {points}"
                )));
            }
        }
    }
    Ok(configs)
}
