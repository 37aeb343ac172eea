//! The judge's handle on one helper.

use super::cancel::{Cancel, hang_up};
use super::cores::{self, Pin};
use super::ends::Ends;
use super::protection::{Guard, Guards};
use super::wire::{Channel, Reply, Request, Setup};
use super::{
    Ending, Folder, HELPER_ARGUMENT, Lines, Overheard, Pair, Policy, Process, SYSTEM_PATH, Side,
    TimeLimit,
};
use crate::error::{Blame, Error, Result};
use rustix::pipe::{PipeFlags, pipe_with};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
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
    ends: Ends,
    /// For the next process, with the pipe to give it.
    overheard: Option<(Overheard, OwnedFd)>,
}

/// How one process differs from the program's others.
pub struct Start<'a> {
    pub limit: TimeLimit,
    /// After the command's own, and of at most 64 KiB together.
    pub arguments: &'a [String],
    pub input: BorrowedFd<'a>,
    /// Without one, what it prints counts as standard error.
    pub output: Option<BorrowedFd<'a>>,
    /// For one of two programs in a dialogue, which needs an `output`.
    pub pair: Option<(&'a Pair, Side)>,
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
        let (pin, ends) = (Pin::of_thread(), Ends::for_program(&setup.policy));
        let sandbox = Sandbox { channel, helper, folder, pin, ends, overheard: None };
        sandbox.channel.send(&setup, &[]).blame_host(FAILED)?;
        Ok(sandbox)
    }

    /// Has the next process that is started write its standard error to the judge.
    pub fn overhear(&mut self) -> Result<Overheard> {
        let (reader, writer) = self.pipe()?;
        let overheard = Overheard::new(reader, self.ends.anew()).blame_host(FAILED)?;
        Ok(self.overheard.insert((overheard, writer)).0.clone())
    }

    /// Starts the program with its input and output joined to the judge.
    pub fn start(&mut self, limit: TimeLimit) -> Result<(Process<'_>, Lines)> {
        let ((its_input, input), (output, its_output)) = (self.pipe()?, self.pipe()?);
        let lines = Lines::new(Some(input), output).blame_host(FAILED)?;
        let (input, output) = (its_input.as_fd(), Some(its_output.as_fd()));
        Ok((self.start_with(Start { limit, arguments: &[], input, output, pair: None }), lines))
    }

    pub fn start_with(&mut self, start: Start) -> Process<'_> {
        let Start { limit, arguments, input, output, pair } = start;
        let (pair, side) = pair.unzip();
        let (overheard, errors) = self.overheard.take().unzip();
        let descriptors =
            [Some(input), output, pair.map(AsFd::as_fd), errors.as_ref().map(AsFd::as_fd)];
        let (core, arguments) = (self.pin.core(), arguments.to_vec());
        let request =
            Request::Start { limit, core, arguments, side, is_overheard: errors.is_some() };
        // If the helper has given up, its reason is waiting as the reply.
        let _ = self.channel.send(&request, &Vec::from_iter(descriptors.into_iter().flatten()));
        Process { channel: Some(&mut self.channel), overheard }
    }

    /// Runs the program with no input. All that it prints counts as standard error.
    pub fn run(&mut self, limit: TimeLimit) -> Result<Ending> {
        let (core, arguments, side, is_overheard) = Default::default();
        let request = Request::Start { limit, core, arguments, side, is_overheard };
        let _ = self.channel.send(&request, &[]);
        await_ending(&mut self.channel)
    }

    /// The reading and the writing end of a pipe for this program.
    pub fn pipe(&self) -> Result<(OwnedFd, OwnedFd)> {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC).blame_host(FAILED)?;
        if let Some(uid) = self.folder.uid() {
            // Opening /dev/stdin checks the pipe's owner.
            fchown(&reader, Some(uid), None).blame_host(FAILED)?;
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
