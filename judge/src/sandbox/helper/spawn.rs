//! Starts a child without copying the helper's memory, and confines it before its exec.

use super::call::{CallError, Named, check};
use super::filter::OwnProcessFilter;
use super::{exits, rlimits, ruleset};
use crate::sandbox::protection::Guard;
use crate::sandbox::wire::Setup;
use crate::sandbox::{Protection, Role};
use libc::{c_char, c_int, c_void};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use std::convert::Infallible;
use std::ffi::CString;
use std::fs::File;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::time::Duration;
use std::{io, ptr};

const STACK_BYTES: usize = 64 << 10;
/// A file just written stays busy while another thread of the judge is between fork and exec.
const BUSY_FILE_RETRIES: u32 = 200;
const CANNOT_START: &[u8] =
    b"the program cannot be started: it is for another system, or its interpreter is missing\n";

pub struct Spawner {
    command: Vec<String>,
    environment: StringArray,
    /// Without the user's variables.
    trusted_environment: StringArray,
    rlimits: Vec<(Resource, &'static str, Rlimit)>,
    pub ruleset: Option<OwnedFd>,
    pub filter: Option<OwnProcessFilter>,
    null: File,
    dies_with_helper: bool,
    is_foreign: bool,
    is_sanitized: bool,
    stack: Vec<u128>,
}

/// Everything that the child needs, made ready so that it never allocates.
struct Launch<'a> {
    spawner: &'a Spawner,
    command: &'a StringArray,
    environment: &'a StringArray,
    stdio: [BorrowedFd<'a>; 3],
    /// Descriptors besides `stdio` that survive the exec.
    kept: &'a [BorrowedFd<'a>],
    cpu: Option<Duration>,
    filter: Option<OwnProcessFilter>,
    failure: Option<CallError>,
}

impl Spawner {
    pub fn new(setup: &Setup, ruleset: Option<OwnedFd>) -> io::Result<Spawner> {
        // The helper's own environment is empty, unless a test has switched that guard off.
        let environment = |own: &[(String, String)]| {
            let usual = std::env::vars().chain(setup.policy.environment.iter().cloned());
            let kept = usual.filter(|(name, _)| own.iter().all(|(taken, _)| taken != name));
            let all = kept.chain(own.iter().cloned());
            StringArray::new(all.map(|(name, value)| format!("{name}={value}")))
        };
        let is_filtered =
            setup.protection != Protection::Off && setup.guards.has(Guard::OwnProcess);
        Ok(Spawner {
            command: setup.policy.command.clone(),
            environment: environment(&setup.policy.variables)?,
            trusted_environment: environment(&[])?,
            rlimits: (rlimits::wanted(setup).into_iter())
                .filter(|_| setup.guards.has(Guard::Rlimits))
                .map(|(resource, call, amount)| {
                    (resource, call, rlimits::within_host(resource, amount))
                })
                .collect(),
            ruleset,
            filter: is_filtered.then(|| OwnProcessFilter::new(setup.policy.may_fork())),
            null: File::options().read(true).write(true).open("/dev/null")?,
            dies_with_helper: setup.guards.has(Guard::Cleanup),
            is_foreign: setup.policy.role != Role::Compiler,
            is_sanitized: setup.policy.is_sanitized,
            stack: vec![0; STACK_BYTES / size_of::<u128>()],
        })
    }

    pub fn spawn(
        &mut self,
        stdio: [BorrowedFd; 3],
        arguments: Vec<String>,
        cpu: Duration,
    ) -> io::Result<Pid> {
        let stack = self.stack.as_mut_ptr_range().end;
        let command = &StringArray::new(self.command.iter().cloned().chain(arguments))?;
        let (environment, cpu, filter) = (&self.environment, Some(cpu), self.filter);
        Launch { spawner: self, command, environment, stdio, kept: &[], cpu, filter, failure: None }
            .start(stack)
    }

    pub fn spawn_unattended(&mut self, output: BorrowedFd, cpu: Duration) -> io::Result<Pid> {
        let input = self.null.try_clone()?;
        self.spawn([input.as_fd(), output, output], Vec::new(), cpu)
    }

    /// Starts one of the judge's own programs, which may fork and will confine its children itself.
    /// Its last argument is the number of `link`.
    pub fn spawn_trusted(
        &mut self,
        command: &[String],
        stdio: [BorrowedFd; 3],
        link: BorrowedFd,
    ) -> io::Result<Pid> {
        let stack = self.stack.as_mut_ptr_range().end;
        let command =
            &StringArray::new(command.iter().cloned().chain([link.as_raw_fd().to_string()]))?;
        let kept = &self.ruleset.iter().map(AsFd::as_fd).chain([link]).collect::<Vec<_>>();
        let (environment, cpu, filter) = (&self.trusted_environment, None, None);
        Launch { spawner: self, command, environment, stdio, kept, cpu, filter, failure: None }
            .start(stack)
    }
}

