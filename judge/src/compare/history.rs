//! Saved reports in order, perhaps followed by results from just now.

use super::{Baseline, GatedReport};
use crate::error::Result;
use crate::problem::{Feedback, Outcome};
use crate::run::{Report, Settings};
use std::path::PathBuf;

const MOST_REPORTS: usize = 1000;

/// All were made on the same tests.
pub struct History(Vec<Baseline>);

impl History {
    pub fn load(paths: &[PathBuf]) -> Result<History> {
        if paths.len() > MOST_REPORTS {
            return refuse!("a history has up to {MOST_REPORTS} reports, not {}", paths.len());
        }
        let all: Vec<_> = paths.iter().map(|path| Baseline::load(path)).collect::<Result<_>>()?;
        for [before, next] in all.array_windows() {
            next.check(Some(before.report.seed), Some(&before.report.plan))?;
        }
        let history = History(all);
        history.check_tasks(&[]).map(|()| history)
    }

    /// Gives `settings` the seed and the tests of the reports. If a solution is to be judged, also
    /// the task and the limits of the last.
    pub fn impose(
        &self,
        settings: &mut Settings,
        seed: Option<u64>,
        is_judged: bool,
    ) -> Result<()> {
        let Some(last) = self.0.last() else { return Ok(()) };
        let saved = &last.report.results[0];
        last.impose(settings, seed)?;
        last.check_task(saved, settings.task)?;
        if is_judged {
            *settings = last.settings_like(saved, settings)?;
        }
        Ok(())
    }

    /// The last report, to stand where nothing is judged now.
    pub fn take_last(&mut self, feedback: Feedback) -> Option<Report> {
        let Baseline { name, report } = self.0.pop()?;
        let results = labelled(&name, report.results).collect();
        Some(Report { results, feedback: feedback.min(report.feedback), ..report })
    }

    /// Puts its results before those of `latest`, on which alone the gates are set.
    pub fn lead(self, latest: &mut GatedReport) -> Result<()> {
        self.check_tasks(&latest.report.results)?;
        let mut earlier = Vec::new();
        for Baseline { name, report } in self.0 {
            latest.report.feedback = latest.report.feedback.min(report.feedback);
            earlier.extend(labelled(&name, report.results));
        }
        latest.gates.iter_mut().for_each(|gate| gate.result += earlier.len());
        latest.report.results.splice(..0, earlier);
        Ok(())
    }

    fn check_tasks(&self, latest: &[Outcome]) -> Result<()> {
        let Some(first) = self.0.first() else { return Ok(()) };
        let saved =
            self.0.iter().flat_map(|it| it.report.results.iter().map(|one| (&it.name, one)));
        let (name, model) = (&first.name, &first.report.results[0]);
        for (other, outcome) in saved.chain(latest.iter().map(|one| (&one.solution, one))) {
            if outcome.task != model.task {
                let (task, own) = (&model.task, &outcome.task);
                return refuse!(
                    "a history is of one task, but {name} has {task} and {other} has {own}"
                );
            }
            if outcome.digest.iter().zip(&model.digest).any(|(own, first)| own != first) {
                return refuse!(
                    "{name} and {other} were judged on different versions of {}",
                    model.task
                );
            }
        }
        Ok(())
    }
}

fn labelled(name: &str, results: Vec<Outcome>) -> impl Iterator<Item = Outcome> {
    results.into_iter().map(|outcome| Outcome { saved_in: Some(name.to_owned()), ..outcome })
}
