//! Drains a child's standard error and keeps its start and its end.

use crate::sandbox::Role;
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
    kept: Vec<u8>,
    head: usize,
    tail: usize,
    total: u64,
}

impl Drain {
    pub fn new(role: Role) -> io::Result<Drain> {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
        // A compiler's first words matter most, and a crashing program's last.
        let (head, tail) = match role {
            Role::Compiler => (62 << 10, 2 << 10),
            Role::Solution | Role::Validator => (1 << 10, 3 << 10),
        };
        Ok(Drain { reader, writer, kept: Vec::new(), head, tail, total: 0 })
    }

    pub fn reader(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }

    pub fn writer(&self) -> BorrowedFd<'_> {
        self.writer.as_fd()
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// Takes what the pipe holds now, and never waits.
    pub fn read(&mut self) -> io::Result<()> {
        if ioctl_fionread(&self.reader)? == 0 {
            return Ok(());
        }
        // The child can reopen this pipe and empty it first, so the read itself must not block.
        rustix::io::ioctl_fionbio(&self.reader, true)?;
        self.kept.reserve(PIPE_BYTES);
        self.total +=
            rustix::io::read(&self.reader, spare_capacity(&mut self.kept)).unwrap_or(0) as u64;
        if self.kept.len() > self.head + self.tail {
            self.kept.drain(self.head..self.kept.len() - self.tail);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Vec<u8> {
        if self.total > self.kept.len() as u64 {
            self.kept.splice(self.head..self.head, *b"\n[...]\n");
        }
        self.kept
    }
}