impl Launch<'_> {
    fn start(mut self, stack_top: *mut u128) -> io::Result<Pid> {
        extern "C" fn child(launch: *mut c_void) -> c_int {
            // SAFETY: the parent is suspended until this function execs or returns.
            let launch = unsafe { &mut *launch.cast::<Launch>() };
            let Err(failure) = launch.become_the_program();
            launch.failure = Some(failure);
            127
        }
        let mut retries = 0;
        loop {
            let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
            // SAFETY: the child runs on its own stack, and the helper has no other thread and no
            // signal handler that could touch the shared memory meanwhile.
            let pid = check(unsafe {
                libc::clone(child, stack_top.cast(), flags, (&raw mut self).cast())
            })
            .named("starting a process (clone)")?;
            let pid = Pid::from_raw(pid).ok_or(io::ErrorKind::InvalidData)?;
            let Some(failure) = self.failure.take() else { return Ok(pid) };
            process::waitpid(Some(pid), WaitOptions::empty())?;
            if failure.cause.kind() != io::ErrorKind::ExecutableFileBusy
                || retries == BUSY_FILE_RETRIES
            {
                let program = self.command.strings[0].to_string_lossy();
                return Err(io::Error::other(format!("cannot start {program}: {failure}")));
            }
            retries += 1;
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn become_the_program(&self) -> Result<Infallible, CallError> {
        let spawner = self.spawner;
        rustix::stdio::dup2_stdin(self.stdio[0]).named("dup2")?;
        rustix::stdio::dup2_stdout(self.stdio[1]).named("dup2")?;
        rustix::stdio::dup2_stderr(self.stdio[2]).named("dup2")?;
        for descriptor in self.kept {
            rustix::io::fcntl_setfd(descriptor, rustix::io::FdFlags::empty()).named("fcntl")?;
        }
        exits::unblock_in_child().named("sigprocmask")?;
        process::setpgid(None, None).named("setpgid")?;
        if spawner.dies_with_helper {
            // This matters only if the helper itself is killed, so a host may lack it.
            let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
        }
        for (resource, call, limit) in &spawner.rlimits {
            rlimits::set(*resource, *limit).named(call)?;
        }
        if let Some(cpu) = self.cpu {
            let limit = rlimits::within_host(Resource::Cpu, cpu.as_secs() + 3);
            rlimits::set(Resource::Cpu, limit).named("setrlimit(RLIMIT_CPU)")?;
        }
        spawner.ruleset.iter().filter(|_| spawner.is_sanitized).for_each(ruleset::grant_own_facts);
        // SAFETY: every pointer refers to memory that outlives these calls.
        unsafe {
            if let Some(ruleset) = &spawner.ruleset {
                check(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0))
                    .named("landlock_restrict_self")?;
            }
            if let Some(OwnProcessFilter(mut steps)) = self.filter {
                steps[OwnProcessFilter::PID_INSTRUCTION].k =
                    process::getpid().as_raw_nonzero().get() as u32;
                let program =
                    libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
                check(libc::syscall(
                    libc::SYS_seccomp,
                    libc::SECCOMP_SET_MODE_FILTER,
                    0,
                    &raw const program,
                ))
                .named("seccomp")?;
            }
            let arguments = self.command.pointers.as_ptr();
            libc::execve(*arguments, arguments, self.environment.pointers.as_ptr());
        }
        let failure = io::Error::last_os_error();
        if spawner.is_foreign
            && matches!(failure.raw_os_error(), Some(libc::ENOEXEC | libc::ENOENT | libc::ELIBBAD))
        {
            // A bad executable is its author's fault, so it ends as it would under a shell.
            let _ = rustix::io::write(self.stdio[2], CANNOT_START);
            // SAFETY: ends only this child, without touching the memory that it shares.
            unsafe { libc::_exit(127) };
        }
        Err(failure).named("execve")
    }
}

/// Strings in the form that `execve` takes.
struct StringArray {
    strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl StringArray {
    fn new(strings: impl Iterator<Item = String>) -> io::Result<Self> {
        let strings: Vec<CString> = strings.map(CString::new).collect::<Result<_, _>>()?;
        let pointers = strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect();
        Ok(StringArray { strings, pointers })
    }
}
