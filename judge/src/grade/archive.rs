//! A folder, a zip or a tar as a list of entries. Nothing is unpacked to disk and no link is followed.

use super::layout::Layout;
use crate::compile::clutter;
use crate::error::{Blame, Result};
use crate::file::read_just_past;
use crate::text::{counted, excerpt, path_name};
use parking_lot::Mutex;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::ops::Range;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;

const MAX_ENTRIES: usize = 500_000;
const MAX_INNER_ENTRIES: usize = 50_000;
const MAX_DEPTH: usize = 32;
const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";
const LEADS_OUT: &str = "it leads out of the zip";

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

#[derive(Default)]
pub struct Archive {
    pub entries: Vec<Entry>,
    /// What was left out of the list, and why.
    pub notes: Vec<String>,
    zip: Option<Mutex<ZipArchive<Box<dyn Seekable>>>>,
    tar: Vec<u8>,
}

pub struct Entry {
    /// Relative, with `/` between its parts.
    pub path: String,
    pub kind: Kind,
}

pub enum Kind {
    File {
        size: u64,
        place: Place,
    },
    Folder,
    /// Hidden or made by a tool. What is inside it is not listed.
    Clutter,
    /// Or a pipe, or a device.
    Link,
    /// Listed no further, for this reason.
    Refused(&'static str),
    Unreadable(String),
}

pub enum Place {
    Disk(PathBuf),
    Zip(usize),
    Tar(Range<usize>),
}

impl Archive {
    /// The teacher's download. `is_foreign` names what lies in it but is no part of it.
    pub fn open(path: &Path, is_foreign: impl Fn(&Path) -> bool) -> Result<Archive> {
        let name = path_name(path);
        let unreadable = format!("cannot read {name}");
        let found = fs::metadata(path).blame_input(&unreadable)?;
        let archive = if found.is_dir() {
            fs::read_dir(path).blame_input(&unreadable)?;
            Archive::of_folder(path, is_foreign)
        } else if found.is_file() {
            let file = BufReader::new(File::open(path).blame_input(&unreadable)?);
            Archive::of_zip(Box::new(file))
                .blame_input(format_args!("{name} is neither a folder nor a whole zip"))?
        } else {
            return refuse!("{name} is neither a folder nor a zip");
        };
        if archive.entries.len() > MAX_ENTRIES {
            return refuse!("{name} has over {}", counted(MAX_ENTRIES, "file"));
        }
        Ok(archive)
    }

    /// A student's own zip or tar, whatever its name says that it is.
    pub fn of_bytes(bytes: Vec<u8>) -> io::Result<Archive> {
        if is_tar(&bytes) {
            return Archive::of_tar(bytes);
        }
        // Counted first, because opening a zip takes memory for every entry.
        let mut headers = bytes.windows(4).filter(|window| *window == ENTRY_SIGNATURE);
        if headers.nth(MAX_INNER_ENTRIES).is_some() {
            return Err(too_many_files());
        }
        Archive::of_zip(Box::new(Cursor::new(bytes)))
    }

