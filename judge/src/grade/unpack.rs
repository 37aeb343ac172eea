//! One student's files, out of any archives and without the clutter.

use super::archive::{Archive, Kind, Place, is_tar};
use super::embedded;
use super::format::{Format, without_txt};
use super::layout::Origin;
use super::path::{file_name, folder, has_extension};
use super::roster::Upload;
use super::work::{File, Matters, Work};
use crate::compile::clutter::is_clutter;
use crate::compile::{Languages, MAX_FILES, MAX_SOURCE_BYTES};
use crate::error::{Error, Result};
use crate::text::{counted, excerpt};
use flate2::read::MultiGzDecoder;

const MAX_ARCHIVE_BYTES: u64 = 64 << 20;
/// For all of one student's archives and notebooks, at every depth.
const MAX_TOTAL_ARCHIVE_BYTES: u64 = 96 << 20;
pub const MAX_TOTAL_FILE_BYTES: u64 = 16 << 20;
const MAX_ARCHIVES: usize = 20;
const MAX_NESTING: usize = 3;
const MAX_PATH_BYTES: usize = 1024;
const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";
const NO_LANGUAGE: &str = "the judge has no language for it";

struct Unpacker<'a> {
    languages: &'a Languages,
    work: Work,
    attachment: Option<u64>,
    origin: Origin,
    archives: usize,
    archive_bytes: u64,
    file_bytes: u64,
}

/// Reads a file's bytes, or gives `None` if there are more than the limit.
type Reader<'a> = &'a dyn Fn(u64) -> Result<Option<Vec<u8>>, String>;

