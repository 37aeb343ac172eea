//! The threads that begin runs, judge them and follow the clock.

use super::control::Control;
use super::queue::lane;
use super::state::{Contest, ContestState};
use super::store::{Judged, Kind, SubmissionInfo};
use crate::compile::{Adapter, Submission};
use crate::error::{Blame, Error, Result};
use crate::problem::{DEFAULT_SEED, Verdict};
use crate::run::{Engine, Settings};
use parking_lot::MutexGuard;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(100);
/// Judging gives way to the pages. Limits count CPU time, so no verdict changes.
const NICENESS: i32 = 5;

pub fn start(contest: &Arc<Contest>) -> Result<()> {
    spawn(contest, |contest| follow_clock(contest))?;
    spawn(contest, |contest| drop(warm_up(contest)))?;
    spawn(contest, dispatch)
}

pub fn spawn(
    contest: &Arc<Contest>,
    job: impl FnOnce(&Arc<Contest>) + Send + 'static,
) -> Result<()> {
    let contest = contest.clone();
    let thread = thread::Builder::new().spawn(move || job(&contest));
    thread.map(drop).blame_host("cannot start a thread")
}

/// Precompiles C++'s library now, so that no team waits for that. A failure only loses the gain.
fn warm_up(contest: &Contest) -> Result<()> {
    let _ = rustix::process::nice(2 * NICENESS);
    let engine = contest.engine();
    let files =
        vec![("warm.cpp".to_owned(), b"#include <bits/stdc++.h>\nint main() {}\n".to_vec())];
    let submission = Submission::from_files("warm.cpp", files, engine.languages())?;
    engine.builder.expect_many();
    engine.builder.build(&submission, &Adapter::default(), None).map(drop)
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

fn dispatch(contest: &Arc<Contest>) {
    loop {
        let mut state = contest.lock();
        let now = state.now;
        state.queue.runs.share_workers(now);
        let waiting = state.queue.runs.has_room().then(|| state.store.waiting());
        let waiting = waiting.and_then(Result::ok).unwrap_or_default();
        let Some(entry) = state.queue.next(&waiting, now) else {
            contest.work.wait_for(&mut state, TICK);
            continue;
        };
        let is_no_rival = |other: &SubmissionInfo| {
            other.account == entry.account || state.queue.faults.contains_key(&other.id)
        };
        let is_alone = state.queue.runs.count() == 0 && waiting.iter().all(is_no_rival);
        let jobs = if is_alone { state.queue.runs.workers.min(contest.settings().jobs) } else { 1 };
        let (control, own) = (state.queue.runs.begin(entry.id, lane(entry)), entry.clone());
        let spawned = spawn(contest, move |contest| {
            let judged = judge(contest, &own, jobs, &control);
            finish(contest, contest.lock(), &own, judged);
        });
        if let Err(fault) = spawned {
            finish(contest, state, entry, Err(fault));
        }
    }
}

fn finish(
    contest: &Contest,
    mut state: MutexGuard<ContestState>,
    entry: &SubmissionInfo,
    judged: Result<Judged>,
) {
    let (now, id) = (state.now, entry.id);
    let fault = match state.queue.runs.control(id).is_some_and(Control::is_stopped) {
        true => None,
        false => judged.and_then(|judged| state.store.record(id, now, &judged)).err(),
    };
    let fault = fault.map(|fault| fault.to_string());
    let is_news = state.queue.release(entry, fault.as_deref(), now);
    contest.team_changed(&mut state, entry.account);
    drop(state);
    if let Some(cause) = fault.filter(|_| is_news) {
        (contest.warn)(&format!("submission {id} is left waiting: {cause}"));
    }
}

fn judge(
    contest: &Contest,
    entry: &SubmissionInfo,
    jobs: usize,
    control: &Control,
) -> Result<Judged> {
    let is_retry = contest.lock().queue.faults.contains_key(&entry.id);
    let engine = if is_retry { contest.new_engine()? } else { contest.engine() };
    let task = entry.task.parse().map_err(Error::Input)?;
    let settings = Settings { task: Some(task), jobs, ..Settings::clone(&contest.settings()) };
    let judged = judge_with(contest, &engine, entry, &settings, control)?;
    if is_retry {
        contest.set_engine(engine);
    }
    Ok(judged)
}

/// On a thread of its own, so that neither its low priority nor a panic touches the shared lock.
pub fn judge_with(
    contest: &Contest,
    engine: &Engine,
    entry: &SubmissionInfo,
    settings: &Settings,
    control: &Control,
) -> Result<Judged> {
    let state = contest.lock();
    let (files, input) = (state.store.files(entry.id)?, state.store.input(entry.id)?);
    drop(state);
    let work = || {
        let _ =
            rustix::process::nice(if entry.kind == Kind::Try { 2 * NICENESS } else { NICENESS });
        let submission = Submission::from_files(&entry.name, files, engine.languages())?;
        let task = engine.task_of(&submission, settings)?;
        let on_public_tests = || {
            let plan =
                task.public_plan().ok_or_else(|| Error::Input(format!("{task} has no samples")))?;
            engine.judge(
                &submission,
                &Settings { plan, seed: DEFAULT_SEED, ..settings.clone() },
                control,
            )
        };
        let outcome = match (entry.kind, input) {
            (Kind::Try, Some(input)) => engine.run_on(&submission, settings, control, &input),
            (Kind::Try, None) => on_public_tests(),
            (Kind::Practice, _) => {
                let seed = practice_seed(settings.seed);
                engine.judge(&submission, &Settings { seed, ..settings.clone() }, control)
            }
            (Kind::Contest, _) => engine.judge(&submission, settings, control),
        }?;
        // A package's samples come first anyway. Elsewhere one process may meet secret tests too.
        let has_failed = !matches!(outcome.verdict, Verdict::Accepted | Verdict::CompileError);
        let public =
            (has_failed && entry.kind != Kind::Try && task.path().is_none()).then(on_public_tests);
        Ok(Judged {
            outcome,
            public: public.transpose()?.filter(|it| it.verdict != Verdict::Accepted),
        })
    };
    thread::scope(|scope| {
        let judged = thread::Builder::new()
            .spawn_scoped(scope, work)
            .blame_host("cannot start a thread")?
            .join();
        judged.unwrap_or_else(|_| Err(Error::own_fault()))
    })
}

/// Practice has no quota, so it must tell nothing of the contest's own seeded tests.
fn practice_seed(seed: u64) -> u64 {
    let derived = blake3::derive_key("judge practice seed", &seed.to_le_bytes());
    u64::from_le_bytes(*derived.first_chunk().expect("a key is longer"))
}
