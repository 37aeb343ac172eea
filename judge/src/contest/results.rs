//! A board as HTML and as CSV, and the files that the jury downloads.

use super::board::{Board, Cell, TeamRow};
use super::clics;
use super::clock::Phase;
use super::plot::Plot;
use super::reveal::Reveal;
use super::roster::{headings, sort_key};
use super::store::Score;
use super::time::{self, Millis, elapsed_exactly};
use crate::report::html;
use crate::table;
use askama::Template;
use std::collections::BTreeSet;

/// Lets a reader filter a board by the roster's columns.
pub const FILTER_SCRIPT: &str = asset!("pages/contest/filter.js");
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
            Export::Clics => clics::scoreboard(board, now, board.notes()).to_string().into(),
            Export::Page => html::page(
                title,
                &StaticPage { title, board, more: "" }.to_string(),
                STYLE,
                FILTER_SCRIPT,
            )
            .into(),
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
    reveal: Option<&'a Reveal>,
    first_solves: Vec<Option<Millis>>,
    headings: Vec<String>,
}

#[derive(Template)]
#[template(path = "contest/results.html", config = ".config/askama.toml")]
pub struct StaticPage<'a> {
    pub title: &'a str,
    pub board: &'a Board,
    /// HTML to follow the board.
    pub more: &'a str,
}

impl<'a> Standings<'a> {
    pub fn of(board: &'a Board) -> Self {
        let headings = headings(board.rows.iter().map(|row| &*row.team));
        Standings { board, reveal: None, first_solves: board.first_solves(), headings }
    }

    pub fn during(reveal: &'a Reveal) -> Self {
        Standings { reveal: Some(reveal), ..Standings::of(&reveal.board) }
    }

    fn plot(&self) -> Option<Plot<'_>> {
        Plot::of(self.board).filter(|_| self.reveal.is_none())
    }

    /// Each heading's place, with the values that tell teams apart.
    fn filters(&self) -> Vec<(usize, &str, Vec<&str>)> {
        let filters = self.headings.iter().enumerate().map(|(place, heading)| {
            let values = self.board.rows.iter().map(|row| row.team.detail(heading));
            let mut values =
                Vec::from_iter(BTreeSet::from_iter(values.filter(|it| !it.is_empty())));
            values.sort_by_cached_key(|value| sort_key(value));
            (place, heading.as_str(), values)
        });
        filters.filter(|(.., values)| self.reveal.is_none() && !values.is_empty()).collect()
    }

    fn row_class(&self, row: &TeamRow) -> &'static str {
        match self.reveal {
            Some(reveal) if reveal.current() == Some(row.team.id) => "current",
            Some(reveal) if reveal.latest.is_some_and(|(team, _)| team == row.team.id) => "risen",
            _ => "",
        }
    }

    /// Each of a row's cells with its CSS class.
    fn cells<'r>(&self, row: &'r TeamRow) -> Vec<(&'r Cell, &'static str)> {
        let css_class = |place: usize, cell: &Cell| match cell.best {
            _ if cell.cost.is_some() && cell.reached == self.first_solves[place] => "good first",
            Score(0) if cell.pending > 0 && (self.board.is_icpc() || cell.judged == 0) => "pending",
            Score(0) => "bad",
            best if best < self.board.columns[place].most => "fair",
            _ => "good",
        };
        row.cells.iter().enumerate().map(|(place, cell)| (cell, css_class(place, cell))).collect()
    }
}

fn csv(board: &Board) -> Vec<u8> {
    let [first, second] = if board.is_icpc() { ["solved", "penalty"] } else { ["score", "time"] };
    let mut header = ["rank", "id", "name", first, second].map(String::from).to_vec();
    header.extend(board.columns.iter().map(|column| column.task.to_string()));
    let headings = headings(board.rows.iter().map(|row| &*row.team));
    header.extend(headings.clone());
    let has_notes = !board.notes().is_empty();
    header.extend(has_notes.then(|| "note".to_owned()));
    let line = |row: &TeamRow| {
        let mut line = vec![row.rank.to_string(), row.team.id.to_string(), row.team.name.clone()];
        if board.is_icpc() {
            line.extend([row.solved().to_string(), row.penalty_minutes().to_string()]);
            let minutes = |cell: &Cell| cell.cost.map(|cost| (cost / time::MINUTE).to_string());
            line.extend(row.cells.iter().map(|cell| minutes(cell).unwrap_or_default()));
        } else {
            line.extend([
                row.total().to_string(),
                row.reached().map(elapsed_exactly).unwrap_or_default(),
            ]);
            line.extend(row.cells.iter().map(|cell| cell.best.to_string()));
        }
        line.extend(headings.iter().map(|heading| row.team.detail(heading).to_owned()));
        line.extend(has_notes.then(|| board.notes_on(std::slice::from_ref(row)).join(" ")));
        line
    };
    let (mut bytes, lines) = (Vec::new(), [header].into_iter().chain(board.rows.iter().map(line)));
    table::write(&mut bytes, lines).expect("the rows are alike, and memory takes any write");
    bytes
}
