//! A package's files. Every path is checked here, so that none leads outside the package.

use super::unzip::unzip;
use crate::compile::private_folder;
use crate::error::{Blame, Error, Result};
use crate::file;
use crate::sandbox::Folder;
use crate::text::{counted, decode, one_line};
use blake3::Hash;
use either::Either;
use encoding_rs_io::DecodeReaderBytesBuilder;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub const MAX_ENTRIES: usize = 500_000;
const MAX_DEPTH: usize = 20;
const MAX_TEXT_BYTES: u64 = 1 << 20;
/// Enough of a file to tell how its lines end.
const HEAD_BYTES: u64 = 64 << 10;
const TINY_BYTES: u64 = 128;

pub struct Tree {
    root: PathBuf,
    /// For what is unzipped or cleaned.
    scratch: Mutex<Option<Folder>>,
    /// By inode, since one test is often linked into many groups.
    known: Mutex<HashMap<(u64, u64), Arc<DataFile>>>,
    latest_folder: Mutex<Option<(String, PathBuf)>>,
}

pub struct Entry {
    pub name: String,
    /// From the package's root.
    pub path: String,
    pub is_folder: bool,
}

/// A file as it was when the package was read.
#[derive(Debug)]
pub struct DataFile {
    pub path: PathBuf,
    pub bytes: u64,
    pub hash: Hash,
    modified: Option<SystemTime>,
    /// All of a tiny one, which would take longer to open again than to judge.
    content: Option<Box<[u8]>>,
}

impl Tree {
    pub fn open(path: &Path) -> Result<Tree> {
        let root = path.canonicalize().blame_input("cannot read it")?;
        let (scratch, known, latest_folder) = Default::default();
        let mut tree = Tree { root, scratch, known, latest_folder };
        if !tree.root.is_dir() {
            tree.root = unzip(&tree.root, &tree.scratch()?.join("package"))?;
        }
        Ok(tree)
    }

    /// The folders that hold all of its files.
    pub fn places(&self) -> Vec<PathBuf> {
        let scratch = self.scratch.lock().as_ref().map(|folder| folder.path().to_owned());
        scratch.into_iter().chain([self.root.clone()]).collect()
    }

    /// Removes what was unzipped or cleaned.
    pub fn close(&self) {
        self.scratch.lock().take();
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).symlink_metadata().is_ok()
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.root.join(path).is_dir()
    }

    /// By name, without what the format ignores. A folder that is not there is empty.
    pub fn list(&self, folder: &str) -> Result<Vec<Entry>> {
        if !self.has(folder) {
            return Ok(Vec::new());
        }
        if folder.split('/').count() > MAX_DEPTH {
            return refuse!("{} is nested more than {MAX_DEPTH} deep", one_line(folder));
        }
        let mut entries = Vec::new();
        for found in fs::read_dir(self.resolve(folder)?).blame_input(cannot_read(folder))? {
            let found = found.blame_input(cannot_read(folder))?;
            let name = found.file_name().to_string_lossy().into_owned();
            let kind = found.file_type().blame_input(cannot_read(folder))?;
            let is_folder = kind.is_dir() || (kind.is_symlink() && found.path().is_dir());
            if !is_ignored(&name) {
                entries.push(Entry { path: format!("{folder}/{name}"), name, is_folder });
            }
        }
        entries.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(entries)
    }

    /// The paths of all files under `folder`.
    pub fn files_under(&self, folder: &str, most: usize) -> Result<Vec<String>> {
        let (mut files, mut folders, mut seen) = (Vec::new(), vec![folder.to_owned()], 0);
        while let Some(next) = folders.pop() {
            for entry in self.list(&next)? {
                (if entry.is_folder { &mut folders } else { &mut files }).push(entry.path);
                seen += 1;
            }
            if seen > most {
                return refuse!("{} has over {}", one_line(folder), counted(most, "file"));
            }
        }
        files.sort();
        Ok(files)
    }

    pub fn text(&self, path: &str) -> Result<Option<String>> {
        let read = || self.bytes(path, MAX_TEXT_BYTES);
        self.has(path).then(|| Ok(decode(&read()?).replace("\r\n", "\n"))).transpose()
    }

    pub fn bytes(&self, path: &str, most: u64) -> Result<Vec<u8>> {
        file::read(&self.regular(path)?.0, most)
    }

    /// Keeps a file that was made for the package, until that is closed.
    pub fn keep(&self, name: &str, bytes: &[u8]) -> Result<Arc<DataFile>> {
        let path = self.scratch()?.join(name);
        let kept = fs::write(&path, bytes).and_then(|()| DataFile::at(path));
        kept.map(Arc::new).blame_host("cannot keep a generated test")
    }

    /// Byte for byte.
    pub fn file(&self, path: &str) -> Result<Arc<DataFile>> {
        DataFile::at(self.regular(path)?.0).map(Arc::new).blame_input(cannot_read(path))
    }

    /// A test's input or answer. One that was saved on Windows is read as a clean one.
    pub fn test_file(&self, path: &str) -> Result<Arc<DataFile>> {
        let (mut real, found) = self.regular(path)?;
        let inode = (found.dev(), found.ino());
        if let Some(known) = self.known.lock().get(&inode) {
            return Ok(known.clone());
        }
        let mut file = File::open(&real).blame_input(cannot_read(path))?;
        let mut head = Vec::with_capacity(found.len().min(HEAD_BYTES) as usize);
        (&file)
            .take(found.len().min(HEAD_BYTES))
            .read_to_end(&mut head)
            .blame_input(cannot_read(path))?;
        let read = if is_from_windows(&head) {
            real = self.scratch()?.join(format!("{}-{}", inode.0, inode.1));
            let cleaned = file.rewind().and_then(|()| clean(file, &real));
            cleaned.blame_host(format_args!("cannot copy {}", one_line(path)))?;
            DataFile::at(real)
        } else {
            DataFile::of(real, &found, &head, file)
        };
        let read = Arc::new(read.blame_input(cannot_read(path))?);
        self.known.lock().insert(inode, read.clone());
        Ok(read)
    }

    fn regular(&self, path: &str) -> Result<(PathBuf, fs::Metadata)> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let mut real = self.resolve_folder(folder)?.join(name);
        let mut found = real.symlink_metadata().blame_input(cannot_read(path))?;
        if found.is_symlink() {
            real = self.resolve(path)?;
            found = real.metadata().blame_input(cannot_read(path))?;
        }
        if found.is_file() {
            Ok((real, found))
        } else {
            refuse!("{} is not a plain file", one_line(path))
        }
    }

    /// Only once for the thousands of tests that it may hold.
    fn resolve_folder(&self, folder: &str) -> Result<PathBuf> {
        let mut latest = self.latest_folder.lock();
        match &*latest {
            Some((known, real)) if known == folder => Ok(real.clone()),
            _ => Ok(latest.insert((folder.into(), self.resolve(folder)?)).1.clone()),
        }
    }

    fn resolve(&self, path: &str) -> Result<PathBuf> {
        match self.root.join(path).canonicalize().blame_input(cannot_read(path))? {
            real if real.starts_with(&self.root) => Ok(real),
            _ => refuse!(
                "{} is a link that leads outside the package; put the file itself there",
                one_line(path)
            ),
        }
    }

    fn scratch(&self) -> Result<PathBuf> {
        let mut scratch = self.scratch.lock();
        let folder = scratch.take().map_or_else(private_folder, Ok)?;
        Ok(scratch.insert(folder).path().to_owned())
    }
}

