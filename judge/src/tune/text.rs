//! A tuning in words and as a table, for a terminal, a spreadsheet and a page.

use super::race::Status;
use super::tuning::{Conclusion, Stop, Tried, Tuning};
use crate::problem::Yardstick;
use crate::report::assignments;
use crate::sheet::{ACCENT, BOLD, DIM, Sheet, Tone, colour, paint};
use crate::table;
use crate::text::{counted, decimal, number, one_line, sentence};
use std::io::{self, Write};

const MOST_ROWS: usize = 20;
const MOST_FAILURES: usize = 3;

impl Tuning {
    pub(super) fn tone(&self) -> Tone {
        match self.conclusion {
            Conclusion::Winner | Conclusion::OnlyOne => Tone::Good,
            Conclusion::NoClearWinner | Conclusion::Unconfirmed => Tone::Fair,
            Conclusion::NonePassed => Tone::Bad,
        }
    }

    pub(super) fn headline(&self) -> String {
        let best = self.best.as_ref().map(assignments).unwrap_or_default();
        match self.conclusion {
            Conclusion::Winner => format!("{best} wins"),
            Conclusion::NoClearWinner if self.yardstick.is_none() => {
                format!("No winner; {best} is one of those that passed")
            }
            Conclusion::NoClearWinner => format!("No clear winner; {best} led the race"),
            Conclusion::OnlyOne => format!("{best} is the only setting that passed"),
            Conclusion::Unconfirmed => format!("{best} is the best so far"),
            Conclusion::NonePassed => "No setting has passed".into(),
        }
    }

    pub(super) fn unit(&self) -> String {
        self.yardstick.map(|it| it.unit(self.terms)).unwrap_or_default()
    }

    fn fresh_tests(&self, count: usize) -> String {
        let kind = if self.held_back { "held-back" } else { "fresh" };
        counted(count, &format!("{kind} {}", self.terms.test))
    }

    /// Sentences on the best, its rivals, and whatever limits the result.
    pub(super) fn findings(&self) -> Vec<String> {
        let (unit, test) = (self.unit(), self.terms.test);
        let mut said = Vec::from_iter(match (self.figure, &self.best, self.yardstick) {
            (Some(figure), ..) => {
                let tests = self.fresh_tests(figure.tests);
                Some(format!(
                    "On {tests}, which had no part in its choice: {} {unit}.",
                    figure.in_words()
                ))
            }
            (None, Some(_), Some(_)) => Some(format!(
                "It has no figure from fresh {test}s, and that of the race flatters it."
            )),
            (None, Some(_), None) => Some(format!(
                "Each {test} is only right or wrong, so all settings that pass are equally good."
            )),
            (None, None, _) => None,
        });
        for rival in &self.settings {
            let Some(gap) = rival.behind_on_fresh else { continue };
            let relation = match (gap.is_behind(), gap.is_ahead()) {
                (true, _) => "is behind it there",
                (_, true) => "is ahead of it there, so race them on more",
                _ => "cannot be told apart from it there",
            };
            said.push(format!("{} {relation}: {}.", assignments(&rival.values), gap.in_words()));
        }
        said.extend(self.without_effect.iter().map(|name| {
            format!("{name} changed no result. Does the solution read it from its environment?")
        }));
        said.extend(self.stopped.map(|stop| match stop {
            Stop::Budget => "The budget cut the tuning short.".into(),
            Stop::Interrupt => "The tuning was interrupted.".into(),
        }));
        said
    }

    /// What was tried, and what that cost.
    pub(super) fn effort(&self) -> String {
        let tried = self.rows().count();
        let of_all = match self.space {
            all if all == tried as u64 => String::new(),
            u64::MAX => " of a vast space".into(),
            all => format!(" of {}", number(all)),
        };
        let (tests, in_full) = (counted(self.games, self.terms.test), tried * self.games_in_full);
        let (settings, in_full, seconds) =
            (counted(tried, "setting"), number(in_full), self.seconds);
        format!(
            "{settings}{of_all} played {tests} in {seconds:.1} s; each in full would be {in_full}."
        )
    }

