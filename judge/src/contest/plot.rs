//! The leading teams' totals over time.

use super::board::{Board, TeamRow};
use super::store::Score;
use super::time::{self, HOUR, MINUTE, Millis};
use askama::Template;
use std::fmt::Write;

/// As many as there are colours that stay apart on a projector.
const MOST_LINES: usize = 8;
const LEFT: f64 = 44.0;
const RIGHT: f64 = 456.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 270.0;
const STEPS: [Millis; 10] = [
    MINUTE,
    2 * MINUTE,
    5 * MINUTE,
    15 * MINUTE,
    30 * MINUTE,
    HOUR,
    2 * HOUR,
    6 * HOUR,
    12 * HOUR,
    24 * HOUR,
];
const MOST_STEPS: Millis = 6;

#[derive(Template)]
#[template(path = "contest/plot.html", config = ".config/askama.toml")]
pub struct Plot<'a> {
    /// Each team's name and its SVG path, the leader first.
    lines: Vec<(&'a str, String)>,
    times: Vec<(f64, String)>,
    totals: Vec<(f64, Score)>,
}

impl<'a> Plot<'a> {
    /// `None` until somebody has scored, and by ICPC rules.
    pub fn of(board: &'a Board) -> Option<Plot<'a>> {
        let leaders = || board.rows.iter().take(MOST_LINES).filter(|row| !row.history.is_empty());
        let latest = leaders().filter_map(TeamRow::reached).max()?;
        let step = STEPS.into_iter().find(|step| latest < step * MOST_STEPS);
        let step = step.unwrap_or((latest / (24 * HOUR * MOST_STEPS) + 1) * 24 * HOUR);
        let steps = latest / step + 1;
        // Points can be lowered after submissions were judged.
        let most = board.max_total().max(board.rows[0].total());
        let x =
            |time: Millis| (LEFT + (RIGHT - LEFT) * time as f64 / (steps * step) as f64).round();
        let y = |total: Score| (BOTTOM - (BOTTOM - TOP) * total.points() / most.points()).round();
        let line = |row: &'a TeamRow| {
            let mut path = format!("M{LEFT} {BOTTOM}");
            for &(time, total) in &row.history {
                let _ = write!(path, "H{}V{}", x(time), y(total));
            }
            (row.team.name.as_str(), format!("{path}H{RIGHT}"))
        };
        let label = |time| if time == 0 { "0".to_owned() } else { time::briefly(time) };
        let parts = if most.0 % 30_000 == 0 { 6 } else { 4 };
        Some(Plot {
            lines: leaders().map(line).collect(),
            times: (0..=steps).map(|n| (x(n * step), label(n * step))).collect(),
            totals: (0..=parts)
                .map(|n| Score(most.0 * n / parts))
                .map(|total| (y(total), total))
                .collect(),
        })
    }
}
