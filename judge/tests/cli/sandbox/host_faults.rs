//! The host's fault is never a verdict, and is never kept.

use super::mishaps::{eventually, processes_in};
use crate::languages::{ONE_PAIR, WINS_IN_C, wrapped_gcc};
use crate::support::*;
use rustix::process::{Signal, geteuid, kill_process};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

const RIGHT: [&str; 3] = ["optimal.c", "optimal.py", "Optimal.java"];

/// Limits on processes do not bind root, so the judge then runs as a user who has no others.
#[test]
fn under_a_low_ulimit_a_right_program_passes_or_gets_no_verdict() {
    let scratch = Scratch::new();
    fs::set_permissions(scratch.path(), fs::Permissions::from_mode(0o777)).unwrap();
    fs::copy(BINARY, scratch.path().join("judge")).unwrap();
    for name in RIGHT {
        let source =
            fs::read_to_string(checkout(&format!("solutions/memory/accepted/{name}"))).unwrap();
        let mut refusals = 0;
        for limit in ["-f 1", "-f 500", "-u 2", "-u 4", "-u 12", "-n 12", "-v 400000"] {
            // The cache is warm from the runs before, but not for this source.
            scratch.file(
                name,
                format!("{source}\n{} {limit}", if name.ends_with("py") { "#" } else { "//" }),
            );
            let run = |limit: &str| {
                let mut command = Command::new("bash");
                let script = format!("ulimit {limit}; exec ./judge run {name} --games 2");
                command.args(["-c", &script]).current_dir(scratch.path()).env_clear();
                command.env("PATH", "/usr/bin:/bin").env("HOME", scratch.path());
                if geteuid().is_root() {
                    command.uid(59_173).gid(59_173);
                }
                command.output().unwrap()
            };
            let (limited, free) = (run(limit), run("-c 0"));
            assert!(matches!(limited.status.code(), Some(0 | 3)), "{name} {limit}: {limited:?}");
            assert!(free.status.success(), "{name} after {limit}: {free:?}");
            refusals += usize::from(!limited.status.success());
        }
        assert!(refusals >= 2, "{name}");
    }
}

#[test]
fn a_toolchain_that_breaks_for_a_while_leaves_no_trace() {
    let scratch = Scratch::new();
    let broken = scratch.path().join("bin/broken");
    let path = wrapped_gcc(&scratch, &format!("test -e {} && exit 1", broken.display()));
    let run = |source: &str, status| {
        judge()
            .env("PATH", &path)
            .arg("run")
            .arg(scratch.file("bot.c", source))
            .args(ONE_PAIR)
            .assert()
            .code(status);
    };
    run("int main( {", 1);
    fs::write(&broken, "").unwrap();
    run(WINS_IN_C, 3);
    fs::remove_file(&broken).unwrap();
    run(WINS_IN_C, 0);
}

#[test]
fn what_was_prepared_is_made_again_if_it_is_damaged_or_moved() {
    let scratch = Scratch::new();
    let run = |cache: &str, comment: &str| {
        let source = fs::read_to_string(checkout("judge/tests/fixtures/two_pass/memory.go"))
            .unwrap()
            + comment;
        let mut command = judge();
        command.env("XDG_CACHE_HOME", scratch.path().join(cache)).arg("run");
        command.arg(scratch.file("bot.go", source)).args(ONE_PAIR).assert().success();
    };
    run("first", "");
    let pattern = format!("{}/first/judge/prepared/*/std/fmt.a", scratch.path().display());
    fs::write(glob::glob(&pattern).unwrap().next().unwrap().unwrap(), "damaged").unwrap();
    run("first", "// damaged");
    fs::rename(scratch.path().join("first"), scratch.path().join("second")).unwrap();
    run("second", "// moved");
}

/// Judges a right program that naps in its one game, and calls `meddle` meanwhile.
fn meddled_with(meddle: impl Fn(&Scratch, rustix::process::Pid)) -> Output {
    let scratch = Scratch::new();
    let napper = WINS_IN_C.replace(
        "main() {",
        r#"main() { prctl(15, "napping"); sleep(2); if (access("program", 0)) return 1;"#,
    );
    let mut command = process();
    command.env("XDG_CACHE_HOME", scratch.path()).arg("run").arg(scratch.file("bot.c", napper));
    let judge =
        command.args(ONE_PAIR).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let napping = || processes_in(scratch.path()).into_iter().find(|(_, name)| name == "napping");
    assert!(eventually(Duration::from_secs(60), || napping().is_some()));
    meddle(&scratch, napping().unwrap().0);
    judge.wait_with_output().unwrap()
}

