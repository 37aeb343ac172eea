//! What a thread is doing, by the system call that it is in.

use super::procfs::ProcEntry;
use super::syscalls::legacy;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Working,
    AwaitingInput,
    /// Writing, polling with a timeout, or in a call that the kernel will not name.
    Blocked,
    /// In an explicit sleep, after which it may well move.
    Sleeping,
    WaitingWithTimeout,
    Waiting,
}

impl Activity {
    /// `input` is the inode of the program's input. A timer past `horizon` is as good as none.
    pub fn of(thread: &ProcEntry, input: Option<u64>, horizon: Duration) -> Activity {
        match thread.state() {
            Some('R') | None => return Activity::Working,
            // A wait for a disk is the host's time. The one other such wait is for a new thread to end.
            Some('D') if thread.system_call().is_some_and(|(call, _)| call == libc::SYS_clone) => {
                return Activity::Sleeping;
            }
            Some('D') => return Activity::Working,
            Some('S') => {}
            Some(_) => return Activity::Waiting,
        }
        let Some((call, arguments)) = thread.system_call() else { return Activity::Blocked };
        let is_input = |descriptor| input.is_some() && thread.pipe(descriptor) == input;
        let is = |modern, legacy| call == modern || Some(call) == legacy;
        let timed_if = |has_timeout| {
            if has_timeout { Activity::WaitingWithTimeout } else { Activity::Waiting }
        };
        // A poll's set is in the program's memory. Without a timeout, only input can end the wait.
        let polling = |descriptors: u64, has_timeout| match (descriptors, has_timeout) {
            (0, _) => Activity::Sleeping,
            (_, true) => Activity::Blocked,
            (_, false) => Activity::AwaitingInput,
        };
        match call {
            libc::SYS_read | libc::SYS_readv if is_input(arguments[0]) => Activity::AwaitingInput,
            libc::SYS_read | libc::SYS_readv => Activity::WaitingWithTimeout,
            libc::SYS_write | libc::SYS_writev => Activity::Blocked,
            libc::SYS_futex => timed_if(arguments[3] != 0),
            libc::SYS_wait4 | libc::SYS_waitid => Activity::Waiting,
            libc::SYS_ppoll => polling(arguments[1], arguments[2] != 0),
            _ if Some(call) == legacy::POLL => polling(arguments[1], arguments[2] as i32 >= 0),
            _ if is(libc::SYS_pselect6, legacy::SELECT) => polling(arguments[0], arguments[4] != 0),
            _ if is(libc::SYS_epoll_pwait, legacy::EPOLL_WAIT) => {
                let timeout = u64::try_from(arguments[3] as i32).map(Duration::from_millis);
                let has_timeout = timeout.is_ok_and(|timeout| timeout < horizon);
                match thread.watched_by(arguments[0]).into_iter().any(is_input) {
                    true => polling(1, has_timeout),
                    false => timed_if(has_timeout),
                }
            }
            _ => Activity::Sleeping,
        }
    }
}
