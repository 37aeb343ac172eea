//! The jury's pages of teams and their tokens.

use super::reply::{Document, Refusal, Reply};
use super::{access::Jury, app::App, frame::Frame};
use crate::contest::roster::{self, MAX_TEAMS, name_key, sort_key};
use crate::contest::slip::Slip;
use crate::contest::state::ContestState;
use crate::contest::store::{Account, AccountId, Details, Login, Standing};
use crate::contest::time::{HOUR, MINUTE, Millis};
use askama::Template;
use axum::Form;
use axum::extract::{Path, Query};
use axum::response::Redirect;
use parking_lot::Mutex;
use serde::Deserialize;
use std::collections::HashMap;
use strum::VariantArray;

const SLIP_IS_KEPT: Millis = HOUR;
/// A team that is added twice within this is one request, sent again.
const SECOND_CLICK: Millis = MINUTE;

/// The tokens made lately. They are only in memory, so that their slips survive a reload.
#[derive(Default)]
pub struct RecentSlips(Mutex<HashMap<AccountId, Issued>>);

#[derive(Clone)]
struct Issued {
    token: String,
    token_mark: String,
    time: Millis,
    is_first: bool,
}

impl RecentSlips {
    fn keep(&self, state: &ContestState, login: Login, is_first: bool) -> Reply<()> {
        let token_mark = state.store.token_mark(login.account)?;
        self.0.lock().insert(
            login.account,
            Issued { token: login.token, token_mark, time: state.now, is_first },
        );
        Ok(())
    }

    /// Unless another token has been made since.
    fn of(&self, state: &ContestState, team: AccountId) -> Reply<Option<Issued>> {
        let (token_mark, mut all) = (state.store.token_mark(team)?, self.0.lock());
        all.retain(|_, issued| state.now - issued.time < SLIP_IS_KEPT);
        Ok(all.get(&team).filter(|issued| issued.token_mark == token_mark).cloned())
    }
}

#[derive(Template)]
#[template(path = "contest/jury/teams.html", config = ".config/askama.toml")]
struct ListPage {
    frame: Frame,
    teams: Vec<Account>,
    headings: Vec<String>,
    search: String,
}

#[derive(Template)]
#[template(path = "contest/jury/team.html", config = ".config/askama.toml")]
struct TeamPage {
    frame: Frame,
    team: Account,
    headings: Vec<String>,
    token_mark: String,
    has_slip: bool,
}

#[derive(Template)]
#[template(path = "contest/jury/slip.html", config = ".config/askama.toml")]
struct SlipPage<'a> {
    frame: &'a Frame,
    slip: Slip<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    search: String,
}

pub async fn list(
    app: App,
    Jury(jury): Jury,
    Query(Search { search }): Query<Search>,
) -> Reply<Document> {
    let loaded = app.locked(move |contest, state| {
        Ok((Frame::of(&jury, contest, state)?, state.store.teams()?))
    });
    let (frame, mut teams) = loaded.await?;
    let (headings, words) = (roster::headings(teams.iter()), name_key(&search));
    teams.retain(|team| {
        let details = String::from_iter(team.details.iter().map(|(_, value)| format!(" {value}")));
        let text = name_key(&format!("{}{details} {}", team.name, team.standing));
        words.split_whitespace().all(|word| text.contains(word))
    });
    teams.sort_by_cached_key(|team| sort_key(&team.name));
    Ok(Document::page(ListPage { frame, teams, headings, search }))
}

pub async fn page(app: App, Jury(jury): Jury, Path(id): Path<String>) -> Reply<Document> {
    app.locked(move |contest, state| {
        let (team, headings) = (find(state, &id)?, roster::headings(state.store.teams()?.iter()));
        let (token_mark, has_slip) =
            (state.store.token_mark(team.id)?, app.slips.of(state, team.id)?.is_some());
        Ok(Document::page(TeamPage {
            frame: Frame::of(&jury, contest, state)?,
            team,
            headings,
            token_mark,
            has_slip,
        }))
    })
    .await
}

/// The roster's columns are `detail-0` and so on.
#[derive(Deserialize)]
pub struct TeamForm {
    name: String,
    standing: Option<Standing>,
    #[serde(flatten)]
    details: HashMap<String, String>,
}

