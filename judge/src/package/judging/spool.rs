//! Files with no name, for a program's standard input.
//!
//! The test's own file would give its path away, and with that the size of its answer. A pipe
//! would break programs that map their input or ask for its size.

use crate::compile::Program;
use crate::error::{Blame, Result};
use crate::file::read_just_past;
use rustix::fs::{MemfdFlags, memfd_create};
use std::fs::{File, Permissions};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::PermissionsExt;

/// Up to here, asking the kernel to copy costs more than it saves.
const SMALL_BYTES: u64 = 16 << 10;
/// Anything larger goes to disk.
const IN_MEMORY_BYTES: u64 = 8 << 20;

/// A copy of `content`, which has at most `bytes`, ready for `reader` to read from the start.
pub fn spool(content: &mut impl Read, bytes: u64, reader: &Program) -> Result<File> {
    let copy = || -> io::Result<File> {
        let mut file = if bytes <= IN_MEMORY_BYTES {
            File::from(memfd_create("stdin", MemfdFlags::CLOEXEC)?)
        } else {
            let file = reader.unnamed_file()?;
            file.set_permissions(Permissions::from_mode(0o444)).map(|()| file)?
        };
        match bytes <= SMALL_BYTES {
            true => file.write_all(&read_just_past(bytes, content)?)?,
            false => io::copy(content, &mut file).map(drop)?,
        }
        file.rewind().map(|()| file)
    };
    copy().blame_host("cannot copy a program's input")
}
