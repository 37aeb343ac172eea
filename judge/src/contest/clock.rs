//! When the contest starts, freezes and ends: the host's plan, and what the jury has done to it.

use super::config::ContestConfig;
use super::time::{self, LONGEST_CONTEST, Millis};

/// The part of the clock that is stored in the database.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decisions {
    pub planned_start: Option<Millis>,
    pub started: Option<Millis>,
    pub extension: Millis,
    pub ended: Option<Millis>,
    pub frozen: Option<Millis>,
    pub thawed: Option<Millis>,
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
    pub end: Option<Millis>,
    /// When the freeze that is now in force began.
    pub frozen: Option<Millis>,
    /// The beginning and end of a freeze that is over.
    pub thawed: Option<(Millis, Millis)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Start,
    Extend(Millis),
    End,
    Freeze,
    Unfreeze,
}

impl Clock {
    /// A start that the host has moved into the future wipes out a rehearsal's decisions.
    pub fn new(config: &ContestConfig, mut decisions: Decisions, now: Millis) -> Clock {
        if config.start != decisions.planned_start {
            let is_ahead = config.start.is_some_and(|start| start > now);
            let kept = if is_ahead { Decisions::default() } else { decisions };
            let started = kept.started.or(kept.planned_start.filter(|&start| start <= now));
            let started = started.filter(|_| config.start.is_none());
            decisions = Decisions { planned_start: config.start, started, ..kept };
        }
        let start = decisions.started.or(config.start);
        let start = start.unwrap_or_else(|| *decisions.started.insert(now));
        let freeze = config.freeze.filter(|&freeze| freeze > 0);
        Clock { decisions, start, length: config.length, freeze }
    }

    pub fn at(&self, now: Millis) -> Schedule {
        let Decisions { extension, ended, frozen, thawed, .. } = self.decisions;
        let planned_end = self.length.map(|length| self.start + length + extension);
        let end = ended.or(planned_end);
        let planned_freeze = planned_end.zip(self.freeze).map(|(end, freeze)| end - freeze);
        let planned_freeze = planned_freeze.filter(|&at| at <= now && Some(at) < end);
        let in_force =
            frozen.into_iter().chain(planned_freeze).filter(|&at| Some(at) > thawed).min();
        let phase = match end {
            _ if now < self.start => Phase::Before,
            Some(end) if now >= end => Phase::Ended,
            _ => Phase::Running,
        };
        let thawed = frozen.zip(thawed).filter(|_| in_force.is_none());
        Schedule { phase, start: self.start, end, frozen: in_force, thawed }
    }

    /// Fixes a freeze that has begun, so that more time cannot move it and show what it hides.
    pub fn settled(mut self, now: Millis) -> Clock {
        self.decisions.frozen = self.at(now).frozen.or(self.decisions.frozen);
        self
    }

    /// The clock after a decision of the jury, or why that makes no sense now.
    pub fn changed(self, change: Change, now: Millis) -> Result<Clock, &'static str> {
        let (mut clock, schedule) = (self.settled(now), self.at(now));
        let decisions = &mut clock.decisions;
        match (change, schedule.phase) {
            (Change::Start, Phase::Before) => (decisions.started, clock.start) = (Some(now), now),
            (Change::Start, _) => return Err("The contest has started already."),
            (Change::Extend(more), _) => {
                let end = schedule.end.ok_or("The contest has no end to move.")?.max(now) + more;
                if end - self.start > LONGEST_CONTEST {
                    return Err("A contest lasts at most 366 days.");
                }
                match self.length {
                    Some(length) => {
                        (decisions.extension, decisions.ended) = (end - self.start - length, None)
                    }
                    None => decisions.ended = Some(end),
                }
            }
            (Change::End, Phase::Running) => decisions.ended = Some(now),
            (Change::Freeze, Phase::Running) if schedule.frozen.is_none() => {
                (decisions.frozen, decisions.thawed) = (Some(now), None);
            }
            (Change::Freeze, Phase::Running) => return Err("The board is frozen already."),
            (Change::End | Change::Freeze, _) => return Err("The contest is not running."),
            (Change::Unfreeze, _) if schedule.frozen.is_some() => decisions.thawed = Some(now),
            (Change::Unfreeze, _) => return Err("The board is not frozen."),
        }
        Ok(clock)
    }
}

impl Schedule {
    /// Whether a submission made at `time` was made during the contest.
    pub fn contains(&self, time: Millis) -> bool {
        time >= self.start && self.end.is_none_or(|end| time < end)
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
            (Phase::Before, _) => ("Starts", Some(self.start)),
            (Phase::Running, Some(end)) => ("Ends", Some(end)),
            (Phase::Running, None) => ("Running", None),
            (Phase::Ended, _) => ("Ended", None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn plan(start: Option<Millis>, length: Millis) -> ContestConfig {
        let mut config = ContestConfig::default();
        (config.start, config.length, config.freeze) = (start, Some(length), Some(20));
        config
    }

    fn clock() -> Clock {
        Clock::new(&plan(Some(100), 100), Decisions::default(), 0)
    }

    #[test]
    fn it_follows_the_plan_to_the_millisecond() {
        let seen = [99, 100, 179, 180, 199, 200].map(|now| clock().at(now));
        let (before, running, ended) = (Phase::Before, Phase::Running, Phase::Ended);
        assert_eq!(seen.map(|at| at.phase), [before, running, running, running, running, ended]);
        assert_eq!(seen.map(|at| at.frozen), [None, None, None, Some(180), Some(180), Some(180)]);
    }

    #[test]
    fn more_time_moves_a_freeze_only_before_it_begins() {
        let early = clock().changed(Change::Extend(50), 150).unwrap();
        assert_eq!((early.at(229).frozen, early.at(230).frozen), (None, Some(230)));
        let late = clock().changed(Change::Extend(50), 190).unwrap().at(191);
        assert_eq!((late.frozen, late.end), (Some(180), Some(250)));
        let edited = Clock::new(&plan(Some(100), 500), clock().settled(190).decisions, 191);
        assert_eq!(edited.at(191).frozen, Some(180));
    }

    #[test]
    fn more_time_after_the_end_counts_from_now() {
        assert_eq!(clock().changed(Change::Extend(50), 900).unwrap().at(900).end, Some(950));
    }

    #[test]
    fn an_early_end_cancels_the_freeze() {
        assert!(clock().changed(Change::End, 150).unwrap().at(999).is_final());
    }

    #[test]
    fn a_new_start_forgets_a_rehearsal() {
        let rehearsal = Clock::new(&plan(None, 100), Decisions::default(), 5);
        let decisions = rehearsal.changed(Change::End, 90).unwrap().decisions;
        assert_eq!(Clock::new(&plan(None, 100), decisions, 95).at(95).start, 5);
        let real = Clock::new(&plan(Some(1000), 100), decisions, 95).at(1000);
        assert_eq!((real.phase, real.end, real.frozen), (Phase::Running, Some(1100), None));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn only_unfreezing_lifts_a_freeze(steps in prop::collection::vec((1..40i64, 0..5usize), 1..20)) {
            let (mut clock, mut now) = (clock(), 0);
            for (wait, choice) in steps {
                let frozen = clock.at(now).frozen;
                now += wait;
                let changes = [Change::Start, Change::Extend(30), Change::End, Change::Freeze, Change::Unfreeze];
                clock = clock.changed(changes[choice], now).unwrap_or(clock);
                match changes[choice] {
                    Change::Unfreeze => prop_assert_eq!(clock.at(now).frozen, None),
                    _ => prop_assert!(frozen.is_none() || clock.at(now).frozen == frozen),
                }
            }
        }
    }
}
