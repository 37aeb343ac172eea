//! A published set of problems: a folder of packages, perhaps with `contest.yaml` and `problems.yaml`.

use super::marks::Mark;
use super::roster::sort_key;
use super::time::{self, MINUTE, Millis, SECOND};
use crate::catalog::is_package;
use crate::error::{Blame, Result};
use crate::problem::Limits;
use crate::text::{self, excerpt, path_name};
use serde_json::Value;
use std::path::{Path, PathBuf};

const MAX_YAML_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct ProblemSet {
    pub problems: Vec<Listed>,
    pub title: Option<String>,
    pub start: Option<Millis>,
    pub length: Option<Millis>,
    pub freeze: Option<Millis>,
    pub penalty: Option<Millis>,
}

/// A built-in task's name, or a package's path.
#[derive(Default)]
pub struct Listed {
    pub path: PathBuf,
    /// What a package's links may lead to.
    pub nearby: PathBuf,
    pub mark: Option<Mark>,
    pub time_limit: Option<f64>,
}

impl ProblemSet {
    pub fn read(folder: &Path) -> Result<ProblemSet> {
        let name = path_name(folder);
        let mut packages = packages_in(folder).blame_input(format_args!("cannot read {name}"))?;
        if packages.is_empty() {
            packages = packages_in(&folder.join("problems")).unwrap_or_default();
        }
        if packages.is_empty() || is_package(folder) {
            return refuse!("{name} is no folder of problem packages; --task takes a single one");
        }
        let nearby = |path| Listed { path, nearby: folder.to_owned(), ..Listed::default() };
        let problems = match yaml(folder, "problems.yaml")?.filter(|it| !it.is_null()) {
            None => packages.into_iter().map(nearby).collect(),
            Some(list) => {
                let list = list
                    .get("problems")
                    .unwrap_or(&list)
                    .as_array()
                    .ok_or("it is no list".to_owned());
                let each = list
                    .and_then(|all| all.iter().map(|it| listed(it, &packages, folder)).collect());
                each.blame_input(path_name(&folder.join("problems.yaml")))?
            }
        };
        let contest = yaml(folder, "contest.yaml")?.unwrap_or_default();
        let set =
            ProblemSet::timed(&contest).blame_input(path_name(&folder.join("contest.yaml")))?;
        Ok(ProblemSet { problems, title: word(&contest, &["title", "formal_name", "name"]), ..set })
    }

    fn timed(contest: &Value) -> Result<ProblemSet, String> {
        let length = |keys: &[&str]| word(contest, keys).map(|it| length(&it)).transpose();
        Ok(ProblemSet {
            start: word(contest, &["start_time"]).map(|it| time::parse_moment(&it)).transpose()?,
            length: length(&["duration"])?,
            freeze: length(&["scoreboard_freeze_duration", "scoreboard_freeze_length"])?,
            penalty: length(&["penalty_time"])?,
            ..ProblemSet::default()
        })
    }
}

fn packages_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    let is_zip_of_a_folder =
        |path: &PathBuf| path.is_file() && paths.contains(&path.with_extension(""));
    let mut packages = Vec::from_iter(
        paths.iter().filter(|it| is_package(it) && !is_zip_of_a_folder(it)).cloned(),
    );
    packages.sort_by_cached_key(|path| sort_key(&path_name(path)));
    Ok(packages)
}

fn listed(problem: &Value, packages: &[PathBuf], folder: &Path) -> Result<Listed, String> {
    let id = word(problem, &["id", "short_name"]).ok_or("a problem has no `id`")?;
    let is_named = |it: &&PathBuf| {
        [it.file_name(), it.file_stem()].iter().flatten().any(|name| name.eq_ignore_ascii_case(&id))
    };
    let path =
        packages.iter().find(is_named).ok_or(format!("there is no package `{}`", excerpt(&id)))?;
    let [label, colour] =
        [&["label", "letter"][..], &["rgb"]].map(|keys| word(problem, keys).unwrap_or_default());
    let seconds = |text: String| {
        Limits::check_seconds(text.parse().map_err(|_| "`time_limit` is no number")?)
    };
    Ok(Listed {
        path: path.clone(),
        nearby: folder.to_owned(),
        mark: Some(Mark::new(&label, &colour)?),
        time_limit: word(problem, &["time_limit"]).map(seconds).transpose()?,
    })
}

fn yaml(folder: &Path, name: &str) -> Result<Option<Value>> {
    let Some(path) = Some(folder.join(name)).filter(|it| it.exists()) else { return Ok(None) };
    crate::yaml::read(&path_name(&path), &text::read(&path, MAX_YAML_BYTES)?)
}

/// The first of `keys` that it has, with underscores or with hyphens.
fn word(map: &Value, keys: &[&str]) -> Option<String> {
    let values = keys.iter().flat_map(|key| [&map[*key], &map[key.replace('_', "-")]]);
    let mut words = values
        .filter(|it| !it.is_null())
        .map(|it| it.as_str().map_or(it.to_string(), str::to_owned));
    words.find(|word| !word.trim().is_empty())
}

/// As `5:00:00`, or a number of minutes.
fn length(text: &str) -> Result<Millis, String> {
    let found = regex!(r"^\+?(\d{1,4})(?::(\d\d):(\d\d)(?:\.\d+)?)?$").captures(text.trim());
    let found = found.ok_or(format!("`{}` is no length such as 5:00:00", excerpt(text)))?;
    let parts =
        Vec::from_iter(found.iter().skip(1).flatten().flat_map(|it| it.as_str().parse::<Millis>()));
    let unit = if parts.len() == 1 { MINUTE } else { SECOND };
    Ok(parts.iter().fold(0, |sum, part| 60 * sum + part) * unit)
}
