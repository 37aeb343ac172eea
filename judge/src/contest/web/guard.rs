//! What every request and every answer passes through.

use super::access::{bearer, header_text, session_key};
use super::app::App;
use super::frame::Frame;
use super::reply::{Document, Refusal};
use askama::Template;
use axum::Json;
use axum::extract::Request;
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use serde_json::json;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const ALWAYS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

#[derive(Template)]
#[template(path = "contest/refusal.html", config = ".config/askama.toml")]
struct RefusalPage<'a> {
    frame: Frame,
    refusal: &'a Refusal,
    /// The page that was asked for. Empty after a form.
    next: String,
}

pub async fn around(app: App, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let wants_json = request.uri().path().starts_with("/api/")
        || header_text(headers, header::ACCEPT) == Some("application/json");
    // A proxy that compresses marks the tag as weak.
    let known = header_text(headers, header::IF_NONE_MATCH)
        .map(|tag| tag.trim_start_matches("W/").to_owned());
    let is_read = request.method().is_safe();
    let session = session_key(app, &CookieJar::from_headers(headers));
    let page = request.uri().path_and_query().filter(|_| is_read).map(ToString::to_string);
    let mut response = if is_read || is_from_this_site(headers) {
        next.run(request).await
    } else {
        Refusal::forbidden("This request did not come from the contest's own pages.")
            .into_response()
    };
    if let Some(refusal) = response.extensions_mut().remove::<Refusal>() {
        let body = match wants_json {
            true => Json(json!({ "error": refusal.message })).into_response(),
            false => {
                let (frame, next) = (frame_for(app, session).await, page.unwrap_or_default());
                Document::page(RefusalPage { frame, refusal: &refusal, next }).into_response()
            }
        };
        response = explain(app, &refusal, body);
    } else if is_read
        && known.is_some()
        && header_text(response.headers(), header::ETAG) == known.as_deref()
    {
        response =
            (StatusCode::NOT_MODIFIED, known.map(|tag| [(header::ETAG, tag)]), ()).into_response();
    }
    let headers = response.headers_mut();
    headers.extend(ALWAYS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    // Countdowns follow this, since a visitor's own clock may be wrong.
    headers.insert("server-time", app.contest.now().into());
    response
}

/// Stops forged requests. A browser says where a request comes from, and no page can change that.
fn is_from_this_site(headers: &HeaderMap) -> bool {
    let text = |name: &str| header_text(headers, name);
    match (text("sec-fetch-site"), text("origin")) {
        (Some(site), _) => site == "same-origin",
        (None, Some(origin)) => {
            origin.split_once("://").is_some_and(|(_, host)| Some(host) == text("host"))
        }
        // No browser: a script has nobody's cookie to abuse.
        (None, None) => !headers.contains_key(header::COOKIE) || bearer(headers).is_some(),
    }
}

/// The refusal may be that the database fails, and then the public frame must do.
async fn frame_for(app: App, session: Option<String>) -> Frame {
    let Some(key) = session else { return Frame::anybodys(app) };
    let own = app.locked(move |contest, state| {
        let account = state.store.account_with_session(&key)?;
        account.map(|account| Frame::of(&account, contest, state)).transpose()
    });
    own.await.ok().flatten().unwrap_or_else(|| Frame::anybodys(app))
}

fn explain(app: App, refusal: &Refusal, body: Response) -> Response {
    refusal.host_fault.iter().for_each(|fault| (app.contest.warn)(fault));
    let retry = refusal.retry_seconds.map(|seconds| [(header::RETRY_AFTER, seconds)]);
    let challenge = (refusal.status == StatusCode::UNAUTHORIZED)
        .then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
    (refusal.status, retry, challenge, body).into_response()
}