#[test]
fn a_solution_that_is_killed_or_robbed_from_outside_is_not_blamed() {
    let killed = meddled_with(|_, pid| kill_process(pid, Signal::KILL).unwrap());
    assert!(
        killed.status.code() == Some(3) && format!("{killed:?}").contains("outside"),
        "{killed:?}"
    );
    let asked = meddled_with(|_, pid| kill_process(pid, Signal::TERM).unwrap());
    assert!(asked.status.success(), "{asked:?}");
    let robbed =
        meddled_with(|scratch, _| fs::remove_dir_all(scratch.path().join("judge/work")).unwrap());
    assert!(
        robbed.status.code() == Some(3) && format!("{robbed:?}").contains("removed"),
        "{robbed:?}"
    );
}

#[test]
fn a_solution_cannot_pass_its_own_end_off_as_the_hosts() {
    for signal in ["SIGKILL", "SIGTERM"] {
        let source = format!("import os, signal\nos.kill(os.getpid(), signal.{signal})");
        assert_eq!(
            outcome(Scratch::new().file("bot.py", source), ONE_PAIR)["verdict"],
            "runtime-error"
        );
    }
}

/// A system call, perhaps only with one value of one argument.
type Denial = (libc::c_long, Option<(u8, u64)>);

/// A filter binds the thread that installs it, and what that thread starts.
fn run_without(denials: &[Denial], errno: i32, solution: &str) -> Output {
    let rule = |(index, value)| {
        let condition =
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, value);
        SeccompRule::new(vec![condition.unwrap()]).unwrap()
    };
    let rules =
        denials.iter().map(|(call, only)| (*call, Vec::from_iter(only.map(rule)))).collect();
    let (refuse, arch) =
        (SeccompAction::Errno(errno as u32), std::env::consts::ARCH.try_into().unwrap());
    let filter = BpfProgram::try_from(
        SeccompFilter::new(rules, SeccompAction::Allow, refuse, arch).unwrap(),
    )
    .unwrap();
    let mut command = process();
    command.args(["run", "--games", "3"]).arg(format!("solutions/memory/accepted/{solution}"));
    let denied = std::thread::spawn(move || {
        seccompiler::apply_filter(&filter).unwrap();
        command.output().unwrap()
    });
    denied.join().unwrap()
}

#[test]
fn the_judge_runs_without_the_calls_that_no_promise_needs() {
    use libc::*;
    let denials: [Denial; 8] = [
        (SYS_pidfd_open, None),
        (SYS_prctl, Some((0, PR_SET_CHILD_SUBREAPER as u64))),
        (SYS_prctl, Some((0, PR_SET_PDEATHSIG as u64))),
        (SYS_prctl, Some((0, PR_SET_NAME as u64))),
        (SYS_prlimit64, Some((1, RLIMIT_SIGPENDING as u64))),
        (SYS_prlimit64, Some((1, RLIMIT_NPROC as u64))),
        (SYS_sched_setaffinity, None),
        (SYS_close_range, None),
    ];
    for (denial, solution) in
        denials.into_iter().flat_map(|denial| RIGHT.map(|name| (denial, name)))
    {
        let output = run_without(&[denial], EINVAL, solution);
        assert!(output.status.success(), "{denial:?} {solution}: {output:?}");
    }
}

#[test]
fn a_call_that_a_promise_needs_is_named() {
    use libc::*;
    for (denial, name) in [
        ((SYS_seccomp, None), "seccomp"),
        ((SYS_capset, None), "capset"),
        ((SYS_signalfd4, None), "signalfd"),
        ((SYS_landlock_restrict_self, None), "landlock_restrict_self"),
        ((SYS_prlimit64, Some((1, RLIMIT_DATA as u64))), "RLIMIT_DATA"),
        ((SYS_prlimit64, Some((1, RLIMIT_CPU as u64))), "RLIMIT_CPU"),
    ] {
        let output = run_without(&[denial], EINVAL, RIGHT[0]);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(3) && said.contains(name), "{name}: {output:?}");
    }
}
