//! What the helper gives up once, so that every child starts without it.

use super::call::{Named, check};
use super::filter;
use crate::sandbox::Protection;
use crate::sandbox::protection::Guard;
use crate::sandbox::wire::Setup;
use rustix::fs::Mode;
use rustix::process::{self, Gid, Uid};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
use std::{fs, io, ptr};

/// Leaves the judge's terminal, descriptors and signal settings behind.
pub fn shed_inheritance(setup: &Setup, keep: BorrowedFd) -> io::Result<()> {
    // Neither is needed for a promise: without the second, orphans are reaped by someone else.
    let _ = thread::set_name(c"sandbox-helper");
    let _ = process::set_child_subreaper(Some(process::getpid()));
    leave_terminal(setup)?;
    process::umask(Mode::from_raw_mode(0o022));
    std::env::set_current_dir(&setup.folder).named("chdir")?;
    if !setup.guards.has(Guard::Inheritance) {
        return Ok(());
    }
    let names = fs::read_dir("/proc/self/fd")
        .named("reading /proc")?
        .flatten()
        .map(|entry| entry.file_name());
    let open: Vec<RawFd> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    // SAFETY: nothing in this process owns the inherited descriptors, and it has one thread
    // and needs no signal handler.
    unsafe {
        for descriptor in open.into_iter().filter(|open| *open > 2 && *open != keep.as_raw_fd()) {
            libc::close(descriptor);
        }
        for signal in 1..=libc::SIGRTMAX() {
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut none: libc::sigset_t = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        check(libc::sigprocmask(libc::SIG_SETMASK, &none, ptr::null_mut())).named("sigprocmask")?;
    }
    Ok(())
}

/// Out of the terminal's reach, the helper outlives a Ctrl-C and can clean up. A new session is the
/// last resort: the kernel would schedule it as a group apart from the referee, at a cost to each exchange.
fn leave_terminal(setup: &Setup) -> io::Result<()> {
    let detach = || match fs::File::open("/dev/tty") {
        // SAFETY: this request takes no argument.
        Ok(terminal) => unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TIOCNOTTY) == 0 },
        Err(error) => error.raw_os_error() == Some(libc::ENXIO),
    };
    if !setup.guards.has(Guard::Inheritance) || detach() {
        Ok(process::setpgid(None, None).named("setpgid")?)
    } else {
        Ok(process::setsid().map(drop).named("setsid")?)
    }
}

/// Drops every privilege and installs the shared system-call filters.
pub fn enter(setup: &Setup) -> io::Result<()> {
    if setup.protection == Protection::Off {
        return Ok(());
    }
    if setup.guards.has(Guard::Privileges) {
        if let Some(id) = setup.uid {
            let (uid, gid) = (Uid::from_raw(id), Gid::from_raw(id));
            thread::set_thread_groups(&[]).named("setgroups")?;
            thread::set_thread_res_gid(gid, gid, gid).named("setresgid")?;
            thread::set_thread_res_uid(uid, uid, uid).named("setresuid")?;
        }
        let none = CapabilitySet::empty();
        let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
        thread::set_capabilities(None, sets).named("capset")?;
    }
    // This also keeps root from regaining its capabilities at the next exec.
    thread::set_no_new_privs(true).named("prctl(PR_SET_NO_NEW_PRIVS)")?;
    filter::install_shared(setup).map_err(|cause| io::Error::other(format!("seccomp: {cause}")))
}
