//! One solution's result.

use super::player::Player;
use super::plot::Plot;
use crate::report::view::{self, Histogram, Lesson, Series, Tone};
use crate::run::{Feedback, Outcome, Report, Verdict};
use askama::Template;

#[derive(Template)]
#[template(path = "report/section.html", config = ".config/askama.toml")]
pub struct Section<'a> {
    outcome: &'a Outcome,
    was_built: bool,
    series: Vec<Series>,
    charts: Option<Charts>,
    lessons: Vec<Lesson<'a>>,
}

struct Charts {
    title: String,
    histogram: Histogram,
    plot: Plot,
}

impl<'a> Section<'a> {
    /// `outcome` must be a safe copy.
    pub fn new(outcome: &'a Outcome, feedback: Feedback, report: Option<&Report>) -> Self {
        let series = Series::all(outcome);
        let charts = Series::to_chart(&series).map(|series| Charts {
            title: series.title(),
            histogram: Histogram::of(series),
            plot: Plot::of_games(&series.games),
        });
        let mut lessons = Lesson::all(outcome, feedback, report);
        lessons.extend(Lesson::of_other_games(outcome, feedback, report));
        let was_built = outcome.verdict != Verdict::CompileError;
        Section { outcome, was_built, series, charts, lessons }
    }
}
