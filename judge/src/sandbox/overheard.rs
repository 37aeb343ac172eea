//! A program's standard error, read by the judge so that it can tell when each part was written.

use super::Ending;
use super::ends::Ends;
use parking_lot::Mutex;
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::{io, mem, thread};

const PIPE_BYTES: usize = 64 << 10;
/// Of what is written between two looks, and in all.
const MOST_AT_ONCE: usize = 4 << 10;
const MOST_IN_ALL: usize = 1 << 20;

#[derive(Clone)]
pub struct Overheard(Arc<Shared>);

struct Shared {
    pipe: OwnedFd,
    heard: Mutex<Heard>,
}

struct Heard {
    ends: Ends,
    untaken: Vec<u8>,
    is_cut: bool,
    room: usize,
}

impl Overheard {
    /// A thread keeps the pipe from filling, and ends with the last writer.
    pub(super) fn new(pipe: OwnedFd, ends: Ends) -> io::Result<Overheard> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        let heard = Heard { ends, untaken: Vec::new(), is_cut: false, room: MOST_IN_ALL };
        let shared = Arc::new(Shared { pipe, heard: Mutex::new(heard) });
        let own = shared.clone();
        thread::Builder::new().spawn(move || {
            let wait = || poll(&mut [PollFd::new(&own.pipe, PollFlags::IN)], None);
            while retry_on_intr(wait).is_ok() && own.catch_up() {}
        })?;
        Ok(Overheard(shared))
    }

    /// What it has written since the last call. That is certain while it waits for a reply.
    pub fn take(&self) -> Vec<u8> {
        self.0.catch_up();
        let mut heard = self.0.heard.lock();
        let mut bytes = mem::take(&mut heard.untaken);
        if mem::take(&mut heard.is_cut) && !bytes.is_empty() {
            let note = if heard.room == 0 { "\n[no more is kept]\n" } else { "\n[...]\n" };
            bytes.extend(note.as_bytes());
        }
        bytes
    }

    /// Gives the ending the standard error that the helper did not see.
    pub(super) fn complete(&self, ending: Ending) -> Ending {
        self.0.catch_up();
        let mut heard = self.0.heard.lock();
        let anew = heard.ends.anew();
        let ends = mem::replace(&mut heard.ends, anew);
        Ending { stderr_bytes: ends.total(), stderr: ends.finish(), ..ending }
    }
}

impl Shared {
    /// Takes what the pipe holds now, and says whether more may come.
    fn catch_up(&self) -> bool {
        let (mut heard, mut bytes) = (self.heard.lock(), Vec::with_capacity(PIPE_BYTES));
        let read = rustix::io::read(&self.pipe, spare_capacity(&mut bytes));
        heard.ends.add(&bytes);
        let kept = bytes.len().min(MOST_AT_ONCE - heard.untaken.len()).min(heard.room);
        heard.untaken.extend(&bytes[..kept]);
        heard.room -= kept;
        heard.is_cut |= kept < bytes.len();
        matches!(read, Ok(1..) | Err(Errno::AGAIN | Errno::INTR))
    }
}
