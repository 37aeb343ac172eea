//! Holds one child to its limits until it ends.

use super::call::{Named, check};
use super::exits::Exits;
use super::idle::IdleWatch;
use super::procfs::{ProcEntry, Usage};
use super::stderr::Drain;
use crate::sandbox::protection::Guard;
use crate::sandbox::wire::{Channel, Request, Setup};
use crate::sandbox::{Ending, Exit, MAX_THREADS, Protection, Role, Stop, bytes_in, cores};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitOptions};
use std::io;
use std::time::{Duration, Instant};

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// A longer gap between samples is the host's doing, such as a suspended laptop.
const LONGEST_CHARGED_GAP: Duration = Duration::from_millis(50);
/// The kernel counts resident pages in batches.
const COUNTING_ERROR: u64 = 1 << 20;
const LONG_RUNNING: Duration = Duration::from_millis(400);
/// In steps of niceness. It leaves a sixth of the share.
const GIVING_WAY: i32 = 8;
const MAX_COMPILER_OUTPUT: u64 = 1 << 20;

pub struct Watch<'a> {
    setup: &'a Setup,
    exits: &'a Exits,
    child: Pid,
    cpu_limit: Duration,
    idle: IdleWatch,
    stderr: Drain,
    peak: Usage,
    age: Duration,
    /// The referee's CPU time at the first sample.
    referee_cpu: Option<Duration>,
}

impl<'a> Watch<'a> {
    pub fn new(
        setup: &'a Setup,
        exits: &'a Exits,
        child: Pid,
        cpu_limit: Duration,
        idle: IdleWatch,
        stderr: Drain,
    ) -> Self {
        let (peak, age) = (Usage::default(), Duration::ZERO);
        Watch { setup, exits, child, cpu_limit, idle, stderr, peak, age, referee_cpu: None }
    }

    /// Whatever goes wrong, also the judge's death, the child's whole group is gone afterwards.
    pub fn until_it_ends(
        mut self,
        judge: &mut Channel,
        pinned_to: &mut Option<usize>,
    ) -> io::Result<Ending> {
        let stop = self.watch(judge, pinned_to);
        if stop.is_err() && !self.setup.guards.has(Guard::Cleanup) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if self.may_fork() || !matches!(stop, Ok(None)) {
            // The leader is not yet reaped, so its number cannot have passed to another group.
            let _ = process::kill_process_group(self.child, Signal::KILL);
            let _ = process::kill_process(self.child, Signal::KILL);
        }
        let (exit, usage) = reap(self.child)?;
        if self.may_fork() {
            await_group(self.child);
        }
        // A process that ended by itself just before the kill keeps its own ending.
        let was_killed = exit == Exit::Signal(libc::SIGKILL);
        let stop = stop?.filter(|stop| was_killed || *stop == Stop::Threads);
        self.stderr.read()?;
        Ok(Ending {
            exit,
            stop: stop.or_else(|| self.is_over_quota().then_some(Stop::Files)),
            cpu: usage.cpu.max(self.peak.cpu),
            sleep: self.idle.slept(),
            peak_memory: self.without_inheritance(usage.memory).max(self.peak.memory),
            stderr_bytes: self.stderr.total(),
            stderr: self.stderr.finish(),
        })
    }

    /// A child's peak begins at the helper's size, which must not take it over a small limit.
    fn without_inheritance(&self, peak: u64) -> u64 {
        let limit = self.setup.policy.memory;
        let own = || ProcEntry::process(process::getpid()).peak_memory().unwrap_or(0);
        if peak > limit && peak <= own() + COUNTING_ERROR { limit } else { peak }
    }

    fn is_over_quota(&self) -> bool {
        let mut quota = self.setup.policy.writable.iter();
        quota.any(|quota| bytes_in(&quota.folder).is_none_or(|bytes| bytes > quota.bytes))
    }

    fn may_fork(&self) -> bool {
        self.setup.policy.may_fork()
            || self.setup.protection == Protection::Off
            || !self.setup.guards.has(Guard::OwnProcess)
    }