impl TeamForm {
    fn name(&self) -> Reply<String> {
        roster::team_name(&self.name).map_err(|cause| refusal(&cause))
    }

    fn details(&self, teams: &[Account], old: &Account) -> Details {
        let detail = |(place, heading): (usize, String)| {
            let value = self
                .details
                .get(&format!("detail-{place}"))
                .map_or(old.detail(&heading), String::as_str);
            (heading, roster::detail(value))
        };
        roster::headings(teams.iter()).into_iter().enumerate().map(detail).collect()
    }
}

pub async fn add(app: App, _: Jury, Form(form): Form<TeamForm>) -> Reply<Redirect> {
    let name = form.name()?;
    app.locked(move |contest, state| {
        let teams = state.store.teams()?;
        if let Some(namesake) = teams.iter().find(|team| name_key(&team.name) == name_key(&name)) {
            let issued = app.slips.of(state, namesake.id)?;
            let is_repeat =
                issued.is_some_and(|it| it.is_first && state.now - it.time < SECOND_CLICK);
            return if is_repeat {
                Ok(to_slip(namesake.id))
            } else {
                Err(refusal("another has that name"))
            };
        }
        if teams.len() >= MAX_TEAMS {
            return Err(refusal(&format!("a contest has at most {MAX_TEAMS} teams")));
        }
        let login @ Login { account, .. } =
            state.store.add_account(&name, &form.details(&teams, &Account::default()))?;
        contest.team_changed(state, account);
        app.slips.keep(state, login, true).map(|()| to_slip(account))
    })
    .await
}

pub async fn change(
    app: App,
    _: Jury,
    Path(id): Path<String>,
    Form(form): Form<TeamForm>,
) -> Reply<Redirect> {
    let name = form.name()?;
    app.locked(move |contest, state| {
        let (old, teams) = (find(state, &id)?, state.store.teams()?);
        if teams.iter().any(|team| team.id != old.id && name_key(&team.name) == name_key(&name)) {
            return Err(refusal("another has that name"));
        }
        let (details, standing) =
            (form.details(&teams, &old), form.standing.unwrap_or(old.standing));
        state.store.update_account(&Account { id: old.id, name, details, standing })?;
        contest.team_changed(state, old.id);
        Ok(Redirect::to("/jury/teams"))
    })
    .await
}

#[derive(Deserialize)]
pub struct Reset {
    /// Of the token to replace, so that a request that is sent twice resets once.
    token_mark: Option<String>,
}

pub async fn reset_token(
    app: App,
    _: Jury,
    Path(id): Path<String>,
    Form(reset): Form<Reset>,
) -> Reply<Redirect> {
    app.locked(move |_, state| {
        let team = find(state, &id)?;
        let current = state.store.token_mark(team.id)?;
        if reset.token_mark.is_none_or(|seen| seen == current) {
            app.slips.keep(state, state.store.reset_token(&team)?, false)?;
        }
        Ok(to_slip(team.id))
    })
    .await
}

pub async fn slip(app: App, Jury(jury): Jury, Path(id): Path<String>) -> Reply<Document> {
    app.locked(move |contest, state| {
        let (team, frame) = (find(state, &id)?, &Frame::of(&jury, contest, state)?);
        let gone = "A token is shown only for an hour, and until the server stops. The team's page makes a new one.";
        let issued = app.slips.of(state, team.id)?.ok_or_else(|| Refusal::conflict(gone))?;
        let login = &Login { account: team.id, name: team.name, token: issued.token };
        Ok(Document::page(SlipPage { frame, slip: Slip { title: &frame.title, address: &app.address, login } }))
    })
    .await
}

fn find(state: &ContestState, id: &str) -> Reply<Account> {
    let account = id.parse().ok().map(|id| state.store.account(id)).transpose()?.flatten();
    account.filter(|account| !account.is_jury()).ok_or_else(Refusal::not_found)
}

fn to_slip(team: AccountId) -> Redirect {
    Redirect::to(&format!("/jury/teams/{team}/slip"))
}

fn refusal(cause: &str) -> Refusal {
    Refusal::bad(format!("The team was not saved: {cause}."))
}
