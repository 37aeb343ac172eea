//! `contest.toml`.

use super::marks::Mark;
use super::time::{self, MINUTE, Millis};
use crate::catalog::{self, Task};
use crate::compile::MAX_SOURCE_BYTES;
use crate::error::Result;
use crate::file::folder_of;
use crate::problem::Feedback;
use crate::run::{AnyCase, Config, Seed, Settings, quoted_or_not, read_toml};
use crate::text::{one_line, path_name};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_with::serde_as;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const VERSION: u32 = 1;
const MAX_SUBMISSION_KIB: u32 = (MAX_SOURCE_BYTES / 1024) as u32;

#[serde_as]
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ContestConfig {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    pub title: String,
    #[serde(deserialize_with = "distinct_tasks")]
    pub tasks: Vec<Task>,
    #[serde(alias = "practice_tasks")]
    practice_tasks: Vec<Task>,
    #[serde(alias = "practice_site")]
    pub practice_site: bool,
    #[serde(deserialize_with = "address")]
    pub url: Option<String>,
    #[serde_as(as = "Option<AnyCase>")]
    ranking: Option<Ranking>,
    #[serde(deserialize_with = "length")]
    penalty: Option<Millis>,
    /// By task.
    #[serde_as(as = "BTreeMap<AnyCase, _>")]
    marks: BTreeMap<String, Mark>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ranking {
    Points,
    /// Solved, and then penalty time.
    Icpc,
}

impl Ranking {
    pub fn usual_for(tasks: &[Task]) -> Ranking {
        if tasks.iter().all(|task| task.is_pass_fail()) { Ranking::Icpc } else { Ranking::Points }
    }
}

impl Default for ContestConfig {
    fn default() -> Self {
        ContestConfig {
            version: VERSION,
            title: format!("{} contest", Task::default().title()),
            tasks: catalog::all().collect(),
            practice_tasks: Vec::new(),
            practice_site: false,
            url: None,
            ranking: None,
            penalty: None,
            marks: BTreeMap::new(),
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

impl ContestConfig {
    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Named {
            tasks: Vec<String>,
            #[serde(rename = "practice-tasks", alias = "practice_tasks")]
            practice: Vec<String>,
        }
        // The rest of the file may speak of a package, so those are opened first.
        let Named { tasks, practice } = read_toml(path)?;
        for name in tasks.iter().chain(&practice).filter(|name| folder_of(path).join(name).exists())
        {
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
            _ if self.marks.keys().any(|id| self.task(id).is_none()) => {
                Some("[marks] names a task that is not in `tasks`")
            }
            _ if self.has_equal_labels() => Some("two tasks have the same label in [marks]"),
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

    fn has_equal_labels(&self) -> bool {
        let labels = BTreeSet::from_iter(self.tasks.iter().map(|task| self.mark(*task).label));
        labels.len() < self.tasks.len()
    }

    pub fn ranking(&self) -> Ranking {
        self.ranking.unwrap_or(Ranking::usual_for(&self.tasks))
    }

    /// For each failed submission before the one that solves a task.
    pub fn penalty(&self) -> Millis {
        self.penalty.unwrap_or(20 * MINUTE)
    }

    /// The task's own, or else by its place. A contest for points needs none.
    pub fn mark(&self, task: Task) -> Mark {
        let place = self.tasks.iter().position(|own| own.id() == task.id());
        let own = self.marks.get(&task.id().to_lowercase()).cloned();
        let mut mark = own.clone().unwrap_or_default().completed(place.unwrap_or(0));
        mark.is_shown = place.is_some() && (own.is_some() || self.ranking() == Ranking::Icpc);
        mark
    }

    /// Before the start. No package of the contest is given away unless the host names it.
    pub fn practice_tasks(&self) -> Vec<Task> {
        let built_in = self.tasks.iter().copied().filter(|task| task.path().is_none());
        let choices = [self.practice_tasks.clone(), built_in.collect(), vec![Task::default()]];
        choices.into_iter().find(|tasks| !tasks.is_empty()).unwrap_or_default()
    }

    /// The contest's own, and then those that are only for practice.
    pub fn all_tasks(&self) -> Vec<Task> {
        let others = self.practice_tasks().into_iter().filter(|task| !self.tasks.contains(task));
        self.tasks.iter().copied().chain(others).collect()
    }

    /// With another version of one of its tasks.
    pub fn with_version(&self, new: Task) -> ContestConfig {
        let mut copy = Self { ranking: Some(self.ranking()), ..self.clone() };
        let all = copy.tasks.iter_mut().chain(&mut copy.practice_tasks);
        all.filter(|task| task.id() == new.id()).for_each(|task| *task = new);
        copy
    }

    /// The contest's task of that name.
    pub fn task(&self, name: &str) -> Option<Task> {
        named(&self.tasks, name)
    }

    pub fn submission_bytes(&self) -> usize {
        self.submission_kib as usize * 1024
    }
}

pub fn named(tasks: &[Task], name: &str) -> Option<Task> {
    tasks.iter().copied().find(|task| task.id().eq_ignore_ascii_case(name.trim()))
}

/// As teams should type it, with no slash at its end.
pub fn parse_address(text: &str) -> Result<String, String> {
    let text = text.trim().trim_end_matches('/');
    let whole = if text.contains("://") { text.to_owned() } else { format!("http://{text}") };
    let is_plain =
        regex!(r"^(?i:https?)://([\w.-]{1,200}|\[[\w:.]{2,50}\])(:\d{1,5})?$").is_match(&whole);
    let refusal = "an address is a host with no path, such as http://10.0.0.5:8080 or https://cup.example.org";
    (is_plain && !whole.contains("//0.0.0.0")).then_some(whole).ok_or(refusal.into())
}

fn address<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    parse_address(&String::deserialize(input)?).map(Some).map_err(D::Error::custom)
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
