//! Reports and replays as self-contained pages.
//!
//! The markup has no inline handlers and no `style` attributes, so it can also be served under a
//! strict content security policy, beside [`STYLE`] and [`SCRIPT`].

mod player;
mod plot;
mod section;

use super::Ranked;
use super::view::{self, Playback, Standings, Tone, safe_copy};
use crate::run::{Feedback, Outcome, Replay, Report};
use askama::Template;
use player::Player;
use section::Section;

/// The look that all pages share. `base.css` lists the classes that any page may use.
pub const STYLE: &str = concat!(
    asset!("pages/report/base.css"),
    asset!("pages/report/section.css"),
    asset!("pages/report/player.css"),
);

/// Brings to life every replay that is in the page when it loads.
pub const SCRIPT: &str = concat!(
    "(() => {\n'use strict';\n",
    asset!("pages/report/board.js"),
    asset!("pages/report/player.js"),
    "})();\n",
);

#[derive(Template)]
#[template(path = "report/page.html", config = ".config/askama.toml")]
struct Page<'a> {
    title: &'a str,
    body: &'a str,
    extra_style: &'a str,
    extra_script: &'a str,
    nonce: &'a str,
}

#[derive(Template)]
#[template(path = "report/report.html", config = ".config/askama.toml")]
struct ReportBody<'a> {
    report: &'a Report,
    outcomes: &'a [Outcome],
    rankings: Vec<Standings<'a>>,
    sections: Vec<Section<'a>>,
}

#[derive(Template)]
#[template(path = "report/replay.html", config = ".config/askama.toml")]
struct ReplayBody<'a> {
    outcome: &'a Outcome,
    game: &'a Playback<'a>,
    player: Player<'a>,
}

/// The whole report as one page.
pub fn render(report: &Report) -> String {
    let outcomes = view::safe_results(report);
    let section = |outcome| Section::new(outcome, report.feedback, Some(report));
    let body = ReportBody {
        report,
        outcomes: &outcomes,
        rankings: Standings::all(&outcomes),
        sections: outcomes.iter().map(section).collect(),
    };
    let title = match &outcomes[..] {
        [only] => format!("{}: {}", only.solution, only.verdict),
        all => crate::text::counted(all.len(), "solution"),
    };
    page(&title, &body.to_string(), "", "")
}

/// One game as a page.
pub fn replay(outcome: &Outcome, replay: &Replay, feedback: Feedback) -> String {
    let outcome = safe_copy(outcome, feedback);
    let body = if feedback == Feedback::Verdict {
        let result = Section::new(&outcome, feedback, None);
        format!("<main><h1>Replay</h1><p>{}</p>{result}</main>", view::REPLAY_WITHHELD)
    } else {
        let game = Playback::new(&outcome, replay, feedback);
        ReplayBody { outcome: &outcome, game: &game, player: Player::new(&game, 0) }.to_string()
    };
    page(&format!("{} of {}", replay.game, outcome.solution), &body, "", "")
}

/// One solution's result as a `<section>` under an `<h2>`, with no seed, commands or ids.
pub fn section(outcome: &Outcome, feedback: Feedback) -> String {
    Section::new(&safe_copy(outcome, feedback), feedback, None).to_string()
}

/// A page that may load and send nothing. Only `title` is escaped here; `body_html` goes straight
/// into `<body>`, and brings its own `<main>`.
pub fn page(title: &str, body_html: &str, extra_style: &str, extra_script: &str) -> String {
    // A body cannot contain its own hash, so nothing in it can pass for the page's script.
    let nonce = blake3::hash(body_html.as_bytes()).to_hex();
    Page { title, body: body_html, extra_style, extra_script, nonce: &nonce[..32] }.to_string()
}

impl ReportBody<'_> {
    /// Where an entry's section is among the others.
    fn position(&self, entry: &Ranked) -> usize {
        let is_entry = |outcome: &Outcome| std::ptr::eq(outcome, entry.outcome);
        self.outcomes.iter().position(is_entry).unwrap_or_default()
    }
}
