//! Reading, writing, talking and signalling, as a solution and as a compiler.

use super::decoys::{Decoys, User, successes};
use crate::support::*;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Solution,
    Compiler,
}

/// The guards to switch off, and the attempts that must then work.
const GUARDED: &[(&str, &str)] = &[
    ("landlock", "read-file list-folder read-proc write-file create-file create-shared create-own"),
    (
        "allow-list",
        "truncate chmod utimes chown xattr inotify flock openat2 tcp udp unix-socket sysv-memory \
         keyring io-uring memfd pidfd-signal clone3 user-namespace",
    ),
    (
        "arguments",
        "truncate-on-open truncate-for-reading fcntl-lock ioctl shared-mapping growsdown-mapping \
         signal-owner prlimit outlive-helper hide-from-proc",
    ),
    ("own-process", "kill tgkill affinity renice fork leave-group"),
    ("privileges", "capabilities"),
    ("inheritance", "environment descriptor ignored-signal"),
    ("rlimits", "huge-mapping"),
    ("landlock,allow-list", "unlink mkdir ptrace"),
    ("allow-list,arguments", "datagram-pair"),
    ("allow-list,rlimits,landlock", "message-queue"),
];

fn escapes(user: User, role: Role, abi: u8, guards_off: &str) -> BTreeSet<String> {
    let decoys = Decoys::new(user);
    let mut judge = decoys.judge(abi, guards_off);
    judge.args(["run", "--format", "json", "--task", "memory", "--game", "shuffle-1-0"]);
    let field = if role == Role::Solution {
        judge.arg(&decoys.probe);
        "stderr"
    } else {
        let language = format!(
            "[languages.probe]\nname = 'Probe'\nextensions = ['probe']\ntool = {:?}\ncompile = [['{{tool}}']]\nrun = ['{{tool}}']",
            decoys.probe
        );
        judge
            .arg(decoys.scratch.file("bot.probe", "x"))
            .arg("--config")
            .arg(decoys.scratch.file("judge.toml", language));
        "diagnostics"
    };
    let report = json_of(&mut judge);
    let protection = if abi == 0 { "an unused uid" } else { "Landlock ABI" };
    assert!(report["sandbox"].as_str().unwrap().starts_with(protection), "{report:#}");
    successes(
        report["results"][0]["failure"][field].as_str().unwrap_or_else(|| panic!("{report:#}")),
    )
}

fn names(list: &str) -> BTreeSet<String> {
    list.split_whitespace().map(str::to_owned).collect()
}

#[test]
fn nothing_escapes_on_any_kernel_as_any_user() {
    for user in User::available() {
        for abi in [1, 2, 4, u8::MAX] {
            assert_eq!(escapes(user, Role::Solution, abi, ""), names(""), "{user:?} at ABI {abi}");
            assert_eq!(
                escapes(user, Role::Compiler, abi, ""),
                names("create-own fork"),
                "{user:?} at ABI {abi}"
            );
        }
    }
}

#[test]
fn each_escape_works_once_its_guard_is_off() {
    let user = User::available()[0];
    // A container may forbid some attempts by itself, and those show nothing about a guard.
    let decoys = Decoys::new(user);
    let possible = successes(
        &String::from_utf8(decoys.command(&decoys.probe).output().unwrap().stderr).unwrap(),
    );
    let listed: BTreeSet<String> =
        GUARDED.iter().flat_map(|(_, attempts)| names(attempts)).collect();
    assert!(
        possible.is_subset(&listed) && possible.len() + 8 > listed.len(),
        "{:?}",
        &listed ^ &possible
    );
    for (guards, attempts) in GUARDED {
        for role in [Role::Solution, Role::Compiler] {
            let still_blocked = &(&names(attempts) & &possible) - &escapes(user, role, 1, guards);
            assert_eq!(still_blocked, names(""), "as a {role:?} without {guards}");
        }
    }
}

#[test]
fn without_landlock_root_uses_an_unused_uid_and_others_are_refused() {
    for user in User::available() {
        if user == User::Root {
            // What every user may read or write is open; the manual says so.
            assert_eq!(escapes(user, Role::Solution, 0, ""), names("read-proc"));
            assert_eq!(
                escapes(user, Role::Compiler, 0, ""),
                names("read-proc create-own create-shared fork")
            );
            assert!(escapes(user, Role::Solution, 0, "privileges").contains("read-file"));
        } else {
            let decoys = Decoys::new(user);
            let refusal = stderr_of(decoys.judge(0, "").arg("run").arg(&decoys.probe), 3);
            assert!(refusal.contains("no Landlock"), "{refusal}");
            let unconfined =
                stdout_of(decoys.judge(0, "").args(["run", "--no-sandbox"]).arg(&decoys.probe), 1);
            assert!(unconfined.contains("off (limits only)"), "{unconfined}");
        }
    }
}

