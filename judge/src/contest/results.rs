//! A board as HTML, as CLICS JSON and as CSV.

use super::board::{Board, Cell, TeamRow};
use super::clock::Phase;
use super::plot::Plot;
use super::store::Score;
use super::time::{self, Millis, elapsed_exactly, iso};
use crate::catalog::Task;
use crate::report::html;
use crate::table;
use askama::Template;
use serde_json::{Value, json};

/// What the contest's pages add to the reports' look.
pub const STYLE: &str = asset!("pages/contest/contest.css");

/// The jury's board, by the name of its file. Each holds the board's notes.
#[derive(Clone, Copy, strum::Display, strum::EnumString, strum::VariantArray)]
pub enum Export {
    #[strum(serialize = "results.csv")]
    Csv,
    #[strum(serialize = "scoreboard.json")]
    Clics,
    #[strum(serialize = "results.html")]
    Page,
}

impl Export {
    pub fn render(self, title: &str, board: &Board, now: Millis) -> Vec<u8> {
        match self {
            Export::Csv => csv(board),
            Export::Clics => clics(board, now, board.notes()).into(),
            Export::Page => {
                html::page(title, &StaticPage { title, board }.to_string(), STYLE, "").into()
            }
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Export::Csv => "text/csv; charset=utf-8",
            Export::Clics => "application/json",
            Export::Page => "text/html; charset=utf-8",
        }
    }
}

/// The table and the plot.
#[derive(Template)]
#[template(path = "contest/standings.html", config = ".config/askama.toml")]
pub struct Standings<'a> {
    pub board: &'a Board,
}

#[derive(Template)]
#[template(path = "contest/results.html", config = ".config/askama.toml")]
struct StaticPage<'a> {
    title: &'a str,
    board: &'a Board,
}

impl Standings<'_> {
    fn plot(&self) -> Option<Plot<'_>> {
        Plot::of(self.board)
    }

    /// Each of a row's cells with its CSS class.
    fn cells<'r>(&self, row: &'r TeamRow) -> Vec<(&'r Cell, &'static str)> {
        let css_class = |cell: &Cell, most: Score| match cell.best {
            Score(0) => "bad",
            best if best < most => "fair",
            _ => "good",
        };
        let cells = row.cells.iter().zip(&self.board.tasks);
        cells.map(|(cell, &(_, most))| (cell, css_class(cell, most))).collect()
    }
}

fn csv(board: &Board) -> Vec<u8> {
    let mut header = ["rank", "id", "name", "score", "time"].map(String::from).to_vec();
    header.extend(board.tasks.iter().map(|(task, _)| task.to_string()));
    let has_notes = !board.notes().is_empty();
    header.extend(has_notes.then(|| "note".to_owned()));
    let line = |row: &TeamRow| {
        let reached = row.reached().map(elapsed_exactly).unwrap_or_default();
        let (rank, id, total) =
            (row.rank.to_string(), row.team.id.to_string(), row.total().to_string());
        let mut line = vec![rank, id, row.team.name.clone(), total, reached];
        line.extend(row.cells.iter().map(|cell| cell.best.to_string()));
        line.extend(has_notes.then(|| board.notes_on(std::slice::from_ref(row)).join(" ")));
        line
    };
    let (mut bytes, lines) = (Vec::new(), [header].into_iter().chain(board.rows.iter().map(line)));
    table::write(&mut bytes, lines).expect("the rows are alike, and memory takes any write");
    bytes
}

/// The scoreboard object of the CLICS Contest API, version 2026-01.
pub fn clics(board: &Board, now: Millis, notes: Vec<String>) -> String {
    let schedule = board.schedule;
    let (was_frozen, thawed) = schedule.thawed.unzip();
    let state = json!({
        "started": (schedule.phase != Phase::Before).then(|| iso(schedule.start)),
        "frozen": schedule.frozen.or(was_frozen).map(iso),
        "ended": schedule.end.filter(|_| schedule.phase == Phase::Ended).map(iso),
        "thawed": thawed.map(iso),
        "finalized": null,
        "end_of_updates": null,
    });
    let problem = |(cell, (task, _)): (&Cell, &(Task, Score))| {
        let Cell { judged, pending, best, reached, .. } = cell;
        let mut problem =
            json!({ "problem_id": task, "num_judged": judged, "num_pending": pending });
        problem["score"] = best.points().into();
        reached.iter().for_each(|time| problem["time"] = elapsed_exactly(*time).into());
        problem
    };
    let row = |row: &TeamRow| {
        json!({
            "rank": row.rank,
            "team_id": row.team.id.to_string(),
            "score": { "score": row.total().points(), "time": row.reached().map(elapsed_exactly) },
            "problems": Value::from_iter(row.cells.iter().zip(&board.tasks).map(problem)),
        })
    };
    let contest_time = elapsed_exactly(now - schedule.start);
    let mut scoreboard = json!({ "time": iso(now), "contest_time": contest_time, "state": state });
    scoreboard["rows"] = board.rows.iter().map(row).collect();
    // Not part of CLICS, whose `state` cannot say that the rows see through the freeze.
    if !notes.is_empty() {
        scoreboard["notes"] = notes.into();
    }
    scoreboard.to_string()
}
