//! Tells a program that is stuck from one that is thinking, sleeping briefly or waiting its turn.
//!
//! The referee's thread sleeps only on the program's pipes. If it is asleep, and has not woken
//! since the last sample, then neither side has anything to read. Where it only passes bytes
//! between two programs, each one's helper also looks at what the other is doing.

use super::activity::Activity;
use super::procfs::ProcEntry;
use crate::sandbox::wire::Setup;
use crate::sandbox::{Idle, Pair, Side, Stance};
use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

/// How long a deadlock must last when no timer could break it.
const PATIENCE: Duration = Duration::from_millis(30);
/// The same on a runtime whose own timers cannot be told from the program's.
const PATIENCE_WITH_TIMERS: Duration = Duration::from_millis(600);
/// How long a validator whose wait is unclear may outlast a solution that has failed.
const PATIENCE_AFTER_FAILURE: Duration = Duration::from_secs(2);
/// More CPU time than this is work, and not a runtime's housekeeping.
const HOUSEKEEPING: Duration = Duration::from_millis(25);

/// The inodes of the program's input and output.
#[derive(Clone, Copy)]
pub struct Pipes {
    input: u64,
    output: u64,
}

impl Pipes {
    pub fn identify((input, output): (&OwnedFd, &OwnedFd)) -> io::Result<Pipes> {
        Ok(Pipes {
            input: rustix::fs::fstat(input)?.st_ino,
            output: rustix::fs::fstat(output)?.st_ino,
        })
    }
}

struct Stall {
    referee_naps: u64,
    cpu: Duration,
    length: Duration,
}

/// A moment at which neither the program nor the judge was at work.
struct Lull {
    referee_naps: u64,
    /// It is waiting on its pipes, and not for a timer of its own.
    is_waiting: bool,
    /// It has waited for input so long that nothing else will wake it.
    is_stuck: bool,
}

pub struct IdleWatch {
    referee: ProcEntry,
    pipes: Option<Pipes>,
    pair: Option<(Pair, Side)>,
    background_threads: bool,
    sleep_limit: Duration,
    slept: Duration,
    waited_after_failure: Duration,
    stall: Option<Stall>,
}

impl IdleWatch {
    pub fn new(
        setup: &Setup,
        pipes: Option<Pipes>,
        pair: Option<(Pair, Side)>,
        sleep_limit: Duration,
    ) -> IdleWatch {
        IdleWatch {
            referee: ProcEntry::thread(setup.referee.0, setup.referee.1),
            pipes,
            pair,
            background_threads: setup.policy.background_threads,
            sleep_limit,
            slept: Duration::ZERO,
            waited_after_failure: Duration::ZERO,
            stall: None,
        }
    }

    pub fn slept(&self) -> Duration {
        self.slept
    }

    /// Looks at the program a `gap` after the last look, when it has used `cpu` in all.
    pub fn sample(
        &mut self,
        processes: &[ProcEntry],
        cpu: Duration,
        gap: Duration,
    ) -> Option<Idle> {
        let lull = self.lull(processes, cpu, gap);
        if let Some((pair, side @ Side::Validator)) = &self.pair {
            pair.set(*side, lull.as_ref().map_or(Stance::Busy, Lull::stance));
        }
        let Lull { referee_naps, is_waiting, is_stuck } = lull?;
        let (is_charged, is_deadlocked) = match &self.pair {
            None => (true, is_stuck),
            Some((pair, Side::Solution)) => {
                let other = pair.get(Side::Validator);
                let is_mute = [Stance::Ended, Stance::Stuck { referee_naps }].contains(&other);
                (other != Stance::Busy, is_stuck && is_mute)
            }
            Some((pair, Side::Validator)) => {
                let other = pair.get(Side::Solution);
                let is_starved = is_waiting && other == Stance::Failed;
                self.waited_after_failure += if is_starved { gap } else { Duration::ZERO };
                let is_sure = is_stuck || self.waited_after_failure >= PATIENCE_AFTER_FAILURE;
                (!is_waiting || other == Stance::Ended, is_starved && is_sure)
            }
        };
        self.slept += if is_charged { gap } else { Duration::ZERO };
        if is_charged && self.slept >= self.sleep_limit {
            return Some(self.unless_output_closed(processes, Idle::Asleep));
        }
        is_deadlocked.then(|| self.unless_output_closed(processes, Idle::AwaitingInput))
    }

    fn lull(&mut self, processes: &[ProcEntry], cpu: Duration, gap: Duration) -> Option<Lull> {
        let stall = self.stall.take();
        let referee_naps = self.referee.naps_if_asleep()?;
        let input = self.pipes.map(|pipes| pipes.input);
        // With no stall to keep up, one working thread settles it, and the others need not be read.
        let is_telling = |activity: &Activity| *activity != Activity::Working || stall.is_some();
        let activities: Vec<Activity> = processes
            .iter()
            .flat_map(ProcEntry::threads)
            .map(|thread| Some(Activity::of(&thread, input, self.sleep_limit)).filter(is_telling))
            .collect::<Option<_>>()?;
        let any = |activity| activities.contains(&activity);
        // The threads were not read at one instant, so a move may have slipped between them.
        let is_still =
            !any(Activity::Working) && self.referee.naps_if_asleep() == Some(referee_naps);
        let is_waiting =
            (any(Activity::AwaitingInput) || any(Activity::Blocked)) && !any(Activity::Sleeping);
        let has_timer = any(Activity::WaitingWithTimeout);
        if is_waiting && !any(Activity::Blocked) && (!has_timer || self.background_threads) {
            let is_same = |stall: &Stall| {
                stall.referee_naps == referee_naps && cpu <= stall.cpu + HOUSEKEEPING
            };
            self.stall = Some(match stall.filter(is_same) {
                Some(stall) if is_still => Stall { length: stall.length + gap, ..stall },
                Some(stall) if self.background_threads => stall,
                _ => Stall { referee_naps, cpu, length: Duration::ZERO },
            });
        }
        let patience = if has_timer { PATIENCE_WITH_TIMERS } else { PATIENCE };
        let is_stuck = self.stall.as_ref().is_some_and(|stall| stall.length >= patience);
        is_still.then_some(Lull { referee_naps, is_waiting, is_stuck })
    }

    fn unless_output_closed(&self, processes: &[ProcEntry], idle: Idle) -> Idle {
        let mut open =
            processes.iter().flat_map(ProcEntry::threads).flat_map(|thread| thread.pipes());
        if self.pipes.is_none_or(|pipes| open.any(|pipe| pipe == pipes.output)) {
            idle
        } else {
            Idle::OutputClosed
        }
    }
}

impl Lull {
    fn stance(&self) -> Stance {
        match self {
            Lull { is_stuck: true, .. } => Stance::Stuck { referee_naps: self.referee_naps },
            Lull { is_waiting: true, .. } => Stance::Waiting,
            _ => Stance::Busy,
        }
    }
}
