//! What a problem is given to judge a solution with, and what it gives back.

use super::verdict::{Facts, fault_in};
use super::{
    Conversation, Details, Failure, Fault, Form, Group, Limits, Plan, TestResult, Timing, Verdict,
    converse,
};
use crate::compile::{Adapter, Builder, CompileError, Program, Submission, Symptom};
use crate::error::Result;
use crate::sandbox::{Cancel, Ending, Exit, Overheard, Sandbox, TimeLimit};
use crate::text::excerpt;
use parking_lot::Mutex;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Told how far a run has come, and able to hold it up or end it. `()` does none of that.
pub trait Progress: Sync {
    /// That many more tests are to be judged.
    fn planned(&self, _count: usize) {}
    fn judged(&self, _count: usize) {}
    /// Something that the user should hear once.
    fn note(&self, _text: &str) {}
    /// Something for a person who is playing to look at. It may be in colour.
    fn show(&self, _drawing: &str) {}
    /// Called by each of the run's threads before it starts a process. Time spent here is free.
    fn await_turn(&self) {}
    /// Once this is cancelled, the run's processes end at once and the run gives an error.
    fn cancel(&self) -> Option<&Cancel> {
        None
    }
}

impl Progress for () {}

/// For a part of some larger work: it waits and ends with that, and tells nothing.
pub struct Quietly<'a>(pub &'a dyn Progress);

impl Progress for Quietly<'_> {
    fn await_turn(&self) {
        self.0.await_turn();
    }

    fn cancel(&self) -> Option<&Cancel> {
        self.0.cancel()
    }
}

/// What a problem is given to run programs of its own with.
#[derive(Clone, Copy)]
pub struct Tools<'a> {
    pub builder: &'a Builder,
    pub jobs: usize,
    pub progress: &'a dyn Progress,
}

/// One solution to judge, with every setting settled.
pub struct Request<'a> {
    pub submission: &'a Submission,
    /// `None` is whatever the source evidently is.
    pub form: Option<Form>,
    pub seed: u64,
    pub plan: &'a Plan,
    /// By group.
    pub points: Vec<(&'a str, f64)>,
    pub limits: Limits,
    pub jobs: usize,
    pub progress: &'a dyn Progress,
    pub builder: &'a Builder,
    /// What no program may be able to read.
    pub secrets: &'a [PathBuf],
    pub timing: Mutex<Timing>,
}

/// A fault with its evidence.
pub type Rejection = (Fault, Failure);

pub struct Findings {
    pub form: Form,
    /// What ran it, if not the language of its files.
    pub language: Option<String>,
    /// In place of the problem's, where its tests were made for this run.
    pub digest: Option<blake3::Hash>,
    pub fault: Option<Rejection>,
    /// The likely cause of the fault, where the problem knows better than the general advice.
    /// Empty where that advice does not hold.
    pub advice: Option<String>,
    pub score: f64,
    pub groups: Vec<Group>,
    pub tests: Vec<TestResult>,
    pub details: Option<Arc<dyn Details>>,
}

impl<'a> Request<'a> {
    pub fn tools(&self) -> Tools<'a> {
        Tools { builder: self.builder, jobs: self.jobs, progress: self.progress }
    }

    /// The inner error is the solution's fault.
    pub fn build(&self, adapter: &Adapter) -> Result<Result<Program, Rejection>> {
        self.build_as(self.submission, adapter)
    }

    /// The same for the submission as the problem has completed it.
    pub fn build_as(
        &self,
        whole: &Submission,
        adapter: &Adapter,
    ) -> Result<Result<Program, Rejection>> {
        let started = Instant::now();
        let built = self.builder.build(whole, adapter, self.progress.cancel())?;
        self.timing.lock().build_seconds += started.elapsed().as_secs_f64();
        self.builder.check_hidden(self.secrets)?;
        Ok(built.map_err(|CompileError { message, diagnostics }| {
            (Verdict::CompileError.because(message), Failure { diagnostics, ..Failure::default() })
        }))
    }
}

/// A built program, and the request that it is run for.
pub struct Trial<'a> {
    pub program: &'a Program,
    pub request: &'a Request<'a>,
}

/// How one process did.
pub struct Ended {
    pub fault: Option<Fault>,
    pub ending: Ending,
    /// What was overheard after the last reply.
    pub last_prints: Vec<u8>,
}