impl DataFile {
    fn at(path: PathBuf) -> io::Result<DataFile> {
        let file = File::open(&path)?;
        DataFile::of(path, &file.metadata()?, &[], file)
    }

    fn of(path: PathBuf, found: &fs::Metadata, head: &[u8], rest: File) -> io::Result<DataFile> {
        let mut hasher = blake3::Hasher::new();
        if hasher.update(head).count() < found.len() {
            hasher.update_reader(rest)?;
        }
        let (bytes, modified) = (hasher.count(), found.modified().ok());
        let content = (bytes <= TINY_BYTES && head.len() as u64 == bytes).then(|| head.into());
        Ok(DataFile { path, bytes, hash: hasher.finalize(), modified, content })
    }

    /// Its bytes, where no program needs the file itself.
    pub fn reader(&self) -> Result<Either<&[u8], File>> {
        self.content
            .as_deref()
            .map_or_else(|| self.open().map(Either::Right), |it| Ok(Either::Left(it)))
    }

    /// Fails if it has changed, since a result would then not be of the package that it names.
    pub fn open(&self) -> Result<File> {
        let is_same = |file: &File| {
            let is_untouched =
                |now: fs::Metadata| (now.len(), now.modified().ok()) == (self.bytes, self.modified);
            file.metadata().is_ok_and(is_untouched)
                || DataFile::at(self.path.clone()).is_ok_and(|now| now.hash == self.hash)
        };
        let context = || cannot_read(&self.path.to_string_lossy());
        let file = File::open(&self.path).map_err(|cause| format!("{}: {cause}", context()));
        let changed = || format!("{}: it has changed since the judge started", context());
        file.and_then(|file| is_same(&file).then_some(file).ok_or_else(changed))
            .map_err(Error::Host)
    }
}

fn cannot_read(path: &str) -> String {
    format!("cannot read {}", one_line(path))
}

/// Hidden files, and those that editors and archivers leave.
pub fn is_ignored(name: &str) -> bool {
    name.starts_with(['.', '-', '#'])
        || name.ends_with('~')
        || matches!(name, "__MACOSX" | "__pycache__")
}

fn is_from_windows(head: &[u8]) -> bool {
    let is_text = || {
        let invalid = str::from_utf8(head).err().and_then(|error| error.error_len());
        invalid.is_none() && !head.contains(&0)
    };
    encoding_rs::Encoding::for_bom(head).is_some()
        || (memchr::memmem::find(head, b"\r\n").is_some() && is_text())
}

/// Copies text as UTF-8, with no byte-order mark and with Unix's line ends.
fn clean(original: File, copy: &Path) -> io::Result<()> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    let mut text = BufReader::new(decoder.utf8_passthru(true).strip_bom(true).build(original));
    let mut out = BufWriter::new(File::create(copy)?);
    let mut piece = Vec::new();
    while text.by_ref().take(HEAD_BYTES).read_until(b'\r', &mut piece)? > 0 {
        if piece.ends_with(b"\r") && text.fill_buf()?.starts_with(b"\n") {
            piece.pop();
        }
        out.write_all(&piece)?;
        piece.clear();
    }
    out.flush()
}
