//! A dialogue in lines with one running program.

use super::Ending;
use super::client::await_ending;
use super::wire::{Channel, Request};
use crate::error::{Blame, Result};
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{self, Errno, retry_on_intr};
use std::collections::VecDeque;
use std::os::fd::OwnedFd;

/// The longest line that a program may write.
pub const MAX_LINE_BYTES: usize = 64 << 10;
/// Room for a program that makes every flip of the largest game before it reads a reply.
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

/// The judge never blocks on a write, and a read ends at the latest when the helper
/// kills the program, so a dialogue needs no timer.
pub struct Process<'sandbox> {
    channel: &'sandbox mut Channel,
    input: Option<OwnedFd>,
    closing_input: bool,
    unsent: VecDeque<u8>,
    output: OwnedFd,
    received: Vec<u8>,
    consumed: usize,
    ended: bool,
}

impl<'sandbox> Process<'sandbox> {
    pub(super) fn new(channel: &'sandbox mut Channel, input: OwnedFd, output: OwnedFd) -> Self {
        Process {
            channel,
            input: Some(input),
            closing_input: false,
            unsent: VecDeque::new(),
            output,
            received: Vec::new(),
            consumed: 0,
            ended: false,
        }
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

    /// After [`Heard::End`]: waits for the program to end, and gives what followed its last newline.
    pub fn wait(mut self) -> Result<(Ending, Vec<u8>)> {
        self.ended = true;
        Ok((await_ending(self.channel)?, self.received.split_off(self.consumed)))
    }

    /// Kills the program.
    pub fn stop(mut self) -> Result<Ending> {
        self.kill()
    }

    fn kill(&mut self) -> Result<Ending> {
        self.ended = true;
        let _ = self.channel.send(&Request::Stop, &[]);
        await_ending(self.channel)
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
        self.received.drain(..self.consumed);
        self.consumed = 0;
        self.received.reserve(READ_BYTES);
        retry_on_intr(|| io::read(&self.output, spare_capacity(&mut self.received)))
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        if !self.ended {
            let _ = self.kill();
        }
    }
}
