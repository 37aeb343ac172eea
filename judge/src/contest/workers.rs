//! The threads that judge what waits, and the one that follows the clock.

use super::state::Contest;
use super::store::Entry;
use crate::build::{Form, Submission};
use crate::error::{Blame, Error, Result};
use crate::game::Task;
use crate::run::{Outcome, Settings};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(100);
/// How soon an idle worker notices that a submission is due for another try.
const LONGEST_REST: Duration = Duration::from_secs(1);
/// Judging gives way to the pages. Limits count CPU time, so no verdict changes.
const NICENESS: i32 = 5;

pub fn start(contest: &Arc<Contest>, workers: usize) -> Result<()> {
    let spawn = |job: fn(&Contest, usize)| {
        let contest = contest.clone();
        let thread = thread::Builder::new().spawn(move || job(&contest, workers));
        thread.map(drop).blame_host("cannot start a thread")
    };
    spawn(|contest, _| follow_clock(contest))?;
    spawn(|contest, _| drop(warm_up(contest)))?;
    (0..workers).try_for_each(|_| spawn(work))
}

/// Precompiles C++'s library now, so that no team waits for that. A failure only loses the gain.
fn warm_up(contest: &Contest) -> Result<()> {
    let _ = rustix::process::nice(2 * NICENESS);
    let engine = contest.engine();
    let files =
        vec![("warm.cpp".to_owned(), b"#include <bits/stdc++.h>\nint main() {}\n".to_vec())];
    let submission = Submission::from_files("warm.cpp", files, engine.languages())?;
    engine.builder().expect_many();
    engine.builder().build(&submission, Task::Memory, Form::Protocol, None).map(drop)
}

fn follow_clock(contest: &Contest) {
    let mut was_failing = false;
    loop {
        thread::sleep(TICK);
        contest.watch_system_clock();
        let ticked = contest.tick(&mut contest.lock());
        if let (Err(fault), false) = (&ticked, was_failing) {
            (contest.warn)(&format!("the board is not up to date: {fault}"));
        }
        was_failing = ticked.is_err();
    }
}

fn work(contest: &Contest, workers: usize) {
    loop {
        let (entry, is_alone) = next(contest);
        let judged =
            judge(contest, &entry, if is_alone { workers.min(contest.settings.jobs) } else { 1 });
        let mut state = contest.lock();
        let (now, id) = (state.now, entry.id);
        let recorded = judged.and_then(|outcome| state.store.record(id, now, &outcome));
        let fault = recorded.err().map(|fault| fault.to_string());
        let is_news = state.queue.release(&entry, fault.as_deref(), now);
        contest.team_changed(&mut state, entry.owner());
        drop(state);
        if let Some(cause) = fault.filter(|_| is_news) {
            (contest.warn)(&format!("submission {id} is left waiting: {cause}"));
        }
    }
}

/// Waits for a submission, and says whether no other team is in the queue.
fn next(contest: &Contest) -> (Entry, bool) {
    loop {
        let mut state = contest.lock();
        let (waiting, now) = (state.store.waiting().unwrap_or_default(), state.now);
        if let Some(entry) = state.queue.take(&waiting, now) {
            let is_no_rival = |other: &Entry| {
                other.account == entry.account || state.queue.faults.contains_key(&other.id)
            };
            return (entry.clone(), waiting.iter().all(is_no_rival));
        }
        contest.work.wait_for(&mut state, LONGEST_REST);
    }
}

/// On a thread of its own, so that neither its low priority nor a panic touches the shared lock.
fn judge(contest: &Contest, entry: &Entry, jobs: usize) -> Result<Outcome> {
    let state = contest.lock();
    let (files, is_retry) =
        (state.store.files(entry.id)?, state.queue.faults.contains_key(&entry.id));
    drop(state);
    let engine = if is_retry { contest.new_engine()? } else { contest.engine() };
    let settings = Settings { task: Some(entry.task), jobs, ..contest.settings.clone() };
    let outcome = thread::scope(|scope| {
        let judging = thread::Builder::new().spawn_scoped(scope, || {
            let _ = rustix::process::nice(NICENESS);
            let submission = Submission::from_files(&entry.name, files, engine.languages())?;
            engine.judge(&submission, &settings, &())
        });
        let judged = judging.blame_host("cannot start a thread")?.join();
        judged.unwrap_or_else(|_| Err(Error::own_fault()))
    })?;
    if is_retry {
        contest.adopt(engine);
    }
    Ok(outcome)
}
