//! Judges solutions, and holds each against an older one.

use super::failures::{Judged, Search};
use super::{Baseline, GatedReport};
use crate::catalog;
use crate::compile::Submission;
use crate::error::Result;
use crate::problem::{Feedback, Outcome, Plan, Progress};
use crate::run::{Engine, Settings};

pub struct Session<'a> {
    pub engine: &'a Engine,
    pub settings: Settings,
    /// The loss that is let pass, for each test.
    pub tolerance: f64,
    /// Shows how far the work with that label has come.
    pub progress: fn(&str) -> Box<dyn Progress>,
}

pub enum Contestant {
    Saved(Baseline),
    Live(Submission),
}

impl Contestant {
    fn with<'a>(&'a self, outcome: &'a Outcome) -> Judged<'a> {
        let submission = if let Contestant::Live(live) = self { Some(live) } else { None };
        Judged { outcome, submission }
    }
}

impl Session<'_> {
    /// Nothing is judged unless the settings fit every solution.
    pub fn run(&self, all: &[Submission], baseline: Option<&Baseline>) -> Result<GatedReport> {
        let Session { engine, settings, tolerance, .. } = self;
        let mut entries = Vec::new();
        for submission in all {
            let like = baseline.map(|saved| self.like(saved, submission)).transpose()?;
            let (old, own) = like.map_or((None, settings.clone()), |(old, own)| (Some(old), own));
            engine.task_of(submission, &own)?;
            entries.push((submission, old, own));
        }
        let outcomes = entries.iter().map(|(submission, _, own)| self.judge(submission, own));
        let mut gated = GatedReport::new(engine.report(settings, outcomes.collect::<Result<_>>()?));
        for (result, (submission, old, settings)) in entries.iter().enumerate() {
            let Some((old, baseline)) = old.zip(baseline) else { continue };
            let new =
                Judged { outcome: &gated.report.results[result], submission: Some(submission) };
            let failures = Search { engine, settings, progress: &() }
                .failures(Judged { outcome: old, submission: None }, new)?;
            gated.require_no_worse(result, old, &baseline.name, failures, *tolerance)?;
        }
        Ok(gated)
    }

    pub fn compare(mut self, old: Contestant, new: Contestant) -> Result<GatedReport> {
        let [old_outcome, new_outcome] = self.outcomes(&old, &new)?;
        let Session { engine, settings, tolerance, progress } = &self;
        let search = Search { engine, settings, progress: &*progress("comparing") };
        let failures = search.failures(old.with(&old_outcome), new.with(&new_outcome))?;
        let mut report = engine.report(settings, vec![new_outcome]);
        if let Contestant::Saved(Baseline { report: saved, .. }) = new {
            (report.sandbox, report.feedback) =
                (saved.sandbox, report.feedback.min(saved.feedback));
        }
        let source = if let Contestant::Saved(saved) = old { Some(saved.name) } else { None };
        let source = source.unwrap_or(old_outcome.solution.clone());
        let mut gated = GatedReport::new(report);
        gated.require_no_worse(0, &old_outcome, &source, failures, *tolerance)?;
        Ok(GatedReport { old: Some(old_outcome), ..gated })
    }

    fn outcomes(&mut self, old: &Contestant, new: &Contestant) -> Result<[Outcome; 2]> {
        use Contestant::{Live, Saved};
        let saved_and_live = |saved: &Baseline, live: &Submission| -> Result<[Outcome; 2]> {
            let (outcome, settings) = self.like(saved, live)?;
            let judged = self.judge(live, &settings)?;
            Ok([outcome.clone(), judged])
        };
        match (old, new) {
            (Saved(old), Live(new)) => saved_and_live(old, new),
            (Live(old), Saved(new)) => saved_and_live(new, old).map(|[new, old]| [old, new]),
            (Saved(old), Saved(new)) => {
                new.check(Some(self.settings.seed), Some(&self.settings.plan))?;
                let new = new.subject()?;
                let outcome = old.outcome_for(&new.solution)?;
                old.check_task(outcome, self.settings.task.or(catalog::of(new)))?;
                Ok([outcome.clone(), new.clone()])
            }
            (Live(old), Live(new)) => {
                let evident = [old, new].map(catalog::evident);
                if let (None, [Some(one), Some(other)]) = (self.settings.task, evident)
                    && one != other
                {
                    let (old, new) = (old.name(), new.name());
                    return refuse!(
                        "{old} is for the task {one} and {new} for {other}; --task judges both on one"
                    );
                }
                let task = self
                    .engine
                    .task_of(if evident[0].is_some() { old } else { new }, &self.settings)?;
                self.settings.task = Some(task);
                if self.settings.plan == Plan::default() {
                    self.settings.plan = task.plan_to_compare();
                }
                Ok([self.judge(old, &self.settings)?, self.judge(new, &self.settings)?])
            }
        }
    }

    /// A solution's saved outcome, and the settings that it was judged with.
    fn like<'a>(&self, saved: &'a Baseline, live: &Submission) -> Result<(&'a Outcome, Settings)> {
        let outcome = saved.outcome_for(live.name())?;
        let is_built_in = catalog::of(outcome).is_some_and(|task| task.path().is_none());
        saved.check_task(
            outcome,
            self.settings.task.or(catalog::evident(live).filter(|_| is_built_in)),
        )?;
        Ok((outcome, saved.settings_like(outcome, &self.settings)?))
    }

    /// Keeps the result of each test, which a comparison needs. Writing the report withholds them again.
    fn judge(&self, submission: &Submission, settings: &Settings) -> Result<Outcome> {
        let settings =
            Settings { feedback: settings.feedback.max(Feedback::Case), ..settings.clone() };
        self.engine.judge(submission, &settings, &*(self.progress)(submission.name()))
    }
}
