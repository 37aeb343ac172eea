//! A contest's folder, and what a host does with it apart from serving it.

use super::board::{Audience, Board};
use super::clock::Clock;
use super::config::{ContestConfig, Ranking};
use super::results::Export;
use super::roster::name_key;
use super::store::{Filter, Store};
use super::time::Millis;
use crate::catalog::Task;
use crate::error::{Blame, Error, Result};
use crate::file::{Content, copy_tree, write_whole};
use crate::problem::Progress;
use crate::run::{Engine, Seed, Settings, TIME_LIMITS};
use crate::sandbox::Protection;
use crate::text::{self, excerpt, path_name};
use std::fs::{self, File, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;
use strum::VariantArray;
use toml_edit::{DocumentMut, Value};

pub(super) const CONFIG: &str = "contest.toml";
pub(super) const DATABASE: &str = "contest.db";
pub(super) const PROBLEMS: &str = "problems";
const LOCK: &str = "serve.lock";
/// A server that was killed a moment ago may take this long to let go.
const LOCK_TRIES: u32 = 10;
const LOCK_PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct ContestFolder(PathBuf);

/// A contest as the jury sees it at one moment.
pub(super) struct Snapshot {
    pub config: ContestConfig,
    pub store: Store,
    pub board: Board,
    pub now: Millis,
}

impl ContestFolder {
    pub fn open(path: &Path) -> Result<ContestFolder> {
        match [CONFIG, DATABASE].into_iter().find(|name| !path.join(name).is_file()) {
            None => Ok(ContestFolder(path.to_owned())),
            Some(name) => refuse!(
                "{} is no contest: it has no {name}. `judge contest new` makes one",
                path_name(path)
            ),
        }
    }

    /// Makes a folder that `judge serve` can carry on from.
    pub fn back_up(&self, path: &Path) -> Result<()> {
        let store = self.store()?;
        let packages = self.config()?.all_tasks().into_iter().filter_map(|task| (*task).path());
        let inner = packages.filter_map(|package| package.strip_prefix(&self.0).ok());
        let inner = inner.filter(|package| !package.starts_with(".."));
        let others = Vec::from_iter(
            inner.chain([Path::new(TIME_LIMITS)]).filter(|it| self.0.join(it).exists()),
        );
        ContestFolder::fill_new(path, &[DATABASE, CONFIG], |copy| {
            others
                .iter()
                .try_for_each(|name| copy_tree(&self.0.join(name), &copy.0.join(name), &self.0))?;
            store.copy_to(&copy.0.join(DATABASE))?;
            copy.write(CONFIG, |out| io::copy(&mut File::open(self.0.join(CONFIG))?, out).map(drop))
        })
    }

    /// Writes the jury's board in every format, and gives the files and the board's notes.
    pub fn export(&self, out: &Path) -> Result<(Vec<PathBuf>, Vec<String>)> {
        let Snapshot { config, board, now, .. } = self.snapshot()?;
        fs::create_dir_all(out).blame_input(format_args!("cannot make {}", path_name(out)))?;
        let write = |export: &Export| {
            let path = out.join(export.to_string());
            let bytes = export.render(&config.title, &board, now);
            write_whole(&path, |file| file.write_all(&bytes)).map(|()| path)
        };
        Ok((Export::VARIANTS.iter().map(write).collect::<Result<_>>()?, board.notes()))
    }

    pub(super) fn snapshot(&self) -> Result<Snapshot> {
        let (config, store) = (self.config()?, self.store()?);
        // One reading transaction, so that a server's changes meanwhile are all in it or all out.
        store.begin_reading()?;
        let now = store.now()?;
        let schedule = Clock::new(&config, store.decisions()?, now).at(now);
        let board = Board::load(&store, &config, schedule, Audience::Jury)?;
        Ok(Snapshot { config, store, board, now })
    }

    /// What judges as its server does.
    pub(super) fn engine(
        &self,
        Snapshot { config, store, .. }: &Snapshot,
        progress: &dyn Progress,
    ) -> Result<(Engine, Settings)> {
        let engine = Engine::new(&config.judging, Protection::best()?)?;
        let settings = config.settings(config.seed.map_or_else(|| store.seed(), Ok)?);
        let settings = engine.fix_time_limits(&config.tasks, settings, &self.0, progress)?;
        Ok((engine, settings))
    }

    /// A new place for another version of a task. The old ones stay.
    pub(super) fn place_for_version(&self, task: Task) -> Result<PathBuf> {
        let folders = (2..).map(|number| self.0.join(format!("{PROBLEMS}/version-{number}")));
        let folder = folders.into_iter().find(|it| !it.exists()).expect("numbers do not run out");
        fs::create_dir_all(&folder)
            .blame_host(format_args!("cannot make {}", path_name(&folder)))?;
        Ok(folder.join(format!("{task}.zip")))
    }

    /// Edits `contest.toml`, and keeps its comments. The ranking must not change with the task.
    pub(super) fn replace_task(&self, old: Task, new: Task, ranking: Ranking) -> Result<()> {
        let path = self.0.join(CONFIG);
        let mut file: DocumentMut =
            text::read(&path, 1 << 20)?.parse().blame_input(path_name(&path))?;
        let inner = new.path().and_then(|it| it.strip_prefix(&self.0).ok()).map(path_name);
        for (key, list) in
            file.iter_mut().filter_map(|(key, it)| Some((key.get().to_owned(), it.as_array_mut()?)))
        {
            let is_old = |name: &Value| {
                name.as_str().is_some_and(|it| Some(&*self.0.join(it)) == old.path())
            };
            let place = list.iter().position(is_old).filter(|_| key.ends_with("tasks"));
            place.zip(inner.as_ref()).map(|(place, name)| list.replace(place, name));
        }
        file.entry("ranking").or_insert(toml_edit::value(ranking.to_string()));
        self.write(CONFIG, |out| out.write_all(file.to_string().as_bytes()))?;
        [path, self.0.clone()]
            .iter()
            .try_for_each(|it| File::open(it)?.sync_all())
            .blame_host(CONFIG)
    }

    /// Gives the new token.
    pub fn reset_token(&self, name: &str) -> Result<String> {
        let store = self.store()?;
        let account =
            store.accounts()?.into_iter().find(|account| name_key(&account.name) == name_key(name));
        let account =
            account.ok_or_else(|| Error::Input(format!("there is no team `{}`", excerpt(name))))?;
        Ok(store.reset_token(&account)?.token)
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn config(&self) -> Result<ContestConfig> {
        ContestConfig::read(&self.0.join(CONFIG))
    }

    pub(super) fn store(&self) -> Result<Store> {
        Store::open(&self.0.join(DATABASE))
    }

    /// The database's seed, which `contest.toml` may replace until the first submission.
    pub(super) fn fix_seed(&self, config: &ContestConfig, store: &Store) -> Result<Seed> {
        let stored = store.seed()?;
        let Some(seed) = config.seed.filter(|&seed| seed != stored) else { return Ok(stored) };
        if store.entries(Filter::default(), Some(1))?.is_empty() {
            return store.set_seed(seed).map(|()| seed);
        }
        let cause =
            "`seed` cannot change once there are submissions; put it back, or delete its line";
        refuse!("{}: {cause}", path_name(&self.0.join(CONFIG)))
    }

    /// Held until the file is closed, or its holder dies.
    pub(super) fn lock(&self) -> Result<File> {
        let name = path_name(&self.0);
        let file = File::options().create(true).append(true).mode(0o600).open(self.0.join(LOCK));
        let file = file.blame_host(format_args!("cannot lock {name}"))?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                other => {
                    return other.map(|()| file).blame_host(format_args!("cannot lock {name}"));
                }
            }
        }
        refuse!("another `judge serve` is already serving {name}")
    }

    pub(super) fn write(&self, name: &str, content: impl Content) -> Result<()> {
        write_whole(&self.0.join(name), content)
    }

    /// Creates private, empty `files` for `fill`. Nothing is overwritten, and a failure leaves none.
    pub(super) fn fill_new(
        path: &Path,
        files: &[&str],
        fill: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<()> {
        let name = path_name(path);
        if let Some(file) = files.iter().find(|file| path.join(file).symlink_metadata().is_ok()) {
            return refuse!("{name} already has a {file}; choose another folder");
        }
        let context = format!("cannot write to {name}");
        fs::create_dir_all(path).blame_input(&context)?;
        // A folder that has other uses keeps its permissions.
        if fs::read_dir(path).blame_input(&context)?.next().is_none() {
            fs::set_permissions(path, Permissions::from_mode(0o700)).blame_input(&context)?;
        }
        let mut created = Vec::new();
        let mut private = File::options();
        private.write(true).create_new(true).mode(0o600);
        let mut create = |file: PathBuf| private.open(&file).map(|_| created.push(file));
        let filled =
            files.iter().try_for_each(|file| create(path.join(file))).blame_input(&context);
        let filled = filled.and_then(|()| fill(&ContestFolder(path.to_owned()))).and_then(|()| {
            let mut written = created.iter().map(PathBuf::as_path).chain([path]);
            written.try_for_each(|file| File::open(file)?.sync_all()).blame_host(&context)
        });
        filled.inspect_err(|_| created.iter().for_each(|file| drop(fs::remove_file(file))))
    }
}
