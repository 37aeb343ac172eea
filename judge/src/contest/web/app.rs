//! What every handler shares.

use super::accounts::RecentSlips;
use super::limiter::RateLimits;
use super::reply::{Document, Reply};
use crate::catalog::Task;
use crate::contest::board::Board;
use crate::contest::state::{Contest, ContestState};
use crate::error::Error;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use std::convert::Infallible;
use std::sync::Arc;
use tokio::sync::{Mutex, Semaphore};

/// They all wait for one lock, so more would not help.
pub const MOST_SLOW_JOBS: usize = 8;

/// It lives as long as the server.
pub type App = &'static Site;

pub struct Site {
    pub contest: Arc<Contest>,
    pub limits: RateLimits,
    pub slow_jobs: Semaphore,
    /// The standings as HTML, and the page that holds them for a visitor who has not signed in.
    pub board_page: BoardCache<(Arc<str>, Document)>,
    pub board_json: BoardCache<Document>,
    pub handouts: Mutex<Vec<(Task, Document)>>,
    pub slips: RecentSlips,
    /// Where teams find it.
    pub address: String,
    /// Browsers share cookies between ports, so the name tells two contests on one host apart.
    pub cookie_name: String,
}

impl FromRequestParts<App> for App {
    type Rejection = Infallible;

    async fn from_request_parts(_: &mut Parts, app: &App) -> Result<App, Infallible> {
        Ok(app)
    }
}

impl Site {
    /// Runs slow work off the async threads.
    pub async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Contest) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let _turn = self.slow_jobs.acquire().await;
        self.on_a_thread(work).await?
    }

    async fn on_a_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Contest) -> T + Send + 'static,
    ) -> Reply<T> {
        let contest = self.contest.clone();
        let finished = tokio::task::spawn_blocking(move || work(&contest)).await;
        Ok(finished.map_err(|_| Error::own_fault())?)
    }

    /// [`Site::blocking`], with the contest's state locked.
    pub async fn locked<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Contest, &mut ContestState) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        self.blocking(|contest| work(contest, &mut contest.lock())).await
    }
}

/// One form of the public board. It is written once, however many are watching.
pub struct BoardCache<Form>(Mutex<Option<(Arc<Board>, Form)>>);

impl<Form: Clone + Send + 'static> BoardCache<Form> {
    pub fn new() -> Self {
        BoardCache(Mutex::default())
    }

    /// It takes no turn among the slow jobs, which would be to wait for the database after all.
    pub async fn get(&self, app: App, write: fn(&Contest, &Board) -> Form) -> Reply<Form> {
        let asked_for = app.contest.public_board.borrow().clone();
        let mut latest = self.0.lock().await;
        let board = app.contest.public_board.borrow().clone();
        let is_fresh = |written| [&asked_for, &board].iter().any(|it| Arc::ptr_eq(written, it));
        if let Some((_, form)) = latest.as_ref().filter(|(written, _)| is_fresh(written)) {
            return Ok(form.clone());
        }
        let written = app.on_a_thread(move |contest| (board.clone(), write(contest, &board)));
        Ok(latest.insert(written.await?).1.clone())
    }
}
