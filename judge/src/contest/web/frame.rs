//! What surrounds every page, and the list of submissions that several of them show.

use super::reply::Reply;
use crate::contest::clock::{Phase, Schedule};
use crate::contest::queue::QueueStatus;
use crate::contest::state::{Contest, ContestState};
use crate::contest::store::{Account, Judgement, SubmissionInfo};
use crate::problem::Verdict;

/// Seconds between a page's requests for news.
const BUSY_POLL: u32 = 1;
const CALM_POLL: u32 = 3;

pub struct Frame {
    pub title: String,
    pub schedule: Schedule,
    pub account: Option<Account>,
    pub latest_announcement: Option<String>,
    /// For the jury, questions that wait. For a team, answers.
    pub messages: u32,
    /// For the jury, submissions that the host could not judge.
    pub faults: usize,
    pub poll_seconds: u32,
}

impl Frame {
    /// The same for everybody.
    pub fn public(contest: &Contest, schedule: Schedule) -> Frame {
        Frame {
            title: contest.config.title.clone(),
            schedule,
            account: None,
            latest_announcement: None,
            messages: 0,
            faults: 0,
            poll_seconds: CALM_POLL,
        }
    }

    pub fn of(account: &Account, contest: &Contest, state: &ContestState) -> Reply<Frame> {
        let mut frame = Frame::public(contest, state.schedule());
        if account.is_jury() {
            (frame.messages, frame.faults) =
                (state.store.count_unanswered()?, state.queue.faults.len());
        } else {
            frame.messages = state.store.count_answered(account.id)?;
            frame.latest_announcement =
                state.store.announcements(Some(1))?.pop().map(|latest| latest.text);
        }
        Ok(Frame { account: Some(account.clone()), ..frame })
    }

    /// Asks for news more often while a verdict is due.
    pub fn awaiting(self, listed: &[Listed]) -> Frame {
        let is_due = listed.iter().any(|it| it.status != QueueStatus::Done);
        Frame { poll_seconds: if is_due { BUSY_POLL } else { CALM_POLL }, ..self }
    }

    pub fn is_jury(&self) -> bool {
        self.account.as_ref().is_some_and(Account::is_jury)
    }

    /// Why the reader cannot submit now. The jury always can, to try the tasks out.
    pub fn why_closed(&self) -> Option<&'static str> {
        self.account.as_ref().and_then(|account| why_closed(account, self.schedule))
    }
}

pub fn why_closed(account: &Account, schedule: Schedule) -> Option<&'static str> {
    match schedule.phase {
        _ if account.is_jury() => None,
        Phase::Before => Some("The contest has not started."),
        Phase::Running => None,
        Phase::Ended => Some("The contest has ended."),
    }
}

/// A submission as a list shows it.
pub struct Listed {
    pub entry: SubmissionInfo,
    pub status: QueueStatus,
    pub is_held_up: bool,
    /// Why its score is not on the board.
    pub uncounted: Option<&'static str>,
}

impl Listed {
    pub fn new(entry: SubmissionInfo, state: &ContestState) -> Listed {
        let uncounted = match entry.set_aside {
            true => Some("set aside"),
            false => (!state.schedule().contains(entry.time)).then_some("outside the contest"),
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
}

/// The CSS class of a verdict.
pub fn css_class(judgement: &Judgement) -> &'static str {
    if judgement.verdict == Verdict::Accepted { "good" } else { "bad" }
}
