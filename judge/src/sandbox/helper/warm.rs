//! An interpreter that starts once, runs none of the solution's code, and forks for each process.
//!
//! It forks with `CLONE_PARENT`, so each copy is the helper's child like any other. The copy
//! enters its own Landlock domain and installs the per-process filter before the solution runs.

use super::filter::OwnProcessFilter;
use super::spawn::Spawner;
use crate::sandbox::wire::{Channel, Setup};
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{self, Pid, Signal, WaitOptions};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};

pub struct WarmInterpreter {
    pid: Pid,
    channel: Channel,
}

impl WarmInterpreter {
    /// `None` if the interpreter cannot do this job; processes then start cold.
    pub fn start(setup: &Setup, spawner: &mut Spawner) -> Option<Self> {
        let command = setup.policy.warm_command.as_ref()?;
        let (channel, far_end) = Channel::open().ok()?;
        // An interpreter fits its streams to what it finds at its start, and each copy gets pipes.
        let (input, output) = pipe_with(PipeFlags::CLOEXEC).ok()?;
        let stdio = [input.as_fd(), output.as_fd(), output.as_fd()];
        let pid = spawner.spawn_trusted(command, stdio, far_end.as_fd()).ok()?;
        drop(far_end);
        let mut warm = WarmInterpreter { pid, channel };
        // The interpreter needs no table of its own for this architecture.
        let numbers = [
            libc::SYS_clone,
            libc::SYS_prctl,
            libc::SYS_landlock_restrict_self,
            libc::SYS_seccomp,
            spawner.ruleset.as_ref().map_or(-1, |ruleset| ruleset.as_raw_fd().into()),
            OwnProcessFilter::PID_INSTRUCTION as libc::c_long,
        ];
        let mut briefing: Vec<u8> =
            numbers.iter().flat_map(|number| number.to_ne_bytes()).collect();
        briefing.extend(spawner.filter.iter().flat_map(OwnProcessFilter::bytes));
        warm.channel.send_bytes(&briefing, &[]).ok()?;
        warm.channel.receive_bytes().ok()?;
        Some(warm)
    }

    pub fn pid(&self) -> Pid {
        self.pid
    }

    /// The copy takes on the `variables` once it is confined.
    pub fn fork(
        &mut self,
        stdio: [BorrowedFd; 3],
        variables: &[(String, String)],
        arguments: &[String],
    ) -> io::Result<Pid> {
        let mut request = "fork".to_owned();
        request.extend(variables.iter().map(|(name, value)| format!("\n{name}={value}")));
        request.extend(arguments.iter().map(|word| format!("\0{word}")));
        self.channel.send_bytes(request.as_bytes(), &stdio)?;
        let (reply, _) = self.channel.receive_bytes()?;
        let pid = Pid::from_raw(reply.try_into().map_or(0, i32::from_ne_bytes).max(0));
        let pid = pid.ok_or_else(|| io::Error::other("the interpreter could not fork"))?;
        // The copy does this too; whichever is first, the group exists before it can be killed.
        let _ = process::setpgid(Some(pid), Some(pid));
        Ok(pid)
    }
}

impl Drop for WarmInterpreter {
    fn drop(&mut self) {
        let _ = process::kill_process(self.pid, Signal::KILL);
        let _ = process::waitpid(Some(self.pid), WaitOptions::empty());
    }
}
