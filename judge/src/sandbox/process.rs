//! One running program.

use super::client::await_ending;
use super::wire::{Channel, Request};
use super::{Ending, Lines};
use crate::error::Result;

/// A read ends at the latest when the helper kills the program, so a dialogue needs no timer.
pub struct Process<'sandbox> {
    pub lines: Lines,
    /// Until the program has ended.
    pub(super) channel: Option<&'sandbox mut Channel>,
}

impl Process<'_> {
    /// Waits for the program to end, which `kill` brings about at once. Only the first call may.
    pub fn end(&mut self, kill: bool) -> Result<Ending> {
        let channel = self.channel.take().expect("a program ends once");
        if kill {
            let _ = channel.send(&Request::Stop, &[]);
        }
        await_ending(channel)
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        if self.channel.is_some() {
            let _ = self.end(true);
        }
    }
}