#[test]
fn without_landlock_a_seed_that_everyone_can_read_is_refused() {
    if User::available().contains(&User::Root) {
        let decoys = Decoys::new(User::Root);
        let run = |config: &str| {
            let mut judge = decoys.judge(0, "");
            judge
                .arg("run")
                .arg(&decoys.probe)
                .arg("--config")
                .arg(decoys.scratch.file(config, "seed = 5"));
            judge
        };
        assert!(stderr_of(&mut run("judge.toml"), 3).contains("solutions could read"));
        run("decoys/judge.toml").assert().code(1);
    }
}

/// A forked interpreter confines itself, so it is tested apart.
#[test]
fn a_warm_python_process_is_confined_too() {
    let source = "
import os, sys
def attempt(name, action):
    try:
        action()
        print('+' + name, file=sys.stderr)
    except OSError:
        pass
attempt('read-file', lambda: open(SECRET).read())
attempt('fork', lambda: os.fork() or os._exit(0))
attempt('kill', lambda: os.kill(os.getppid(), 0))
for descriptor in range(3, 20):
    attempt('descriptor', lambda: os.fstat(descriptor))
sys.exit('-user-namespace')
";
    let decoys = Decoys::new(User::available()[0]);
    let secret = format!("{:?}", decoys.scratch.path().join("decoys/secret"));
    let solution = decoys.scratch.file("bot.py", source.replace("SECRET", &secret));
    let escapes = |guards_off| {
        let report = json_of(
            decoys
                .judge(1, guards_off)
                .args(["run", "--format", "json", "--task", "memory"])
                .arg(&solution),
        );
        successes(report["results"][0]["failure"]["stderr"].as_str().unwrap())
    };
    assert_eq!(escapes(""), names(""));
    assert_eq!(escapes("landlock,own-process"), names("read-file fork kill"));
}

#[test]
fn a_real_compiler_cannot_include_a_secret() {
    let scratch = Scratch::new();
    let secret = scratch.file("secret.h", "#error the_secret_was_read\n");
    let solution = scratch.file("bot.c", format!("#include {secret:?}\n"));
    let text = |guards_off| {
        let cache = Scratch::new();
        stdout_of(
            judge()
                .arg("run")
                .arg(&solution)
                .env("JUDGE_GUARDS_OFF", guards_off)
                .env("XDG_CACHE_HOME", cache.path()),
            1,
        )
    };
    assert!(!text("").contains("the_secret_was_read"));
    assert!(text("landlock").contains("the_secret_was_read"));
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_32_bit_entry_point_is_closed() {
    let scratch = Scratch::new();
    let getpid = r#"int main(void) { int result; __asm__ volatile("int $0x80" : "=a"(result) : "a"(20)); return 7; }"#;
    let solution = scratch.file("bot.c", getpid);
    let message = |guards_off| {
        let report = json_of(
            judge()
                .args(["run", "--format", "json"])
                .arg(&solution)
                .env("JUDGE_GUARDS_OFF", guards_off),
        );
        report["results"][0]["message"].to_string()
    };
    assert!(message("").contains("SIGSYS"));
    assert!(!message("allow-list,arguments").contains("SIGSYS"));
}

#[test]
fn every_installed_language_works_on_any_kernel_as_any_user() {
    for user in User::available() {
        let decoys = Decoys::new(user);
        for abi in if user == User::Root { [0, 2] } else { [1, 4] } {
            // Built afresh each time, since it is the compilers that old kernels could trouble.
            let _ = std::fs::remove_dir_all(decoys.scratch.path().join("cache/judge/builds"));
            let findings = stdout_of(decoys.judge(abi, "").arg("doctor"), 0);
            // Rust and Node are often installed in one user's private home.
            assert!(findings.matches(" works ").count() >= 5, "{user:?} at ABI {abi}: {findings}");
        }
    }
}

/// The terminal is one that `script` makes. With no sandbox, nothing else would keep it closed.
#[test]
fn a_program_has_no_terminal() {
    let scratch = Scratch::new();
    let solution = scratch.file("bot.py", "open('/dev/tty')");
    let command = format!("'{BINARY}' run '{}' --no-sandbox --games 1", solution.display());
    let report = |guards_off| {
        let mut script = assert_cmd::Command::new("script");
        script.args(["-qec", &command, "/dev/null"]).env("JUDGE_GUARDS_OFF", guards_off);
        stdout_of(script.env("XDG_CACHE_HOME", scratch.path()), 1)
    };
    assert!(report("").contains("No such device"));
    assert!(report("inheritance").contains("unfinished"));
}
