//! Every address, and its handler.

use super::{access, api, guard, jury, messages, public, submission, team};
use super::{app::Site, limiter::RateLimits, reply::Refusal};
use crate::contest::state::Contest;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use std::sync::Arc;
use std::time::Duration;
use tower_http::timeout::RequestBodyDeadlineLayer;

const MAX_FORM_BYTES: usize = 64 * 1024;
const SLOWEST_UPLOAD: Duration = Duration::from_secs(60);

/// A handler's `Member` or `Jury` argument is what keeps others out.
pub fn routes(contest: Arc<Contest>, port: u16) -> Router {
    let uploads = DefaultBodyLimit::max(contest.config.submission_bytes() + MAX_FORM_BYTES);
    let (limits, cookie_name) = (RateLimits::new(&contest.config), format!("session-{port}"));
    let (board_page, board_json, handouts) = Default::default();
    let app = &*Box::leak(Box::new(Site {
        contest,
        limits,
        board_page,
        board_json,
        handouts,
        cookie_name,
    }));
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
        .route("/tasks/{task}/handout.zip", get(team::download_handout))
        .route("/tasks/{task}/statement.pdf", get(team::download_pdf))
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
        .layer(middleware::from_fn_with_state(app, guard::around))
        .with_state(app)
}
