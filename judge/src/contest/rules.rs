//! What a reader may see and do at one moment.

use super::clock::{Phase, Schedule};
use super::config::ContestConfig;
use super::store::{Account, Judged, Kind, Standing};
use crate::catalog::{self, Task};
use crate::problem::{Feedback, Outcome, Verdict};
use std::sync::Arc;

#[derive(Clone)]
pub struct Rules {
    pub config: Arc<ContestConfig>,
    pub schedule: Schedule,
}

/// A result with only what its reader may see.
pub struct Disclosed {
    pub outcome: Outcome,
    pub feedback: Feedback,
    /// To be shown at [`Feedback::Case`].
    pub public: Option<Outcome>,
    /// What is withheld, and until when.
    pub withheld: Option<&'static str>,
}

impl Rules {
    /// The tasks whose statements it may read.
    pub fn visible(&self, reader: &Account) -> Vec<Task> {
        match self.schedule.phase {
            _ if reader.is_jury() => self.config.all_tasks(),
            Phase::Before if !self.schedule.is_practice => Vec::new(),
            Phase::Before => self.config.practice_tasks(),
            _ => self.config.tasks.clone(),
        }
    }

    /// What its submissions count as now, or why it cannot submit. The jury always can.
    pub fn kind_for(&self, reader: &Account) -> Result<Kind, &'static str> {
        match self.schedule.phase {
            _ if reader.standing == Standing::Disqualified => {
                Err("Your team has been disqualified.")
            }
            Phase::Running => Ok(Kind::Contest),
            _ if reader.is_jury() || self.schedule.is_practice => Ok(Kind::Practice),
            Phase::Ended if self.config.practice_site => Ok(Kind::Practice),
            Phase::Before => Err("The contest has not started."),
            Phase::Ended => Err("The contest has ended."),
        }
    }

    /// How many submissions to each task it may make, if they are counted now.
    pub fn quota_for(&self, reader: &Account) -> Option<usize> {
        let is_counted = self.kind_for(reader) == Ok(Kind::Contest) && !reader.is_jury();
        (is_counted && !self.config.practice_site)
            .then_some(self.config.submissions_per_task as usize)
    }

    pub fn disclose(&self, reader: &Account, kind: Kind, judged: Judged) -> Disclosed {
        let Judged { mut outcome, mut public } = judged;
        if reader.is_jury() {
            return Disclosed { outcome, feedback: Feedback::Full, public: None, withheld: None };
        }
        let is_package = catalog::of(&outcome).is_some_and(|task| task.path().is_some());
        let usual = match self.schedule.is_final() && !self.config.practice_site {
            true => Feedback::Full,
            // A package says itself what may be shown of its secret tests.
            false if is_package => Feedback::Case,
            false => Feedback::Verdict,
        };
        let least = if kind == Kind::Try { Feedback::Case } else { Feedback::Verdict };
        let allowed = self.config.feedback.unwrap_or(usual).max(least);
        let feedback =
            if allowed == Feedback::Verdict { outcome.restrict_to_public() } else { allowed };
        for (outcome, feedback) in
            [(&mut outcome, feedback)].into_iter().chain(public.iter_mut().zip([Feedback::Case]))
        {
            outcome.conceal();
            outcome.restrict_to(feedback);
            // It would tell where the host keeps a package.
            outcome.given.task = outcome.given.task.take().map(|_| outcome.task.clone());
        }
        let has_lost = outcome.verdict != Verdict::Accepted
            || outcome.score.is_some_and(|it| it < outcome.max_score);
        let withheld = match self.config.feedback {
            _ if !has_lost || kind == Kind::Try || outcome.verdict == Verdict::CompileError => None,
            _ if is_package => {
                Some("The input, the output and the errors of a secret test are withheld.")
            }
            _ if allowed > Feedback::Verdict => None,
            None if !self.config.practice_site => Some(
                "What happened in the secret tests is withheld until the final board is public.",
            ),
            _ => Some("What happened in the secret tests is withheld."),
        };
        Disclosed {
            outcome,
            feedback,
            public: public.filter(|_| allowed == Feedback::Verdict),
            withheld,
        }
    }
}
