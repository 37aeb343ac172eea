//! A few of the idioms that `scripts/soak idioms` runs plainly and in the judge.

use crate::support::{BINARY, Scratch, checkout, stderr_of, stdout_of};
use assert_cmd::Command;
use std::fs;
use std::path::Path;

fn check() -> Command {
    let mut command = Command::new(checkout("scripts/soak.d/idioms"));
    command
        .arg("--toolchains=system")
        .env("JUDGE", BINARY)
        .env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"))
        .env_remove("GITHUB_ACTIONS");
    command
}

#[test]
fn ordinary_idioms_work_in_the_judge_as_they_do_outside() {
    let idioms = [
        "c/latin-1-literal",
        "c/k-and-r",
        "cpp/wide-streams-and-locale",
        "go/text-packages",
        "java/executors-and-timers",
        "javascript/data-events",
        "python/asyncio-run",
        "python/reconfigure-output",
        "python/streams-are-pipes",
        "python/temporary-file",
        "rust/edition-2024",
        "rust/read-everything",
    ];
    assert_eq!(
        stdout_of(check().args(idioms), 0),
        "system: of 12 idioms, 11 the same, 1 stopped by a stated rule, 0 different, \
         0 beyond these toolchains\n"
    );
}

#[test]
fn only_a_rule_of_the_manual_excuses_a_difference() {
    let python = fs::read_to_string(checkout("scripts/soak.d/idioms.d/python.toml")).unwrap();
    let writes = "top = 'open(\"moves.log\", \"w\")'";
    let table = [
        (writes.to_owned(), "python/own differs"),
        (format!("{writes}\nbreaks = 'be tidy'"), "which the manual does not say"),
        ("breaks = 'Files written | none'".to_owned(), "python/own differs"),
        ("main = 'pass'".to_owned(), "python/own ran on no toolchain"),
    ];
    for (keys, complaint) in table {
        let scratch = Scratch::new();
        scratch.file("python.toml", format!("{python}[own]\n{keys}"));
        let said = stderr_of(check().arg("python/own").arg("--data").arg(scratch.path()), 1);
        assert!(said.contains(complaint), "{keys}: {said}");
    }
}
