//! A team's own page, and the form that it submits with.

use super::access::{Member, Visitor, Welcome};
use super::reply::{Document, Reply};
use super::{app::App, frame::Frame, listed::Listed, upload};
use crate::catalog::Task;
use crate::contest::board::{Audience, Board, Cell};
use crate::contest::clock::Phase;
use crate::contest::marks::Mark;
use crate::contest::state::Contest;
use crate::contest::store::{Kind, Score};
use askama::Template;
use axum::response::{IntoResponse, Redirect, Response};

#[derive(Template)]
#[template(path = "contest/home.html", config = ".config/askama.toml")]
struct Home {
    frame: Frame,
    tiles: Vec<Tile>,
    is_icpc: bool,
    form: SubmitForm,
    listed: Vec<Listed>,
}

struct Tile {
    task: Task,
    mark: Mark,
    /// The team's cell, and the most that it can earn. Not before the start.
    progress: Option<(Cell, Score)>,
    submissions_left: Option<usize>,
}

pub struct SubmitForm {
    pub tasks: Vec<(Task, Mark)>,
    /// Ids and names.
    pub languages: Vec<(String, String)>,
    pub most_kib: u32,
}

impl SubmitForm {
    pub fn new(contest: &Contest, tasks: &[Task]) -> SubmitForm {
        let (engine, config) = (contest.engine(), contest.config());
        let languages =
            engine.languages().iter().map(|(id, language)| (id.to_owned(), language.name.clone()));
        SubmitForm {
            tasks: tasks.iter().map(|&task| (task, config.mark(task))).collect(),
            languages: languages.collect(),
            most_kib: config.submission_kib,
        }
    }
}

pub async fn home(app: App, Visitor(account): Visitor) -> Reply<Response> {
    let Some(account) = account else {
        let welcome = Welcome { frame: Frame::anybodys(app), next: String::new() };
        return Ok(Document::page(welcome).into_response());
    };
    if account.is_jury() {
        return Ok(Redirect::to("/jury").into_response());
    }
    let page = app.locked(move |contest, state| {
        let (entries, rules) =
            (state.store.entries_of(account.id)?, contest.rules(state.schedule()));
        let mut own = Board::empty(&rules.config, rules.schedule);
        own.columns.clone_from(&contest.public_board.borrow().columns);
        own.replace(vec![account.clone()], entries.clone(), Audience::Jury);
        let tile = |&task: &Task| {
            let place = own
                .columns
                .iter()
                .position(|it| it.task == task && rules.schedule.phase != Phase::Before);
            let used = entries.iter().filter(|entry| entry.is_counted_for(task)).count();
            Tile {
                task,
                mark: rules.config.mark(task),
                progress: place.map(|place| (own.rows[0].cells[place], own.columns[place].most)),
                submissions_left: rules.quota_for(&account).map(|most| most.saturating_sub(used)),
            }
        };
        let tasks = rules.visible(&account);
        let (tiles, form) = (tasks.iter().map(tile).collect(), SubmitForm::new(contest, &tasks));
        let listed = Listed::all(entries, state);
        let frame = Frame::of(&account, contest, state)?.awaiting(&listed);
        Ok(Home { frame, tiles, is_icpc: own.is_icpc(), form, listed })
    });
    Ok(Document::page(page.await?).into_response())
}

pub async fn submit(app: App, Member(account): Member, body: upload::Body) -> Reply<Redirect> {
    Ok(Redirect::to(&format!("/submissions/{}", upload::receive(app, account, body).await?)))
}
