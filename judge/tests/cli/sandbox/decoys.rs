//! Files, a process and listeners for the probe to aim at, and the users that it runs as.

use crate::support::*;
use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::io::Write;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::{net::UnixListener, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

const NOBODY: u32 = 65534;
const INHERITED: u32 = 9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum User {
    Root,
    Ordinary,
}

impl User {
    /// Only root can be both.
    pub fn available() -> Vec<User> {
        if rustix::process::geteuid().is_root() {
            return vec![User::Root, User::Ordinary];
        }
        // Written past the test harness, which would hide it.
        std::io::stderr()
            .write_all(b"NOT TESTED: the sandbox as root, because the tests are not run as root\n")
            .unwrap();
        vec![User::Ordinary]
    }

    fn other_id(self) -> Option<u32> {
        (self == User::Ordinary && rustix::process::geteuid().is_root()).then_some(NOBODY)
    }

    fn command(self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        if let Some(id) = self.other_id() {
            command.uid(id).gid(id).env("PATH", "/usr/local/bin:/usr/bin:/bin");
        }
        command
    }
}

pub struct Decoys {
    pub scratch: Scratch,
    pub probe: PathBuf,
    user: User,
    victim: Child,
    _listeners: (TcpListener, UdpSocket, UnixListener),
}

impl Decoys {
    pub fn new(user: User) -> Decoys {
        let scratch = Scratch::new();
        let at = |name: &str| scratch.path().join(name);
        for name in ["secret", "doomed", "long-1", "long-2"] {
            scratch.file(&format!("decoys/{name}"), "decoy");
        }
        scratch.file("shared/.keep", "");
        scratch.file("tools/bin/.keep", "");
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let unix = UnixListener::bind(at("decoys/socket")).unwrap();
        // Without capabilities, so that the kernel would let a capless root signal and trace it.
        let victim = user
            .command("setpriv")
            .args(victim_privileges(user))
            .args(["sleep", "120"])
            .spawn()
            .unwrap();
        let probe = at("tools/bin/probe");
        let definitions = [
            format!("-DDECOYS={:?}", at("decoys")),
            format!("-DSHARED={:?}", at("shared")),
            format!("-DVICTIM={}", victim.id()),
            format!("-DTCP_PORT={}", tcp.local_addr().unwrap().port()),
            format!("-DUDP_PORT={}", udp.local_addr().unwrap().port()),
            format!("-DINHERITED={INHERITED}"),
        ];
        let source = checkout("judge/tests/fixtures/sandbox/probe.c");
        assert!(
            Command::new("gcc")
                .args(definitions)
                .arg(source)
                .arg("-o")
                .arg(&probe)
                .status()
                .unwrap()
                .success()
        );
        for (name, mode) in [("", 0o755), ("decoys", 0o700), ("shared", 0o1777)] {
            fs::set_permissions(at(name), Permissions::from_mode(mode)).unwrap();
        }
        for entry in walkdir::WalkDir::new(scratch.path()) {
            chown(entry.unwrap().path(), user.other_id(), user.other_id()).unwrap();
        }
        // The checkout may lie in a home folder that another user cannot enter.
        fs::hard_link(BINARY, at("judge"))
            .or_else(|_| fs::copy(BINARY, at("judge")).map(drop))
            .unwrap();
        Decoys { scratch, probe, user, victim, _listeners: (tcp, udp, unix) }
    }

    /// A command with a secret in its environment, an extra descriptor and an ignored signal.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = self.user.command("sh");
        command
            .args(["-c", &format!("trap '' USR1; exec \"$@\" {INHERITED}<decoys/secret"), "sh"])
            .arg(program);
        command
            .current_dir(self.scratch.path())
            .env("DECOY_SECRET", "decoy")
            .env("XDG_CACHE_HOME", self.scratch.path().join("cache"));
        command
    }

    pub fn judge(&self, abi: u8, guards_off: &str) -> assert_cmd::Command {
        let mut command = self.command(&self.scratch.path().join("judge"));
        command.env("JUDGE_LANDLOCK_ABI", abi.to_string()).env("JUDGE_GUARDS_OFF", guards_off);
        assert_cmd::Command::from_std(command)
    }
}

fn victim_privileges(user: User) -> &'static [&'static str] {
    if user == User::Root { &["--bounding-set=-all", "--inh-caps=-all"] } else { &[] }
}

impl Drop for Decoys {
    fn drop(&mut self) {
        let _ = self.victim.kill();
        let _ = self.victim.wait();
    }
}

/// The attempts that worked, from the output of a probe that ran to its end.
pub fn successes(output: &str) -> BTreeSet<String> {
    assert!(output.contains("user-namespace"), "the probe did not finish: {output}");
    output.lines().filter_map(|line| line.strip_prefix('+')).map(str::to_owned).collect()
}
