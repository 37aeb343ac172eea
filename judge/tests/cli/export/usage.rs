//! Seeds, destinations and `--binary`.

use super::{export, succeed};
use crate::support::{BINARY, Scratch, judge, stderr_of, stdout_of};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

#[test]
fn the_seed_is_random_unless_given_and_repeats_the_package() {
    let scratch = Scratch::new();
    let seed_of = |name: &str| {
        let said =
            stdout_of(judge().args(["export", "icpc", "--out"]).arg(scratch.path().join(name)), 0);
        said.split_whitespace().last().unwrap().parse::<u64>().unwrap()
    };
    let seed = seed_of("first");
    assert_ne!(seed, seed_of("second"));
    let again = export(&scratch, "again", &format!("icpc --seed {seed}"));
    succeed(Command::new("diff").arg("-r").arg(again).arg(scratch.path().join("first")));
    succeed(Command::new("diff").current_dir(scratch.path()).args([
        "-r",
        "first/data/sample",
        "second/data/sample",
    ]));
}

#[test]
fn nothing_is_replaced_and_a_refusal_leaves_nothing() {
    let scratch = Scratch::new();
    let (zip, notes) = (scratch.file("old.zip", "old"), scratch.file("full/notes", "old"));
    for (arguments, cause) in [
        ("icpc --out old.zip", "already exists"),
        ("gradescope --out full", "already exists"),
        ("icpc --out missing/new", "does not exist"),
        (
            "icpc --out new --task ioi2010 --pass-fail --require scale",
            "its groups are finish, bound",
        ),
        ("icpc --out new --require bound", "--pass-fail"),
        ("icpc --out new --time-limit 0", "from 0.01 to 3600"),
        ("gradescope --out new --config old.zip", "old.zip, line 1"),
    ] {
        let said = stderr_of(
            judge().current_dir(scratch.path()).arg("export").args(arguments.split(' ')),
            2,
        );
        assert!(said.contains(cause), "{arguments}: {said}");
    }
    assert_eq!([zip, notes].map(|path| fs::read_to_string(path).unwrap()), ["old", "old"]);
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 2);

    let empty = Scratch::new();
    judge()
        .current_dir(empty.path())
        .args(["export", "gradescope", "--out", "."])
        .assert()
        .success();
    assert!(empty.path().join("run_autograder").is_file());
}

/// A program that only says what it is, so that no second build of the judge is needed.
fn stand_in(scratch: &Scratch, name: &str, version: &str, linking: &str) -> PathBuf {
    let source = scratch.file(
        "main.c",
        format!("#include <stdio.h>\nint main() {{ printf(\"{}\\n\"); }}", version.trim()),
    );
    succeed(Command::new("gcc").arg(source).args([linking, "-o"]).arg(scratch.path().join(name)));
    scratch.path().join(name)
}

#[test]
fn a_given_binary_must_be_a_static_build_of_this_release() {
    let scratch = Scratch::new();
    let version = succeed(Command::new(BINARY).arg("--version"));
    let good = stand_in(&scratch, "good", &version, "-static-pie");
    let mut foreign = fs::read(&good).unwrap();
    // e_machine: RISC-V.
    foreign[18] = 243;
    for (binary, cause) in [
        (stand_in(&scratch, "dynamic", &version, "-pie"), "is not static"),
        (stand_in(&scratch, "old", "judge 0.0.0", "-static"), "is not judge"),
        (scratch.file("cut", &foreign[..70]), "is no 64-bit Linux executable"),
        (scratch.file("foreign", &foreign), "Gradescope runs on x86_64"),
    ] {
        let mut command = judge();
        command.current_dir(scratch.path()).args([
            "export",
            "gradescope",
            "--out",
            "new",
            "--binary",
        ]);
        let said = stderr_of(command.arg(binary), 2);
        assert!(said.contains(cause) && said.contains("+crt-static"), "{said}");
    }
    let folder = export(&scratch, "memory", &format!("icpc --binary {}", good.display()))
        .join("output_validators/referee");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), ["build", "run", "judge"].len());
    succeed(&mut Command::new(folder.join("build")));
    assert_eq!(succeed(&mut Command::new(folder.join("run"))), version);
}
