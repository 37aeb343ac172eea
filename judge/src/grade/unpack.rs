//! One student's files, out of any zips and without the clutter.

use super::archive::{Archive, Kind, Place};
use super::path::{file_name, has_extension, stem};
use super::roster::Student;
use crate::build::clutter::{HEADERS, is_clutter};
use crate::build::{Languages, MAX_FILES, MAX_SOURCE_BYTES};
use crate::error::{Error, Result};
use crate::text::{counted, excerpt};
use indicatif::HumanBytes;

const MAX_ZIP_BYTES: u64 = 64 << 20;
/// For all of one student's zips, at every depth.
const MAX_TOTAL_ZIP_BYTES: u64 = 96 << 20;
pub const MAX_TOTAL_FILE_BYTES: u64 = 16 << 20;
const MAX_ZIPS: usize = 20;
const MAX_NESTING: usize = 3;
const MAX_PATH_BYTES: usize = 1024;
const OTHER_ARCHIVES: &[&str] = &["7z", "rar", "tar", "gz", "tgz", "bz2", "xz", "zst"];
/// What a solution may need beside its source. Anything else is not read.
const DATA: &[&str] = &["txt", "json", "csv", "tsv", "dat", "mod"];

pub struct File {
    /// As the student knows it. A zip counts as a folder.
    pub path: String,
    pub bytes: Vec<u8>,
    /// Canvas's number for the upload that it came in.
    pub attachment: Option<u64>,
}

#[derive(Default)]
pub struct Unpacked {
    pub files: Vec<File>,
    /// The names of what was not read, such as reports.
    pub others: Vec<String>,
    pub notes: Vec<String>,
}

struct Unpacker<'a> {
    languages: &'a Languages,
    unpacked: Unpacked,
    attachment: Option<u64>,
    zips: usize,
    zip_bytes: u64,
    file_bytes: u64,
}

/// An error means that the download cannot be read. What is wrong inside a student's own zip is
/// the student's affair, and becomes a note.
pub fn unpack(download: &Archive, student: &Student, languages: &Languages) -> Result<Unpacked> {
    let unpacked = Unpacked::default();
    let mut unpacker =
        Unpacker { languages, unpacked, attachment: None, zips: 0, zip_bytes: 0, file_bytes: 0 };
    for (label, entry) in &student.uploads {
        unpacker.attachment = label.attachment;
        unpacker.take(download, &label.path, &entry.kind, 0).map_err(|cause| {
            Error::Host(format!("cannot read `{}`: {cause}", excerpt(&entry.path)))
        })?;
    }
    Ok(unpacker.unpacked)
}

