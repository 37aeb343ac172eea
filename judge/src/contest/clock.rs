//! When the contest starts, freezes and ends: the host's plan, and what the jury has done to it.
//! A change to either works from the moment that it is made, and moves nothing that has come.

#[cfg(test)]
mod tests;

use super::config::ContestConfig;
use super::time::{self, HOUR, LONGEST_CONTEST, Millis};

/// After the end, a new start that is no older than this is taken for that of another contest.
const JUST_PASSED: Millis = HOUR;

/// The part of the clock that is stored in the database.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decisions {
    pub planned_start: Option<Millis>,
    pub planned_end: Option<Millis>,
    pub planned_freeze: Option<Millis>,
    pub started: Option<Millis>,
    pub extension: Millis,
    pub ended: Option<Millis>,
    /// The latest freeze that the jury began or lifted.
    pub frozen: Option<Millis>,
    pub thawed: Option<Millis>,
    /// The latest change. `None` until the planned end and freeze have been worked out.
    pub decided: Option<Millis>,
    /// Of a rehearsal that ran past the start.
    pub rehearsal_end: Option<Millis>,
    /// When the jury opened practice. The start closes it.
    pub practice: Option<Millis>,
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub decisions: Decisions,
    start: Millis,
    length: Option<Millis>,
    freeze: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Before,
    Running,
    Ended,
}

/// The clock as it stands at one moment. It stays equal until something happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub phase: Phase,
    pub start: Millis,
    /// The start, or the end of a rehearsal that ran past it.
    pub counts_from: Millis,
    pub end: Option<Millis>,
    /// When the board, which is not frozen now, will freeze by itself.
    pub freezes: Option<Millis>,
    /// When the freeze that is now in force began.
    pub frozen: Option<Millis>,
    /// The beginning and end of a freeze that is over.
    pub thawed: Option<(Millis, Millis)>,
    pub is_practice: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Start,
    Extend(Millis),
    End,
    Freeze,
    Unfreeze,
    /// Opens or closes it.
    Practice(bool),
}

impl Clock {
    /// The stored clock, after whatever the host has since changed in `contest.toml`.
    pub fn new(config: &ContestConfig, stored: Decisions, now: Millis) -> Clock {
        let mut clock = Clock::resumed(config, stored, now);
        if config.start != stored.planned_start {
            clock = clock.with_start(config, now);
        }
        if clock.length.is_some() {
            // A length replaces the end that reopening gave to a contest without one.
            clock.decisions.ended.take_if(|ended| *ended > now);
        }
        clock.plan_from(now);
        if clock.decisions != stored {
            clock.decisions.decided = Some(now);
        }
        clock
    }

    fn resumed(config: &ContestConfig, mut decisions: Decisions, now: Millis) -> Clock {
        let start = decisions.started.or(decisions.planned_start);
        let start = start.unwrap_or_else(|| *decisions.started.insert(now));
        let freeze = config.freeze.filter(|&freeze| freeze > 0);
        let mut clock = Clock { decisions, start, length: config.length, freeze };
        if decisions.decided.is_none() {
            clock.plan_from(Millis::MIN);
        }
        clock
    }

    /// A new start either corrects this contest's, or begins another and makes this a rehearsal.
    fn with_start(self, config: &ContestConfig, now: Millis) -> Clock {
        let (old, schedule) = (self.decisions, self.at(now));
        let afresh = |rehearsal_end| {
            let new =
                Decisions { planned_start: config.start, rehearsal_end, ..Default::default() };
            Clock::resumed(config, new, now)
        };
        if schedule.phase == Phase::Before || old.started == Some(now) {
            return afresh(None);
        }
        let Some(start) = config.start else {
            let decisions = Decisions { planned_start: None, started: Some(self.start), ..old };
            return Clock { decisions, ..self };
        };
        let ended = schedule.end.filter(|_| schedule.phase == Phase::Ended);
        let is_wholly_before = [Some(self.start), old.decided, schedule.frozen, old.thawed, ended]
            .into_iter()
            .all(|event| event <= Some(start));
        let has_just_passed = now - start < self.length.unwrap_or(Millis::MAX).min(JUST_PASSED);
        if is_wholly_before || (ended.is_some() && has_just_passed) {
            return afresh(ended.filter(|&ended| ended > start));
        }
        let (planned_start, started, rehearsal_end) = (Some(start), None, None);
        let decisions = Decisions { planned_start, started, rehearsal_end, ..old };
        Clock { decisions, start, ..self }
    }

    /// Works out the planned end and freeze. Neither is put before `now`, unless it has come.
    fn plan_from(&mut self, now: Millis) {
        let decisions = &mut self.decisions;
        let has_frozen = decisions.planned_freeze_by(now).is_some();
        let end = self.length.map(|length| self.start + length + decisions.extension);
        let earliest = decisions.planned_end.map_or(now, |end| end.min(now));
        decisions.planned_end = end.map(|end| if end > now { end } else { earliest });
        if !has_frozen {
            let freeze = decisions.planned_end.zip(self.freeze).map(|(end, freeze)| end - freeze);
            decisions.planned_freeze = freeze.map(|at| at.max(now));
        }
    }

