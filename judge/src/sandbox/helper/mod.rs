//! The helper process. It is small, so a child inherits no large peak size; it takes
//! the costly filters once; and it ends its child when the judge is gone.

mod activity;
mod call;
mod confine;
mod exits;
mod filter;
mod idle;
mod procfs;
mod rlimits;
mod ruleset;
mod shortage;
mod spawn;
mod stderr;
mod syscalls;
mod warm;
mod watch;

use super::wire::{Channel, Reply, Request, Setup};
use super::{Pair, cores};
use exits::Exits;
use idle::{IdleWatch, Pipes};
use spawn::Spawner;
use std::io;
use std::os::fd::AsFd;
use std::process::ExitCode;
use stderr::Drain;
use warm::WarmInterpreter;

/// The first argument that makes the executable a helper.
pub const HELPER_ARGUMENT: &str = "--sandbox-helper";

/// Serves the judge at the other end of standard input until it hangs up.
pub fn serve_as_helper() -> ExitCode {
    let Ok(socket) = io::stdin().as_fd().try_clone_to_owned() else { return ExitCode::FAILURE };
    let mut judge = Channel::new(socket);
    let Err(error) = serve(&mut judge);
    let _ = judge.send(&Reply::Err(format!("the sandbox failed: {error}")), &[]);
    ExitCode::SUCCESS
}

fn serve(judge: &mut Channel) -> io::Result<std::convert::Infallible> {
    let (setup, _) = judge.receive::<Setup>()?;
    confine::shed_inheritance(&setup, judge.as_fd())?;
    cores::confine_to(None, &setup.allowed_cores);
    let mut spawner = Spawner::new(&setup, ruleset::build(&setup)?)?;
    let exits = Exits::new()?;
    confine::enter(&setup)?;
    let mut warm = WarmInterpreter::start(&setup, &mut spawner);
    let mut pinned_to = None;
    loop {
        // A `Stop` that arrives here crossed with the reply to its process.
        let (request, descriptors) = judge.receive()?;
        let Request::Start { limit, core, arguments, side, is_overheard } = request else {
            continue;
        };
        if core != pinned_to {
            let chosen = core.as_ref().map_or(&setup.allowed_cores[..], std::slice::from_ref);
            cores::confine_to(None, chosen);
            warm.iter().for_each(|warm| cores::confine_to(Some(warm.pid()), chosen));
            pinned_to = core;
        }
        if setup.policy.is_sanitized {
            // Each child adds rules of its own, which must not pile up.
            spawner.ruleset = ruleset::build(&setup)?;
        }
        let stderr = Drain::new(&setup.policy)?;
        let mut descriptors = descriptors.into_iter();
        let overheard = is_overheard.then(|| descriptors.next_back()).flatten();
        let (input, output) = (descriptors.next(), descriptors.next());
        let pipes = input.as_ref().zip(output.as_ref()).map(Pipes::identify).transpose()?;
        let errors = overheard.as_ref().map_or(stderr.writer(), AsFd::as_fd);
        let printed = output.as_ref().map_or(errors, AsFd::as_fd);
        let stdio = input.as_ref().map(|input| [input.as_fd(), printed, errors]);
        let child = match (&mut warm, stdio) {
            (Some(warm), Some(stdio)) => warm.fork(stdio, &setup.policy.variables, &arguments)?,
            (_, Some(stdio)) => spawner.spawn(stdio, arguments, limit.cpu)?,
            (_, None) => spawner.spawn_unattended(stderr.writer(), limit.cpu)?,
        };
        drop((input, output, overheard));
        let pair = descriptors.next().map(Pair::from).zip(side);
        let idle = IdleWatch::new(&setup, pipes, pair, limit.sleep);
        let watch = watch::Watch::new(&setup, &exits, child, limit.cpu, idle, stderr);
        let ending = watch.until_it_ends(judge, &mut pinned_to)?;
        let reply: Reply = shortage::behind(&ending, &setup).map_or(Ok(ending), Err);
        judge.send(&reply, &[])?;
    }
}
