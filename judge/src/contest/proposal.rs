//! A rejudge that the jury sees before it counts, perhaps on a new version of the problem.

use super::control::Control;
use super::state::{Contest, ContestState};
use super::store::{Filter, Judged, Kind, Score, SubmissionId, SubmissionInfo};
use super::workers::{judge_with, spawn};
use crate::catalog::{self, Task};
use crate::error::Result;
use crate::run::Settings;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(500);

/// It is kept in memory, and a restart forgets it.
pub struct Proposal {
    pub task: Task,
    pub is_new_version: bool,
    /// `None` while the time limit is worked out.
    settings: Option<Settings>,
    pub results: BTreeMap<SubmissionId, Result<Judged>>,
    /// Why the new version cannot be used at all.
    pub fault: Option<String>,
    control: Arc<Control>,
}

/// A submission whose result would differ.
pub struct Difference {
    pub entry: SubmissionInfo,
    /// Its verdict and score, or why it could not be judged.
    pub after: Result<(String, Score), String>,
}

impl Proposal {
    /// The submissions that it is about, oldest first.
    pub fn entries(&self, state: &ContestState) -> Result<Vec<SubmissionInfo>> {
        let all =
            state.store.entries(Filter { task: Some(self.task), ..Filter::default() }, None)?;
        Ok(all.into_iter().rev().filter(|it| it.kind != Kind::Try && !it.set_aside).collect())
    }

    pub fn is_ready(&self) -> bool {
        self.settings.is_some()
    }

    pub fn differences(&self, entries: Vec<SubmissionInfo>) -> Vec<Difference> {
        let difference = |entry: SubmissionInfo| {
            let before = entry.judgement.map(|it| (it.verdict.to_string(), it.score));
            let after = match self.results.get(&entry.id)? {
                Ok(Judged { outcome, .. }) => {
                    Ok((outcome.verdict.to_string(), Score::of(outcome.score.unwrap_or_default())))
                }
                Err(fault) => Err(fault.to_string()),
            };
            (after.as_ref().ok() != before.as_ref() || after.is_err())
                .then_some(Difference { entry, after })
        };
        entries.into_iter().filter_map(difference).collect()
    }
}

/// Replaces any earlier proposal.
pub fn propose(contest: &Arc<Contest>, task: Task, is_new_version: bool) -> Result<()> {
    let (control, mut state) = (Arc::<Control>::default(), contest.lock());
    discard(&mut state);
    let (settings, results, fault) = Default::default();
    state.proposal =
        Some(Proposal { task, is_new_version, settings, results, fault, control: control.clone() });
    spawn(contest, move |contest| {
        let fault = preview(contest, task, &control).err();
        if let Some(proposal) = own(&mut contest.lock(), &control) {
            proposal.fault = fault.map(|fault| fault.to_string());
        }
    })
}

pub fn discard(state: &mut ContestState) {
    let Some(proposal) = state.proposal.take() else { return };
    proposal.control.stop();
    if let Some(zip) = proposal.task.path().filter(|_| proposal.is_new_version) {
        catalog::discard(proposal.task);
        let _ = std::fs::remove_file(zip)
            .and_then(|()| std::fs::remove_dir(crate::file::folder_of(zip)));
    }
}

/// Makes what was previewed count, and has the rest judged. A crash halfway leaves it all waiting.
pub fn apply(contest: &Contest, state: &mut ContestState) -> Result<()> {
    let ready = state.proposal.as_ref().and_then(|it| Some((it.task, it.settings.clone()?)));
    let Some((task, settings)) = ready else { return refuse!("There is no preview to apply.") };
    let all = state.store.entries(Filter { task: Some(task), ..Filter::default() }, None)?;
    state.rejudge(&Vec::from_iter(
        all.into_iter().filter(|it| it.kind != Kind::Try || it.waiting),
    ))?;
    let config = contest.config();
    if let Some(old) = config.task(task.id()).filter(|old| *old != task) {
        contest.folder.replace_task(old, task, config.ranking())?;
        catalog::promote(task);
    }
    contest.set_up(state, config.with_version(task), settings);
    let proposal = state.proposal.take().expect("it was ready");
    proposal.control.stop();
    for (id, judged) in
        proposal.results.iter().filter_map(|(id, it)| Some((*id, it.as_ref().ok()?)))
    {
        state.store.record(id, state.now, judged)?;
    }
    contest.work.notify_all();
    contest.tick(state)
}

/// The proposal that `control` belongs to, unless it has been applied or discarded.
fn own<'a>(state: &'a mut ContestState, control: &Control) -> Option<&'a mut Proposal> {
    state.proposal.as_mut().filter(|_| !control.is_stopped())
}

/// Judges one at a time, and only beside an idle worker. It also takes those that come later.
fn preview(contest: &Contest, task: Task, control: &Control) -> Result<()> {
    let (config, engine) = (contest.config().with_version(task), contest.engine());
    let settings = config.settings(crate::run::Seed(contest.settings().seed));
    let settings =
        engine.fix_time_limits(&config.all_tasks(), settings, contest.folder.path(), control)?;
    own(&mut contest.lock(), control)
        .into_iter()
        .for_each(|it| it.settings = Some(settings.clone()));
    let settings = Settings { task: Some(task), jobs: 1, ..settings };
    while !control.is_stopped() {
        let state = contest.lock();
        let mut next = None;
        if let Some(proposal) =
            state.proposal.as_ref().filter(|_| state.queue.runs.has_idle_worker())
        {
            next = proposal
                .entries(&state)?
                .into_iter()
                .find(|it| !proposal.results.contains_key(&it.id));
        }
        drop(state);
        let Some(entry) = next else {
            std::thread::sleep(PAUSE);
            continue;
        };
        let judged = judge_with(contest, &engine, &entry, &settings, control);
        own(&mut contest.lock(), control).map(|it| it.results.insert(entry.id, judged));
    }
    Ok(())
}
