//! Programs that need no build: executables, and commands of the user's own.

use super::installation::needs_of;
use super::sanitizer;
use crate::elf::Elf;
use crate::error::{Blame, Error, Result};
use crate::file::read_just_past;
use crate::text;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

/// Enough of a file for a `#!` line.
const HEAD_BYTES: u64 = 256;

/// Refuses what the kernel would not start, which would otherwise look like a fault of the host.
pub fn check_executable(bytes: &[u8]) -> Result<(), String> {
    if let Some(words) = interpreter(bytes) {
        let program = words.first().map_or("", String::as_str);
        return match Path::new(program).is_absolute() && Path::new(program).is_file() {
            true => Ok(()),
            false => Err(format!("its interpreter `{}` is not here", program.escape_debug())),
        };
    }
    match Elf::parse(bytes).is_some_and(|elf| elf.processor == std::env::consts::ARCH) {
        true => Ok(()),
        false => Err(format!("it is not an executable for {}", std::env::consts::ARCH)),
    }
}

fn head(path: &Path, bytes: u64) -> Vec<u8> {
    File::open(path).and_then(|file| read_just_past(bytes, file)).unwrap_or_default()
}

pub fn is_sanitized(path: &Path) -> bool {
    sanitizer::is_in_executable(&head(path, sanitizer::HEAD_BYTES))
}

/// The words of a `#!` line.
fn interpreter(bytes: &[u8]) -> Option<Vec<String>> {
    let line = bytes.strip_prefix(b"#!")?.split(|byte| *byte == b'\n').next()?;
    let line = String::from_utf8_lossy(line);
    Some(line.split([' ', '\t']).filter(|word| !word.is_empty()).map(str::to_owned).collect())
}

pub fn is_script(path: &Path) -> bool {
    interpreter(&head(path, HEAD_BYTES)).is_some()
}

/// The command with full paths, since it runs in another folder, and all that it may read.
pub fn resolve(
    words: &[String],
    readable: &[PathBuf],
    real_tool: impl Fn(&str) -> Option<PathBuf>,
) -> Result<(Vec<String>, Vec<PathBuf>)> {
    let (name, arguments) =
        words.split_first().ok_or_else(|| Error::Input("the command is empty".into()))?;
    let cannot_run = format!("cannot run {}", text::one_line(name));
    let found = which::which(name).blame_input(&cannot_run)?;
    let found = path::absolute(found).blame_input(&cannot_run)?;
    let program = is_script(&found).then(|| real_tool(name)).flatten().unwrap_or(found);
    let mut granted = needs_of(&program);
    if let Some(interpreter) =
        interpreter(&head(&program, HEAD_BYTES)).and_then(|line| line.into_iter().next())
    {
        granted.extend(needs_of(Path::new(&interpreter)));
    }
    for path in readable {
        let cannot_read = format!("cannot read {}", text::path_name(path));
        granted.push(fs::canonicalize(path).blame_input(cannot_read)?);
    }
    let mut command = vec![program.to_string_lossy().into_owned()];
    for argument in arguments {
        let is_wanted = |path: &PathBuf| path.is_file() || granted.contains(path);
        let path = fs::canonicalize(argument).ok().filter(is_wanted);
        command.push(path.as_ref().map_or(argument.clone(), |path| path.to_string_lossy().into()));
        granted.extend(path);
    }
    Ok((command, granted))
}
