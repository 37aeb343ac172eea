//! A dialogue in lines over two pipes.

use crate::error::{Blame, Result};
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::{self, Errno, retry_on_intr};
use std::collections::VecDeque;
use std::os::fd::OwnedFd;

/// The longest line that a program may write.
pub const MAX_LINE_BYTES: usize = 64 << 10;
/// Room for a program that writes all its lines before it reads a reply.
const MAX_UNREAD_BYTES: usize = 16 << 20;
const READ_BYTES: usize = 16 << 10;

pub enum Heard<'a> {
    /// A line without its newline.
    Line(&'a [u8]),
    /// The output was closed, by the program or by its end.
    End,
    LineTooLong,
    /// The program keeps writing, and leaves what the judge says unread.
    InputIgnored,
}

/// What is said waits in a queue, so a program that prints ahead of its reading cannot block it.
pub struct Lines {
    input: Option<OwnedFd>,
    closing_input: bool,
    /// Once the input is closed, a silence this long counts as the end of the output.
    pub patience: Option<Timespec>,
    unsent: VecDeque<u8>,
    output: OwnedFd,
    received: Vec<u8>,
    consumed: usize,
}

impl Lines {
    /// Takes the far ends of a program's input, if it listens, and of its output.
    pub fn new(input: Option<OwnedFd>, output: OwnedFd) -> io::Result<Lines> {
        input.iter().try_for_each(|input| fcntl_setfl(input, OFlags::NONBLOCK))?;
        let (unsent, received) = Default::default();
        let (closing_input, patience, consumed) = (false, None, 0);
        Ok(Lines { input, closing_input, patience, unsent, output, received, consumed })
    }

    /// Queues a line. It is sent when the judge next has to wait.
    pub fn say(&mut self, line: &str) {
        if self.input.is_some() {
            self.unsent.extend(line.as_bytes());
            self.unsent.push_back(b'\n');
        }
    }

    /// Closes the program's input after the lines already queued.
    pub fn close_input(&mut self) {
        self.closing_input = true;
    }

    pub fn hear(&mut self) -> Result<Heard<'_>> {
        let mut searched = 0;
        loop {
            let unread = &self.received[self.consumed..];
            let newline = unread[searched..].iter().position(|byte| *byte == b'\n');
            searched = newline.map_or(unread.len(), |offset| searched + offset);
            if searched > MAX_LINE_BYTES {
                return Ok(Heard::LineTooLong);
            }
            if newline.is_some() {
                let start = self.consumed;
                self.consumed += searched + 1;
                return Ok(Heard::Line(&self.received[start..start + searched]));
            }
            if self.unsent.len() > MAX_UNREAD_BYTES {
                return Ok(Heard::InputIgnored);
            }
            if self.exchange().blame_host("cannot read a solution's output")? == 0 {
                return Ok(Heard::End);
            }
        }
    }

    /// After [`Heard::End`]: what followed the last newline.
    pub fn last_words(&self) -> &[u8] {
        &self.received[self.consumed..]
    }

    /// Sends what the pipe will take, then waits for output.
    fn exchange(&mut self) -> io::Result<usize> {
        while let Some(input) = self.input.as_ref().filter(|_| !self.unsent.is_empty()) {
            match io::write(input, self.unsent.as_slices().0) {
                Ok(sent) => drop(self.unsent.drain(..sent)),
                Err(Errno::AGAIN | Errno::INTR) => {
                    let mut pipes = [
                        PollFd::new(&self.output, PollFlags::IN),
                        PollFd::new(input, PollFlags::OUT),
                    ];
                    retry_on_intr(|| poll(&mut pipes, None))?;
                    if !pipes[0].revents().is_empty() {
                        break;
                    }
                }
                // It has stopped listening, but what it wrote is still to be judged.
                Err(Errno::PIPE) => {
                    self.input = None;
                    self.unsent.clear();
                }
                Err(other) => return Err(other),
            }
        }
        if self.closing_input && self.unsent.is_empty() {
            self.input = None;
        }
        if let Some(patience) = self.patience.filter(|_| self.closing_input && self.input.is_none())
            && retry_on_intr(|| {
                poll(&mut [PollFd::new(&self.output, PollFlags::IN)], Some(&patience))
            })? == 0
        {
            return Ok(0);
        }
        self.received.drain(..self.consumed);
        self.consumed = 0;
        self.received.reserve(READ_BYTES);
        retry_on_intr(|| io::read(&self.output, spare_capacity(&mut self.received)))
    }
}
