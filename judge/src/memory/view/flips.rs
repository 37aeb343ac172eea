//! The flips of many games, summed up.

use super::plot::Plot;
use crate::memory::game::{Dealer, optimum};
use crate::memory::record::GameResult;
use crate::problem::{Lesson, Medium};
use crate::sheet::{ACCENT, DIM, Sheet, Tone, colour, paint};
use crate::text::{counted, number};
use askama::Template;

/// Well above what any suite has.
const MOST_SERIES: usize = 24;
const MOST_BARS: u64 = 8;
const FEWEST_GAMES_TO_CHART: usize = 10;
const LONGEST_BAR: usize = 40;

#[derive(Template)]
#[template(path = "memory/means.html", config = ".config/askama.toml")]
struct Means<'a> {
    all: &'a [Series],
}

#[derive(Template)]
#[template(path = "memory/charts.html", config = ".config/askama.toml")]
struct Charts {
    histogram: Histogram,
    plot: Plot,
}

pub fn lessons(games: &[GameResult], medium: Medium) -> Vec<Lesson> {
    let all = &Series::all(games)[..];
    let means = (!all.is_empty()).then(|| match medium {
        Medium::Terminal => ("Mean flips in a finished game".into(), table_of_means(all)),
        Medium::Page => ("Mean flips in a finished game".into(), Means { all }.to_string()),
    });
    let charts = Series::to_chart(all).map(|series| {
        let histogram = Histogram::of(series);
        let drawing = match medium {
            Medium::Terminal => histogram.drawn(),
            Medium::Page => Charts { histogram, plot: Plot::of_games(&series.games) }.to_string(),
        };
        (format!("Flips in {}", series.title()), drawing)
    });
    let lesson = |(title, drawing)| Lesson { title, drawing, ..Lesson::default() };
    means.into_iter().chain(charts).map(lesson).collect()
}

fn table_of_means(all: &[Series]) -> String {
    let mut rows = vec![Series::COLUMNS.map(|title| paint(DIM, title)).to_vec()];
    for series in all {
        let mut cells = series.cells();
        cells[5] = paint(if series.has_waste() { colour(Tone::Fair) } else { DIM }, &cells[5]);
        rows.push(cells.to_vec());
    }
    Sheet::default().table("<>>>>>>", &rows).finish()
}

/// The finished games of one dealer and size. There is at least one.
pub struct Series {
    pub dealer: Dealer,
    pub pairs: u32,
    pub games: Vec<GameResult>,
}

impl Series {
    pub const COLUMNS: [&str; 7] =
        ["dealer", "pairs", "games", "flips", "par", "wasted", "optimum"];

    /// Smallest first.
    pub fn all(games: &[GameResult]) -> Vec<Series> {
        let mut all: Vec<Series> = Vec::new();
        for &game in games.iter().filter(|game| game.par.is_some()) {
            let (dealer, pairs) = (game.id.dealer, game.id.pairs);
            match all.iter().position(|series| (series.dealer, series.pairs) == (dealer, pairs)) {
                Some(index) => all[index].games.push(game),
                None if all.len() < MOST_SERIES => {
                    all.push(Series { dealer, pairs, games: vec![game] })
                }
                None => {}
            }
        }
        all.sort_by_key(|series| series.pairs);
        all
    }

    /// The series that is best worth a chart: the shuffles, or else the longest.
    pub fn to_chart(all: &[Series]) -> Option<&Series> {
        let long = all.iter().filter(|series| series.games.len() >= FEWEST_GAMES_TO_CHART);
        long.max_by_key(|series| (series.dealer == Dealer::Shuffle, series.games.len()))
    }

    /// `100 shuffle games of 25 pairs`.
    pub fn title(&self) -> String {
        let games = counted(self.games.len(), &format!("{} game", self.dealer));
        format!("{games} of {}", counted(self.pairs, "pair"))
    }

    /// One for each of [`Series::COLUMNS`]; the last four are means.
    pub fn cells(&self) -> [String; 7] {
        let mean = |of: fn(&GameResult) -> Option<u64>| {
            let sum: f64 = self.games.iter().filter_map(of).map(|flips| flips as f64).sum();
            two_decimals(sum / self.games.len() as f64)
        };
        let optimum = (self.dealer == Dealer::Shuffle)
            .then(|| two_decimals(optimum::expected_flips(self.pairs)));
        [
            self.dealer.to_string(),
            number(self.pairs),
            number(self.games.len()),
            mean(|game| Some(game.flips)),
            mean(|game| game.par),
            mean(GameResult::wasted),
            optimum.unwrap_or_default(),
        ]
    }

    pub fn has_waste(&self) -> bool {
        self.games.iter().any(|game| game.wasted() > Some(0))
    }
}

fn two_decimals(flips: f64) -> String {
    let hundredths = (flips * 100.0).round() as u64;
    format!("{}.{:02}", number(hundredths / 100), hundredths % 100)
}

/// How many games took how many flips.
pub struct Histogram {
    /// A range of flips in words, and the games in it.
    pub bars: Vec<(String, usize)>,
    pub tallest: usize,
}

impl Histogram {
    pub fn of(series: &Series) -> Histogram {
        let flips = || series.games.iter().map(|game| game.flips);
        let (fewest, most) = (flips().min().unwrap_or(0), flips().max().unwrap_or(0));
        // A turn is two flips, so bars of an odd width would be uneven.
        let step = if flips().all(|flips| flips % 2 == 0) { 2 } else { 1 };
        let width = ((most - fewest) / step / MOST_BARS + 1) * step;
        let label = |bar: u64| {
            let first = fewest + bar * width;
            let last = first.saturating_add(width - step);
            let ends = [number(first), number(last)];
            ends[usize::from(first == last)..].join("–")
        };
        let mut bars: Vec<_> = (0..=(most - fewest) / width).map(|bar| (label(bar), 0)).collect();
        flips().for_each(|flips| bars[((flips - fewest) / width) as usize].1 += 1);
        let tallest = bars.iter().map(|bar| bar.1).max().unwrap_or(1);
        Histogram { bars, tallest }
    }

    fn drawn(self) -> String {
        let rows = self.bars.into_iter().map(|(flips, games)| {
            let bar = "▇".repeat((games * LONGEST_BAR).div_ceil(self.tallest));
            vec![flips, format!("{} {}", paint(ACCENT, bar), paint(DIM, number(games)))]
        });
        Sheet::default().table("><", &rows.collect::<Vec<_>>()).finish()
    }
}
