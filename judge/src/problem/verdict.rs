//! The verdicts, and which one a process's ending earns.

use super::Limits;
use crate::compile::Symptom;
use crate::sandbox::{Ending, Exit, Idle, MAX_THREADS, Stop, TimeLimit};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    IllegalMove,
    ProtocolError,
    Unfinished,
    WrongAnswer,
    FlipLimit,
    Idle,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
}

/// A verdict other than `accepted`, with its cause in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub verdict: Verdict,
    pub message: String,
    pub symptom: Option<Symptom>,
    /// The program crashed, and did not just exit.
    pub is_by_signal: bool,
}

impl Fault {
    pub fn showing(self, symptom: Symptom) -> Fault {
        Fault { symptom: Some(symptom), ..self }
    }
}

impl Verdict {
    pub fn because(self, message: impl Into<String>) -> Fault {
        let symptom = match self {
            Verdict::CompileError => Some(Symptom::NoBuild),
            Verdict::ProtocolError => Some(Symptom::StrayOutput),
            Verdict::RuntimeError => Some(Symptom::Crash),
            _ => None,
        };
        Fault { verdict: self, message: message.into(), symptom, is_by_signal: false }
    }
}

/// What is known once a process has ended without writing anything wrong.
pub(super) struct Facts<'a> {
    pub ending: &'a Ending,
    pub limits: Limits,
    /// What this process had, which is less than `limits` give once the total runs low.
    pub allowed: TimeLimit,
    pub has_printed: bool,
    /// The language's runtime gave up for lack of heap.
    pub out_of_memory: bool,
    pub stopped_by_sanitizer: bool,
    /// What the solution still owed, such as "3 answers owed".
    pub owed: Option<String>,
    /// What to say of a solution that waits for input.
    pub silence: &'a dyn Fn() -> Fault,
}

const IN_ALL: &str = "in all, the total limit for a solution";

/// A limit comes before a crash, and a crash before `unfinished`: each causes the next.
pub(super) fn fault_in(facts: &Facts) -> Option<Fault> {
    let Facts { ending, limits, allowed, .. } = facts;
    let (own, total) = (TimeLimit::of(limits.cpu()), limits.total());
    let stopped = |stop| ending.stop == Some(stop);
    if stopped(Stop::Threads) {
        return Some(
            Verdict::MemoryLimit.because(format!("it started more than {MAX_THREADS} threads")),
        );
    }
    if stopped(Stop::Memory) || ending.peak_memory > limits.memory_bytes() || facts.out_of_memory {
        return Some(
            Verdict::MemoryLimit
                .because(format!("it needed more than {} MiB of memory", limits.memory_mib)),
        );
    }
    if stopped(Stop::Time) || ending.cpu > allowed.cpu {
        return Some(Verdict::TimeLimit.because(match allowed.cpu < own.cpu {
            true => format!("it used more than {} s of CPU time {IN_ALL}", total.cpu.as_secs_f64()),
            false => format!("it used more than {} s of CPU time", limits.cpu_seconds),
        }));
    }
    Some(match (ending.stop, ending.exit, &facts.owed) {
        (Some(Stop::Files), _, _) => Verdict::OutputLimit.because("it wrote too much to files"),
        (Some(Stop::Idle(Idle::OutputClosed)), _, Some(owed)) => {
            Verdict::Unfinished.because(format!("it closed its output with {owed}"))
        }
        (Some(Stop::Idle(Idle::AwaitingInput)), _, _) => (facts.silence)(),
        (Some(Stop::Idle(_)), _, _) => Verdict::Idle.because(match allowed.sleep < own.sleep {
            true => format!("it slept or was blocked for {} s {IN_ALL}", total.sleep.as_secs_f64()),
            false => format!(
                "it slept or was blocked for {} s without finishing",
                own.sleep.as_secs_f64()
            ),
        }),
        (Some(Stop::Noise), _, _) => {
            Verdict::OutputLimit.because("it printed more than can be judged in time")
        }
        _ if facts.stopped_by_sanitizer && ending.exit != Exit::Status(0) => Verdict::RuntimeError
            .because("a sanitizer found a fault in it")
            .showing(Symptom::SanitizerReport),
        (_, Exit::Signal(signal), _) => {
            Fault { is_by_signal: true, ..Verdict::RuntimeError.because(describe_signal(signal)) }
        }
        (_, Exit::Status(0), Some(owed)) if !facts.has_printed => Verdict::Unfinished
            .because(format!("it exited with {owed}, and printed nothing"))
            .showing(Symptom::Silent),
        (_, Exit::Status(0), Some(owed)) => {
            Verdict::Unfinished.because(format!("it exited with {owed}"))
        }
        (_, Exit::Status(0), None) => return None,
        (_, Exit::Status(status), owed) => {
            let symptom = if owed.is_none() { Symptom::BadStatus } else { Symptom::Crash };
            Verdict::RuntimeError
                .because(format!("it exited with status {status}, not 0"))
                .showing(symptom)
        }
    })
}

