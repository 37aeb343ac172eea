//! A contest as a static site, which is also a CLICS contest package.

mod feed;

use super::board::Column;
use super::clock::Phase;
use super::folder::{ContestFolder, Snapshot};
use super::results::{Export, FILTER_SCRIPT, STYLE, StaticPage};
use super::store::{Filter, SubmissionInfo};
use super::token;
use crate::bundle::Bundle;
use crate::error::Result;
use crate::file::Files;
use crate::handout::TaskView;
use crate::problem::Progress;
use crate::report::html;
use crate::statement;
use crate::text::{decode, printable};
use askama::Template;
use std::collections::HashSet;

/// A submission that counts, with its column on the board.
struct Kept<'a> {
    entry: SubmissionInfo,
    column: &'a Column,
    files: Files,
}

#[derive(Template)]
#[template(path = "contest/archive/lists.html", config = ".config/askama.toml")]
struct Lists<'a> {
    snapshot: &'a Snapshot,
    all: &'a [Kept<'a>],
}

#[derive(Template)]
#[template(path = "contest/archive/source.html", config = ".config/askama.toml")]
struct SourcePage<'a> {
    title: &'a str,
    it: &'a Kept<'a>,
    sources: Vec<(&'a str, String)>,
}

impl ContestFolder {
    /// Also gives why it is not yet one to publish.
    pub fn archive(&self, progress: &dyn Progress) -> Result<(Bundle<'static>, Vec<String>)> {
        let snapshot @ Snapshot { config, store, board, now } = &self.snapshot()?;
        let (engine, settings) = self.engine(snapshot, progress)?;
        let teams: HashSet<_> = board.rows.iter().map(|row| row.team.id).collect();
        let mut all = Vec::new();
        for entry in store.entries(Filter::default(), None)?.into_iter().rev() {
            if let Some(place) = board.column_of(&entry).filter(|_| teams.contains(&entry.account))
            {
                let files =
                    store.files(entry.id)?.into_iter().map(|(name, it)| (name, token::erase(it)));
                all.push(Kept { entry, column: &board.columns[place], files: files.collect() });
            }
        }
        let (title, style, mut bundle) =
            (&config.title, &[statement::STYLE, STYLE].concat(), Bundle::default());
        let index = StaticPage { title, board, more: &Lists { snapshot, all: &all }.to_string() };
        bundle.text("index.html", html::page(title, &index.to_string(), style, FILTER_SCRIPT));
        bundle.data(Export::Csv.to_string(), Export::Csv.render(title, board, *now));
        for &task in &config.tasks {
            let view = TaskView::new(task, &engine, &settings, "")?;
            let body =
                format!("<main><p><a href=\"../../index.html\">All results</a></p>{view}</main>");
            bundle.text(
                format!("statements/{task}/index.html"),
                html::page(task.title(), &body, style, ""),
            );
            let pdf = view.statement.pdf.clone();
            pdf.into_iter().for_each(|it| {
                bundle.data(format!("statements/{task}/{}", crate::handout::PDF), it)
            });
        }
        for it in &all {
            let sources = it
                .files
                .iter()
                .map(|(name, bytes)| (&**name, printable(&*decode(bytes))))
                .collect();
            let (id, body) = (it.entry.id, SourcePage { title, it, sources }.to_string());
            bundle.text(
                format!("sources/{id}.html"),
                html::page(&format!("Submission {id}"), &body, style, ""),
            );
        }
        feed::add(&mut bundle, snapshot, &engine, &settings, &all)?;
        let is_over = board.schedule.phase == Phase::Ended;
        let early = "The contest is not over. This holds its statements and every source so far, and its feed is not finalised.";
        Ok((
            bundle,
            (!is_over).then(|| early.to_owned()).into_iter().chain(board.notes()).collect(),
        ))
    }
}
