//! Whose turn it is. What waits is in the database; this is only what a restart may forget.

use super::store::{AccountId, Entry, SubmissionId};
use super::time::{MINUTE, Millis, SECOND};
use std::collections::{BTreeMap, HashMap};

const FIRST_RETRY: Millis = 2 * SECOND;
const SLOWEST_RETRY: Millis = MINUTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Queued,
    Running,
    Done,
}

/// Why the host could not judge a submission.
pub struct Fault {
    pub cause: String,
    pause: Millis,
    retry_at: Millis,
}

#[derive(Default)]
pub struct Queue {
    running: HashMap<SubmissionId, AccountId>,
    turns: u64,
    last_turn: HashMap<AccountId, u64>,
    pub faults: BTreeMap<SubmissionId, Fault>,
}

impl Queue {
    /// Teams take turns, and none has two workers at once. New work comes before rejudging.
    pub fn take<'a>(&mut self, waiting: &'a [Entry], now: Millis) -> Option<&'a Entry> {
        let is_ready = |entry: &&Entry| {
            !self.running.values().any(|&account| account == entry.account)
                && self.faults.get(&entry.id).is_none_or(|fault| fault.retry_at <= now)
        };
        let order = |entry: &&Entry| {
            (entry.judgement.is_some(), self.last_turn.get(&entry.account).copied(), entry.id)
        };
        let entry = waiting.iter().filter(is_ready).min_by_key(order)?;
        self.running.insert(entry.id, entry.account);
        Some(entry)
    }

    /// Sends the team to the back of the line. Gives whether `fault` is news.
    pub fn release(&mut self, entry: &Entry, fault: Option<&str>, now: Millis) -> bool {
        self.running.remove(&entry.id);
        self.turns += 1;
        self.last_turn.insert(entry.account, self.turns);
        let earlier = self.faults.remove(&entry.id);
        let Some(cause) = fault else { return false };
        let pause =
            earlier.as_ref().map_or(FIRST_RETRY, |fault| (fault.pause * 2).min(SLOWEST_RETRY));
        self.faults
            .insert(entry.id, Fault { cause: cause.to_owned(), pause, retry_at: now + pause });
        earlier.is_none_or(|fault| fault.cause != cause)
    }

    pub fn retry_now(&mut self) {
        self.faults.values_mut().for_each(|fault| fault.retry_at = 0);
    }

    pub fn count_running(&self) -> usize {
        self.running.len()
    }

    pub fn status(&self, entry: &Entry) -> Status {
        if self.running.contains_key(&entry.id) {
            Status::Running
        } else if entry.waiting && !entry.set_aside {
            Status::Queued
        } else {
            Status::Done
        }
    }
}
