//! A contest's folder, and what a host does with it apart from serving it.

use super::board::{Audience, Board};
use super::clock::Clock;
use super::config::ContestConfig;
use super::results::{Export, STYLE};
use super::roster::{self, name_key};
use super::store::{Filter, JURY_NAME, Login, Store};
use crate::error::{Blame, Error, Result};
use crate::file::{Content, copy_tree, write_whole};
use crate::report::html;
use crate::run::{Seed, TIME_LIMITS};
use crate::table;
use crate::text::{excerpt, path_name};
use askama::Template;
use std::fs::{self, File, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;
use strum::VariantArray;

const CONFIG: &str = "contest.toml";
const DATABASE: &str = "contest.db";
const LOGINS: &str = "logins.csv";
const SHEET: &str = "logins.html";
const LOCK: &str = "serve.lock";
/// A server that was killed a moment ago may take this long to let go.
const LOCK_TRIES: u32 = 10;
const LOCK_PAUSE: Duration = Duration::from_millis(100);

/// A page of slips to print and cut.
#[derive(Template)]
#[template(path = "contest/logins.html", config = ".config/askama.toml")]
struct Sheet<'a> {
    title: &'a str,
    logins: &'a [Login],
}

pub struct ContestFolder(PathBuf);

impl ContestFolder {
    /// Gives the number of teams.
    pub fn create(path: &Path, teams: Option<&Path>, title: Option<&str>) -> Result<usize> {
        let names = teams.map(roster::read).transpose()?.unwrap_or_default();
        let (config, seed) = (ContestConfig::titled(title), Seed::random()?);
        ContestFolder::fill_new(path, &[DATABASE, LOGINS, SHEET, CONFIG], |folder| {
            let store = Store::create(&path.join(DATABASE))?;
            let logins: Vec<Login> = store.atomically(|| {
                store.set_seed(seed)?;
                let all = names.iter().map(String::as_str).chain([JURY_NAME]);
                all.map(|name| store.add_account(name)).collect()
            })?;
            let rows = logins.iter().map(|login| [login.name.as_str(), &login.token]);
            folder.write(LOGINS, |out| {
                table::write(out, [["name", "token"]].into_iter().chain(rows))
            })?;
            let body = Sheet { title: &config.title, logins: &logins }.to_string();
            let page = html::page(&format!("Logins: {}", config.title), &body, STYLE, "");
            folder.write(SHEET, |out| out.write_all(page.as_bytes()))?;
            folder.write(CONFIG, |out| out.write_all(config.new_file(seed).as_bytes()))
        })?;
        Ok(names.len())
    }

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
        let packages = self.config()?.tasks.into_iter().filter_map(|task| (*task).path());
        let inner = packages.filter_map(|package| package.strip_prefix(&self.0).ok());
        let inner = inner.filter(|package| !package.starts_with(".."));
        let others = Vec::from_iter(
            inner.chain([Path::new(TIME_LIMITS)]).filter(|it| self.0.join(it).exists()),
        );
        ContestFolder::fill_new(path, &[DATABASE, CONFIG], |copy| {
            others.iter().try_for_each(|name| copy_tree(&self.0.join(name), &copy.0.join(name)))?;
            store.copy_to(&copy.0.join(DATABASE))?;
            copy.write(CONFIG, |out| io::copy(&mut File::open(self.0.join(CONFIG))?, out).map(drop))
        })
    }

    /// Writes the jury's board in every format, and gives the files and the board's notes.
    pub fn export(&self, out: &Path) -> Result<(Vec<PathBuf>, Vec<String>)> {
        let (config, store) = (self.config()?, self.store()?);
        let now = store.now()?;
        let schedule = Clock::new(&config, store.decisions()?, now).at(now);
        let board = Board::load(&store, &config, schedule, Audience::Jury)?;
        fs::create_dir_all(out).blame_input(format_args!("cannot make {}", path_name(out)))?;
        let write = |export: &Export| {
            let path = out.join(export.to_string());
            let bytes = export.render(&config.title, &board, now);
            write_whole(&path, |file| file.write_all(&bytes)).map(|()| path)
        };
        Ok((Export::VARIANTS.iter().map(write).collect::<Result<_>>()?, board.notes()))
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

    fn write(&self, name: &str, content: impl Content) -> Result<()> {
        write_whole(&self.0.join(name), content)
    }

    /// Creates private, empty `files` for `fill`. Nothing is overwritten, and a failure leaves none.
    fn fill_new(path: &Path, files: &[&str], fill: impl FnOnce(&Self) -> Result<()>) -> Result<()> {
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
