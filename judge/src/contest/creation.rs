//! Makes a contest's folder, with copies of its problems.

use super::config::{ContestConfig, Ranking};
use super::folder::{CONFIG, ContestFolder, DATABASE, PROBLEMS};
use super::marks::Mark;
use super::problem_set::{Listed, ProblemSet};
use super::results::STYLE;
use super::roster::{self, Roster};
use super::slip::{Slip, own_address};
use super::store::{JURY_NAME, Login, Store};
use super::time::{self, Millis};
use crate::catalog::{self, Task};
use crate::error::{Error, Result};
use crate::file::copy_tree;
use crate::report::html;
use crate::run::Seed;
use crate::table;
use crate::text::{one_line, path_name};
use askama::Template;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

pub const DEFAULT_PORT: u16 = 8080;
const LOGINS: &str = "logins.csv";
const SHEET: &str = "logins.html";

#[derive(Default)]
pub struct NewContest {
    pub teams: Option<PathBuf>,
    pub title: Option<String>,
    pub url: Option<String>,
    /// A folder of packages.
    pub from: Option<PathBuf>,
    /// Names of built-in tasks, and paths of packages.
    pub tasks: Vec<PathBuf>,
    pub practice: Vec<PathBuf>,
}

pub struct Created {
    pub roster: Roster,
    pub tasks: Vec<Task>,
    /// The time limits that a set gives to packages with none.
    pub time_limits: Vec<(Task, f64)>,
    pub address: String,
    /// The set's own start has passed, so it is left out.
    pub is_start_past: bool,
}

/// A page of slips to print and cut.
#[derive(Template)]
#[template(path = "contest/logins.html", config = ".config/askama.toml")]
struct Sheet<'a> {
    slips: Vec<Slip<'a>>,
}

#[derive(Template)]
#[template(path = "contest/contest.toml.txt", config = ".config/askama.toml")]
struct NewFile<'a> {
    title: &'a str,
    url: Option<&'a str>,
    /// As the file names them.
    tasks: Vec<String>,
    practice: Vec<String>,
    ranking: Ranking,
    set: &'a ProblemSet,
    marks: Vec<(Task, Mark)>,
    time_limits: &'a [(Task, f64)],
    limits: ContestConfig,
    seed: u64,
}

impl NewFile<'_> {
    fn quoted(&self, value: impl serde::Serialize) -> String {
        toml::Value::try_from(value).map(|it| it.to_string()).unwrap_or_default()
    }

    fn length(&self, length: &Millis) -> String {
        self.quoted(time::briefly(*length))
    }
}

impl NewContest {
    pub fn create(&self, path: &Path) -> Result<Created> {
        let roster = self.teams.as_deref().map(roster::read).transpose()?.unwrap_or_default();
        let mut set = self.from.as_deref().map(ProblemSet::read).transpose()?.unwrap_or_default();
        let alone = |path: &PathBuf| Listed {
            path: path.clone(),
            nearby: path.clone(),
            ..Listed::default()
        };
        set.problems.extend(self.tasks.iter().map(alone));
        if set.problems.is_empty() {
            set.problems.extend(catalog::all().map(|task| alone(&task.id().into())));
        }
        let is_start_past = set.start.take_if(|start| *start < time::now()).is_some();
        set.freeze.take_if(|_| set.length.is_none());
        let guess = || format!("http://{}", SocketAddr::new(own_address(), DEFAULT_PORT));
        let address = self.url.clone().unwrap_or_else(guess);
        let mut created =
            Created { roster, tasks: Vec::new(), time_limits: Vec::new(), address, is_start_past };
        let mut copies = Vec::new();
        let filled = ContestFolder::fill_new(path, &[DATABASE, LOGINS, SHEET, CONFIG], |folder| {
            let mut take = |listed: &Listed| take_in(listed, path, &mut copies);
            let (names, tasks): (_, Vec<Task>) =
                set.problems.iter().map(&mut take).collect::<Result<_>>()?;
            let practice =
                self.practice.iter().map(|it| Ok(take(&alone(it))?.0)).collect::<Result<_>>()?;
            let listed = || tasks.iter().copied().zip(&set.problems);
            let unstated = listed().filter(|(task, _)| !task.states_time_limit());
            created.time_limits =
                unstated.filter_map(|(task, it)| Some((task, it.time_limit?))).collect();
            let (title, seed) = (self.title_for(&set, &tasks), Seed::random()?);
            let file = NewFile {
                title: &title,
                url: self.url.as_deref(),
                tasks: names,
                practice,
                ranking: Ranking::usual_for(&tasks),
                set: &set,
                marks: marks(
                    listed().filter_map(|(task, it)| Some((task, it.mark.clone()?))).collect(),
                ),
                time_limits: &created.time_limits,
                limits: ContestConfig::default(),
                seed: seed.0,
            };
            folder.write(CONFIG, |out| writeln!(out, "{}", file.to_string().trim_end()))?;
            created.tasks = folder.config()?.all_tasks();
            add_accounts(folder, &created, &title, seed)
        });
        if filled.is_err() {
            // Only what was made here: `remove_dir` leaves a folder that has anything else.
            copies.iter().for_each(|it| {
                drop(std::fs::remove_dir_all(it).or_else(|_| std::fs::remove_file(it)))
            });
            let _ = std::fs::remove_dir(path.join(PROBLEMS));
        }
        filled.map(|()| created)
    }

