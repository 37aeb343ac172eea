//! Holds one child to its limits until it ends.

use super::check;
use super::idle::{IdleWatch, Pipes};
use super::procfs::{Entry, Usage};
use super::stderr::Drain;
use crate::sandbox::protection::Guard;
use crate::sandbox::wire::{Channel, Request, Setup};
use crate::sandbox::{Ending, Exit, MAX_THREADS, Protection, Role, Stop, cores};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, PidfdFlags, Signal, WaitOptions};
use std::io;
use std::time::{Duration, Instant};

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// A longer gap between samples is the host's doing, such as a suspended laptop.
const LONGEST_CHARGED_GAP: Duration = Duration::from_millis(50);
/// The kernel counts resident pages in batches.
const COUNTING_ERROR: u64 = 1 << 20;
const MAX_COMPILER_OUTPUT: u64 = 1 << 20;

pub struct Watch<'a> {
    setup: &'a Setup,
    child: Pid,
    cpu_limit: Duration,
    idle: IdleWatch,
    stderr: Drain,
    peak: Usage,
    age: Duration,
}

impl<'a> Watch<'a> {
    pub fn new(
        setup: &'a Setup,
        child: Pid,
        cpu_limit: Duration,
        pipes: Option<Pipes>,
        stderr: Drain,
    ) -> Self {
        let idle = IdleWatch::new(setup, pipes, cpu_limit);
        Watch { setup, child, cpu_limit, idle, stderr, peak: Usage::default(), age: Duration::ZERO }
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
        while self.may_fork() && process::waitpgid(self.child, WaitOptions::empty()).is_ok() {}
        Ok(Ending {
            exit,
            // A process that ended by itself just before the kill keeps its own ending.
            stop: stop?
                .filter(|stop| exit == Exit::Signal(libc::SIGKILL) || *stop == Stop::Threads),
            cpu: usage.cpu.max(self.peak.cpu),
            peak_memory: self.without_inheritance(usage.memory).max(self.peak.memory),
            stderr: self.stderr.finish()?,
        })
    }

    /// A child's peak begins at the helper's size, which must not take it over a small limit.
    fn without_inheritance(&self, peak: u64) -> u64 {
        let limit = self.setup.policy.memory;
        let own = || Entry::process(process::getpid()).peak_memory().unwrap_or(0);
        if peak > limit && peak <= own() + COUNTING_ERROR { limit } else { peak }
    }

    fn may_fork(&self) -> bool {
        self.setup.policy.role == Role::Compiler
            || self.setup.protection == Protection::Off
            || !self.setup.guards.has(Guard::OwnProcess)
    }

    fn watch(
        &mut self,
        judge: &mut Channel,
        pinned_to: &mut Option<usize>,
    ) -> io::Result<Option<Stop>> {
        let handle = process::pidfd_open(self.child, PidfdFlags::empty())?;
        let mut last_sample = Instant::now();
        loop {
            let timeout = Timespec::try_from(SAMPLE_EVERY.saturating_sub(last_sample.elapsed()))
                .map_err(io::Error::other)?;
            let mut events = [
                PollFd::new(&handle, PollFlags::IN),
                PollFd::new(judge, PollFlags::IN),
                PollFd::from_borrowed_fd(self.stderr.reader(), PollFlags::IN),
            ];
            retry_on_intr(|| poll(&mut events, Some(&timeout)))?;
            let [ended, judge_spoke, has_stderr] = events.map(|event| !event.revents().is_empty());
            if ended {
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
            if elapsed >= SAMPLE_EVERY {
                // From another core the helper neither slows a long game nor queues behind its threads.
                if pinned_to.take().is_some() {
                    cores::confine_to(None, &self.setup.allowed_cores);
                }
                last_sample = Instant::now();
                let stop = self.sample(elapsed.min(LONGEST_CHARGED_GAP));
                if stop.is_some() && self.setup.guards.has(Guard::Watch) {
                    return Ok(stop);
                }
            }
        }
    }

    fn sample(&mut self, elapsed: Duration) -> Option<Stop> {
        let processes = if self.may_fork() {
            Entry::group(self.child)
        } else {
            vec![Entry::process(self.child)]
        };
        let now =
            processes.iter().filter_map(Entry::usage).fold(Usage::default(), |sum, one| Usage {
                cpu: sum.cpu + one.cpu,
                memory: sum.memory + one.memory,
                threads: sum.threads + one.threads,
            });
        self.peak.cpu = self.peak.cpu.max(now.cpu);
        self.peak.memory = self.peak.memory.max(now.memory);
        if Entry::thread(self.setup.referee.0, self.setup.referee.1).state() != Some('T') {
            self.age += elapsed;
        }
        // The last resort, for a program that manages to be neither working nor asleep.
        let is_overdue = self.age > 30 * self.cpu_limit + Duration::from_secs(60);
        if now.threads > MAX_THREADS {
            Some(Stop::Threads)
        } else if now.memory > self.setup.policy.memory {
            Some(Stop::Memory)
        } else if now.cpu > self.cpu_limit || is_overdue {
            Some(Stop::Time)
        } else if self.setup.policy.role == Role::Compiler
            && self.stderr.total() > MAX_COMPILER_OUTPUT
        {
            Some(Stop::Noise)
        } else {
            self.idle.sample(&processes, now.cpu, elapsed).map(Stop::Idle)
        }
    }
}

fn reap(child: Pid) -> io::Result<(Exit, Usage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, and both pointers are valid for the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        check(libc::wait4(child.as_raw_nonzero().get(), &mut status, 0, &mut usage))?;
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