impl<'a> Trial<'a> {
    pub fn sandbox(&self) -> Result<Sandbox<'a>> {
        self.program.sandbox(self.request.limits.memory_bytes(), self.request.progress.cancel())
    }

    /// See [`Program::afresh`].
    pub fn afresh(&self) -> Result<Option<Sandbox<'a>>> {
        self.program.afresh(self.request.limits.memory_bytes(), self.request.progress.cancel())
    }

    /// [`super::in_order`], with a sandbox for each of the request's jobs.
    pub fn in_order<T: Send>(
        &self,
        count: usize,
        work: impl Fn(&mut Sandbox, usize) -> Result<ControlFlow<T, T>> + Sync,
    ) -> Result<Vec<T>> {
        super::in_order(self.request.jobs, count, || self.sandbox(), work)
    }

    /// Holds the conversation with a fresh process.
    pub fn hold(&self, talk: &mut impl Conversation, sandbox: &mut Sandbox) -> Result<Ended> {
        let unheard = talk.clone();
        let mut ended = self.hold_once(talk, sandbox)?;
        if self.may_be_the_hosts_doing(&ended.ending) {
            *talk = unheard;
            ended = self.hold_once(talk, sandbox)?;
        }
        if ended.fault.is_some() {
            self.program.check_whole()?;
        }
        Ok(ended)
    }

    /// Such an ending counts only if it comes again. A signal may be from outside, and a pause of a
    /// virtual machine may be charged as CPU time, which is enough to pass a short limit.
    pub fn may_be_the_hosts_doing(&self, ending: &Ending) -> bool {
        const SHORT_LIMIT: Duration = Duration::from_millis(250);
        let limit = self.request.limits.cpu();
        ending.was_interrupted() || (limit <= SHORT_LIMIT && ending.cpu > limit)
    }

    /// Waits for the turn to start a process. Gives its limit, or what is left of the total.
    pub fn take_turn(&self) -> TimeLimit {
        self.request.progress.await_turn();
        let (limits, used) = (self.request.limits, *self.request.timing.lock());
        let (own, total) = (TimeLimit::of(limits.cpu()), limits.total());
        let left = |limit: Duration, used| limit.saturating_sub(Duration::from_secs_f64(used));
        let sleep = own.sleep.min(left(total.sleep, used.total_sleep_seconds));
        TimeLimit { cpu: own.cpu.min(left(total.cpu, used.total_cpu_seconds)), sleep }
    }

    /// All that the process wrote is judged before how it ended, and a fault is fixed before
    /// anything is closed or killed.
    fn hold_once(&self, talk: &mut impl Conversation, sandbox: &mut Sandbox) -> Result<Ended> {
        let allowed = self.take_turn();
        let overheard = self.overhear(sandbox)?;
        let (mut process, mut lines) = sandbox.start(allowed)?;
        let (fault, has_printed) = converse(talk, &mut lines, overheard.as_ref())?;
        let ending = process.end(fault.is_some())?;
        let last_words = lines.last_words();
        // A signal can cut a line short, so only a process that exited has a last line to judge.
        let has_exited = matches!(ending.exit, Exit::Status(_));
        let fault =
            fault.or_else(|| has_exited.then(|| talk.hear(last_words).err())?).or_else(|| {
                let silence = || match last_words.trim_ascii() {
                    [] => talk.explain_silence(),
                    words => {
                        let advice = "and then waited for input: end each move with a newline";
                        let message = format!("it printed `{}` {advice}", excerpt(words));
                        Verdict::Idle.because(message).showing(Symptom::StrayOutput)
                    }
                };
                let has_printed = has_printed || !last_words.is_empty();
                self.fault_in(
                    &ending,
                    allowed,
                    talk.owed().map(|owed| (owed, has_printed)),
                    &silence,
                )
            });
        self.account_for(&ending);
        Ok(Ended { fault, ending, last_prints: overheard.map(|it| it.take()).unwrap_or_default() })
    }

    /// Listens to the standard error of the next process, if the request asks for that.
    pub fn overhear(&self, sandbox: &mut Sandbox) -> Result<Option<Overheard>> {
        self.program.is_overheard().then(|| sandbox.overhear()).transpose()
    }

    /// The fault in how a process ended. `owed` also says whether it printed anything.
    pub fn fault_in(
        &self,
        ending: &Ending,
        allowed: TimeLimit,
        owed: Option<(String, bool)>,
        silence: &dyn Fn() -> Fault,
    ) -> Option<Fault> {
        let (limits, out_of_memory) = (self.request.limits, self.program.ran_out_of_memory(ending));
        let (owed, has_printed) = owed.map_or((None, true), |(owed, has)| (Some(owed), has));
        let stopped_by_sanitizer = self.program.was_stopped_by_sanitizer(ending);
        fault_in(&Facts {
            ending,
            limits,
            allowed,
            has_printed,
            out_of_memory,
            stopped_by_sanitizer,
            owed,
            silence,
        })
    }

    /// Adds what a process used to the solution's totals.
    pub fn account_for(&self, ending: &Ending) {
        let mut timing = self.request.timing.lock();
        timing.cpu_seconds = timing.cpu_seconds.max(ending.cpu.as_secs_f64());
        timing.total_cpu_seconds += ending.cpu.as_secs_f64();
        timing.total_sleep_seconds += ending.sleep.as_secs_f64();
        timing.peak_memory_mib =
            timing.peak_memory_mib.max(ending.peak_memory as f64 / f64::from(1 << 20));
    }
}
