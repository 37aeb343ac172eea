//! A set of files for another platform, written whole as a folder or a zip.

mod runtime;

pub use runtime::{Runtime, STATIC_BUILD};

use crate::error::{Blame, Result};
use crate::file::{folder_of, write_whole};
use crate::text::path_name;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Cursor, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

#[derive(Default)]
pub struct Bundle<'a> {
    files: BTreeMap<String, BundledFile<'a>>,
}

enum BundledFile<'a> {
    Bytes {
        content: Cow<'a, [u8]>,
        mode: u32,
    },
    /// A file that may be too large to hold.
    CopyOf(PathBuf),
    LinkTo(&'a str),
}

impl BundledFile<'_> {
    fn mode(&self) -> u32 {
        if let BundledFile::Bytes { mode, .. } = self { *mode } else { 0o644 }
    }

    fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            BundledFile::Bytes { content, .. } => out.write_all(content),
            BundledFile::CopyOf(path) => io::copy(&mut File::open(path)?, out).map(drop),
            BundledFile::LinkTo(_) => Err(io::Error::other("only a folder can hold a link")),
        }
    }
}

impl<'a> Bundle<'a> {
    pub fn text(&mut self, path: impl Into<String>, text: impl Into<String>) {
        self.add(path.into(), text.into().into_bytes().into(), 0o644);
    }

    pub fn data(&mut self, path: String, content: Vec<u8>) {
        self.add(path, content.into(), 0o644);
    }

    pub fn script(&mut self, path: impl Into<String>, text: impl Into<String>) {
        self.add(path.into(), text.into().into_bytes().into(), 0o755);
    }

    pub fn binary(&mut self, path: String, content: &'a [u8]) {
        self.add(path, content.into(), 0o755);
    }

    pub fn copy(&mut self, path: String, original: PathBuf) {
        self.files.insert(path, BundledFile::CopyOf(original));
    }

    pub fn link(&mut self, path: &str, original: &'a str) {
        self.files.insert(path.into(), BundledFile::LinkTo(original));
    }

    pub fn nest(&mut self, folder: &str, inner: Bundle<'a>) {
        self.files
            .extend(inner.files.into_iter().map(|(path, it)| (format!("{folder}/{path}"), it)));
    }

    fn add(&mut self, path: String, content: Cow<'a, [u8]>, mode: u32) {
        self.files.insert(path, BundledFile::Bytes { content, mode });
    }

    /// A zip if the name says so, and else a folder.
    pub fn write(&self, path: &Path) -> Result<()> {
        if is_zip(path) {
            let zip = self.zipped()?;
            write_whole(path, |out| out.write_all(&zip))
        } else {
            self.write_folder(path).blame_host(format_args!("cannot write {}", path_name(path)))
        }
    }

    /// As [`Bundle::write`], and open to no other user from its first byte on.
    pub fn write_private(&self, path: &Path) -> Result<()> {
        let usual = rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o077));
        let written = self.write(path);
        rustix::process::umask(usual);
        written
    }

    pub fn zipped(&self) -> Result<Vec<u8>> {
        self.zip().blame_host("cannot make a zip")
    }

    /// No entry has a date, so the same seed gives the same bytes.
    fn zip(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, entry) in &self.files {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(entry.mode()))?;
            entry.write_to(&mut zip)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn write_folder(&self, path: &Path) -> io::Result<()> {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut draft = tempfile::Builder::new()
            .prefix(".judge-")
            .permissions(Permissions::from_mode(0o777))
            .tempdir_in(folder_of(&target))?;
        for (name, entry) in &self.files {
            let file = draft.path().join(name);
            fs::create_dir_all(folder_of(&file))?;
            if let BundledFile::LinkTo(original) = entry {
                symlink(original, file)?;
                continue;
            }
            let mut file =
                File::options().write(true).create_new(true).mode(entry.mode()).open(file)?;
            entry.write_to(&mut file)?;
        }
        if target.is_dir() {
            // The empty folder stays, with its mode, since it may be someone's working folder.
            for made in fs::read_dir(draft.path())? {
                let made = made?;
                fs::rename(made.path(), target.join(made.file_name()))?;
            }
        } else {
            fs::rename(draft.path(), target)?;
            draft.disable_cleanup(true);
        }
        Ok(())
    }
}

/// The value is written as JSON, which every reader of YAML takes the same way.
pub fn yaml_line(key: &str, value: impl serde::Serialize) -> String {
    format!("{key}: {}\n", serde_json::json!(value))
}

pub fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| ["zip", "kpp"].iter().any(|zip| end.eq_ignore_ascii_case(zip)))
}

/// Refuses to replace anything: an earlier export may hold the only copy of its seed.
pub fn check_vacant(path: &Path) -> Result<()> {
    let is_empty_folder = fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
    let problem = if !folder_of(path).is_dir() {
        "its folder does not exist"
    } else if path.symlink_metadata().is_ok() && (is_zip(path) || !is_empty_folder) {
        "it already exists; remove it or name another"
    } else {
        return Ok(());
    };
    refuse!("cannot write to {}: {problem}", path_name(path))
}
