//! What each of two programs in a dialogue is doing, for the other's helper to read.
//!
//! Without it, a solution that waits while its validator thinks would look idle.

use rustix::fs::{MemfdFlags, memfd_create};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;

const CELL_BYTES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Solution,
    Validator,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    /// At work, or asleep of its own accord. Zeroes read as this.
    #[default]
    Busy,
    /// Waiting for the other, though a timer may end that.
    Waiting,
    /// Only input can wake it, and has not since the judge's thread went to sleep this often.
    Stuck {
        referee_naps: u64,
    },
    Ended,
    /// It ended badly, and the other's input is kept open to see whether it needs more.
    Failed,
}

/// A small file in memory, which the judge and both helpers hold, and neither program.
pub struct Pair(File);

impl Pair {
    pub fn new() -> io::Result<Pair> {
        Ok(memfd_create("pair", MemfdFlags::CLOEXEC)?.into())
    }

    /// Forgets the last dialogue.
    pub fn reset(&self) -> io::Result<()> {
        self.0.write_all_at(&[0; 2 * CELL_BYTES], 0)
    }

    pub fn set(&self, side: Side, stance: Stance) {
        let mut cell = [0; CELL_BYTES];
        postcard::to_slice(&stance, &mut cell).expect("a stance fits its cell");
        // `reset` has made the room.
        let _ = self.0.write_all_at(&cell, offset(side));
    }

    pub(super) fn get(&self, side: Side) -> Stance {
        let mut cell = [0; CELL_BYTES];
        let _ = self.0.read_exact_at(&mut cell, offset(side));
        postcard::from_bytes(&cell).unwrap_or_default()
    }
}

fn offset(side: Side) -> u64 {
    side as u64 * CELL_BYTES as u64
}

impl From<OwnedFd> for Pair {
    fn from(descriptor: OwnedFd) -> Pair {
        Pair(descriptor.into())
    }
}

impl AsFd for Pair {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
