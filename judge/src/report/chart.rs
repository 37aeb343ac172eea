//! Figures with their intervals, as SVG.

use crate::axis::Axis;
use crate::problem::Mean;
use crate::sheet::Tone;
use crate::text::shortened;
use askama::Template;
use std::collections::BTreeMap;

/// For charts, and the tables beside them.
pub const STYLE: &str = asset!("pages/report/figures.css");

/// The edges of the plotting area, in the units of the template's `viewBox`.
const LEFT: f64 = 52.0;
const RIGHT: f64 = 392.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 190.0;
/// Keeps the first and the last mark clear of the edges.
const INSET: f64 = 22.0;
/// How many characters fit under the plotting area.
const LABEL_ROOM: usize = 52;
const LONGEST_LABEL: usize = 14;

pub struct Mark {
    pub across: f64,
    /// `None` for a failure, which is drawn as a cross above the others.
    pub figure: Option<Mean>,
    pub tone: Option<Tone>,
    /// Marks that share this are joined, in their order.
    pub line: Option<usize>,
    pub label: String,
}

#[derive(Template)]
#[template(path = "report/chart.html", config = ".config/askama.toml")]
pub struct Chart {
    across: Axis,
    up: Axis,
    labels: Vec<(f64, String)>,
    marks: Vec<Mark>,
}

impl Chart {
    /// `None` if no mark has a figure.
    pub fn by_number(title: &str, across: &str, marks: Vec<Mark>) -> Option<Chart> {
        let values = span(marks.iter().map(|mark| mark.across))?;
        let are_whole = marks.iter().all(|mark| mark.across.fract() == 0.0);
        let (edges, finest) = ((LEFT + INSET, RIGHT - INSET), if are_whole { 1.0 } else { 1e-9 });
        let across = Axis { title: across.into(), values, edges, finest };
        let figures = marks.iter().flat_map(|mark| mark.figure);
        let ends = |it: Mean| it.interval.map_or([it.mean; 2], Into::into);
        let (low, high) = span(figures.flat_map(ends))?;
        let values = if high - low < 1e-7 { (low, low + 1.0) } else { (low, high) };
        let has_failures = marks.iter().any(|mark| mark.figure.is_none());
        let edges = (BOTTOM - 6.0, TOP + if has_failures { 18.0 } else { 0.0 });
        let up = Axis { title: title.into(), values, edges, finest: 1e-7 };
        Some(Chart { labels: across.ticks(), across, up, marks })
    }

    /// A mark's `across` is an index into `names`.
    pub fn by_name(
        title: &str,
        across: &str,
        names: Vec<String>,
        marks: Vec<Mark>,
    ) -> Option<Chart> {
        let mut chart = Chart::by_number(title, across, marks)?;
        chart.across.values = (0.0, names.len() as f64 - 1.0);
        let longest = names.iter().map(|name| name.chars().count().min(LONGEST_LABEL)).max()?;
        let every = names.len().div_ceil(LABEL_ROOM / (longest + 2));
        let label = |(index, name): (usize, &String)| {
            (chart.across.place(index as f64), shortened(name, LONGEST_LABEL))
        };
        let labels = names.iter().enumerate().rev().step_by(every).map(label).collect();
        Some(Chart { labels, ..chart })
    }

    fn x(&self, mark: &Mark) -> String {
        format!("{:.1}", self.across.place(mark.across))
    }

    fn y(&self, value: &f64) -> String {
        format!("{:.1}", self.up.place(*value))
    }

    fn lines(&self) -> Vec<String> {
        let mut lines: BTreeMap<usize, String> = BTreeMap::new();
        for mark in &self.marks {
            if let Some((line, figure)) = mark.line.zip(mark.figure) {
                *lines.entry(line).or_default() +=
                    &format!("{},{} ", self.x(mark), self.y(&figure.mean));
            }
        }
        lines.into_values().collect()
    }
}

fn span(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    let ends = values.filter(|value| value.is_finite()).map(|value| (value, value));
    ends.reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
}
