//! Keeps a report from replacing what the command reads.

use crate::error::Result;
use crate::file::{folder_of, is_written_in_place};
use crate::text::path_name;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// Refuses, before any work is done, a file that cannot be written, that is one of the inputs, or
/// that is already in an input folder.
pub fn check_destination(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let problem = if path.is_dir() {
        "it is a folder".to_owned()
    } else if !folder_of(path).is_dir() {
        "its folder does not exist".to_owned()
    } else if let Some(input) = inputs.iter().find(|input| would_change(path, input)) {
        match input.is_dir() {
            true => format!(
                "it is in {}, one of this command's inputs; remove it, or write elsewhere",
                path_name(input)
            ),
            false => "it is one of this command's inputs".to_owned(),
        }
    } else {
        return Ok(());
    };
    refuse!("cannot write to {}: {problem}", path_name(path))
}

/// A link may lead into the input, or lie in it and lead out.
fn would_change(path: &Path, input: &Path) -> bool {
    let (Ok(target), Ok(folder)) = (path.canonicalize(), folder_of(path).canonicalize()) else {
        return false;
    };
    !is_written_in_place(path)
        && target.ancestors().chain(folder.ancestors()).any(|place| is_same(place, input))
}

/// By identity, since one file can have names that no link joins.
fn is_same(one: &Path, other: &Path) -> bool {
    let identity = |path: &Path| path.metadata().ok().map(|found| (found.dev(), found.ino()));
    identity(one).is_some_and(|one| Some(one) == identity(other))
}
