//! Drains a child's standard error and keeps its start and its end.

use crate::sandbox::Policy;
use crate::sandbox::ends::Ends;
use rustix::buffer::spare_capacity;
use rustix::io::ioctl_fionread;
use rustix::pipe::{PipeFlags, pipe_with};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

const PIPE_BYTES: usize = 64 << 10;

pub struct Drain {
    reader: OwnedFd,
    /// Held to the end, so that the child's exit does not wake the helper twice.
    writer: OwnedFd,
    ends: Ends,
}

impl Drain {
    pub fn new(policy: &Policy) -> io::Result<Drain> {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
        Ok(Drain { reader, writer, ends: Ends::for_program(policy) })
    }

    pub fn reader(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }

    pub fn writer(&self) -> BorrowedFd<'_> {
        self.writer.as_fd()
    }

    pub fn total(&self) -> u64 {
        self.ends.total()
    }

    /// Takes what the pipe holds now, and never waits.
    pub fn read(&mut self) -> io::Result<()> {
        if ioctl_fionread(&self.reader)? == 0 {
            return Ok(());
        }
        // The child can reopen this pipe and empty it first, so the read itself must not block.
        rustix::io::ioctl_fionbio(&self.reader, true)?;
        let mut bytes = Vec::with_capacity(PIPE_BYTES);
        let _ = rustix::io::read(&self.reader, spare_capacity(&mut bytes));
        self.ends.add(&bytes);
        Ok(())
    }

    pub fn finish(self) -> Vec<u8> {
        self.ends.finish()
    }
}
