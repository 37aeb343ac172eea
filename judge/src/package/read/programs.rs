//! Finds the programs in a package: each is a file, or a folder of files.

use super::metadata::{Metadata, Version};
use super::tree::{DataFile, Tree};
use crate::compile::{MAX_FILES, clutter::HEADERS, key};
use crate::error::{Blame, Result};
use crate::file::{Files, read_just_past};
use crate::text::one_line;
use std::sync::Arc;

const MAX_BYTES: u64 = 128 << 20;
/// What lies among programs and is none.
#[rustfmt::skip]
const NOT_PROGRAMS: &[&str] = &["md", "txt", "yaml", "pdf", "bak", "orig", "disabled", "template", "pyc", "class", "o"];

#[derive(Clone)]
pub struct Sources {
    /// From the package's root.
    pub path: String,
    pub files: Vec<(String, Arc<DataFile>)>,
}

impl Sources {
    pub fn read(tree: &Tree, path: &str) -> Result<Sources> {
        let (folder, paths) = match tree.is_folder(path) {
            true => (path, tree.files_under(path, MAX_FILES)?),
            false => {
                let (folder, _) = path.rsplit_once('/').unwrap_or_default();
                let beside = tree.list(folder)?.into_iter().map(|entry| entry.path);
                let is_c = ["c", "cc", "cpp", "cxx", "c++"].contains(&&*extension(path));
                let headers = beside.filter(|other| is_c && HEADERS.contains(&&*extension(other)));
                (folder, [path.to_owned()].into_iter().chain(headers).collect())
            }
        };
        let named = |path: String| Ok((path[folder.len() + 1..].to_owned(), tree.file(&path)?));
        let files = paths.into_iter().map(named).collect::<Result<Vec<_>>>()?;
        if files.iter().map(|(_, file)| file.bytes).sum::<u64>() > MAX_BYTES {
            return refuse!(
                "{} is larger than the limit of {} MiB",
                one_line(path),
                MAX_BYTES >> 20
            );
        }
        Ok(Sources { path: one_line(path), files })
    }

    /// Without its folders and its extension.
    pub fn name(&self) -> &str {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    pub fn hash(&self) -> blake3::Hash {
        key(self.files.iter().flat_map(|(name, file)| [name.as_bytes(), file.hash.as_bytes()]))
    }

    /// With the constants filled in.
    pub fn load(&self, metadata: &Metadata) -> Result<Files> {
        let load = |(name, file): &(String, Arc<DataFile>)| {
            let bytes = read_just_past(file.bytes, file.open()?).blame_host(&self.path)?;
            Ok((name.clone(), metadata.fill_in(bytes)))
        };
        self.files.iter().map(load).collect()
    }
}

/// In small letters; empty if there is none.
pub fn extension(path: &str) -> String {
    std::path::Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The paths of the programs that lie directly in `folder`.
pub fn programs_in(tree: &Tree, folder: &str) -> Result<Vec<String>> {
    let mut programs = Vec::new();
    for entry in tree.list(folder)? {
        let is_other = NOT_PROGRAMS.iter().chain(HEADERS).any(|it| *it == extension(&entry.name))
            || entry.name.to_lowercase().starts_with("readme");
        let is_empty = entry.is_folder && tree.list(&entry.path)?.is_empty();
        if !is_other && !is_empty {
            programs.push(entry.path);
        }
    }
    Ok(programs)
}

/// None means the default validator.
pub fn output_validators(tree: &Tree, metadata: &Metadata) -> Result<Vec<Sources>> {
    let (one, mut paths) = ("output_validator", programs_in(tree, "output_validators")?);
    match &programs_in(tree, one)?[..] {
        [] => {}
        _ if !paths.is_empty() => return refuse!("it has both {one}/ and {one}s/: keep one"),
        [only] if tree.list(one)?.len() == 1 => paths.push(only.clone()),
        _ => paths.push(one.into()),
    }
    let is_dialogue = metadata.is_interactive || metadata.passes > 1;
    let is_needed = is_dialogue || metadata.has_custom_validator;
    match paths.len() {
        0 if is_needed => {
            refuse!("problem.yaml asks for an output validator, and the package has none")
        }
        2.. if is_dialogue => {
            refuse!("a {} problem has only one output validator", metadata.kind())
        }
        1.. if !is_needed && metadata.version == Version::Legacy => refuse!(
            "it has an output validator, but problem.yaml does not say `validation: custom`: add \
             that, or remove the validator"
        ),
        _ => paths.iter().map(|path| Sources::read(tree, path)).collect(),
    }
}
