//! One built program on trial, and how a conversation with one of its processes is held.

use super::verdict::{Facts, fault_in};
use super::{Fault, Limits, Settings, Timing, Verdict};
use crate::build::{Program, Symptom};
use crate::error::Result;
use crate::sandbox::{Cancel, Ending, Exit, Heard, Sandbox, TimeLimit};
use crate::text::excerpt;
use parking_lot::Mutex;
use std::time::Duration;

/// Told how far a run has come, and able to hold it up or end it. `()` does none of that.
pub trait Progress: Sync {
    /// That many more games or cases are to be judged.
    fn planned(&self, _count: usize) {}
    fn judged(&self, _count: usize) {}
    /// Called by each of the run's threads before it starts a process. Time spent here is free.
    fn await_turn(&self) {}
    /// Once this is cancelled, the run's processes end at once and the run gives an error.
    fn cancel(&self) -> Option<&Cancel> {
        None
    }
}

impl Progress for () {}

/// The judge's side of a protocol.
pub trait Conversation: Clone {
    /// What the judge says first, without the last newline.
    fn opening(&self) -> String;
    /// Judges one line, and gives the reply if it has one.
    fn hear(&mut self, line: &[u8]) -> Result<Option<&str>, Fault>;
    /// The judge has no more to say, and closes the solution's input.
    fn is_over(&self) -> bool;
    /// What would be missing if the solution stopped now, such as "3 pairs left".
    fn owed(&self) -> Option<String>;
    /// What to say of a solution that waits for input.
    fn explain_silence(&self) -> Fault;
}

/// How much more a solution may print. Only useful lines add to it.
#[derive(Clone)]
pub(super) struct Allowance(usize);

impl Default for Allowance {
    fn default() -> Self {
        Allowance(1 << 20)
    }
}

impl Allowance {
    const BYTES_PER_USEFUL_LINE: usize = 256;

    pub fn spend(&mut self, line: &[u8]) -> Result<(), Fault> {
        let left = self.0.checked_sub(line.len() + 1);
        self.0 = left.ok_or_else(|| {
            Verdict::OutputLimit.because("it printed far more white space than its lines need")
        })?;
        Ok(())
    }

    pub fn earn(&mut self) {
        self.0 = (self.0 + Self::BYTES_PER_USEFUL_LINE).min(Allowance::default().0);
    }
}

pub struct Trial<'a> {
    pub(super) program: &'a Program,
    pub(super) settings: &'a Settings,
    pub(super) limits: Limits,
    pub(super) progress: &'a dyn Progress,
    pub(super) timing: Mutex<Timing>,
}

/// How one process did.
pub(super) struct Hearing {
    pub fault: Option<Fault>,
    pub ending: Ending,
}

impl<'a> Trial<'a> {
    pub(super) fn sandbox(&self) -> Result<Sandbox<'a>> {
        self.program.sandbox(self.limits.memory_bytes(), self.progress.cancel())
    }

    /// Holds the conversation with a fresh process.
    pub(super) fn hold(
        &self,
        talk: &mut impl Conversation,
        sandbox: &mut Sandbox,
    ) -> Result<Hearing> {
        let unheard = talk.clone();
        let mut hearing = self.hold_once(talk, sandbox)?;
        // A signal from outside does not come again, and one that the program sent itself does.
        if hearing.ending.was_interrupted() {
            *talk = unheard;
            hearing = self.hold_once(talk, sandbox)?;
        }
        if hearing.fault.is_some() {
            self.program.check_whole()?;
        }
        Ok(hearing)
    }

    /// The limit for one process, or what is left of the total if that is less.
    fn allowed(&self) -> TimeLimit {
        let (own, total, used) =
            (TimeLimit::of(self.limits.cpu()), self.limits.total(), *self.timing.lock());
        let left = |limit: Duration, used| limit.saturating_sub(Duration::from_secs_f64(used));
        TimeLimit {
            cpu: own.cpu.min(left(total.cpu, used.total_cpu_seconds)),
            sleep: own.sleep.min(left(total.sleep, used.total_sleep_seconds)),
        }
    }

    /// All that the process wrote is judged before how it ended, and a fault is fixed before
    /// anything is closed or killed.
    fn hold_once(&self, talk: &mut impl Conversation, sandbox: &mut Sandbox) -> Result<Hearing> {
        self.progress.await_turn();
        let (allowed, mut has_printed) = (self.allowed(), false);
        let mut process = sandbox.start(allowed)?;
        process.say(&talk.opening());
        let fault = loop {
            if talk.is_over() {
                process.close_input();
            }
            let heard =
                match process.hear()? {
                    Heard::Line(line) => {
                        has_printed = true;
                        talk.hear(line)
                    }
                    Heard::End => break None,
                    Heard::LineTooLong => Err(Fault::line_too_long()),
                    Heard::InputIgnored => Err(Verdict::OutputLimit
                        .because("it keeps printing and never reads the replies")),
                };
            match heard {
                Ok(Some(reply)) => process.say(reply),
                Ok(None) => {}
                Err(fault) => break Some(fault),
            }
        };
        let hearing = if fault.is_some() {
            Hearing { fault, ending: process.stop()? }
        } else {
            let (ending, last_words) = process.wait()?;
            has_printed |= !last_words.is_empty();
            Hearing {
                fault: self.judge_ending(talk, &ending, &last_words, allowed, has_printed),
                ending,
            }
        };
        let mut timing = self.timing.lock();
        timing.cpu_seconds = timing.cpu_seconds.max(hearing.ending.cpu.as_secs_f64());
        timing.total_cpu_seconds += hearing.ending.cpu.as_secs_f64();
        timing.total_sleep_seconds += hearing.ending.sleep.as_secs_f64();
        timing.peak_memory_mib =
            timing.peak_memory_mib.max(hearing.ending.peak_memory as f64 / f64::from(1 << 20));
        Ok(hearing)
    }

    fn judge_ending(
        &self,
        talk: &mut impl Conversation,
        ending: &Ending,
        last_words: &[u8],
        allowed: TimeLimit,
        has_printed: bool,
    ) -> Option<Fault> {
        // A signal can cut a line short, so only a process that exited has a last line to judge.
        if matches!(ending.exit, Exit::Status(_))
            && let Err(fault) = talk.hear(last_words)
        {
            return Some(fault);
        }
        let silence = || match last_words.trim_ascii() {
            [] => talk.explain_silence(),
            words => Verdict::Idle
                .because(format!(
                    "it printed `{}` and then waited for input: end each move with a newline",
                    excerpt(words)
                ))
                .showing(Symptom::StrayOutput),
        };
        let out_of_memory = self.program.ran_out_of_memory(ending);
        let (limits, owed) = (self.limits, talk.owed());
        fault_in(&Facts {
            ending,
            limits,
            allowed,
            has_printed,
            out_of_memory,
            owed,
            silence: &silence,
        })
    }
}
