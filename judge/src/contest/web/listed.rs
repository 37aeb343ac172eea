//! A submission as a list shows it.

use crate::contest::queue::QueueStatus;
use crate::contest::state::ContestState;
use crate::contest::store::{Judgement, Kind, Score, SubmissionInfo};
use crate::problem::Verdict;

pub struct Listed {
    pub entry: SubmissionInfo,
    pub status: QueueStatus,
    pub is_held_up: bool,
    /// Why its score is not on the board.
    pub uncounted: Option<&'static str>,
}

impl Listed {
    pub fn new(entry: SubmissionInfo, state: &ContestState) -> Listed {
        let uncounted = match entry.kind {
            _ if entry.set_aside => Some("set aside"),
            Kind::Try if entry.has_own_input => Some("try on your input"),
            Kind::Try => Some("try on public tests"),
            Kind::Practice => Some("practice"),
            Kind::Contest => {
                (!state.schedule().contains(entry.time)).then_some("outside the contest")
            }
        };
        let (status, is_held_up) =
            (state.queue.status(&entry), state.queue.faults.contains_key(&entry.id));
        Listed { entry, status, is_held_up, uncounted }
    }

    pub fn all(entries: Vec<SubmissionInfo>, state: &ContestState) -> Vec<Listed> {
        entries.into_iter().map(|entry| Listed::new(entry, state)).collect()
    }

    /// What is said of it until it has its result.
    pub fn progress(&self) -> Option<&'static str> {
        match self.status {
            QueueStatus::Done => None,
            _ if self.is_held_up => Some("held up by the server"),
            _ if self.entry.judgement.is_some() => Some("being rejudged"),
            QueueStatus::Queued => Some("queued"),
            QueueStatus::Running => Some("running"),
        }
    }

    /// With its CSS class. Nothing says that the output for a team's own input is right.
    pub fn verdict(&self, judgement: &Judgement) -> (String, &'static str) {
        match judgement.verdict {
            Verdict::Accepted if self.entry.has_own_input => ("ran".into(), ""),
            Verdict::Accepted => (judgement.verdict.to_string(), "good"),
            verdict => (verdict.to_string(), "bad"),
        }
    }

    pub fn score(&self) -> Option<Score> {
        self.entry.judgement.filter(|_| self.entry.kind != Kind::Try).map(|it| it.score)
    }
}
