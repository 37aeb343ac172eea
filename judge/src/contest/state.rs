//! A contest while it is served: what the pages and the workers share.

use super::board::{Audience, Board};
use super::clock::{Clock, Schedule};
use super::config::ContestConfig;
use super::folder::ContestFolder;
use super::proposal::Proposal;
use super::queue::Queue;
use super::rules::Rules;
use super::store::{AccountId, JURY, Store, SubmissionInfo};
use super::time::{self, Millis};
use super::timekeeper::Timekeeper;
use crate::error::Result;
use crate::problem::Progress;
use crate::run::{Engine, Settings};
use crate::sandbox::Protection;
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use tokio::sync::watch;

pub struct Contest {
    /// They change when a problem is replaced.
    setup: watch::Sender<(Arc<ContestConfig>, Arc<Settings>)>,
    /// Tells the host of a fault.
    pub warn: fn(&str),
    /// Signalled when there may be something new to judge.
    pub work: Condvar,
    /// Always in step with the database, and read without waiting for it.
    pub public_board: watch::Sender<Arc<Board>>,
    state: Mutex<ContestState>,
    timekeeper: Mutex<Timekeeper>,
    engine: watch::Sender<Arc<Engine>>,
    pub folder: ContestFolder,
    _only_server: File,
}

/// Behind one lock, so that a request sees and changes one consistent contest.
pub struct ContestState {
    pub store: Store,
    pub queue: Queue,
    pub clock: Clock,
    /// When the lock was taken. It never goes back.
    pub now: Millis,
    /// How the system clock differs from the contest's.
    pub clock_warning: Option<String>,
    pub proposal: Option<Proposal>,
    /// The public board has missed a change.
    is_behind: bool,
}

impl ContestState {
    pub fn schedule(&self) -> Schedule {
        self.clock.at(self.now)
    }

    /// A run that is under way begins again.
    pub fn rejudge(&mut self, entries: &[SubmissionInfo]) -> Result<()> {
        self.store.rejudge(entries)?;
        entries.iter().for_each(|entry| self.queue.stop(entry.id));
        Ok(())
    }

    pub fn set_clock(&mut self, clock: Clock) -> Result<()> {
        self.store.set_decisions(clock.decisions)?;
        self.clock = clock;
        Ok(())
    }
}

impl Contest {
    pub fn open(
        folder: &ContestFolder,
        jobs: Option<usize>,
        warn: fn(&str),
        progress: &dyn Progress,
    ) -> Result<Contest> {
        let config = folder.config()?;
        let _only_server = folder.lock()?;
        let store = folder.store()?;
        let settings = config.settings(folder.fix_seed(&config, &store)?);
        // Two even on one core, so that a solution that sleeps leaves it to another.
        let workers = jobs.unwrap_or(settings.jobs.max(2));
        let engine = new_engine(&config, folder.path())?;
        let settings =
            engine.fix_time_limits(&config.all_tasks(), settings, folder.path(), progress)?;
        let engine = watch::Sender::new(engine);
        let now = store.now()?;
        let timekeeper = Mutex::new(Timekeeper::starting_at(now));
        let clock = Clock::new(&config, store.decisions()?, now);
        store.set_decisions(clock.decisions)?;
        let board = Board::load(&store, &config, clock.at(now), Audience::Public)?;
        let (queue, clock_warning) = (Queue::new(workers), None);
        let state = Mutex::new(ContestState {
            store,
            queue,
            clock,
            now,
            clock_warning,
            proposal: None,
            is_behind: false,
        });
        let (work, public_board) = (Condvar::new(), watch::Sender::new(Arc::new(board)));
        Ok(Contest {
            setup: watch::Sender::new((config.into(), settings.into())),
            engine,
            warn,
            work,
            public_board,
            state,
            timekeeper,
            folder: folder.clone(),
            _only_server,
        })
    }

    pub fn config(&self) -> Arc<ContestConfig> {
        self.setup.borrow().0.clone()
    }

    pub fn settings(&self) -> Arc<Settings> {
        self.setup.borrow().1.clone()
    }

    /// The board follows at the next tick.
    pub fn set_up(&self, state: &mut ContestState, config: ContestConfig, settings: Settings) {
        self.setup.send_replace((config.into(), settings.into()));
        state.is_behind = true;
    }

    pub fn rules(&self, schedule: Schedule) -> Rules {
        Rules { config: self.config(), schedule }
    }

    pub fn board(&self, state: &ContestState, audience: Audience) -> Result<Board> {
        Board::load(&state.store, &self.config(), state.schedule(), audience)
    }

    pub fn engine(&self) -> Arc<Engine> {
        self.engine.borrow().clone()
    }

    /// An engine remembers a toolchain that was missing. A new one looks again.
    pub fn new_engine(&self) -> Result<Arc<Engine>> {
        new_engine(&self.config(), self.folder.path())
    }

    pub fn set_engine(&self, engine: Arc<Engine>) {
        self.engine.send_replace(engine);
    }

    pub fn now(&self) -> Millis {
        self.timekeeper.lock().now()
    }

    /// Tells the host and the jury when the system clock has jumped.
    pub fn watch_system_clock(&self) {
        let warning = self.timekeeper.lock().compare(time::now);
        let earlier = std::mem::replace(&mut self.lock().clock_warning, warning.clone());
        warning.filter(|_| earlier.is_none()).inspect(|warning| (self.warn)(warning));
    }

    /// Waits for the database, so it is not for the async threads.
    pub fn lock(&self) -> MutexGuard<'_, ContestState> {
        let mut state = self.state.lock();
        state.now = state.now.max(self.now());
        state
    }

    /// Brings the public board up to date with the clock.
    pub fn tick(&self, state: &mut ContestState) -> Result<()> {
        let schedule = state.schedule();
        if state.is_behind || self.public_board.borrow().schedule != schedule {
            state.is_behind = true;
            self.publish(self.board(state, Audience::Public)?);
            state.is_behind = false;
        }
        Ok(())
    }

    /// Follows a stored change to a team or its submissions. That change stands even if this fails.
    pub fn team_changed(&self, state: &mut ContestState, team: AccountId) {
        self.work.notify_all();
        if team == JURY {
            return;
        }
        let caught_up = self.tick(state);
        let board = self.public_board.borrow().clone();
        match caught_up.and_then(|()| board.updated(&state.store, team)) {
            Ok(board) => self.publish(board),
            Err(_) => state.is_behind = true,
        }
    }

    /// An equal board is not published, so that no timestamp or tag betrays a hidden result.
    fn publish(&self, board: Board) {
        if **self.public_board.borrow() != board {
            self.public_board.send_replace(Arc::new(board));
        }
    }
}

fn new_engine(config: &ContestConfig, secret_folder: &Path) -> Result<Arc<Engine>> {
    let mut engine = Engine::new(&config.judging, Protection::best()?)?;
    engine.keep_secret(secret_folder)?;
    let secrets = config.all_tasks().into_iter().flat_map(|task| task.secrets());
    secrets.into_iter().try_for_each(|path| engine.keep_secret(&path))?;
    Ok(Arc::new(engine))
}
