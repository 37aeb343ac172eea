//! One running program.

use super::client::await_ending;
use super::wire::{Channel, Request};
use super::{Ending, Overheard};
use crate::error::Result;
use std::os::fd::{AsFd, BorrowedFd};

/// A read ends at the latest when the helper kills the program, so a dialogue needs no timer.
pub struct Process<'sandbox> {
    /// Until the program has ended.
    pub(super) channel: Option<&'sandbox mut Channel>,
    pub(super) overheard: Option<Overheard>,
}

impl Process<'_> {
    /// Readable once the program has ended, until [`Process::end`] is called.
    pub fn end_signal(&self) -> Option<BorrowedFd<'_>> {
        self.channel.as_deref().map(AsFd::as_fd)
    }

    /// Waits for the program to end, which `kill` brings about at once. Only the first call may.
    pub fn end(&mut self, kill: bool) -> Result<Ending> {
        let channel = self.channel.take().expect("a program ends once");
        if kill {
            let _ = channel.send(&Request::Stop, &[]);
        }
        let ending = await_ending(channel)?;
        Ok(self.overheard.iter().fold(ending, |ending, heard| heard.complete(ending)))
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        if self.channel.is_some() {
            let _ = self.end(true);
        }
    }
}
