//! What judging needs of a package, as a zip for another machine.

use super::Package;
use super::read::{INI, MAX_ENTRIES, TIME_LIMIT, YAML};
use crate::error::{Blame, Result};
use std::collections::HashMap;
use std::io::{self, Cursor};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const FOLDERS: [&str; 6] =
    ["data/sample", "data/secret", "output_validator", "output_validators", "graders", "include"];
const FILES: [&str; 5] = [YAML, INI, TIME_LIMIT, "data/testdata.yaml", "data/test_group.yaml"];
const FAILED: &str = "cannot zip the package";

impl Package {
    /// Equal files are stored once, and linked.
    pub(super) fn zipped(&self) -> Result<Vec<u8>> {
        let mut paths =
            Vec::from_iter(FILES.into_iter().filter(|it| self.tree.has(it)).map(String::from));
        for folder in FOLDERS {
            paths.extend(self.tree.files_under(folder, MAX_ENTRIES)?);
        }
        let (mut zip, mut first) = (ZipWriter::new(Cursor::new(Vec::new())), HashMap::new());
        for path in &paths {
            let (file, options) = (self.tree.file(path)?, SimpleFileOptions::default());
            let original = *first.entry(file.hash).or_insert(path);
            if original == path {
                zip.start_file(path, options).blame_host(FAILED)?;
                io::copy(&mut file.open()?, &mut zip).blame_host(FAILED)?;
            } else {
                let up = "../".repeat(path.matches('/').count());
                zip.add_symlink(path, up + original, options).blame_host(FAILED)?;
            }
        }
        Ok(zip.finish().blame_host(FAILED)?.into_inner())
    }
}
