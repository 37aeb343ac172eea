//! A problem's own program that brings a `build` script, a `run` script or both.

use super::cache::{self, Cache};
use super::compiler::{CompileError, products};
use super::program::{Launch, Program};
use super::toolchain::{Toolchain, base_environment};
use crate::error::{Blame, Result};
use crate::file::Files;
use crate::sandbox::{Cancel, Policy, Role, SYSTEM_PATH, Sandbox, TimeLimit};
use crate::text::printable;
use std::sync::Arc;
use std::time::Duration;

const MEMORY: u64 = 2 << 30;
const MAX_BYTES: u64 = 256 << 20;

/// The scripts may use `tools`.
pub fn build(
    mut files: Files,
    tools: &[Arc<Toolchain>],
    cache: &Cache,
    cpu: Duration,
    cancel: Option<&Cancel>,
) -> Result<Result<Program, CompileError>> {
    let readable = Vec::from_iter(tools.iter().flat_map(|tool| tool.readable.clone()));
    let own = tools.iter().map(|tool| tool.search_path().replace(SYSTEM_PATH, ""));
    let search_path = own.collect::<String>() + SYSTEM_PATH;
    if let Some(command) = command("build", &files) {
        let contents = files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        let key = cache::key(contents.chain(tools.iter().map(|it| &it.identity.as_bytes()[..])));
        if let Some(built) = cache.get(key) {
            files = built;
        } else {
            let folder = cache.folder(&files)?;
            let policy = Policy {
                role: Role::Compiler,
                command,
                warm_command: None,
                environment: base_environment(folder.path(), &search_path),
                readable: readable.clone(),
                variables: Vec::new(),
                is_sanitized: false,
                writable: None,
                memory: MEMORY,
                background_threads: false,
            };
            let ending = Sandbox::new(policy, &folder, cancel)?.run(TimeLimit::of(cpu))?;
            if !ending.succeeded() {
                let message = format!("its `build` script ended with status {}", ending.status());
                return Ok(Err(CompileError { message, diagnostics: printable(ending.stderr) }));
            }
            let products = products(&folder, &[])?;
            if products.iter().map(|product| product.bytes).sum::<u64>() > MAX_BYTES {
                let limit = format!("its `build` script left more than {} MiB", MAX_BYTES >> 20);
                return Ok(Err(CompileError::plain(limit)));
            }
            let read = products.into_iter().map(|made| Ok((made.name, std::fs::read(made.path)?)));
            files = read.collect::<std::io::Result<_>>().blame_host("cannot collect a build")?;
            cache.put(key, &files);
        }
    }
    let Some(words) = command("run", &files) else {
        return Ok(Err(CompileError::plain("its `build` script made no file called `run`")));
    };
    let launch = Launch::Command { words, search_path };
    Ok(Ok(Program::command(cache.folder(&files)?, launch, readable)))
}

/// A script with no `#!` line is the shell's.
fn command(name: &str, files: &Files) -> Option<Vec<String>> {
    let (_, bytes) = files.iter().find(|(own, _)| own == name)?;
    let starts_itself = bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF");
    let shell = (!starts_itself).then(|| "/bin/sh".to_owned());
    Some(shell.into_iter().chain([format!("./{name}")]).collect())
}
