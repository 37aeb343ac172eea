//! A ranking as a table.

use super::points;
use crate::catalog;
use crate::problem::{Outcome, Verdict, Yardstick};
use crate::report::{Ranked, ranking};
use crate::text::{counted, decimal, number};

pub struct Standings<'a> {
    pub task: &'a str,
    /// What follows the place, the solution and the verdict.
    pub columns: Vec<String>,
    /// Each with a figure for each of `columns`.
    pub rows: Vec<(Ranked<'a>, Vec<String>)>,
    /// What the last column means, if that is the gap.
    pub legend: Option<String>,
    /// A sentence for each two neighbours that cannot be told apart.
    pub ties: Vec<String>,
}

const COLUMNS: usize = 5;
/// The table marks the rest.
const MOST_TIES: usize = 10;

/// A solution that failed met fewer tests, so its measures are left out.
fn figures(&Ranked { outcome, measure, gap, .. }: &Ranked) -> [Option<String>; COLUMNS] {
    let yardstick = Yardstick::of(outcome).filter(|_| outcome.verdict == Verdict::Accepted);
    let shown = |amount| (yardstick == Some(Yardstick::Waste)).then(|| number(amount));
    let of_scores = yardstick.filter(|it| *it != Yardstick::Waste && outcome.score.is_none());
    let mean = of_scores.and_then(|it| it.mean(&it.figures(outcome))).map(|it| decimal(it.mean));
    let gap =
        gap.map(|it| if it.could_be_chance() { "≈ " } else { "" }.to_owned() + &it.in_words());
    [outcome.score.map(points), shown(measure), shown(outcome.wasted()), mean, gap]
}

impl<'a> Standings<'a> {
    /// One for each task that has several solutions.
    pub fn all(outcomes: &'a [Outcome]) -> Vec<Self> {
        let entries = ranking(outcomes);
        let tasks = entries.chunk_by(|a, b| a.outcome.task == b.outcome.task);
        tasks.filter(|rivals| rivals.len() > 1).map(Standings::of).collect()
    }

    fn of(rivals: &[Ranked<'a>]) -> Self {
        let (task, terms) = (&rivals[0].outcome.task, catalog::terms(rivals[0].outcome));
        let titles = ["score", &format!("{}s", terms.unit), "wasted", "mean score", "behind"];
        let all = Vec::from_iter(rivals.iter().map(figures));
        let used =
            Vec::from_iter((0..COLUMNS).filter(|&it| all.iter().any(|row| row[it].is_some())));
        let cells = |row: &[Option<String>; COLUMNS]| {
            used.iter().map(|&column| row[column].clone().unwrap_or("–".into())).collect()
        };
        let with_gap = rivals.iter().find(|entry| entry.gap.is_some());
        let legend = with_gap.and_then(|entry| Yardstick::of(entry.outcome)).map(|yardstick| {
            let (unit, test) = (yardstick.unit(terms), terms.test);
            format!("Behind: the gap to the one above in {unit}, with its 98% interval from the paired {test}s.")
        });
        let tie = |[above, own]: &[Ranked; 2]| {
            let tests =
                counted(own.gap.filter(|gap| gap.could_be_chance())?.size.tests, terms.test);
            let [above, own] = [above, own].map(|entry| entry.outcome.title());
            Some(format!("{above} and {own} cannot be told apart in {tests}."))
        };
        Standings {
            task,
            columns: used.iter().map(|&column| titles[column].to_owned()).collect(),
            rows: rivals.iter().copied().zip(all.iter().map(cells)).collect(),
            legend,
            ties: rivals.array_windows().filter_map(tie).take(MOST_TIES).collect(),
        }
    }
}
