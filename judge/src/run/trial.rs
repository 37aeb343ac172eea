//! One built program on trial, and how a conversation with one of its processes is held.

use super::verdict::{Facts, fault_in};
use super::{Fault, Limits, Settings, Timing, Verdict};
use crate::build::Program;
use crate::error::Result;
use crate::sandbox::{Cancel, Ending, Exit, Heard, Sandbox};
use crate::text::excerpt;
use parking_lot::Mutex;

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
pub trait Conversation {
    /// What the judge says first, without the last newline.
    fn opening(&self) -> String;
    /// Judges one line, and gives the reply if it has one.
    fn hear(&mut self, line: &[u8]) -> Result<Option<&str>, Fault>;
    /// The judge has no more to say, and closes the solution's input.
    fn is_over(&self) -> bool;
    /// What would be missing if the solution stopped now, such as "3 pairs left".
    fn owed(&self) -> Option<String>;
    /// Why a solution that waits for input has probably not been heard.
    fn explain_silence(&self, flush_hint: &str) -> String;
}

/// How much more a solution may print. Only useful lines add to it.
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

    /// Holds the conversation with a fresh process. All that the process wrote is judged before
    /// how it ended, and a fault is fixed before anything is closed or killed.
    pub(super) fn hold(
        &self,
        talk: &mut impl Conversation,
        sandbox: &mut Sandbox,
        limits: Limits,
    ) -> Result<Hearing> {
        self.progress.await_turn();
        let mut process = sandbox.start(limits.cpu())?;
        process.say(&talk.opening());
        let fault = loop {
            if talk.is_over() {
                process.close_input();
            }
            let heard =
                match process.hear()? {
                    Heard::Line(line) => talk.hear(line),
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
            Hearing { fault: self.judge_ending(talk, &ending, &last_words, limits), ending }
        };
        let mut timing = self.timing.lock();
        timing.cpu_seconds = timing.cpu_seconds.max(hearing.ending.cpu.as_secs_f64());
        timing.peak_memory_mib =
            timing.peak_memory_mib.max(hearing.ending.peak_memory as f64 / f64::from(1 << 20));
        Ok(hearing)
    }

    fn judge_ending(
        &self,
        talk: &mut impl Conversation,
        ending: &Ending,
        last_words: &[u8],
        limits: Limits,
    ) -> Option<Fault> {
        // A signal can cut a line short, so only a process that exited has a last line to judge.
        if matches!(ending.exit, Exit::Status(_))
            && let Err(fault) = talk.hear(last_words)
        {
            return Some(fault);
        }
        let silence = || match last_words.trim_ascii() {
            [] => talk.explain_silence(self.program.flush_hint()),
            words => format!(
                "it printed `{}` and then waited for input: end each move with a newline",
                excerpt(words)
            ),
        };
        let out_of_memory = self.program.ran_out_of_memory(ending);
        fault_in(&Facts { ending, limits, out_of_memory, owed: talk.owed(), silence: &silence })
    }
}
