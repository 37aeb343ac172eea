//! `contest.toml`.

use super::time::{self, Millis};
use crate::catalog::{self, Task};
use crate::compile::MAX_SOURCE_BYTES;
use crate::error::Result;
use crate::file::folder_of;
use crate::problem::Feedback;
use crate::run::{AnyCase, Config, Seed, Settings, read_toml};
use crate::text::{one_line, path_name};
use askama::Template;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_with::serde_as;
use std::path::Path;

const VERSION: u32 = 1;
const MAX_SUBMISSION_KIB: u32 = (MAX_SOURCE_BYTES / 1024) as u32;

#[serde_as]
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ContestConfig {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    pub title: String,
    #[serde(deserialize_with = "distinct_tasks")]
    pub tasks: Vec<Task>,
    #[serde(deserialize_with = "moment")]
    pub start: Option<Millis>,
    #[serde(deserialize_with = "length")]
    pub length: Option<Millis>,
    /// How long before the end.
    #[serde(deserialize_with = "length")]
    pub freeze: Option<Millis>,
    #[serde_as(as = "Option<AnyCase>")]
    pub feedback: Option<Feedback>,
    #[serde(alias = "submissions_per_task", deserialize_with = "up_to::<100_000, _>")]
    pub submissions_per_task: u32,
    #[serde(alias = "submissions_per_minute", deserialize_with = "up_to::<100_000, _>")]
    pub submissions_per_minute: u32,
    #[serde(alias = "submission_kib", deserialize_with = "up_to::<MAX_SUBMISSION_KIB, _>")]
    pub submission_kib: u32,
    pub seed: Option<Seed>,
    pub judging: Config,
}

impl Default for ContestConfig {
    fn default() -> Self {
        ContestConfig {
            version: VERSION,
            title: format!("{} contest", Task::default().title()),
            tasks: catalog::all().collect(),
            start: None,
            length: None,
            freeze: None,
            feedback: None,
            submissions_per_task: 200,
            submissions_per_minute: 60,
            submission_kib: 256,
            seed: None,
            judging: Config::default(),
        }
    }
}

#[derive(Template)]
#[template(path = "contest/contest.toml.txt", config = ".config/askama.toml")]
struct NewFile {
    title: toml::Value,
    limits: ContestConfig,
    seed: u64,
}

impl ContestConfig {
    /// The file that a new contest begins with.
    pub fn new_file(&self, seed: Seed) -> String {
        let title = self.title.clone().into();
        format!("{}\n", NewFile { title, limits: Self::default(), seed: seed.0 })
    }

    pub fn titled(title: Option<&str>) -> Self {
        let standard = Self::default();
        let title = title.map(one_line).filter(|title| !title.trim().is_empty());
        Self { title: title.unwrap_or(standard.title.clone()), ..standard }
    }

    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Named {
            #[serde(default)]
            tasks: Vec<String>,
        }
        // The rest of the file may speak of a package, so those are opened first.
        let Named { tasks } = read_toml(path)?;
        for name in tasks.iter().filter(|name| folder_of(path).join(name).exists()) {
            catalog::open(name, folder_of(path))?;
        }
        let config: Self = read_toml(path)?;
        match config.contradiction() {
            Some(cause) => refuse!("{}: {cause}", path_name(path)),
            None => Ok(Self { title: one_line(&config.title), ..config }),
        }
    }

    fn contradiction(&self) -> Option<&'static str> {
        match (self.length, self.freeze) {
            _ if self.title.trim().is_empty() => Some("`title` is empty"),
            (Some(0), _) => Some("`length` must be more than 0"),
            (None, Some(1..)) => Some("`freeze` counts back from the end, so it needs a `length`"),
            (Some(length), Some(freeze)) if freeze > length => {
                Some("`freeze` is longer than `length`")
            }
            _ if self.judging.seed.is_some() || self.judging.feedback.is_some() => {
                Some("`seed` and `feedback` belong above [judging]")
            }
            _ => None,
        }
    }

    /// The standard suite, with nothing held back: feedback is cut when a result is shown.
    pub fn settings(&self, seed: Seed) -> Settings {
        Settings { seed: seed.0, feedback: Feedback::Full, ..Settings::new(self.judging.clone()) }
    }

    /// The contest's task of that name.
    pub fn task(&self, name: &str) -> Option<Task> {
        self.tasks.iter().copied().find(|task| task.id().eq_ignore_ascii_case(name.trim()))
    }

    pub fn submission_bytes(&self) -> usize {
        self.submission_kib as usize * 1024
    }
}

fn known_version<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    match u32::deserialize(input)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format!("this judge reads version {VERSION}, not {other}"))),
    }
}

fn distinct_tasks<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Task>, D::Error> {
    let tasks: Vec<Task> = Vec::deserialize(input)?;
    let repeats = (1..tasks.len()).any(|index| tasks[..index].contains(&tasks[index]));
    if tasks.is_empty() || repeats {
        return Err(D::Error::custom("name at least one task, and each only once"));
    }
    Ok(tasks)
}

fn up_to<'de, const MOST: u32, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    let limit = u32::try_from(i64::deserialize(input)?).ok();
    let limit = limit.filter(|limit| (1..=MOST).contains(limit));
    limit.ok_or_else(|| D::Error::custom(format!("this limit is from 1 to {MOST}")))
}

fn moment<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Millis>, D::Error> {
    time::parse_moment(&quoted_or_not(input)?).map(Some).map_err(D::Error::custom)
}

fn length<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Millis>, D::Error> {
    time::parse_length(&quoted_or_not(input)?).map(Some).map_err(D::Error::custom)
}

fn quoted_or_not<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Ok(match toml::Value::deserialize(input)? {
        toml::Value::String(text) => text,
        toml::Value::Datetime(moment) => moment.to_string(),
        other => other.to_string(),
    })
}
