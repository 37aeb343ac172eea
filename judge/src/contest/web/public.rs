//! What anybody may see. A visitor who has not signed in never waits for the database.

use super::access::Visitor;
use super::app::App;
use super::frame::Frame;
use super::reply::{Document, Refusal, Reply};
use crate::contest::board::Board;
use crate::contest::clics;
use crate::contest::results::{self, Export, Standings};
use crate::contest::state::Contest;
use crate::report::html;
use askama::Template;
use axum::Json;
use serde_json::Value;
use std::sync::Arc;

const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
const SCRIPTS: [&str; 4] = [
    results::FILTER_SCRIPT,
    asset!("pages/contest/forms.js"),
    asset!("pages/contest/live.js"),
    asset!("pages/contest/projector.js"),
];

#[derive(Template)]
#[template(path = "contest/scoreboard.html", config = ".config/askama.toml")]
pub struct ScoreboardPage<'a> {
    pub frame: Frame,
    /// As HTML.
    pub standings: &'a str,
    pub sees_through_freeze: bool,
}

fn check_board_is_public(app: App) -> Reply<()> {
    let refusal = || Refusal::forbidden("This is a practice site, with no public scoreboard.");
    if app.contest.config().practice_site { Err(refusal()) } else { Ok(()) }
}

pub async fn scoreboard(app: App, Visitor(account): Visitor) -> Reply<Document> {
    check_board_is_public(app)?;
    fn page(frame: Frame, standings: &str) -> Document {
        Document::page(ScoreboardPage { frame, standings, sees_through_freeze: false })
    }
    let write = |contest: &Contest, board: &Board| {
        let standings: Arc<str> = Standings::of(board).to_string().into();
        (standings.clone(), page(Frame::public(contest, board.schedule), &standings))
    };
    let (standings, anybodys) = app.board_page.get(app, write).await?;
    match account {
        Some(_) => Ok(page(Frame::for_visitor(app, account).await?, &standings)),
        None => Ok(anybodys),
    }
}

pub async fn clics(app: App) -> Reply<Document> {
    check_board_is_public(app)?;
    let write = |contest: &Contest, board: &Board| {
        let scoreboard = clics::scoreboard(board, contest.now(), Vec::new());
        Document::new(Export::Clics.media_type(), scoreboard.to_string())
    };
    app.board_json.get(app, write).await
}

/// The names behind the scoreboard's `team_id`s.
pub async fn teams(app: App) -> Reply<Json<Vec<Value>>> {
    check_board_is_public(app)?;
    let board = app.contest.public_board.borrow().clone();
    Ok(Json(clics::Teams::of(board.rows.iter().map(|row| &*row.team).collect()).teams))
}

pub async fn style() -> Document {
    Document::new(
        "text/css; charset=utf-8",
        [&html::style(), crate::statement::STYLE, results::STYLE].concat(),
    )
}

pub async fn script() -> Document {
    Document::new(JAVASCRIPT, SCRIPTS.concat())
}

pub async fn replay_script() -> Document {
    Document::new(JAVASCRIPT, html::SCRIPT)
}
