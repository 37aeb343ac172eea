//! What one run leaves in the judge's own corner of the folder for the next.

use crate::error::{Blame, Result};
use crate::file::{folder_of, write_whole};
use crate::text::{self, path_name};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::Path;

const MAX_BYTES: u64 = 256 << 20;

/// The default, if there is no such file yet.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    serde_json::from_str(&text::read(path, MAX_BYTES)?)
        .blame_input(format_args!("{} is damaged, and can be removed", path_name(path)))
}

pub fn save(path: &Path, value: &impl Serialize) -> Result<()> {
    std::fs::create_dir_all(folder_of(path))
        .blame_host(format_args!("cannot write {}", path_name(path)))?;
    write_whole(path, |out| Ok(serde_json::to_writer(out, value)?))
}
