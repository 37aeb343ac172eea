//! `judge export`, and the packages that it writes.

mod gradescope;
mod icpc;
mod referee;
mod usage;

use crate::support::{Scratch, judge};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Exports into a new folder, or a zip if `name` says so.
fn export(scratch: &Scratch, name: &str, arguments: &str) -> PathBuf {
    let out = scratch.path().join(name);
    judge().arg("export").args(arguments.split(' ')).arg("--out").arg(&out).assert().success();
    out
}

fn succeed(command: &mut Command) -> String {
    let output =
        command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}; run scripts/test"));
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {said}");
    said
}

/// Stands in for a machine with another C library: the binary finds neither its loader nor its libraries.
fn strand(binary: &Path) {
    succeed(Command::new("patchelf").args(["--set-interpreter", "/missing/ld.so"]).arg(binary));
    succeed(Command::new("patchelf").arg("--no-default-lib").arg(binary));
    assert!(Command::new(binary).arg("--version").output().is_err());
}
