//! Reads no more than a limit, and writes a file whole or not at all.

use crate::error::{Blame, Error, Result};
use crate::text::path_name;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Component, Path};

/// Relative paths, with `/` between their parts, and contents.
pub type Files = Vec<(String, Vec<u8>)>;

/// Writes something out.
pub trait Content: FnOnce(&mut dyn Write) -> io::Result<()> {}

impl<F: FnOnce(&mut dyn Write) -> io::Result<()>> Content for F {}

/// Stops one byte past `limit`, which is enough to refuse the input.
pub fn read_just_past(limit: u64, input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limit + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// Reads a user's file, and refuses one of more than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let bytes = File::open(path).and_then(|file| read_just_past(limit, file));
    let bytes = bytes.blame_input(format_args!("cannot read {}", path_name(path)))?;
    let refusal = || format!("{} is larger than the limit of {} MiB", path_name(path), limit >> 20);
    if bytes.len() as u64 > limit { Err(Error::Input(refusal())) } else { Ok(bytes) }
}

/// Replaces `path` only once all of the new content is written, so that a crash or a full disk
/// leaves the old file.
pub fn write_whole(path: &Path, content: impl Content) -> Result<()> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        content(&mut buffered)?;
        buffered.flush()
    };
    let written = if is_written_in_place(path) {
        File::options().append(true).open(path).and_then(|file| fill(&file))
    } else {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let permissions =
            fs::metadata(path).map_or(Permissions::from_mode(0o666), |found| found.permissions());
        tempfile::Builder::new()
            .prefix(".judge-")
            .permissions(permissions)
            .tempfile_in(folder_of(&target))
            .and_then(|draft| {
                fill(draft.as_file())?;
                draft.persist(&target).map(drop).map_err(|failed| failed.error)
            })
    };
    written.blame_host(format_args!("cannot write {}", path_name(path)))
}

/// Copies a file or a folder to a new place. A link stays one, unless the copy would break it and
/// it leads to somewhere within `nearby`: then what it leads to is copied.
pub fn copy_tree(from: &Path, to: &Path, nearby: &Path) -> Result<()> {
    let copied = from
        .canonicalize()
        .and_then(|root| copy_within(&root, to, &root, &nearby.canonicalize()?, 0));
    copied.blame_host(format_args!("cannot copy {} to {}", path_name(from), path_name(to)))
}

fn copy_within(from: &Path, to: &Path, root: &Path, nearby: &Path, depth: u32) -> io::Result<()> {
    const DEEPEST: u32 = 32;
    fs::create_dir_all(folder_of(to))?;
    if let Ok(link) = fs::read_link(from) {
        let real = from.canonicalize().unwrap_or_default();
        let levels_up = link.components().filter(|part| *part == Component::ParentDir).count();
        let stays_inside =
            link.is_relative() && real.starts_with(root) && levels_up < depth as usize;
        let is_around = root.starts_with(&real) || from.starts_with(&real);
        if stays_inside || is_around || !real.starts_with(nearby) {
            return symlink(link, to);
        }
    }
    if from.is_file() {
        return io::copy(&mut File::open(from)?, &mut File::create_new(to)?).map(drop);
    }
    if depth > DEEPEST {
        return Err(io::Error::other("its folders are nested too deeply"));
    }
    let entries = from.is_dir().then(|| fs::read_dir(from)).transpose()?;
    for name in entries.into_iter().flatten().map(|entry| entry.map(|it| it.file_name())) {
        let name = name?;
        if name != ".git" {
            copy_within(&from.join(&name), &to.join(&name), root, nearby, depth + 1)?;
        }
    }
    Ok(())
}

/// A device or a pipe, such as `/dev/stdout`, is added to and never replaced.
pub fn is_written_in_place(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file()) || path.starts_with("/dev/stdout")
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
