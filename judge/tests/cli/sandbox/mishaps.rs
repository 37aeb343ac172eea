//! The judge is interrupted, killed, cut off or doubled, and leaves nothing broken behind.

use super::limits::SCRIPTED_COMPILER;
use crate::support::*;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

const OPTIMAL: &str = "solutions/memory/accepted/optimal.c";

/// The processes that work in this test's own cache, with their names.
pub fn processes_in(cache: &Path) -> Vec<(Pid, String)> {
    let describe = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        fs::read_link(entry.path().join("cwd")).ok().filter(|folder| folder.starts_with(cache))?;
        Some((pid, fs::read_to_string(entry.path().join("comm")).ok()?.trim().to_owned()))
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(describe).collect()
}

pub fn eventually(patience: Duration, condition: impl Fn() -> bool) -> bool {
    let step = Duration::from_millis(20);
    (0..patience.as_millis() / step.as_millis()).any(|_| {
        std::thread::sleep(step);
        condition()
    })
}

/// Starts a judge whose solution or compiler sleeps for a minute, and waits until it does.
fn start_sleeper(scratch: &Scratch, name: &str, source: &str, guards_off: &str) -> Child {
    let config = scratch.file(
        "judge.toml",
        format!("time-limit = 60\ncompile-time-limit = 60\n{SCRIPTED_COMPILER}"),
    );
    // Tests that run as a background job inherit an ignored interrupt.
    let mut command = std::process::Command::new("env");
    command
        .arg("--default-signal=INT")
        .arg(process().get_program())
        .args(["run", "--game", "shuffle-1-0", "--config"])
        .arg(config)
        .arg(scratch.file(name, source));
    command.arg("--output").arg(scratch.file("report.txt", "the old report"));
    command
        .env("XDG_CACHE_HOME", scratch.path())
        .env("JUDGE_GUARDS_OFF", guards_off)
        .process_group(0);
    let judge = command.stderr(Stdio::null()).spawn().unwrap();
    assert!(eventually(Duration::from_secs(60), || processes_in(scratch.path())
        .iter()
        .any(|(_, name)| name == "sleep")));
    judge
}

const SLEEPERS: [(&str, &str); 2] = [
    (
        "bot.py",
        "import os, signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nos.execv('/bin/sleep', ['sleep', '60'])",
    ),
    ("bot.scripted", "trap '' INT TERM HUP; sleep 60 & sleep 60"),
];

#[test]
fn no_process_and_no_partial_report_outlives_the_judge() {
    for (name, source) in SLEEPERS {
        for signal in [Signal::INT, Signal::KILL] {
            let scratch = Scratch::new();
            let mut judge = start_sleeper(&scratch, name, source, "");
            kill_process_group(Pid::from_child(&judge), signal).unwrap();
            judge.wait().unwrap();
            assert!(
                eventually(Duration::from_secs(20), || processes_in(scratch.path()).is_empty()),
                "{name}"
            );
            assert_eq!(
                fs::read_to_string(scratch.path().join("report.txt")).unwrap(),
                "the old report"
            );
        }
    }
}

#[test]
fn without_the_cleanup_a_compiler_would_outlive_the_judge() {
    let scratch = Scratch::new();
    let mut judge = start_sleeper(&scratch, SLEEPERS[1].0, SLEEPERS[1].1, "cleanup");
    judge.kill().unwrap();
    judge.wait().unwrap();
    let all_gone = eventually(Duration::from_secs(1), || processes_in(scratch.path()).is_empty());
    for (pid, _) in processes_in(scratch.path()) {
        let _ = kill_process(pid, Signal::KILL);
    }
    assert!(!all_gone);
}

#[test]
fn a_compilers_background_process_ends_with_it() {
    let scratch = Scratch::new();
    let config = scratch.file("judge.toml", SCRIPTED_COMPILER);
    let solution = scratch.file("bot.scripted", "sleep 60 & setsid sleep 60 & exit 1");
    judge()
        .arg("run")
        .arg(solution)
        .arg("--config")
        .arg(config)
        .env("XDG_CACHE_HOME", scratch.path())
        .assert()
        .code(1);
    assert_eq!(processes_in(scratch.path()), []);
}

#[test]
fn a_pause_of_the_judge_is_not_charged_to_the_solution() {
    let mut command = process();
    command
        .args(["run", OPTIMAL, "--pairs", "50000", "--games", "3", "--jobs", "1"])
        .stdout(Stdio::null());
    let mut judge = command.spawn().unwrap();
    for _ in 0..8 {
        for signal in [Signal::STOP, Signal::CONT] {
            kill_process(Pid::from_child(&judge), signal).unwrap();
            std::thread::sleep(Duration::from_millis(150));
        }
    }
    assert!(judge.wait().unwrap().success());
}

#[test]
fn a_closed_output_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = process().args(["run", OPTIMAL, "--games", "3"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_full_disk_is_the_hosts_fault() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output = process().args(["run", OPTIMAL, "--games", "1"]).stdout(full).output().unwrap();
    assert!(
        output.status.code() == Some(3) && format!("{output:?}").contains("No space left"),
        "{output:?}"
    );
}

/// A limit on file size makes a write fail part of the way, as a full disk does.
#[test]
fn a_failed_write_leaves_the_old_report_and_a_sound_cache() {
    let scratch = Scratch::new();
    let report = scratch.file("out/report.json", "the old report");
    let run = |blocks: &str, solution: &str| {
        let mut command = std::process::Command::new("sh");
        command.args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""),
            "sh",
            BINARY,
            "run",
        ]);
        command
            .arg(checkout(solution))
            .args(["--pairs", "1", "--games", "2000", "--format", "json", "--output"])
            .arg(&report);
        command.env("XDG_CACHE_HOME", scratch.path()).output().unwrap()
    };
    for solution in [OPTIMAL, "solutions/memory/accepted/optimal.py"] {
        let output = run("200", solution);
        assert_eq!(output.status.code(), Some(3), "{output:?}");
        assert_eq!(fs::read_to_string(&report).unwrap(), "the old report");
        assert_eq!(fs::read_dir(report.parent().unwrap()).unwrap().count(), 1);
    }
    assert!(run("unlimited", OPTIMAL).status.success());
}

#[test]
fn judges_share_a_cache_and_mend_a_damaged_one() {
    let cache = Scratch::new();
    let start = || {
        process()
            .args(["run", OPTIMAL, "--games", "5"])
            .env("XDG_CACHE_HOME", cache.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut judge in [start(), start(), start(), start()] {
        assert!(judge.wait().unwrap().success());
    }
    let files = walkdir::WalkDir::new(cache.path())
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let damaged = files.map(|entry| {
        fs::File::options().write(true).open(entry.path()).unwrap().set_len(1000).unwrap()
    });
    assert!(damaged.count() > 0);
    assert!(start().wait().unwrap().success());
}