    /// How long the planned freeze is, unless it has come: it comes only once.
    pub fn unused_freeze(&self, now: Millis) -> Option<Millis> {
        self.freeze.filter(|_| self.decisions.planned_freeze_by(now).is_none())
    }

    pub fn at(&self, now: Millis) -> Schedule {
        let Decisions { frozen, thawed, rehearsal_end, .. } = self.decisions;
        let (start, end) = (self.start, self.decisions.end());
        let freezes = frozen.into_iter().chain(self.decisions.planned_freeze_by(now));
        let in_force = freezes.filter(|&at| Some(at) > thawed).min();
        let planned = self.decisions.planned_freeze_by(Millis::MAX);
        let phase = match end {
            _ if now < start => Phase::Before,
            Some(end) if now >= end => Phase::Ended,
            _ => Phase::Running,
        };
        Schedule {
            phase,
            start,
            counts_from: rehearsal_end.unwrap_or(start),
            end,
            freezes: planned.filter(|&at| at > now && in_force.is_none()),
            frozen: in_force,
            thawed: frozen.zip(thawed).filter(|_| in_force.is_none()),
            is_practice: self.decisions.practice.is_some_and(|opened| match phase {
                Phase::Before => true,
                Phase::Running => false,
                Phase::Ended => Some(opened) >= end,
            }),
        }
    }

    /// The clock after a decision of the jury, or why that makes no sense now.
    /// `now` is later than every submission and decision so far.
    pub fn changed(mut self, change: Change, now: Millis) -> Result<Clock, &'static str> {
        let (schedule, decisions) = (self.at(now), &mut self.decisions);
        match (change, schedule.phase) {
            (Change::Start, Phase::Before) => (decisions.started, self.start) = (Some(now), now),
            (Change::Start, _) => return Err("The contest has started already."),
            (Change::Extend(more), _) => {
                let end = schedule.end.ok_or("The contest has no end to move.")?.max(now) + more;
                if end - self.start > LONGEST_CONTEST {
                    return Err("A contest lasts at most 366 days.");
                }
                // A freeze that the end cut off must not come back in the time that is added.
                decisions.planned_freeze = decisions.planned_freeze_by(now);
                match self.length {
                    Some(length) => {
                        (decisions.extension, decisions.ended) = (end - self.start - length, None)
                    }
                    None => decisions.ended = Some(end),
                }
            }
            (Change::End, Phase::Running) => decisions.ended = Some(now),
            (Change::Freeze, Phase::Running) if schedule.frozen.is_none() => {
                decisions.frozen = Some(now)
            }
            (Change::Freeze, Phase::Running) => return Err("The board is frozen already."),
            (Change::End | Change::Freeze, _) => return Err("The contest is not running."),
            (Change::Unfreeze, phase) if schedule.frozen.is_some() => {
                (decisions.frozen, decisions.thawed) = (schedule.frozen, Some(now));
                if phase == Phase::Ended {
                    // The final board is out, so this freeze stands in for the planned one.
                    decisions.planned_freeze = schedule.frozen;
                }
            }
            (Change::Unfreeze, _) => return Err("The board is not frozen."),
            (Change::Practice(_), Phase::Running) => {
                return Err("Practice comes before the start or after the end.");
            }
            (Change::Practice(is_open), _) => {
                decisions.practice = is_open.then_some(now);
                return Ok(self);
            }
        }
        decisions.decided = Some(now);
        self.plan_from(now);
        Ok(self)
    }
}

impl Decisions {
    fn end(&self) -> Option<Millis> {
        self.ended.or(self.planned_end)
    }

    /// The planned freeze, if it has come by then. An earlier end cancels it.
    fn planned_freeze_by(&self, moment: Millis) -> Option<Millis> {
        self.planned_freeze.filter(|&at| at <= moment && self.end().is_none_or(|end| at < end))
    }
}

impl Schedule {
    /// Whether a submission made at `time` was made during the contest.
    pub fn contains(&self, time: Millis) -> bool {
        time >= self.counts_from && self.end.is_none_or(|end| time < end)
    }

    /// When the board froze, also if it has been unfrozen since.
    pub fn last_freeze(&self) -> Option<Millis> {
        self.frozen.or(self.thawed.map(|(frozen, _)| frozen))
    }

    /// Whether the contest is over and the public board shows all of it.
    pub fn is_final(&self) -> bool {
        self.phase == Phase::Ended && self.frozen.is_none()
    }

    /// A moment as the contest's own clock shows it.
    pub fn elapsed(&self, moment: &Millis) -> String {
        time::elapsed(moment - self.start)
    }

    /// Words that a countdown can follow, and the moment that it counts to.
    pub fn countdown(&self) -> (&'static str, Option<Millis>) {
        match (self.phase, self.end) {
            (Phase::Before, _) if self.is_practice => {
                ("Practice. The contest starts", Some(self.start))
            }
            (Phase::Ended, _) if self.is_practice => ("Ended, and open for practice", None),
            (Phase::Before, _) => ("Starts", Some(self.start)),
            (Phase::Running, Some(end)) => ("Ends", Some(end)),
            (Phase::Running, None) => ("Running", None),
            (Phase::Ended, _) => ("Ended", None),
        }
    }
}
