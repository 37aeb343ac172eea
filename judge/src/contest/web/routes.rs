//! Every address, and its handler.

use super::app::{BoardCache, MOST_SLOW_JOBS, Site};
use super::{
    access, accounts, api, ceremony, guard, jury, messages, problems, public, submission, tasks,
    team, upload,
};
use super::{limiter::RateLimits, reply::Refusal};
use crate::contest::state::Contest;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Semaphore;
use tower_http::timeout::RequestBodyDeadlineLayer;

const MAX_FORM_BYTES: usize = 64 * 1024;
const SLOWEST_UPLOAD: Duration = Duration::from_secs(60);

/// A handler's `Member` or `Jury` argument is what keeps others out.
pub fn routes(contest: Arc<Contest>, address: String, port: u16) -> Router {
    let config = contest.config();
    let uploads =
        DefaultBodyLimit::max(config.submission_bytes() + upload::MAX_INPUT_BYTES + MAX_FORM_BYTES);
    let packages = DefaultBodyLimit::max(problems::MAX_ZIP_BYTES);
    let app = &*Box::leak(Box::new(Site {
        contest,
        limits: RateLimits::new(&config),
        slow_jobs: Semaphore::new(MOST_SLOW_JOBS),
        board_page: BoardCache::new(),
        board_json: BoardCache::new(),
        handouts: Default::default(),
        slips: Default::default(),
        address,
        cookie_name: format!("session-{port}"),
    }));
    Router::new()
        .route("/", get(team::home))
        .route("/sign-in", get(access::sign_in_page).post(access::sign_in))
        .route("/sign-out", post(access::sign_out))
        .route("/style.css", get(public::style))
        .route("/script.js", get(public::script))
        .route("/replay.js", get(public::replay_script))
        .route("/scoreboard", get(public::scoreboard))
        .route("/tasks/{task}", get(tasks::page))
        .route("/tasks/{task}/starters/{language}", get(tasks::download_starter))
        .route("/tasks/{task}/handout.zip", get(tasks::download_handout))
        .route("/tasks/{task}/statement.pdf", get(tasks::download_pdf))
        .route("/submissions", post(team::submit).layer(uploads))
        .route("/submissions/{id}", get(submission::page))
        .route("/submissions/{id}/files/{index}", get(submission::download))
        .route("/messages", get(messages::page))
        .route("/messages/read", post(messages::mark_read))
        .route("/questions", post(messages::ask))
        .route("/api/scoreboard", get(public::clics))
        .route("/api/teams", get(public::teams))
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
        .route("/jury/reveal", get(ceremony::reveal))
        .route("/jury/booklet", get(tasks::booklet))
        .route("/jury/problems", get(problems::page).post(problems::propose).layer(packages))
        .route("/jury/problems/preview", post(problems::decide))
        .route("/jury/teams", get(accounts::list).post(accounts::add))
        .route("/jury/teams/{id}", get(accounts::page).post(accounts::change))
        .route("/jury/teams/{id}/token", post(accounts::reset_token))
        .route("/jury/teams/{id}/slip", get(accounts::slip))
        .route("/jury/questions/{id}", post(messages::answer))
        .route("/jury/announcements", post(messages::announce))
        .route("/jury/announcements/{id}", post(messages::change_announcement))
        .method_not_allowed_fallback(async || Refusal::wrong_method())
        .fallback(async || Refusal::not_found())
        .layer(DefaultBodyLimit::max(MAX_FORM_BYTES))
        .layer(RequestBodyDeadlineLayer::new(SLOWEST_UPLOAD))
        .layer(middleware::from_fn_with_state(app, guard::around))
        .with_state(app)
}
