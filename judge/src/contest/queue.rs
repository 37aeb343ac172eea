//! Whose turn it is. What waits is in the database; this is only what a restart may forget.

use super::runs::Runs;
use super::store::{AccountId, Kind, SubmissionId, SubmissionInfo};
use super::time::{MINUTE, Millis, SECOND};
use std::collections::{BTreeMap, HashMap, HashSet};

const FIRST_RETRY: Millis = 2 * SECOND;
const SLOWEST_RETRY: Millis = MINUTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum QueueStatus {
    Queued,
    Running,
    Done,
}

/// Why the host could not judge a submission.
pub struct Retry {
    pub cause: String,
    pause: Millis,
    retry_at: Millis,
}

pub struct Queue {
    pub runs: Runs,
    turns: u64,
    last_turn: HashMap<AccountId, u64>,
    pub faults: BTreeMap<SubmissionId, Retry>,
}

/// A team's tries queue apart, so that they never hold up its submissions.
pub fn lane(entry: &SubmissionInfo) -> AccountId {
    if entry.kind == Kind::Try { !entry.account } else { entry.account }
}

impl Queue {
    pub fn new(workers: usize) -> Queue {
        let runs = Runs::new(workers);
        Queue { runs, turns: 0, last_turn: HashMap::new(), faults: BTreeMap::new() }
    }

    /// The one to begin now. Teams take turns. Tries and then rejudging come last, and need an idle worker.
    pub fn next<'a>(
        &self,
        waiting: &'a [SubmissionInfo],
        now: Millis,
    ) -> Option<&'a SubmissionInfo> {
        let is_ready = |entry: &&SubmissionInfo| {
            ((entry.judgement.is_none() && entry.kind != Kind::Try) || self.runs.has_idle_worker())
                && self.runs.has_room_for(lane(entry))
                && self.runs.control(entry.id).is_none()
                && self.faults.get(&entry.id).is_none_or(|fault| fault.retry_at <= now)
        };
        let order = |entry: &&SubmissionInfo| {
            let team = (self.runs.count_of(lane(entry)), self.last_turn.get(&lane(entry)));
            (entry.judgement.is_some(), entry.kind, team, entry.id)
        };
        let ready = || waiting.iter().filter(is_ready);
        let teams: HashSet<_> = ready().map(|entry| entry.account).collect();
        ready().min_by_key(order).filter(|_| !self.runs.is_overloaded_by(teams.len()))
    }

    /// Ends the submission's run, if it has one, with no result, and forgets its fault.
    pub fn stop(&mut self, id: SubmissionId) {
        self.runs.control(id).inspect(|control| control.stop());
        self.faults.remove(&id);
    }

    /// Sends the team to the back of the line. Gives whether `fault` is news.
    pub fn release(&mut self, entry: &SubmissionInfo, fault: Option<&str>, now: Millis) -> bool {
        self.runs.remove(entry.id);
        self.turns += 1;
        self.last_turn.insert(lane(entry), self.turns);
        let earlier = self.faults.remove(&entry.id);
        let Some(cause) = fault else { return false };
        let pause =
            earlier.as_ref().map_or(FIRST_RETRY, |fault| (fault.pause * 2).min(SLOWEST_RETRY));
        self.faults
            .insert(entry.id, Retry { cause: cause.to_owned(), pause, retry_at: now + pause });
        earlier.is_none_or(|fault| fault.cause != cause)
    }

    pub fn retry_now(&mut self) {
        self.faults.values_mut().for_each(|fault| fault.retry_at = 0);
    }

    pub fn status(&self, entry: &SubmissionInfo) -> QueueStatus {
        if self.runs.control(entry.id).is_some() {
            QueueStatus::Running
        } else if entry.waiting && !entry.set_aside {
            QueueStatus::Queued
        } else {
            QueueStatus::Done
        }
    }
}
