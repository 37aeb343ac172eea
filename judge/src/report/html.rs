//! Reports and replays as self-contained pages.
//!
//! The markup has no inline handlers and no `style` attributes, so it can also be served under a
//! strict content security policy, beside [`style`] and [`SCRIPT`].

use super::view::{self, History, Standings, safe_copy};
use super::{Ranked, chart};
use crate::catalog;
use crate::problem::{Failure, Feedback, Lesson, Medium, Outcome, Verdict, View};
use crate::run::Report;
use crate::sheet::Tone;
use crate::text::sentence;
use askama::Template;

pub use catalog::SCRIPT;

/// The look that all pages share. `base.css` lists the classes that any page may use.
pub fn style() -> String {
    [asset!("pages/report/base.css"), asset!("pages/report/section.css")].concat()
        + &catalog::STYLES.concat()
}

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
    /// Those that have a section.
    latest: &'a [Outcome],
    history: Option<History<'a>>,
    rankings: Vec<Standings<'a>>,
    sections: Vec<Section<'a>>,
}

#[derive(Template)]
#[template(path = "report/replay.html", config = ".config/askama.toml")]
struct ReplayBody<'a> {
    outcome: &'a Outcome,
    test: &'a str,
    summary: String,
    drawing: String,
    failure: Option<&'a Failure>,
}

#[derive(Template)]
#[template(path = "report/section.html", config = ".config/askama.toml")]
struct Section<'a> {
    outcome: &'a Outcome,
    was_built: bool,
    lessons: Vec<Lesson>,
}

impl<'a> Section<'a> {
    /// `outcome` must be a safe copy.
    fn new(outcome: &'a Outcome, feedback: Feedback, report: Option<&Report>) -> Self {
        let lessons = view::lessons(View { outcome, feedback, medium: Medium::Page }, report);
        Section { outcome, was_built: outcome.verdict != Verdict::CompileError, lessons }
    }
}

/// The whole report as one page.
pub fn render(report: &Report) -> String {
    let outcomes = view::safe_results(report);
    let section = |outcome| Section::new(outcome, report.feedback, Some(report));
    let (latest, history) = (view::latest(&outcomes), History::of(&outcomes));
    let (rankings, sections) = (Standings::all(&outcomes), latest.iter().map(section).collect());
    let body = ReportBody { report, latest, history, rankings, sections };
    let title = match &outcomes[..] {
        [only] => format!("{}: {}", only.solution, only.verdict),
        all => crate::text::counted(all.len(), "solution"),
    };
    page(&title, &body.to_string(), chart::STYLE, "")
}

/// One test as a page, if it was kept and `feedback` allows.
pub fn replay(outcome: &Outcome, test: &str, feedback: Feedback) -> Option<String> {
    let outcome = &view::safe_for_replay(outcome, test, feedback);
    let (summary, drawing) =
        outcome.details.as_ref()?.replay(test, View { outcome, feedback, medium: Medium::Page })?;
    let failure = outcome.failure.as_ref().filter(|failure| failure.test.as_deref() == Some(test));
    let body = ReplayBody { outcome, test, summary, drawing, failure };
    Some(page(&format!("{test} of {}", outcome.solution), &body.to_string(), "", ""))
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
    fn section_of(&self, entry: &Ranked) -> Option<usize> {
        self.latest.element_offset(entry.outcome)
    }
}
