//! Wakes the helper when a child ends. A pidfd would do, but gVisor and old kernels have none.

use super::call::{Named, check};
use rustix::process::{self, Pid, WaitId, WaitIdOptions};
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, OwnedFd};
use std::{io, mem, ptr};

/// Readable once any child has changed its state.
pub struct Exits(OwnedFd);

impl Exits {
    /// Blocks SIGCHLD, which each child must undo with [`unblock_in_child`].
    pub fn new() -> io::Result<Exits> {
        mask(libc::SIG_BLOCK).named("sigprocmask")?;
        let flags = libc::SFD_CLOEXEC | libc::SFD_NONBLOCK;
        // SAFETY: the set outlives the call, and nothing else owns the new descriptor.
        unsafe {
            let descriptor = check(libc::signalfd(-1, &child_signal(), flags)).named("signalfd")?;
            Ok(Exits(OwnedFd::from_raw_fd(descriptor)))
        }
    }

    /// Leaves the child to be reaped.
    pub fn has_ended(&self, child: Pid) -> io::Result<bool> {
        let _ = rustix::io::read(&self.0, &mut [0; size_of::<libc::signalfd_siginfo>()]);
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(child), options).named("waitid")?.is_some())
    }
}

impl AsFd for Exits {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

pub fn unblock_in_child() -> io::Result<()> {
    mask(libc::SIG_UNBLOCK)
}

fn mask(how: libc::c_int) -> io::Result<()> {
    // SAFETY: the set outlives the call.
    check(unsafe { libc::sigprocmask(how, &child_signal(), ptr::null_mut()) }).map(drop)
}

fn child_signal() -> libc::sigset_t {
    // SAFETY: a set is plain bits, and all zeroes is the empty one.
    unsafe {
        let mut set = mem::zeroed();
        libc::sigaddset(&mut set, libc::SIGCHLD);
        set
    }
}