/// An error means that the download cannot be read. What is wrong inside a student's own archive
/// becomes a note.
pub fn unpack(download: &Archive, uploads: &[Upload], languages: &Languages) -> Result<Work> {
    let mut unpacker = Unpacker {
        languages,
        work: Work::default(),
        attachment: None,
        origin: Origin::Plain,
        archives: 0,
        archive_bytes: 0,
        file_bytes: 0,
    };
    for (label, entry) in uploads {
        (unpacker.attachment, unpacker.origin) = (label.attachment, label.origin);
        unpacker.take(download, &label.path, &entry.kind, 0).map_err(|cause| {
            Error::Host(format!("cannot read `{}`: {cause}", excerpt(&entry.path)))
        })?;
    }
    unpacker.work.find_code_in_texts(languages);
    Ok(unpacker.work)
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
            _ if is_tools_own(path) => {}
            Kind::Refused(why) => self.leave_out(path, why),
            Kind::Unreadable(cause) => return Err(cause.clone()),
            _ if path.len() > MAX_PATH_BYTES => self.leave_out(path, "its name is too long"),
            Kind::Link => {
                self.work.leave_out(path, "it is a link, or no ordinary file", Matters::AtZero)
            }
            Kind::File { size, place } if !path.is_empty() => {
                self.take_file(path, &|limit| read(from, place, *size, limit), depth)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn take_file(&mut self, path: &str, read: Reader, depth: usize) -> Result<(), String> {
        match Format::of(path, self.languages) {
            _ if self.origin == Origin::Link => self.pass_over(path, "it is a link to a web page"),
            _ if self.origin == Origin::OnlineText && has_extension(path, &["html"]) => {
                self.take_online_text(path, read)?;
            }
            Format::Archive => self.take_archive(path, read, depth)?,
            Format::OtherArchive => {
                self.leave_out(path, "only zip, tar and gzip archives are opened")
            }
            Format::Notebook => self.take_notebook(path, read)?,
            Format::Source => {
                if let Some(bytes) = self.read_source(path, read)? {
                    let file = self.keep(path, bytes);
                    let name = file_name(without_txt(&file.own_path())).to_owned();
                    file.built_as = has_extension(path, &["txt"]).then_some(name);
                }
            }
            Format::OtherProgram => self.work.leave_out(path, NO_LANGUAGE, Matters::AtZero),
            // Data may use only half of the room, so that it cannot crowd out the code.
            Format::Data => match if self.has_room(2) { read(MAX_SOURCE_BYTES)? } else { None } {
                Some(bytes) if file_name(path).contains('.') || !bytes.contains(&0) => {
                    self.keep(path, bytes);
                }
                _ => self.pass_over(path, "it is too large, or no text"),
            },
            Format::Document => self.work.documents.push(excerpt(file_name(path))),
            Format::Unknown => self.pass_over(path, "it is of no kind that the judge reads"),
        }
        Ok(())
    }

    fn take_notebook(&mut self, path: &str, read: Reader) -> Result<(), String> {
        let Some(bytes) = self.read_large(path, read)? else { return Ok(()) };
        let sources = embedded::in_notebook(path, &bytes).unwrap_or_else(|cause| {
            self.leave_out(path, &format!("it does not open ({cause})"));
            Vec::new()
        });
        for (name, code) in sources {
            let read = |limit| Ok(within(code.as_bytes(), limit));
            if !matches!(Format::of(&name, self.languages), Format::Source | Format::Data) {
                self.work.leave_out(&format!("{path}/{name}"), NO_LANGUAGE, Matters::AtZero);
            } else if let Some(bytes) = self.read_source(path, &read)? {
                self.keep(path, bytes).guess(name);
            }
        }
        Ok(())
    }

    fn take_online_text(&mut self, path: &str, read: Reader) -> Result<(), String> {
        let Some(html) = self.read_source(path, read)? else { return Ok(()) };
        let code = embedded::online_text(&html);
        match embedded::extension_for(&code) {
            Some(extension) => self.keep(path, code.into()).guess(format!("main.{extension}")),
            None if code.trim().is_empty() => {}
            None => self.pass_over(path, "no program was recognised in it"),
        }
        Ok(())
    }

    fn take_archive(&mut self, path: &str, read: Reader, depth: usize) -> Result<(), String> {
        self.archives += 1;
        if depth == MAX_NESTING || self.archives > MAX_ARCHIVES {
            let limit = format!("at most {MAX_ARCHIVES} archives are opened, {MAX_NESTING} deep");
            self.leave_out(path, &limit);
            return Ok(());
        }
        let Some(bytes) = self.read_large(path, read)? else { return Ok(()) };
        if let Err(cause) = self.take_contents(path, bytes, depth + 1) {
            self.leave_out(path, &format!("it does not open ({cause})"));
        }
        self.work.documents.truncate(MAX_FILES);
        self.work.omissions.sort_by_key(|omission| omission.matters);
        self.work.omissions.truncate(MAX_FILES);
        Ok(())
    }

    fn take_contents(
        &mut self,
        path: &str,
        mut bytes: Vec<u8>,
        depth: usize,
    ) -> Result<(), String> {
        if bytes.starts_with(GZIP_SIGNATURE) {
            let Some(inside) = self.read_large(path, &|limit| gunzip(&bytes, limit))? else {
                return Ok(());
            };
            bytes = inside;
            // `bot.py.gz` holds just one file.
            if let Some(name) = file_name(path).strip_suffix(".gz").filter(|_| !is_tar(&bytes)) {
                let inner = format!("{path}/{name}");
                return self.take_file(&inner, &|limit| Ok(within(&bytes, limit)), depth);
            }
        }
        let archive = Archive::of_bytes(bytes).map_err(|cause| cause.to_string())?;
        for entry in &archive.entries {
            let inner = format!("{path}/{}", entry.path);
            if let Err(cause) = self.take(&archive, &inner, &entry.kind, depth) {
                // Failing can be as much work as reading.
                self.file_bytes += MAX_SOURCE_BYTES / 4;
                self.archive_bytes += MAX_ARCHIVE_BYTES / 4;
                self.leave_out(&inner, &format!("it does not unpack ({cause})"));
            }
        }
        for note in archive.notes {
            self.work.omit(note, Matters::BelowFullMarks);
        }
        Ok(())
    }

    /// Whether less than this part of the room for files is used.
    fn has_room(&self, part: usize) -> bool {
        self.file_bytes < MAX_TOTAL_FILE_BYTES / part as u64
            && self.work.files.len() < MAX_FILES / part
    }

    fn read_source(&mut self, path: &str, read: Reader) -> Result<Option<Vec<u8>>, String> {
        if self.has_room(1) {
            return self.read_at_most(path, read, MAX_SOURCE_BYTES);
        }
        let (files, bytes) =
            (counted(MAX_FILES, "file"), crate::text::mebibytes(MAX_TOTAL_FILE_BYTES));
        self.leave_out(path, &format!("at most {files} and {bytes} are read"));
        Ok(None)
    }

    fn read_large(&mut self, path: &str, read: Reader) -> Result<Option<Vec<u8>>, String> {
        let room = MAX_TOTAL_ARCHIVE_BYTES.saturating_sub(self.archive_bytes);
        let bytes = self.read_at_most(path, read, MAX_ARCHIVE_BYTES.min(room))?;
        self.archive_bytes += bytes.as_ref().map_or(0, Vec::len) as u64;
        Ok(bytes)
    }

    fn read_at_most(
        &mut self,
        path: &str,
        read: Reader,
        limit: u64,
    ) -> Result<Option<Vec<u8>>, String> {
        let bytes = read(limit)?;
        if bytes.is_none() {
            self.leave_out(path, &format!("it is larger than {}", crate::text::mebibytes(limit)));
        }
        Ok(bytes)
    }

    fn keep(&mut self, path: &str, bytes: Vec<u8>) -> &mut File {
        self.file_bytes += bytes.len() as u64;
        let (files, attachment) = (&mut self.work.files, self.attachment);
        let place = files.len();
        files.push(File { path: path.to_owned(), bytes, attachment, ..File::default() });
        &mut files[place]
    }

    fn leave_out(&mut self, path: &str, why: &str) {
        self.work.leave_out(path, why, Matters::BelowFullMarks);
    }

    fn pass_over(&mut self, path: &str, why: &str) {
        self.work.leave_out(path, why, Matters::WithNoProgram);
    }
}

/// An editor that opens in a project's `venv` leads beginners to save their program there.
fn is_tools_own(path: &str) -> bool {
    let outside = folder(path).strip_suffix("venv/").unwrap_or(folder(path));
    is_clutter(outside) || is_clutter(file_name(path))
}

/// `None` for a file over `limit`. One that is over the `size` that it claims is damaged.
fn read(from: &Archive, place: &Place, size: u64, limit: u64) -> Result<Option<Vec<u8>>, String> {
    match (size <= limit).then(|| from.read(place, size)).transpose() {
        Ok(Some(bytes)) if bytes.len() as u64 > size => {
            Err("it is larger than it claims to be".into())
        }
        bytes => bytes.map_err(|cause| cause.to_string()),
    }
}

fn gunzip(packed: &[u8], limit: u64) -> Result<Option<Vec<u8>>, String> {
    let bytes = crate::file::read_just_past(limit, MultiGzDecoder::new(packed))
        .map_err(|cause| cause.to_string())?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

fn within(bytes: &[u8], limit: u64) -> Option<Vec<u8>> {
    (bytes.len() as u64 <= limit).then(|| bytes.to_vec())
}
