//! The table, the teacher's page of clusters, and a page for each pair.

use super::pairs::{Finding, Pair, Similar};
use super::passages::passages;
use super::program::Author;
use crate::error::{Blame, Result};
use crate::markup::{LISTING_STYLE, Listing};
use crate::report::html;
use crate::table;
use crate::text::counted;
use askama::Template;
use std::collections::BTreeSet;

pub const TABLE: &str = "similar.csv";
pub const INDEX: &str = "similar.html";
pub const PAIR_PAGES: &str = "similar/";

const STYLE: &str = asset!("pages/similar/similar.css");
const MOST_PAIR_PAGES: usize = 500;
const COLOURS: usize = 5;
const COLUMNS: [&str; 10] = [
    "first",
    "second",
    "similarity",
    "finding",
    "first_name",
    "second_name",
    "first_file",
    "second_file",
    "task",
    "page",
];

#[derive(Template)]
#[template(path = "similar/index.html", config = ".config/askama.toml")]
struct Index<'a> {
    title: &'a str,
    similar: &'a Similar<'a>,
    clusters: Vec<(BTreeSet<&'a Author>, Vec<usize>)>,
}

#[derive(Template)]
#[template(path = "similar/pair.html", config = ".config/askama.toml")]
struct SideBySide<'a> {
    pair: &'a Pair<'a>,
    cluster: usize,
    passages: usize,
    sides: [(&'a Author, Vec<Listing>); 2],
}

impl Similar<'_> {
    /// Gives `write` each file's name and content. `title` names what was compared.
    pub fn write(&self, title: &str, write: impl Fn(&str, &[u8]) -> Result<()>) -> Result<()> {
        let mut rows = Vec::new();
        let header = COLUMNS.map(String::from);
        let all = [header].into_iter().chain((0..self.pairs.len()).map(|place| self.row(place)));
        table::write(&mut rows, all).blame_host(TABLE)?;
        write(TABLE, &rows)?;
        let (style, clusters) = ([LISTING_STYLE, STYLE].concat(), self.clusters());
        for (cluster, (_, places)) in (1..).zip(&clusters) {
            for (name, pair) in
                places.iter().filter_map(|&it| Some((self.page(it)?, &self.pairs[it])))
            {
                let title = format!("{} and {}", pair.first.author.name, pair.second.author.name);
                let body = self.side_by_side(pair, cluster).to_string();
                write(&name, html::page(&title, &body, &style, "").as_bytes())?;
            }
        }
        let body = Index { title, similar: self, clusters }.to_string();
        write(INDEX, html::page(&format!("Similar work in {title}"), &body, &style, "").as_bytes())
    }

    /// `3 pairs worth a look, in 2 clusters`.
    pub fn summary(&self) -> String {
        match self.flagged().len() {
            0 => "no pair stands out".to_owned(),
            pairs => format!(
                "{} worth a look, in {}",
                counted(pairs, "pair"),
                counted(self.clusters().len(), "cluster")
            ),
        }
    }

    fn page(&self, place: usize) -> Option<String> {
        let has_page = place < MOST_PAIR_PAGES && self.pairs[place].finding.is_some();
        has_page.then(|| format!("{PAIR_PAGES}{}.html", place + 1))
    }

    fn row(&self, place: usize) -> [String; COLUMNS.len()] {
        let Pair { first, second, similarity, finding } = &self.pairs[place];
        [
            first.author.id.clone(),
            second.author.id.clone(),
            format!("{similarity:.4}"),
            finding.map(|it| it.to_string()).unwrap_or_default(),
            first.author.name.clone(),
            second.author.name.clone(),
            first.name.clone(),
            second.name.clone(),
            first.task.clone().unwrap_or_default(),
            self.page(place).unwrap_or_default(),
        ]
    }

    fn side_by_side<'a>(&self, pair: &'a Pair<'a>, cluster: usize) -> SideBySide<'a> {
        let programs = [pair.first, pair.second];
        let tokens = programs.map(|program| program.tokens());
        let given = if pair.finding == Some(Finding::Alike) { &self.given[..] } else { &[] };
        let passages = passages(&tokens[0], &tokens[1], given);
        let side = |side: usize| {
            let files = programs[side].files.iter();
            let mut listings = Vec::from_iter(files.map(|(name, text)| Listing::new(name, text)));
            for (number, passage) in (1..).zip(&passages) {
                let id = |side: usize| format!("part-{number}-{}", side + 1);
                let mut link = Some((id(side), id(1 - side)));
                for token in &tokens[side][passage[side].clone()] {
                    let line = listings[token.file].lines.get_mut(token.line);
                    let Some(line) = line.filter(|line| line.class.is_empty()) else { continue };
                    line.class = format!("colour-{}", number % COLOURS);
                    line.link = link.take();
                    line.label.extend(line.link.as_ref().map(|_| format!("part {number}")));
                }
            }
            (&programs[side].author, listings)
        };
        SideBySide { pair, cluster, passages: passages.len(), sides: [0, 1].map(side) }
    }
}

impl Pair<'_> {
    fn percent(&self) -> String {
        format!("{}%", (self.similarity * 100.0 + 1e-9).floor())
    }

    fn in_words(&self) -> &'static str {
        match self.finding {
            Some(Finding::Identical) => "identical files",
            Some(Finding::Sample) => "a copy of a sample solution",
            Some(Finding::Starter) => "the starter, hardly changed",
            Some(Finding::Alike) | None => "more alike than is usual here",
        }
    }
}
