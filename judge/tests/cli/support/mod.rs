//! What the tests of the real binary share.

use assert_cmd::Command;
use serde_json::Value;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

mod harmless;

pub use harmless::assert_harmless;

pub const BINARY: &str = env!("CARGO_BIN_EXE_judge");

/// A path in the checkout, such as `solutions/memory/accepted/optimal.c`.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The binary in the checkout's root, with a build cache that all tests share.
pub fn process() -> std::process::Command {
    let mut command = std::process::Command::new(BINARY);
    command
        .current_dir(checkout(""))
        .env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    for variable in
        ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "NO_COLOR", "CLICOLOR_FORCE", "CLICOLOR"]
    {
        command.env_remove(variable);
    }
    command
}

/// [`process`], ready for assertions.
pub fn judge() -> Command {
    let mut command = Command::from_std(process());
    command.timeout(Duration::from_secs(300));
    command
}

/// Runs a command that prints JSON and ends with status 0 or 1.
pub fn json_of(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    assert!(
        matches!(output.status.code(), Some(0 | 1)),
        "{}: {}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// One solution's entry in the JSON report of `judge run`.
pub fn outcome(solution: impl AsRef<OsStr>, options: &[&str]) -> Value {
    json_of(judge().args(["run", "--format", "json"]).arg(solution).args(options))["results"][0]
        .take()
}

/// Runs a command that must end with `status`, and gives its standard output.
pub fn stdout_of(command: &mut Command, status: i32) -> String {
    String::from_utf8(command.assert().code(status).get_output().stdout.clone()).unwrap()
}

/// Runs a command that must end with `status`, and gives its standard error.
pub fn stderr_of(command: &mut Command, status: i32) -> String {
    String::from_utf8(command.assert().code(status).get_output().stderr.clone()).unwrap()
}

/// A temporary folder for one test's files.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file, and any folders above it, and gives its path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }
}
