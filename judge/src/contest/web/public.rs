//! What anybody may see. None of it waits for the database.

use super::App;
use super::frame::Frame;
use super::reply::{Answer, Document};
use crate::contest::board::Board;
use crate::contest::results::{self, Export, Standings};
use crate::contest::state::Contest;
use crate::report::html;
use askama::Template;
use axum::extract::State;
use std::sync::Arc;
use tokio::sync::Mutex;

const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
const SCRIPT: &str = asset!("pages/contest/contest.js");

/// Each form of the public board is written once, however many are watching.
#[derive(Default)]
pub struct Boards {
    page: Latest,
    clics: Latest,
}

#[derive(Default)]
struct Latest(Mutex<Option<(Arc<Board>, Document)>>);

impl Latest {
    async fn get(&self, app: &App, write: fn(&Contest, &Board) -> Document) -> Answer<Document> {
        let mut latest = self.0.lock().await;
        let board = app.contest.public_board.borrow().clone();
        if let Some((_, document)) =
            latest.as_ref().filter(|(written, _)| Arc::ptr_eq(written, &board))
        {
            return Ok(document.clone());
        }
        let written = app.aside(move |contest| Ok((board.clone(), write(contest, &board)))).await?;
        Ok(latest.insert(written).1.clone())
    }
}

#[derive(Template)]
#[template(path = "contest/scoreboard.html", config = ".config/askama.toml")]
pub struct ScoreboardPage<'a> {
    pub frame: Frame,
    pub standings: Standings<'a>,
}

pub async fn scoreboard(State(app): State<App>) -> Answer<Document> {
    let write = |contest: &Contest, board: &Board| {
        let frame = Frame::public(contest, board.schedule);
        Document::page(ScoreboardPage { frame, standings: Standings { board } })
    };
    app.boards.page.get(&app, write).await
}

pub async fn clics(State(app): State<App>) -> Answer<Document> {
    let write = |contest: &Contest, board: &Board| {
        Document::new(Export::Clics.media_type(), results::clics(board, contest.now(), Vec::new()))
    };
    app.boards.clics.get(&app, write).await
}

pub async fn style() -> Document {
    Document::new("text/css; charset=utf-8", [html::STYLE, super::STYLE].concat())
}

pub async fn script() -> Document {
    Document::new(JAVASCRIPT, SCRIPT)
}

pub async fn replay_script() -> Document {
    Document::new(JAVASCRIPT, html::SCRIPT)
}