    fn watch(
        &mut self,
        judge: &mut Channel,
        pinned_to: &mut Option<usize>,
    ) -> io::Result<Option<Stop>> {
        let (mut last_sample, mut gap) = (Instant::now(), SAMPLE_EVERY);
        loop {
            let timeout = Timespec::try_from(gap.saturating_sub(last_sample.elapsed()))
                .map_err(io::Error::other)?;
            let mut events = [
                PollFd::new(self.exits, PollFlags::IN),
                PollFd::new(judge, PollFlags::IN),
                PollFd::from_borrowed_fd(self.stderr.reader(), PollFlags::IN),
            ];
            retry_on_intr(|| poll(&mut events, Some(&timeout))).named("ppoll")?;
            let [has_news, judge_spoke, has_stderr] =
                events.map(|event| !event.revents().is_empty());
            if has_news && self.exits.has_ended(self.child)? {
                return Ok(None);
            }
            if judge_spoke {
                judge.receive::<Request>()?;
                return Ok(Some(Stop::Asked));
            }
            if has_stderr {
                self.stderr.read()?;
            }
            let elapsed = last_sample.elapsed();
            if elapsed >= gap {
                // From another core the helper neither slows a long dialogue nor queues behind its threads.
                if pinned_to.take().is_some() {
                    cores::confine_to(None, &self.setup.allowed_cores);
                }
                // At a steady beat, a program could sleep between the samples unseen.
                let chance = f64::from(elapsed.subsec_nanos() % 997) / 997.0;
                (last_sample, gap) = (Instant::now(), SAMPLE_EVERY.mul_f64(0.3 + 1.4 * chance));
                let stop = self.sample(elapsed.min(LONGEST_CHARGED_GAP))?;
                if stop.is_some() && self.setup.guards.has(Guard::Watch) {
                    return Ok(stop);
                }
            }
        }
    }

    /// Where the judge itself is told to be nice, as in a contest, short programs go before long ones.
    fn give_way(&self) {
        if let Ok(own @ 1..) = process::getpriority_process(None) {
            let _ = process::setpriority_pgrp(Some(self.child), own + GIVING_WAY);
        }
    }

    fn sample(&mut self, elapsed: Duration) -> io::Result<Option<Stop>> {
        let processes = if self.may_fork() {
            ProcEntry::group(self.child)
        } else {
            vec![ProcEntry::process(self.child)]
        };
        let now =
            processes.iter().filter_map(ProcEntry::usage).fold(Usage::default(), |sum, one| {
                Usage {
                    cpu: sum.cpu + one.cpu,
                    memory: sum.memory + one.memory,
                    threads: sum.threads + one.threads,
                }
            });
        if self.peak.cpu <= LONG_RUNNING && now.cpu > LONG_RUNNING && !self.may_fork() {
            self.give_way();
        }
        self.peak.cpu = self.peak.cpu.max(now.cpu);
        self.peak.memory = self.peak.memory.max(now.memory);
        let referee = ProcEntry::thread(self.setup.referee.0, self.setup.referee.1);
        if referee.state() != Some('T') {
            self.age += elapsed;
        }
        // A program that is neither working nor asleep is being starved.
        if self.age > 100 * self.cpu_limit + Duration::from_secs(300) {
            return Err(io::Error::other("the host is too busy to run a program"));
        }
        let referee_cpu = referee.own_cpu().unwrap_or_default();
        let heard_for = referee_cpu.saturating_sub(*self.referee_cpu.get_or_insert(referee_cpu));
        let is_noisy = match self.setup.policy.role {
            Role::Compiler => self.stderr.total() > MAX_COMPILER_OUTPUT,
            Role::Validator => false,
            // Lines can be written far faster than they can be judged.
            Role::Solution => heard_for > 2 * self.cpu_limit + Duration::from_secs(15),
        };
        Ok(if now.threads > MAX_THREADS {
            Some(Stop::Threads)
        } else if now.memory > self.setup.policy.memory {
            Some(Stop::Memory)
        } else if now.cpu > self.cpu_limit {
            Some(Stop::Time)
        } else if is_noisy {
            Some(Stop::Noise)
        } else if self.is_over_quota() {
            Some(Stop::Files)
        } else {
            self.idle.sample(&processes, now.cpu, elapsed).map(Stop::Idle)
        })
    }
}

/// Orphans are this process's to reap only where it could become a subreaper.
fn await_group(leader: Pid) {
    while process::waitpgid(leader, WaitOptions::empty()).is_ok() {}
    let is_alive = |member: &ProcEntry| member.state().is_some_and(|state| state != 'Z');
    while process::test_kill_process_group(leader).is_ok()
        && ProcEntry::group(leader).iter().any(is_alive)
    {
        let _ = process::kill_process_group(leader, Signal::KILL);
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn reap(child: Pid) -> io::Result<(Exit, Usage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, and both pointers are valid for the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        check(libc::wait4(child.as_raw_nonzero().get(), &mut status, 0, &mut usage))
            .named("wait4")?;
        usage
    };
    let exit = if libc::WIFEXITED(status) {
        Exit::Status(libc::WEXITSTATUS(status))
    } else {
        Exit::Signal(libc::WTERMSIG(status))
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = duration(usage.ru_utime) + duration(usage.ru_stime);
    Ok((exit, Usage { cpu, memory: (usage.ru_maxrss as u64) << 10, threads: 0 }))
}
