//! The judge's handle on one helper.

use super::cancel::{Cancel, hang_up};
use super::cores::{self, Pin};
use super::protection::{Guard, Guards};
use super::wire::{Channel, Reply, Request, Setup};
use super::{Ending, Folder, HELPER_ARGUMENT, Lines, Policy, Process, SYSTEM_PATH, TimeLimit};
use crate::error::{Blame, Error, Result};
use rustix::pipe::{PipeFlags, pipe_with};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::{fs::fchown, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const FAILED: &str = "the sandbox failed";

/// Runs fresh copies of one program, one at a time, from the thread that made it.
pub struct Sandbox<'folder> {
    channel: Channel,
    helper: Child,
    folder: &'folder Folder,
    pin: Pin,
}

impl<'folder> Sandbox<'folder> {
    /// The helper is this same executable, so its `main` must call [`super::serve_as_helper`].
    pub fn new(policy: Policy, folder: &'folder Folder, cancel: Option<&Cancel>) -> Result<Self> {
        let setup = Setup {
            hidden: copies_of_the_judge(&policy),
            policy,
            folder: folder.path().to_owned(),
            protection: folder.protection(),
            uid: folder.uid(),
            guards: Guards::from_environment(),
            allowed_cores: cores::ALLOWED.clone(),
            referee: (std::process::id(), rustix::thread::gettid().as_raw_nonzero().get() as u32),
        };
        let (channel, far_end) = Channel::open().blame_host(FAILED)?;
        cancel.inspect(|cancel| cancel.cover(&channel.socket));
        let mut command = Command::new("/proc/self/exe");
        // The name keeps `pkill judge` from killing the process that cleans up after the judge.
        command.arg0("sandbox-helper").arg(HELPER_ARGUMENT);
        command.stdin(far_end).stdout(Stdio::null()).stderr(Stdio::null());
        if setup.guards.has(Guard::Inheritance) {
            command.env_clear();
        }
        let helper = command.spawn().blame_host("cannot start the sandbox's helper")?;
        let sandbox = Sandbox { channel, helper, folder, pin: Pin::default() };
        sandbox.channel.send(&setup, &[]).blame_host(FAILED)?;
        Ok(sandbox)
    }

    /// Starts the program with its input and output joined to the judge.
    pub fn start(&mut self, limit: TimeLimit) -> Result<Process<'_>> {
        let (its_input, input) = self.pipe().blame_host(FAILED)?;
        let (output, its_output) = self.pipe().blame_host(FAILED)?;
        let lines = Lines::new(Some(input), output).blame_host(FAILED)?;
        let request = Request::Start { limit, core: self.pin.core() };
        // If the helper has given up, its reason is waiting as the reply.
        let _ = self.channel.send(&request, &[its_input.as_fd(), its_output.as_fd()]);
        Ok(Process { lines, channel: Some(&mut self.channel) })
    }

    /// Runs the program with no input. All that it prints counts as standard error.
    pub fn run(&mut self, limit: TimeLimit) -> Result<Ending> {
        let _ = self.channel.send(&Request::Start { limit, core: None }, &[]);
        await_ending(&mut self.channel)
    }

    fn pipe(&self) -> io::Result<(OwnedFd, OwnedFd)> {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
        if let Some(uid) = self.folder.uid() {
            // Opening /dev/stdin checks the pipe's owner.
            fchown(&reader, Some(uid), None)?;
        }
        Ok((reader, writer))
    }
}

/// The judge can solve its own tasks, and holds sample solutions.
fn copies_of_the_judge(policy: &Policy) -> Vec<PathBuf> {
    let folders =
        SYSTEM_PATH.split(':').map(Path::new).chain(policy.readable.iter().map(AsRef::as_ref));
    let installed = folders.map(|folder| folder.join(env!("CARGO_PKG_NAME")));
    let all = installed.chain(std::env::current_exe()).filter(|path| path.is_file());
    let is_judge = |path: &PathBuf| !policy.readable.contains(path);
    all.flat_map(|path| path.canonicalize()).filter(is_judge).collect()
}

pub(super) fn await_ending(channel: &mut Channel) -> Result<Ending> {
    let (reply, _) = channel.receive::<Reply>().blame_host(FAILED)?;
    reply.map_err(Error::Host)
}

impl Drop for Sandbox<'_> {
    fn drop(&mut self) {
        hang_up(&self.channel.socket);
        let _ = self.helper.wait();
    }
}
