//! Tells a program that is stuck from one that is thinking, sleeping briefly or waiting its turn.
//!
//! The referee's thread sleeps only on the program's pipes. If it is asleep, and has not woken
//! since the last sample, then neither side has anything to read.

use super::procfs::ProcEntry;
use super::syscalls::legacy;
use crate::sandbox::Idle;
use crate::sandbox::wire::Setup;
use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

/// How long a deadlock must last when no timer could break it.
const PATIENCE: Duration = Duration::from_millis(30);
/// The same on a runtime whose own timers cannot be told from the program's.
const PATIENCE_WITH_TIMERS: Duration = Duration::from_millis(600);
/// More CPU time than this is work, and not a runtime's housekeeping.
const HOUSEKEEPING: Duration = Duration::from_millis(25);

/// The inodes of the program's input and output.
#[derive(Clone, Copy)]
pub struct Pipes {
    input: u64,
    output: u64,
}

impl Pipes {
    pub fn identify([input, output]: &[OwnedFd; 2]) -> io::Result<Pipes> {
        Ok(Pipes {
            input: rustix::fs::fstat(input)?.st_ino,
            output: rustix::fs::fstat(output)?.st_ino,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Activity {
    Working,
    AwaitingInput,
    /// In an explicit sleep, after which it may well move.
    Sleeping,
    WaitingWithTimeout,
    Waiting,
}

struct Stall {
    referee_naps: u64,
    cpu: Duration,
    length: Duration,
}

pub struct IdleWatch {
    referee: ProcEntry,
    pipes: Option<Pipes>,
    background_threads: bool,
    sleep_limit: Duration,
    slept: Duration,
    stall: Option<Stall>,
}

impl IdleWatch {
    pub fn new(setup: &Setup, pipes: Option<Pipes>, sleep_limit: Duration) -> IdleWatch {
        IdleWatch {
            referee: ProcEntry::thread(setup.referee.0, setup.referee.1),
            pipes,
            background_threads: setup.policy.background_threads,
            sleep_limit,
            slept: Duration::ZERO,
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
        let stall = self.stall.take();
        let referee_naps = self.referee.naps_if_asleep()?;
        // With no stall to keep up, one working thread settles it, and the others need not be read.
        let is_telling = |activity: &Activity| *activity != Activity::Working || stall.is_some();
        let activities: Vec<Activity> = processes
            .iter()
            .flat_map(ProcEntry::threads)
            .map(|thread| Some(self.activity(&thread)).filter(is_telling))
            .collect::<Option<_>>()?;
        let any = |activity| activities.contains(&activity);
        // The threads were not read at one instant, so a move may have slipped between them.
        let is_still =
            !any(Activity::Working) && self.referee.naps_if_asleep() == Some(referee_naps);
        if is_still {
            self.slept += gap;
            if self.slept >= self.sleep_limit {
                return Some(self.unless_output_closed(processes, Idle::Asleep));
            }
        }
        let has_timer = any(Activity::WaitingWithTimeout);
        if !any(Activity::AwaitingInput)
            || any(Activity::Sleeping)
            || (has_timer && !self.background_threads)
        {
            return None;
        }
        let stall = match stall
            .filter(|stall| stall.referee_naps == referee_naps && cpu <= stall.cpu + HOUSEKEEPING)
        {
            Some(stall) if is_still => Stall { length: stall.length + gap, ..stall },
            Some(stall) if self.background_threads => stall,
            _ => Stall { referee_naps, cpu, length: Duration::ZERO },
        };
        let is_stuck =
            is_still && stall.length >= if has_timer { PATIENCE_WITH_TIMERS } else { PATIENCE };
        self.stall = Some(stall);
        is_stuck.then(|| self.unless_output_closed(processes, Idle::AwaitingInput))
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

    fn activity(&self, thread: &ProcEntry) -> Activity {
        match thread.state() {
            Some('R') | None => return Activity::Working,
            // A wait for a disk is the host's time. The one other such wait is for a new thread to end.
            Some('D') if thread.system_call().is_some_and(|(call, _)| call == libc::SYS_clone) => {
                return Activity::Sleeping;
            }
            Some('D') => return Activity::Working,
            Some('S') => {}
            Some(_) => return Activity::Waiting,
        }
        // Where the kernel will not say, only the wall limit is left.
        let Some((call, arguments)) = thread.system_call() else { return Activity::Sleeping };
        let is_input = |descriptor| {
            self.pipes.is_some_and(|pipes| thread.pipe(descriptor) == Some(pipes.input))
        };
        let is = |modern, legacy| call == modern || Some(call) == legacy;
        let timed_if = |has_timeout| {
            if has_timeout { Activity::WaitingWithTimeout } else { Activity::Waiting }
        };
        if matches!(call, libc::SYS_read | libc::SYS_readv) {
            if is_input(arguments[0]) {
                Activity::AwaitingInput
            } else {
                Activity::WaitingWithTimeout
            }
        } else if is(libc::SYS_epoll_pwait, legacy::EPOLL_WAIT) {
            // A timer that is due after the program would have been stopped cannot help it.
            let timeout = u64::try_from(arguments[3] as i32).map(Duration::from_millis);
            let has_timeout = timeout.is_ok_and(|timeout| timeout < self.sleep_limit);
            match (thread.watched_by(arguments[0]).into_iter().any(is_input), has_timeout) {
                (true, false) => Activity::AwaitingInput,
                (true, true) => Activity::Sleeping,
                (false, _) => timed_if(has_timeout),
            }
        } else if call == libc::SYS_futex {
            timed_if(arguments[3] != 0)
        } else if is(libc::SYS_ppoll, legacy::POLL) || is(libc::SYS_pselect6, legacy::SELECT) {
            // Their sets are in the program's memory. Without a timeout, only input can end the wait.
            let has_timeout = match call {
                libc::SYS_ppoll => arguments[2] != 0,
                _ if Some(call) == legacy::POLL => arguments[2] as i32 >= 0,
                _ => arguments[4] != 0,
            };
            if has_timeout { Activity::Sleeping } else { Activity::AwaitingInput }
        } else if matches!(call, libc::SYS_wait4 | libc::SYS_waitid) {
            Activity::Waiting
        } else {
            Activity::Sleeping
        }
    }
}
