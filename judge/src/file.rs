//! Writes a file whole or not at all.

use crate::error::{Blame, Result};
use crate::text::path_name;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Replaces `path` only once all of the new content is written, so that a crash or a full disk
/// leaves the old file.
pub fn write_whole(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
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

/// A device or a pipe, such as `/dev/stdout`, is added to and never replaced.
pub fn is_written_in_place(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file()) || path.starts_with("/dev/stdout")
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
