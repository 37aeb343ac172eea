//! A tuning as one page, with a plot for each parameter.

use super::space::Parameter;
use super::tuning::{Tried, Tuning};
use crate::problem::Mean;
use crate::report::chart::{self, Chart, Mark};
use crate::report::{assignments, html};
use crate::sheet::Tone;
use askama::Template;
use std::collections::BTreeMap;

#[derive(Template)]
#[template(path = "tune/page.html", config = ".config/askama.toml")]
struct Body<'a> {
    tuning: &'a Tuning,
    charts: Vec<Chart>,
}

pub fn page(tuning: &Tuning) -> String {
    let each = tuning.parameters.0.iter().enumerate().filter(|(_, it)| it.count() > 1);
    let charts = each.filter_map(|(column, parameter)| plot(tuning, column, parameter)).collect();
    let title = format!("Tuning of {}", tuning.solution);
    html::page(&title, &Body { tuning, charts }.to_string(), chart::STYLE, "")
}

/// Means of different tests cannot be compared, so each setting is drawn by its gap to the best.
fn plot(tuning: &Tuning, column: usize, parameter: &Parameter) -> Option<Chart> {
    /// A line through more values than this would only join strangers.
    const MOST_JOINED: usize = 40;
    let gap = |row: &Tried| row.behind.map(|gap| gap.size.mean).or(row.mean.map(|_| 0.0));
    let mut by_value: BTreeMap<u64, Vec<&Tried>> = BTreeMap::new();
    tuning.rows().for_each(|row| by_value.entry(row.setting[column]).or_default().push(row));
    let (mut marks, is_joined) = (Vec::new(), by_value.len() <= MOST_JOINED);
    for (&place, rows) in &mut by_value {
        let across = match parameter.is_range() {
            true => parameter.value(place).parse().ok()?,
            false => place as f64,
        };
        rows.sort_by(|a, b| gap(a).unwrap_or(f64::MAX).total_cmp(&gap(b).unwrap_or(f64::MAX)));
        marks.extend(rows.iter().enumerate().rev().map(|(rank, row)| {
            let told = row.behind.map_or(row.fate(), |gap| gap.in_words());
            let is_marked = (rank == 0 && is_joined) || row.tone() == Some(Tone::Good);
            Mark {
                across,
                figure: gap(row).map(|mean| Mean { tests: row.games, mean, interval: None }),
                tone: row.tone(),
                line: is_marked.then_some(usize::from(rank > 0)),
                label: format!("{}: {told}", assignments(&row.values)),
            }
        }));
    }
    let (title, name) = (format!("behind the best in {}", tuning.unit()), &parameter.name);
    if parameter.is_range() {
        return Chart::by_number(&title, name, marks);
    }
    let names = (0..parameter.count()).map(|place| parameter.value(place));
    Chart::by_name(&title, name, names.collect(), marks)
}
