//! Flips against par, as SVG.

use super::playback::Playback;
use crate::axis::Axis;
use crate::memory::record::GameResult;
use crate::text::{counted, number};
use askama::Template;
use std::collections::BTreeMap;

/// The edges of the plotting area, in the units of the template's `viewBox`.
const LEFT: f64 = 46.0;
const RIGHT: f64 = 348.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = 164.0;
/// More points than this would be closer together than a pixel.
const MOST_POINTS: usize = 300;

#[derive(Template)]
#[template(path = "memory/plot.html", config = ".config/askama.toml")]
pub struct Plot {
    description: String,
    across: Axis,
    up: Axis,
    par_line: Vec<Point>,
    /// Only in the plot of one game.
    flips_line: Vec<Point>,
    dots: Vec<Dot>,
}

type Point = (f64, f64);

struct Dot {
    at: Point,
    radius: f64,
    is_wasteful: bool,
}

impl Plot {
    /// A dot for each result, larger where several games share it.
    pub fn of_games(games: &[GameResult]) -> Plot {
        let results: Vec<Point> =
            games.iter().filter_map(|game| Some((game.par? as f64, game.flips as f64))).collect();
        let low = (results.iter().map(|result| result.0).fold(f64::MAX, f64::min) - 2.0).max(0.0);
        let high = |of: fn(&Point) -> f64| results.iter().map(of).fold(low, f64::max) + 2.0;
        let (highest_par, most_flips) =
            (high(|result| result.0), high(|result| result.0.max(result.1)));
        let across = Axis::of_counts("par", (low, highest_par), (LEFT, RIGHT));
        let up = Axis::of_counts("flips", (low, most_flips), (BOTTOM, TOP));
        let mut crowds = BTreeMap::new();
        for &(par, flips) in &results {
            let spot =
                (across.place(par).round() as u32, up.place(flips).round() as u32, flips > par);
            *crowds.entry(spot).or_insert(0_u32) += 1;
        }
        let largest = f64::from(crowds.values().copied().max().unwrap_or(1).max(10));
        let dots = crowds.into_iter().map(|((x, y, is_wasteful), crowd)| Dot {
            at: (x.into(), y.into()),
            radius: 2.0 + 5.0 * (f64::from(crowd) / largest).sqrt(),
            is_wasteful,
        });
        let wasteful = results.iter().filter(|(par, flips)| flips > par).count();
        Plot {
            description: format!(
                "Flips against par: {} of {} above par",
                number(wasteful),
                counted(results.len(), "game")
            ),
            par_line: [low, highest_par].map(|par| (across.place(par), up.place(par))).to_vec(),
            flips_line: Vec::new(),
            dots: dots.collect(),
            across,
            up,
        }
    }

    /// The flips made so far, above those that par allows for the same progress.
    pub fn of_turns(game: &Playback) -> Option<Plot> {
        game.par.filter(|_| game.replay.complete)?;
        let turns = game.steps.len();
        let across = Axis::of_counts("turn", (0.0, turns as f64), (LEFT, RIGHT));
        let up = Axis::of_counts("flips", (0.0, game.flips as f64), (BOTTOM, TOP));
        let (mut flips_line, mut par_line) = (vec![(LEFT, BOTTOM)], vec![(LEFT, BOTTOM)]);
        let (mut flips, mut wasted, mut dots) = (0.0, 0.0, Vec::new());
        for stretch in game.steps.chunks(turns.div_ceil(MOST_POINTS).max(1)) {
            let waste: f64 = stretch.iter().map(|step| step.waste as f64).sum();
            flips += stretch.iter().map(|step| step.cards.len() as f64).sum::<f64>();
            wasted += waste;
            let x = across.place(stretch.last()?.number as f64);
            flips_line.push((x, up.place(flips)));
            par_line.push((x, up.place(flips - wasted)));
            if waste > 0.0 {
                dots.push(Dot { at: (x, up.place(flips)), radius: 2.5, is_wasteful: true });
            }
        }
        let description = format!("Flips against par, turn by turn: {}", game.summary());
        Some(Plot { description, across, up, par_line, flips_line, dots })
    }

    /// The outline of what lies between the two lines.
    fn gap(&self) -> Vec<Point> {
        self.flips_line.iter().chain(self.par_line.iter().rev()).copied().collect()
    }

    fn path(points: &[Point]) -> String {
        points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
    }
}
