//! Passes bytes between a solution and its validator, and settles who failed first.
//!
//! That must not depend on which process the kernel ran first. So when a solution fails, the
//! validator gets all that it wrote but no end of input. If the validator then rejects, the wrong
//! output came before the failure. If it waits for more, the failure stands.

use super::dialogue::{Dialogue, Speaker};
use crate::error::{Blame, Result};
use crate::sandbox::{Ending, Overheard, Pair, Process, Side, Stance, Stop};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{self, Errno, retry_on_intr};
use std::collections::VecDeque;
use std::os::fd::{AsFd, OwnedFd};

pub const ACCEPTS: i32 = 42;
/// Room for a program that writes much before it reads: as much as the largest pipe has.
const MAX_UNREAD_BYTES: usize = 1 << 20;
const READ_BYTES: usize = 16 << 10;
const FAILED: &str = "cannot pass on a dialogue";

/// One direction of the dialogue.
pub struct Flow {
    from: Option<OwnedFd>,
    to: Option<OwnedFd>,
    unsent: VecDeque<u8>,
    /// The end of the output is not passed on.
    holds_end: bool,
    bytes: u64,
}

pub struct Relay<'a> {
    pub solution: Process<'a>,
    pub validator: Process<'a>,
    pub from_solution: Flow,
    pub from_validator: Flow,
    pub pair: &'a Pair,
    pub output_limit: u64,
    pub overheard: Option<Overheard>,
}

pub struct Relayed {
    pub solution: Ending,
    pub validator: Ending,
    pub solution_failed: bool,
    pub printed_too_much: bool,
    /// Each side had written all that the other could leave unread.
    pub was_jammed: bool,
    pub dialogue: Dialogue,
}

impl Flow {
    pub fn new(from: OwnedFd, to: OwnedFd) -> Result<Flow> {
        io::ioctl_fionbio(&to, true).blame_host(FAILED)?;
        Ok(Flow {
            from: Some(from),
            to: Some(to),
            unsent: VecDeque::new(),
            holds_end: false,
            bytes: 0,
        })
    }

    fn receive(
        &mut self,
        buffer: &mut [u8],
        by: Speaker,
        dialogue: &mut Dialogue,
    ) -> io::Result<()> {
        let Some(from) = &self.from else { return Ok(()) };
        match retry_on_intr(|| io::read(from, &mut *buffer))? {
            0 => self.from = None,
            count => {
                dialogue.add(by, &buffer[..count]);
                self.unsent.extend(&buffer[..count]);
                self.bytes += count as u64;
            }
        }
        Ok(())
    }

    fn send(&mut self) -> io::Result<()> {
        while let Some(to) = self.to.as_ref().filter(|_| !self.unsent.is_empty()) {
            match retry_on_intr(|| io::write(to, self.unsent.as_slices().0)) {
                Ok(sent) => drop(self.unsent.drain(..sent)),
                Err(Errno::AGAIN) => return Ok(()),
                // The reader has gone, which must not end the writer.
                Err(Errno::PIPE) => self.to = None,
                Err(other) => return Err(other),
            }
        }
        self.unsent.clear();
        if self.from.is_none() && !self.holds_end {
            self.to = None;
        }
        Ok(())
    }
}

impl Relay<'_> {
    /// Goes on until both have ended. `has_failed` judges how the solution did.
    pub fn run(mut self, has_failed: impl Fn(&Ending) -> bool) -> Result<Relayed> {
        let (mut solution, mut validator) = (None, None::<Ending>);
        let (mut dialogue, mut buffer) = (Dialogue::new(self.overheard.take()), [0; READ_BYTES]);
        let (mut solution_failed, mut was_jammed) = (false, false);
        self.from_solution.holds_end = true;
        loop {
            was_jammed |= solution.is_none() && self.is_jammed();
            let [solution_spoke, validator_spoke, solution_ended, validator_ended] = self.wait()?;
            for (flow, spoke, by) in [
                (&mut self.from_solution, solution_spoke, Speaker::Solution),
                (&mut self.from_validator, validator_spoke, Speaker::Validator),
            ] {
                let received =
                    if spoke { flow.receive(&mut buffer, by, &mut dialogue) } else { Ok(()) };
                received.and_then(|()| flow.send()).blame_host(FAILED)?;
            }
            if validator_ended {
                validator = Some(self.validator.end(false)?);
                self.pair.set(Side::Validator, Stance::Ended);
            }
            let printed_too_much = self.from_solution.bytes > self.output_limit;
            let is_settled = validator.as_ref().is_some_and(|it| it.status() != ACCEPTS);
            if solution.is_none() && (solution_ended || printed_too_much || is_settled) {
                let ending = solution.insert(self.solution.end(!solution_ended)?);
                solution_failed = has_failed(ending);
                // Neither side could go on, so the validator would never have seen the rest.
                if was_jammed && matches!(ending.stop, Some(Stop::Idle(_))) {
                    self.from_solution.unsent.clear();
                    self.from_solution.from = None;
                }
            }
            if printed_too_much {
                (self.from_solution.from, solution_failed) = (None, true);
            }
            if solution.is_some()
                && self.from_solution.from.is_none()
                && self.from_solution.holds_end
            {
                self.pair.set(
                    Side::Solution,
                    if solution_failed { Stance::Failed } else { Stance::Ended },
                );
                self.from_solution.holds_end = solution_failed;
                self.from_solution.send().blame_host(FAILED)?;
            }
            // Whether it printed too much is known only at the end of its output.
            if self.from_solution.from.is_none() || is_settled {
                match (solution, validator) {
                    (Some(solution), Some(validator)) => {
                        return Ok(Relayed {
                            solution,
                            validator,
                            solution_failed,
                            printed_too_much,
                            was_jammed,
                            dialogue,
                        });
                    }
                    other => (solution, validator) = other,
                }
            }
        }
    }

    fn is_jammed(&self) -> bool {
        [&self.from_solution, &self.from_validator]
            .iter()
            .all(|it| it.unsent.len() >= MAX_UNREAD_BYTES)
    }

    /// Says which of the two outputs have something, and which of the two programs have ended.
    fn wait(&self) -> Result<[bool; 4]> {
        let flows = [&self.from_solution, &self.from_validator];
        let has_ended = [&self.solution, &self.validator].map(|it| it.end_signal().is_none());
        let readable = [0, 1].map(|side| {
            let has_room = flows[side].unsent.len() < MAX_UNREAD_BYTES || has_ended[side];
            flows[side].from.as_ref().filter(|_| has_room).map(AsFd::as_fd)
        });
        let wanted =
            [readable[0], readable[1], self.solution.end_signal(), self.validator.end_signal()];
        let writable =
            flows.iter().filter(|flow| !flow.unsent.is_empty()).flat_map(|flow| &flow.to);
        let events = wanted.iter().flatten().map(|it| PollFd::new(it, PollFlags::IN));
        let mut events =
            Vec::from_iter(events.chain(writable.map(|to| PollFd::new(to, PollFlags::OUT))));
        retry_on_intr(|| poll(&mut events, None)).blame_host(FAILED)?;
        let mut happened = events.iter().map(|event| !event.revents().is_empty());
        Ok(wanted.map(|descriptor| descriptor.is_some() && happened.next() == Some(true)))
    }
}
