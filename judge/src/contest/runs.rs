//! Shares the workers among the runs that have begun, so that a slow one holds up no other.
//!
//! The runs stand in a line, with one place at its front for each worker. Those at the front go on,
//! and take turns with the rest. Beside them, as many again of the youngest go on, since a young
//! run is likely to end soon. All others pause. Limits count CPU time, so no verdict changes.

#[cfg(test)]
mod tests;

use super::control::Control;
use super::store::{AccountId, SubmissionId};
use super::time::{Millis, SECOND};
use std::sync::Arc;

/// After each of these, a young run gives way to a younger one.
const SLICE: Millis = SECOND;
/// How long a run is young, and how long a turn at the front lasts.
const TURN: Millis = 10 * SECOND;
/// A run is slow to pause, so more go on than are meant to. This bounds their memory.
const MOST_GOING_PER_WORKER: usize = 6;
/// A paused run keeps a thread and a helper.
const MOST_BEGUN_PER_WORKER: usize = 32;
/// A slow one, and the mended one that follows it.
const MOST_PER_TEAM: usize = 2;

pub struct Runs {
    pub workers: usize,
    line: Vec<Run>,
    now: Millis,
}

struct Run {
    id: SubmissionId,
    account: AccountId,
    control: Arc<Control>,
    began: Millis,
    /// Its share of the workers' time so far, so that a crowd does not age it.
    age: Millis,
    /// Of that, what it had at the front since it last went to the back.
    turn: Millis,
}

impl Runs {
    pub fn new(workers: usize) -> Runs {
        Runs { workers, line: Vec::new(), now: 0 }
    }

    /// Tells each run whether it may go on.
    pub fn share_workers(&mut self, now: Millis) {
        let elapsed = now - std::mem::replace(&mut self.now, now);
        let share = elapsed * self.workers as Millis / self.going().max(self.workers) as Millis;
        for (place, run) in self.line.iter_mut().enumerate() {
            if !run.control.is_paused() {
                run.age += share;
                run.turn += if place < self.workers { share } else { 0 };
            }
        }
        let has_had_turn = |run: &mut Run| run.turn >= TURN && run.control.is_paused();
        let to_back: Vec<Run> = self.line.extract_if(.., has_had_turn).collect();
        self.line.extend(to_back.into_iter().map(|run| Run { turn: 0, ..run }));

        let (front, behind) = self.line.split_at(self.workers.min(self.line.len()));
        front.iter().for_each(|run| run.control.let_go(run.turn < TURN || behind.is_empty()));
        let mut behind: Vec<&Run> = behind.iter().collect();
        behind.sort_by_key(|run| run.age / SLICE);
        for (rank, run) in behind.into_iter().enumerate() {
            let is_chosen = rank < self.workers && run.age < TURN;
            run.control.let_go(is_chosen && (!run.control.is_paused() || !self.is_crowded()));
        }
    }

    fn going(&self) -> usize {
        self.line.iter().filter(|run| !run.control.is_paused()).count()
    }

    fn is_crowded(&self) -> bool {
        self.going() >= MOST_GOING_PER_WORKER * self.workers
    }

    pub fn has_idle_worker(&self) -> bool {
        self.line.len() < self.workers
    }

    /// Whether one more may begin, if need be beside busy workers.
    pub fn has_room(&self) -> bool {
        self.line.iter().filter(|run| self.now - run.began < SLICE).count() < self.workers
            && self.line.len() < MOST_BEGUN_PER_WORKER * self.workers
            && !self.is_crowded()
    }

    /// With more teams than could all begin, a crowd gains nothing, and slows the pages.
    pub fn is_overloaded_by(&self, teams: usize) -> bool {
        teams > MOST_GOING_PER_WORKER * self.workers && self.going() >= 2 * self.workers
    }

    /// A team's next submission begins early only beside a slow one, and never adds to a crowd.
    pub fn has_room_for(&self, account: AccountId) -> bool {
        let mut own = self.line.iter().filter(|run| run.account == account);
        self.count_of(account) < MOST_PER_TEAM
            && own.all(|run| run.age >= TURN && self.going() <= self.workers)
    }

    pub fn count_of(&self, account: AccountId) -> usize {
        self.line.iter().filter(|run| run.account == account).count()
    }

    pub fn begin(&mut self, id: SubmissionId, account: AccountId) -> Arc<Control> {
        let control = Arc::<Control>::default();
        let began = self.now;
        self.line.push(Run { id, account, control: control.clone(), began, age: 0, turn: 0 });
        control
    }

    pub fn remove(&mut self, id: SubmissionId) {
        self.line.retain(|run| run.id != id);
    }

    pub fn control(&self, id: SubmissionId) -> Option<&Control> {
        self.line.iter().find(|run| run.id == id).map(|run| &*run.control)
    }

    pub fn count(&self) -> usize {
        self.line.len()
    }
}
