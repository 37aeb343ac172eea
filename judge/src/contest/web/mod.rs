//! The pages and the API. This is the only async part of the judge.

mod access;
mod api;
mod frame;
mod guard;
mod jury;
mod limiter;
mod messages;
mod public;
mod reply;
mod server;
mod submission;
mod team;
mod upload;

pub use server::Server;

use super::state::{Contest, State};
use crate::error::Error;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use limiter::Limits;
use reply::{Answer, Refusal};
use std::sync::Arc;
use std::time::Duration;
use tower_http::timeout::RequestBodyDeadlineLayer;

/// What the contest's pages add to the reports' look.
pub const STYLE: &str = asset!("pages/contest/contest.css");
const MAX_FORM_BYTES: usize = 64 * 1024;
const SLOWEST_UPLOAD: Duration = Duration::from_secs(60);

type App = Arc<Site>;

struct Site {
    contest: Arc<Contest>,
    limits: Limits,
    boards: public::Boards,
    /// Browsers share cookies between ports, so the name tells two contests on one host apart.
    cookie_name: String,
}

impl Site {
    /// Runs slow work off the async threads.
    async fn aside<T: Send + 'static>(
        self: &App,
        work: impl FnOnce(&Contest) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let contest = self.contest.clone();
        let finished = tokio::task::spawn_blocking(move || work(&contest)).await;
        finished.map_err(|_| Error::own_fault())?
    }

    /// [`Site::aside`], with the contest's state locked.
    async fn locked<T: Send + 'static>(
        self: &App,
        work: impl FnOnce(&Contest, &mut State) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        self.aside(|contest| work(contest, &mut contest.lock())).await
    }
}

/// A handler's `Member` or `Jury` argument is what keeps others out.
fn routes(contest: Arc<Contest>, port: u16) -> Router {
    let uploads = DefaultBodyLimit::max(contest.config.submission_bytes() + MAX_FORM_BYTES);
    let (limits, cookie_name) = (Limits::new(&contest.config), format!("session-{port}"));
    let app = Arc::new(Site { contest, limits, boards: public::Boards::default(), cookie_name });
    Router::new()
        .route("/", get(team::home))
        .route("/sign-in", post(access::sign_in))
        .route("/sign-out", post(access::sign_out))
        .route("/style.css", get(public::style))
        .route("/script.js", get(public::script))
        .route("/replay.js", get(public::replay_script))
        .route("/scoreboard", get(public::scoreboard))
        .route("/tasks/{task}", get(team::task))
        .route("/tasks/{task}/starters/{language}", get(team::download_starter))
        .route("/submissions", post(team::submit).layer(uploads))
        .route("/submissions/{id}", get(submission::page))
        .route("/submissions/{id}/files/{index}", get(submission::download))
        .route("/messages", get(messages::page))
        .route("/questions", post(messages::ask))
        .route("/api/scoreboard", get(public::clics))
        .route("/api/teams", get(api::teams))
        .route("/api/submissions", get(api::list).post(api::submit).layer(uploads))
        .route("/api/submissions/{id}", get(api::one))
        .route("/jury", get(jury::overview))
        .route("/jury/clock", post(jury::change_clock))
        .route("/jury/retry", post(jury::retry))
        .route("/jury/rejudge", post(jury::rejudge))
        .route("/jury/results/{file}", get(jury::results))
        .route("/jury/scoreboard", get(jury::scoreboard))
        .route("/jury/submissions", get(submission::list))
        .route("/jury/submissions/{id}", post(submission::decide))
        .route("/jury/teams", get(jury::teams).post(jury::add_team))
        .route("/jury/teams/{id}/token", post(jury::reset_token))
        .route("/jury/questions/{id}", post(messages::answer))
        .route("/jury/announcements", post(messages::announce))
        .fallback(async || Refusal::not_found())
        .layer(DefaultBodyLimit::max(MAX_FORM_BYTES))
        .layer(RequestBodyDeadlineLayer::new(SLOWEST_UPLOAD))
        .layer(middleware::from_fn_with_state(app.clone(), guard::around))
        .with_state(app)
}
