//! Whether the host, and not the program, may be why a process failed.
//!
//! A program can print any complaint, so a sign counts only if the host bears it out.

use super::rlimits;
use crate::sandbox::wire::Setup;
use crate::sandbox::{Ending, Exit, Role};
use rustix::process::{self, Pid, Resource, WaitOptions};
use std::io::{self, Write};
use std::path::Path;

/// More than any runtime or compiler starts by itself.
const SPARE_PROCESSES: usize = 32;
/// A disk that cannot take this many more files of a mebibyte is full.
const SPARE_FILES: usize = 32;

/// The host's fault in words, if there is one.
pub fn behind(ending: &Ending, setup: &Setup) -> Option<String> {
    // A validator's status is its judgement.
    let has_judged = setup.policy.role == Role::Validator && matches!(ending.status(), 42 | 43);
    if ending.stop.is_some() || ending.succeeded() || has_judged {
        return None;
    }
    let says = |signs: &[&str]| signs.iter().any(|words| ending.says(words));
    let ended_by = |signal| ending.exit == Exit::Signal(signal);
    let is_short = |resource, needed| rlimits::of_host(resource) < needed;
    let is_cut = |resource| {
        let wanted = rlimits::wanted(setup).into_iter().find(|wanted| wanted.0 == resource);
        wanted.is_some_and(|(_, _, amount)| is_short(resource, amount))
    };
    let may_lack_memory = matches!(ending.exit, Exit::Signal(_)) || says(&["emory", "alloc"]);
    let cause = if ended_by(libc::SIGKILL) {
        "something outside the judge killed a program, perhaps for want of memory"
    } else if is_cut(Resource::Fsize)
        && (ended_by(libc::SIGXFSZ) || says(&["ile size limit", "ile too large", "SIGXFSZ"]))
    {
        "the limit on the size of a file is too low (ulimit -f)"
    } else if is_cut(Resource::Nofile) && says(&["oo many open files"]) {
        "the limit on open files is too low (ulimit -n)"
    } else if may_lack_memory
        && (is_cut(Resource::Data) || is_short(Resource::As, rlimits::private_mappings(setup)))
    {
        "the limit on memory is too low (ulimit -v or -d)"
    } else if ended_by(libc::SIGSEGV) && is_short(Resource::Stack, ending.peak_memory) {
        "the limit on the stack is too low (ulimit -s)"
    } else if !has_room_for_processes() {
        "too few processes and threads can be started (ulimit -u)"
    } else if setup.policy.may_write() && says(&["o space left", "quota exceeded"]) {
        let folder = setup.policy.writable.as_ref().map_or(&setup.folder, |quota| &quota.folder);
        let what = if setup.policy.role == Role::Compiler { "build" } else { "file" };
        return check_disk(folder).err().map(|cause| format!("cannot write a {what}: {cause}"));
    } else {
        return None;
    };
    Some(cause.to_owned())
}

/// A child counts against the limit until it is reaped.
fn has_room_for_processes() -> bool {
    let _ = rlimits::set(Resource::Nproc, rlimits::within_host(Resource::Nproc, u64::MAX));
    // SAFETY: the helper has one thread, and the child only exits.
    let start = |_| match unsafe { libc::fork() } {
        0 => unsafe { libc::_exit(0) },
        pid => Pid::from_raw(pid.max(0)),
    };
    let children: Vec<Pid> = (0..SPARE_PROCESSES).map_while(start).collect();
    for child in &children {
        let _ = process::waitpid(Some(*child), WaitOptions::empty());
    }
    children.len() == SPARE_PROCESSES
}

fn check_disk(folder: &Path) -> io::Result<()> {
    let content = vec![1; 1 << 20];
    let write = |_| {
        tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&content).map(|()| file))
    };
    (0..SPARE_FILES).map(write).collect::<io::Result<Vec<_>>>().map(drop)
}