impl Unpacker<'_> {
    fn take(
        &mut self,
        from: &Archive,
        path: &str,
        kind: &Kind,
        depth: usize,
    ) -> Result<(), String> {
        match kind {
            _ if is_clutter(path) => {}
            Kind::Unreadable(cause) => return Err(cause.clone()),
            _ if path.len() > MAX_PATH_BYTES => self.leave_out(path, "its name is too long"),
            Kind::Link => self.leave_out(path, "it is a link, or no ordinary file"),
            Kind::File { size, place } if has_extension(path, &["zip"]) => {
                self.take_zip(from, path, *size, place, depth)?;
            }
            Kind::File { .. } if has_extension(path, OTHER_ARCHIVES) => {
                self.leave_out(path, "of archives, only zips are opened");
            }
            Kind::File { size, place } if !path.is_empty() => {
                self.take_file(from, path, *size, place)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn take_file(
        &mut self,
        from: &Archive,
        path: &str,
        size: u64,
        at: &Place,
    ) -> Result<(), String> {
        let is_code = self.languages.of_file(path).is_some() || has_extension(path, HEADERS);
        // Data may use only half of the room, so that it cannot crowd out the code.
        let share = if is_code { 1 } else { 2 };
        let has_room = self.file_bytes < MAX_TOTAL_FILE_BYTES / share
            && self.unpacked.files.len() < MAX_FILES / share as usize;
        let is_data = has_extension(path, DATA) && size <= MAX_SOURCE_BYTES && has_room;
        if !is_code && !is_data {
            self.unpacked.others.push(excerpt(file_name(path)));
        } else if !has_room {
            let (files, bytes) = (counted(MAX_FILES, "file"), HumanBytes(MAX_TOTAL_FILE_BYTES));
            self.leave_out(path, &format!("at most {files} and {bytes} are read"));
        } else if let Some(bytes) = self.read(from, path, size, at, MAX_SOURCE_BYTES)? {
            self.file_bytes += bytes.len() as u64;
            let (path, attachment) = (path.to_owned(), self.attachment);
            self.unpacked.files.push(File { path, bytes, attachment });
        }
        Ok(())
    }

    fn take_zip(
        &mut self,
        from: &Archive,
        path: &str,
        size: u64,
        at: &Place,
        depth: usize,
    ) -> Result<(), String> {
        self.zips += 1;
        if depth == MAX_NESTING || self.zips > MAX_ZIPS {
            self.leave_out(
                path,
                &format!("at most {MAX_ZIPS} zips are opened, {MAX_NESTING} deep"),
            );
            return Ok(());
        }
        let limit = MAX_ZIP_BYTES.min(MAX_TOTAL_ZIP_BYTES.saturating_sub(self.zip_bytes));
        let Some(bytes) = self.read(from, path, size, at, limit)? else { return Ok(()) };
        self.zip_bytes += bytes.len() as u64;
        match Archive::of_bytes(bytes) {
            Err(cause) => self.leave_out(path, &format!("it does not open ({cause})")),
            Ok(zip) => {
                for entry in &zip.entries {
                    let inner = format!("{path}/{}", entry.path);
                    if let Err(cause) = self.take(&zip, &inner, &entry.kind, depth + 1) {
                        // Failing can be as much work as reading.
                        self.file_bytes += MAX_SOURCE_BYTES / 4;
                        self.leave_out(&inner, &format!("it does not unpack ({cause})"));
                    }
                }
                self.unpacked.notes.extend(zip.notes);
                self.unpacked.notes.truncate(MAX_FILES);
                self.unpacked.others.truncate(MAX_FILES);
            }
        }
        Ok(())
    }

    /// `None` for a file over `limit`, whether it admits that or not.
    fn read(
        &mut self,
        from: &Archive,
        path: &str,
        size: u64,
        at: &Place,
        limit: u64,
    ) -> Result<Option<Vec<u8>>, String> {
        let bytes = (size <= limit).then(|| from.read(at, size)).transpose();
        let bytes = bytes.map_err(|cause| cause.to_string())?;
        if bytes.is_none() {
            self.leave_out(path, &format!("it is larger than {}", HumanBytes(limit)));
        }
        if bytes.as_ref().is_some_and(|bytes| bytes.len() as u64 > size) {
            return Err("it is larger than it claims to be".into());
        }
        Ok(bytes)
    }

    fn leave_out(&mut self, path: &str, why: &str) {
        self.unpacked.notes.push(format!("left out `{}`: {why}", excerpt(path)));
    }
}

impl File {
    /// Its path before Canvas put `-1` or `-2` after the name of a resubmitted file.
    pub fn own_path(&self) -> String {
        let (upload, inside) = self.path.split_at(self.path.find('/').unwrap_or(self.path.len()));
        let is_count = |text: &str| text.len() <= 2 && text.parse::<u8>().is_ok();
        match stem(upload).rsplit_once('-') {
            Some((own, count))
                if self.attachment.is_some() && !own.is_empty() && is_count(count) =>
            {
                format!("{own}{}{inside}", &upload[stem(upload).len()..])
            }
            _ => self.path.clone(),
        }
    }
}
