//! What anybody may see. None of it waits for the database.

use super::app::App;
use super::frame::Frame;
use super::reply::{Document, Reply};
use crate::contest::board::Board;
use crate::contest::results::{self, Export, Standings};
use crate::contest::state::Contest;
use crate::report::html;
use askama::Template;

const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
const SCRIPT: &str = asset!("pages/contest/contest.js");

#[derive(Template)]
#[template(path = "contest/scoreboard.html", config = ".config/askama.toml")]
pub struct ScoreboardPage<'a> {
    pub frame: Frame,
    pub standings: Standings<'a>,
}

pub async fn scoreboard(app: App) -> Reply<Document> {
    let write = |contest: &Contest, board: &Board| {
        let frame = Frame::public(contest, board.schedule);
        Document::page(ScoreboardPage { frame, standings: Standings { board } })
    };
    app.board_page.get(app, write).await
}

pub async fn clics(app: App) -> Reply<Document> {
    let write = |contest: &Contest, board: &Board| {
        Document::new(Export::Clics.media_type(), results::clics(board, contest.now(), Vec::new()))
    };
    app.board_json.get(app, write).await
}

pub async fn style() -> Document {
    Document::new(
        "text/css; charset=utf-8",
        [&html::style(), crate::statement::STYLE, results::STYLE].concat(),
    )
}

pub async fn script() -> Document {
    Document::new(JAVASCRIPT, SCRIPT)
}

pub async fn replay_script() -> Document {
    Document::new(JAVASCRIPT, html::SCRIPT)
}
