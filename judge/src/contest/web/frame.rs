//! What surrounds every page.

use super::app::App;
use super::listed::Listed;
use super::reply::Reply;
use crate::contest::clock::{Phase, Schedule};
use crate::contest::queue::QueueStatus;
use crate::contest::rules::Rules;
use crate::contest::state::{Contest, ContestState};
use crate::contest::store::{Account, Kind, Unread};

/// Seconds between a page's requests for news.
const BUSY_POLL: u32 = 1;
const CALM_POLL: u32 = 3;

pub struct Frame {
    pub title: String,
    pub schedule: Schedule,
    pub rules: Rules,
    pub account: Option<Account>,
    pub unread: Unread,
    /// For the jury, questions that wait. For a team, what it has not read.
    pub messages: usize,
    /// For the jury, submissions that the host could not judge.
    pub faults: usize,
    pub poll_seconds: u32,
}

impl Frame {
    /// The same for everybody.
    pub fn public(contest: &Contest, schedule: Schedule) -> Frame {
        let rules = contest.rules(schedule);
        Frame {
            title: rules.config.title.clone(),
            schedule,
            rules,
            account: None,
            unread: Unread::default(),
            messages: 0,
            faults: 0,
            poll_seconds: CALM_POLL,
        }
    }

    /// It does not wait for the database.
    pub fn anybodys(app: App) -> Frame {
        let schedule = app.contest.public_board.borrow().schedule;
        Frame::public(&app.contest, schedule)
    }

    pub fn of(account: &Account, contest: &Contest, state: &ContestState) -> Reply<Frame> {
        let mut frame = Frame::public(contest, state.schedule());
        if account.is_jury() {
            frame.messages = state.store.count_unanswered()? as usize;
            frame.faults = state.queue.faults.len();
        } else {
            frame.unread = state.store.unread(account.id)?;
            frame.messages = frame.unread.news.len();
        }
        Ok(Frame { account: Some(account.clone()), ..frame })
    }

    pub async fn for_visitor(app: App, account: Option<Account>) -> Reply<Frame> {
        let Some(account) = account else { return Ok(Frame::anybodys(app)) };
        app.locked(move |contest, state| Frame::of(&account, contest, state)).await
    }

    /// Asks for news more often while a verdict is due.
    pub fn awaiting(self, listed: &[Listed]) -> Frame {
        let is_due = listed.iter().any(|it| it.status != QueueStatus::Done);
        Frame { poll_seconds: if is_due { BUSY_POLL } else { CALM_POLL }, ..self }
    }

    pub fn is_jury(&self) -> bool {
        self.account.as_ref().is_some_and(Account::is_jury)
    }

    /// What the reader's submissions count as, or why it cannot submit.
    pub fn kind(&self) -> Result<Kind, &'static str> {
        self.account.as_ref().map_or(Err("Sign in first."), |account| self.rules.kind_for(account))
    }

    /// What an open page says when the clock comes to this.
    pub fn stage(&self) -> &'static str {
        match (self.schedule.phase, self.schedule.is_practice) {
            (Phase::Before, false) => "Practice is closed, and the contest has not started.",
            (Phase::Running, _) => "The contest has started.",
            (Phase::Ended, false) => "The contest has ended.",
            (_, true) => "Practice is open.",
        }
    }
}