fn describe_signal(signal: i32) -> String {
    let (name, meaning) = match signal {
        libc::SIGSEGV => {
            ("SIGSEGV", "it touched memory that is not its own, often by an index out of range")
        }
        libc::SIGBUS => ("SIGBUS", "it touched memory that is not there"),
        libc::SIGABRT => {
            ("SIGABRT", "it aborted, often on a failed assertion or an uncaught exception")
        }
        libc::SIGFPE => ("SIGFPE", "usually an integer division by zero"),
        libc::SIGILL | libc::SIGTRAP => {
            ("an illegal instruction", "often a function that ends without its `return`")
        }
        libc::SIGSYS => {
            ("SIGSYS", "it killed itself, or made a system call of another architecture")
        }
        _ => return format!("it was ended by signal {signal}"),
    };
    format!("it crashed with {name}: {meaning}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn each_ending_has_one_verdict() {
        use Verdict::*;
        let (killed, crashed, done) =
            (Exit::Signal(libc::SIGKILL), Exit::Signal(libc::SIGSEGV), Exit::Status(0));
        let idle = |kind| Some(Stop::Idle(kind));
        let table = [
            (None, done, 2000, 256, false, None),
            (None, done, 0, 1, true, Some(Unfinished)),
            (None, done, 2001, 1, false, Some(TimeLimit)),
            (None, done, 0, 257, false, Some(MemoryLimit)),
            (None, Exit::Status(1), 0, 1, false, Some(RuntimeError)),
            (None, crashed, 0, 1, true, Some(RuntimeError)),
            (None, crashed, 2001, 257, true, Some(MemoryLimit)),
            (None, killed, 0, 1, true, Some(RuntimeError)),
            (Some(Stop::Time), killed, 0, 1, true, Some(TimeLimit)),
            (Some(Stop::Memory), killed, 0, 1, true, Some(MemoryLimit)),
            (Some(Stop::Threads), killed, 0, 1, true, Some(MemoryLimit)),
            (Some(Stop::Files), done, 0, 1, false, Some(OutputLimit)),
            (Some(Stop::Noise), killed, 0, 1, true, Some(OutputLimit)),
            (idle(super::Idle::AwaitingInput), killed, 0, 1, true, Some(Idle)),
            (idle(super::Idle::Asleep), killed, 0, 1, false, Some(Idle)),
            (idle(super::Idle::OutputClosed), killed, 0, 1, true, Some(Unfinished)),
            (idle(super::Idle::OutputClosed), killed, 0, 1, false, Some(Idle)),
        ];
        for (stop, exit, millis, mib, owes, expected) in table {
            let cpu = Duration::from_millis(millis);
            let ending = Ending {
                exit,
                stop,
                cpu,
                sleep: Duration::ZERO,
                peak_memory: mib << 20,
                stderr: Vec::new(),
                stderr_bytes: 0,
            };
            let facts = Facts {
                ending: &ending,
                limits: Limits { cpu_seconds: 2.0, memory_mib: 256, total_cpu_seconds: None },
                allowed: super::TimeLimit::of(Duration::from_secs(2)),
                has_printed: true,
                out_of_memory: false,
                stopped_by_sanitizer: false,
                owed: owes.then(String::new),
                silence: &|| Idle.because(""),
            };
            assert_eq!(fault_in(&facts).map(|fault| fault.verdict), expected, "{ending:?}");
        }
    }
}