    fn title_for(&self, set: &ProblemSet, tasks: &[Task]) -> String {
        let given =
            self.title.iter().chain(&set.title).map(one_line).find(|it| !it.trim().is_empty());
        let has_packages = tasks.iter().any(|task| task.path().is_some());
        given.unwrap_or(if has_packages {
            "Contest".into()
        } else {
            ContestConfig::default().title
        })
    }
}

/// Gives its name in `contest.toml`, and the task. A package is copied in, and added to `copies`.
fn take_in(listed: &Listed, folder: &Path, copies: &mut Vec<PathBuf>) -> Result<(String, Task)> {
    let given = path_name(&listed.path);
    if catalog::built_in(&given).is_some() || !listed.path.exists() {
        return catalog::open(&given, Path::new("")).map(|task| (task.to_string(), task));
    }
    let real = listed.path.canonicalize().unwrap_or_default();
    let name = listed.path.file_name().or(real.file_name()).unwrap_or_default();
    let name = format!("{PROBLEMS}/{}", path_name(Path::new(name)));
    let copy = folder.join(&name);
    if !catalog::is_package(&real) || folder.canonicalize().is_ok_and(|it| it.starts_with(&real)) {
        return refuse!("{given} is no problem package, or holds the contest's own folder");
    }
    if copy.symlink_metadata().is_ok() {
        return refuse!(
            "there is a {} already: name each task once, and in a new folder",
            path_name(&copy)
        );
    }
    copies.push(copy.clone());
    copy_tree(&listed.path, &copy, &listed.nearby)?;
    let with_original = |error| match error {
        Error::Input(cause) => Error::Input(cause.replacen(&path_name(&copy), &given, 1)),
        other => other,
    };
    catalog::open(&name, folder).map(|task| (name, task)).map_err(with_original)
}

/// One colour for all is a template's, and tells no task from another.
fn marks(mut all: Vec<(Task, Mark)>) -> Vec<(Task, Mark)> {
    if all.len() > 1 && all.iter().all(|(_, mark)| mark.colour == all[0].1.colour) {
        all.iter_mut().for_each(|(_, mark)| mark.colour.clear());
    }
    all.into_iter().enumerate().map(|(place, (task, mark))| (task, mark.completed(place))).collect()
}

fn add_accounts(folder: &ContestFolder, created: &Created, title: &str, seed: Seed) -> Result<()> {
    let store = Store::create(&folder.path().join(DATABASE))?;
    let logins: Vec<Login> = store.atomically(|| {
        store.set_seed(seed)?;
        let jury = (JURY_NAME.to_owned(), Vec::new());
        let all = created.roster.teams.iter().chain([&jury]);
        all.map(|(name, details)| store.add_account(name, details)).collect()
    })?;
    let rows = logins.iter().map(|login| [login.name.as_str(), &login.token]);
    folder.write(LOGINS, |out| table::write(out, [["name", "token"]].into_iter().chain(rows)))?;
    let slips =
        logins.iter().map(|login| Slip { title, address: &created.address, login }).collect();
    let page = html::page(&format!("Logins: {title}"), &Sheet { slips }.to_string(), STYLE, "");
    folder.write(SHEET, |out| out.write_all(page.as_bytes()))
}