    /// Reads a file, but never more than one byte past `limit`, whatever size it claims.
    pub fn read(&self, place: &Place, limit: u64) -> io::Result<Vec<u8>> {
        match (place, &self.zip) {
            (Place::Disk(path), _) => read_just_past(limit, File::open(path)?),
            (Place::Zip(index), Some(zip)) => read_just_past(limit, zip.lock().by_index(*index)?),
            (Place::Tar(range), _) => read_just_past(
                limit,
                self.tar.get(range.clone()).ok_or(io::ErrorKind::UnexpectedEof)?,
            ),
            (Place::Zip(_), None) => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn of_zip(reader: Box<dyn Seekable>) -> io::Result<Archive> {
        let zip = ZipArchive::new(reader)?;
        let mut archive = Archive::default();
        if zip.has_duplicate_names() {
            archive.notes.push("a zip holds one name twice, and only one such file is read".into());
        }
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            let kind = if entry.is_symlink() {
                Kind::Link
            } else if entry.is_dir() {
                Kind::Folder
            } else {
                Kind::File { size: entry.size(), place: Place::Zip(index) }
            };
            archive.add(&entry.name()?.replace('\\', "/"), kind);
        }
        archive.entries.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(Archive { zip: Some(Mutex::new(zip)), ..archive })
    }

    fn of_tar(tar: Vec<u8>) -> io::Result<Archive> {
        let mut archive = Archive::default();
        for (index, entry) in tar::Archive::new(&tar[..]).entries()?.enumerate() {
            if index == MAX_INNER_ENTRIES {
                return Err(too_many_files());
            }
            let entry = entry?;
            let (start, size) = (entry.raw_file_position() as usize, entry.size());
            let kind = match entry.header().entry_type() {
                tar::EntryType::XGlobalHeader => continue,
                tar::EntryType::Directory => Kind::Folder,
                tar::EntryType::Regular => Kind::File {
                    size,
                    place: Place::Tar(start..start.saturating_add(size as usize)),
                },
                _ => Kind::Link,
            };
            archive.add(&spelt_out(&entry.path()?), kind);
        }
        archive.entries.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(Archive { tar, ..archive })
    }

    fn of_folder(root: &Path, is_foreign: impl Fn(&Path) -> bool) -> Archive {
        let mut archive = Archive::default();
        let relative = |path: &Path| spelt_out(path.strip_prefix(root).unwrap_or(Path::new("")));
        let walk = WalkDir::new(root).min_depth(1).max_depth(MAX_DEPTH).sort_by_file_name();
        let mut walk = walk.into_iter();
        while let Some(found) = walk.next().filter(|_| archive.entries.len() <= MAX_ENTRIES) {
            let (entry, size) = match found.and_then(|one| Ok((one.metadata()?.len(), one))) {
                Ok((size, entry)) => (entry, size),
                Err(error) => {
                    let cause = error.io_error().map_or(String::new(), ToString::to_string);
                    archive.add(&relative(error.path().unwrap_or(root)), Kind::Unreadable(cause));
                    continue;
                }
            };
            let (path, kind) = (relative(entry.path()), entry.file_type());
            let is_foreign = kind.is_dir() && is_foreign(entry.path());
            if is_foreign || (kind.is_dir() && path.split('/').any(is_litter)) {
                walk.skip_current_dir();
            }
            if kind.is_file() {
                archive.add(&path, Kind::File { size, place: Place::Disk(entry.into_path()) });
            } else if kind.is_dir() && entry.depth() == MAX_DEPTH {
                archive.add(&path, Kind::Refused("it lies too many folders deep"));
            } else if !is_foreign {
                archive.add(&path, if kind.is_dir() { Kind::Folder } else { Kind::Link });
            }
        }
        archive
    }

    fn add(&mut self, name: &str, kind: Kind) {
        let parts: Vec<&str> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if parts.is_empty() {
            return;
        }
        if name.starts_with('/') || parts[0] == ".." {
            return self.notes.push(format!("left out `{}`: {LEADS_OUT}", excerpt(name)));
        }
        let (parts, kind) = match parts.iter().position(|part| is_litter(part)) {
            _ if parts.contains(&"..") => (&parts[..], Kind::Refused(LEADS_OUT)),
            Some(last) => (&parts[..=last], Kind::Clutter),
            None => (&parts[..], kind),
        };
        // macOS writes an accent as a letter and a mark.
        let path: String = parts.join("/").nfc().collect();
        let is_repeat = matches!(kind, Kind::Clutter)
            && self.entries.last().is_some_and(|last| last.path == path);
        if !is_repeat {
            self.entries.push(Entry { path, kind });
        }
    }
}

/// Moodle's folder for a team called `.NET` is no hidden file, but macOS's `._` beside it is.
pub fn is_litter(name: &str) -> bool {
    clutter::is_litter(name) && (name.starts_with("._") || Layout::Moodle.label(name).is_none())
}

pub fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(257..262) == Some(b"ustar")
}

fn too_many_files() -> io::Error {
    io::Error::other(format!("it has over {}", counted(MAX_INNER_ENTRIES, "file")))
}

/// Bytes that are no UTF-8 are escaped, so that two names stay two.
fn spelt_out(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}
