//! Who is asking: by a token in the `Authorization` header, or by a session's cookie.

use super::app::App;
use super::frame::Frame;
use super::reply::{Document, Refusal, Reply};
use crate::contest::store::Account;
use askama::Template;
use axum::Form;
use axum::extract::{ConnectInfo, FromRequestParts, Query};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Redirect;
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use serde::Deserialize;
use std::net::SocketAddr;
use std::time::Duration;

const SIGN_IN_LASTS: Duration = Duration::from_hours(30 * 24);

/// Anybody, with their account if they have signed in.
pub struct Visitor(pub Option<Account>);

/// A team or the jury.
pub struct Member(pub Account);

pub struct Jury(pub Account);

impl FromRequestParts<App> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Visitor> {
        if let (Some(token), Some(&ConnectInfo(peer))) =
            (bearer(&parts.headers), parts.extensions.get())
        {
            return Ok(Visitor(Some(account_with_token(app, token.to_owned(), peer).await?)));
        }
        let Some(key) = session_key(app, &CookieJar::from_headers(&parts.headers)) else {
            return Ok(Visitor(None));
        };
        app.locked(move |_, state| Ok(Visitor(state.store.account_with_session(&key)?))).await
    }
}

impl FromRequestParts<App> for Member {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Member> {
        let Visitor(account) = Visitor::from_request_parts(parts, app).await?;
        account
            .map(Member)
            .ok_or_else(|| Refusal::new(StatusCode::UNAUTHORIZED, "This needs your token."))
    }
}

impl FromRequestParts<App> for Jury {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Jury> {
        let Member(account) = Member::from_request_parts(parts, app).await?;
        account
            .is_jury()
            .then_some(Jury(account))
            .ok_or_else(|| Refusal::forbidden("This is for the jury."))
    }
}

pub fn header_text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = header_text(headers, header::AUTHORIZATION)?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

pub fn session_key(app: App, cookies: &CookieJar) -> Option<String> {
    cookies.get(&app.cookie_name).map(|cookie| cookie.value().to_owned())
}

/// A right token works however many wrong ones came from its address.
async fn account_with_token(app: App, token: String, peer: SocketAddr) -> Reply<Account> {
    if let Some(account) =
        app.locked(move |_, state| Ok(state.store.account_with_token(&token)?)).await?
    {
        return Ok(account);
    }
    app.limits.wrong_tokens.admit(peer.ip())?;
    Err(Refusal::new(StatusCode::UNAUTHORIZED, "That token is not right."))
}

#[derive(Template)]
#[template(path = "contest/welcome.html", config = ".config/askama.toml")]
pub struct Welcome {
    pub frame: Frame,
    pub next: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SignIn {
    token: String,
    /// The page to go on to.
    next: String,
}

pub async fn sign_in_page(
    app: App,
    Query(SignIn { next, .. }): Query<SignIn>,
    Visitor(account): Visitor,
) -> Reply<Document> {
    Ok(Document::page(Welcome { frame: Frame::for_visitor(app, account).await?, next }))
}

pub async fn sign_in(
    app: App,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    Form(SignIn { token, next }): Form<SignIn>,
) -> Reply<(CookieJar, Redirect)> {
    let account = account_with_token(app, token, peer).await?;
    app.limits.sign_ins.admit(account.id)?;
    let key = app.locked(move |_, state| Ok(state.store.begin_session(account.id)?)).await?;
    let says_https =
        |name| header_text(&headers, name).is_some_and(|text| text.starts_with("https"));
    let cookie = Cookie::build((app.cookie_name.clone(), key))
        .path("/")
        .max_age(SIGN_IN_LASTS.try_into().expect("it is short"))
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(says_https("origin") || says_https("x-forwarded-proto"));
    let is_own_page = regex!(r"^/\w[\w./?=&%+-]*$").is_match(&next);
    Ok((CookieJar::new().add(cookie), Redirect::to(if is_own_page { &next } else { "/" })))
}

pub async fn sign_out(app: App, cookies: CookieJar) -> Reply<(CookieJar, Redirect)> {
    if let Some(key) = session_key(app, &cookies) {
        app.locked(move |_, state| Ok(state.store.end_session(&key)?)).await?;
    }
    Ok((cookies.remove(Cookie::build(app.cookie_name.clone()).path("/")), Redirect::to("/")))
}