    pub(super) fn legend(&self) -> Option<String> {
        let better = if self.yardstick? == Yardstick::Score { "more" } else { "less" };
        let (unit, test) = (self.unit(), self.terms.test);
        Some(format!(
            "Mean: {unit} in the race; {better} is better. Behind: the gap to the best on the {test}s \
             that both played, with its 98% interval."
        ))
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Tried> {
        self.settings.iter().filter(|it| it.status != Status::NotPlayed)
    }

    /// The titles of [`Tuning::figures`].
    pub(super) fn columns(&self) -> Vec<String> {
        let of_figures = self.yardstick.iter().flat_map(|_| ["mean".into(), "behind".into()]);
        let names = self.parameters.0.iter().map(|parameter| parameter.name.clone());
        names.chain([format!("{}s", self.terms.test)]).chain(of_figures).collect()
    }

    pub(super) fn figures(&self, row: &Tried) -> Vec<String> {
        let figures = [row.mean.map(decimal), row.behind.map(|gap| gap.in_words())];
        let shown = figures.into_iter().filter(|_| self.yardstick.is_some());
        let cells = self.values(row).chain([number(row.games)]);
        cells.chain(shown.map(|it| it.unwrap_or("–".into()))).collect()
    }

    fn values(&self, row: &Tried) -> impl Iterator<Item = String> {
        self.parameters.0.iter().map(|parameter| row.values[&parameter.name].clone())
    }

    /// The setting, the cause and the command of the first few that failed.
    pub(super) fn failures(&self) -> Vec<(String, String, Option<&String>)> {
        let each = self.settings.iter().filter_map(|row| {
            let loss = row.failure.as_ref()?;
            let title = format!("{} failed: {}", assignments(&row.values), loss.verdict);
            Some((title, sentence(&one_line(&loss.message)), loss.repeat.as_ref()))
        });
        each.take(MOST_FAILURES).collect()
    }

    pub(super) fn conditions(&self) -> String {
        format!("Seed {}. Sandbox: {}.", self.seed, self.sandbox)
    }
}

impl Tried {
    pub(super) fn tone(&self) -> Option<Tone> {
        match self.status {
            Status::Best => Some(Tone::Good),
            Status::Failed => Some(Tone::Bad),
            _ => None,
        }
    }

    pub(super) fn fate(&self) -> String {
        self.failure.as_ref().map_or(self.status.to_string(), |loss| loss.verdict.to_string())
    }
}

/// In colour.
pub fn text(tuning: &Tuning) -> String {
    let (mut sheet, tone) = (Sheet::default(), tuning.tone());
    sheet.margin_line(paint(
        colour(tone).bold(),
        format_args!("{} {}", tone.mark(), tuning.headline()),
    ));
    sheet.line(paint(DIM, format_args!("{} · {}", tuning.task, tuning.solution)));
    sheet.gap();
    tuning.findings().iter().for_each(|finding| sheet.remark(tone, finding));
    write_table(&mut sheet, tuning);
    for (title, cause, repeat) in tuning.failures() {
        sheet.gap();
        sheet.line(format_args!(
            "{} {}",
            paint(colour(Tone::Bad), Tone::Bad.mark()),
            paint(BOLD, title)
        ));
        sheet.remark(Tone::Bad, &cause);
        repeat.into_iter().for_each(|command| sheet.line(paint(ACCENT, command)));
    }
    if let Some(command) = &tuning.command {
        sheet.heading("Judge it");
        sheet.line(paint(ACCENT, command));
    }
    sheet.gap();
    [tuning.effort(), tuning.conditions()].iter().for_each(|it| sheet.margin_line(paint(DIM, it)));
    sheet.finish()
}

fn write_table(sheet: &mut Sheet, tuning: &Tuning) {
    let (columns, count) = (tuning.columns(), tuning.rows().count());
    if count == 0 {
        return;
    }
    let titles = ["#".to_owned()].into_iter().chain(columns.clone()).chain(["status".into()]);
    let mut rows = vec![titles.map(|title| paint(DIM, title)).collect()];
    for (place, row) in (1..).zip(tuning.rows().take(MOST_ROWS)) {
        let fate = row.tone().map_or(row.fate(), |tone| paint(colour(tone), row.fate()));
        rows.push([vec![number(place)], tuning.figures(row), vec![fate]].concat());
    }
    sheet.gap();
    sheet.table(&(">".repeat(1 + columns.len()) + "<"), &rows);
    if count > MOST_ROWS {
        let more = number(count - MOST_ROWS);
        sheet.line(paint(DIM, format_args!("… {more} more; the other formats have them all")));
    }
    if let Some(legend) = tuning.legend() {
        sheet.gap();
        textwrap::wrap(&legend, 76).iter().for_each(|line| sheet.line(paint(DIM, line)));
    }
}

/// A row for each setting.
pub fn csv(out: &mut dyn Write, tuning: &Tuning) -> io::Result<()> {
    let names = tuning.parameters.0.iter().map(|parameter| &*parameter.name);
    let own = ["status", "games", "mean", "behind", "behind_low", "behind_high", "fresh_mean"];
    let header = Vec::from_iter(names.chain(own).map(String::from));
    let cells = |row: &Tried| {
        let (low, high) = row.behind.and_then(|gap| gap.size.interval).unzip();
        let figures =
            [row.mean, row.behind.map(|gap| gap.size.mean), low, high, row.fresh.map(|it| it.mean)];
        let figures = figures.map(|figure| figure.map(|it| it.to_string()).unwrap_or_default());
        Vec::from_iter(tuning.values(row).chain([row.fate(), row.games.to_string()]).chain(figures))
    };
    table::write(out, [header].into_iter().chain(tuning.rows().map(cells)))
}
