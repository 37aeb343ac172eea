//! A [`Report`] in each format. Nothing here runs a solution.

pub mod chart;
mod command;
pub mod csv;
mod gate;
pub mod github;
pub mod gradescope;
pub mod html;
mod json;
pub mod junit;
pub mod markdown;
mod ranking;
pub mod text;
mod view;

pub use command::{repeat_command, run_command};
pub use gate::Gate;
pub use json::write_json;
pub use ranking::{Place, Ranked, places, ranking};
pub use view::{assignments, points};

use crate::problem::Outcome;
use crate::run::Report;
use crate::text::one_line;

/// `time-limit: it used more than 2 s of CPU time`.
fn verdict_line(outcome: &Outcome) -> String {
    match outcome.message.as_str() {
        "" => outcome.verdict.to_string(),
        message => format!("{}: {}", outcome.verdict, one_line(message)),
    }
}

/// One solution's part of the text report with no colour, but with its commands and the seed.
fn account(report: &Report, outcome: &Outcome) -> String {
    let coloured = if report.results.len() == 1 {
        text::render(report)
    } else {
        let (sandbox, plan) = (report.sandbox.clone(), report.plan.clone());
        text::render(&Report { sandbox, plan, results: vec![outcome.clone()], ..*report })
    };
    anstream::adapter::strip_str(&coloured).to_string()
}
