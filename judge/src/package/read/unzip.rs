//! Unpacks a `.zip` or a `.kpp`, within limits and never outside its folder.

use super::is_package;
use super::tree::{MAX_ENTRIES, is_ignored};
use crate::error::{Blame, Result};
use crate::file::folder_of;
use crate::text::{counted, excerpt};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use zip::ZipArchive;

const MAX_BYTES: u64 = 4 << 30;
const LONGEST_LINK: u64 = 4096;

/// Gives the package's root, which is `into` or the one package in it.
pub fn unzip(path: &Path, into: &Path) -> Result<PathBuf> {
    let file = BufReader::new(File::open(path).blame_input("cannot read it")?);
    let mut zip = ZipArchive::new(file).blame_input("it is neither a folder nor a whole zip")?;
    let names = names(&zip)?;
    fs::create_dir(into).blame_host("cannot unpack it")?;
    let mut links = Vec::new();
    for (index, name) in names {
        let (target, damaged) = (into.join(&name), format!("cannot unpack `{}`", excerpt(&name)));
        let mut entry = zip.by_index(index).blame_input(&damaged)?;
        let size = entry.size();
        let unpacked = fs::create_dir_all(folder_of(&target)).and_then(|()| {
            if entry.is_symlink() {
                links.push((io::read_to_string(entry.take(LONGEST_LINK))?, target, name));
            } else if io::copy(&mut (&mut entry).take(size + 1), &mut File::create_new(target)?)?
                > size
            {
                return Err(io::Error::other("it is larger than the zip says"));
            }
            Ok(())
        });
        match unpacked {
            Err(cause) if is_hosts_fault(&cause) => return Err(cause).blame_host(damaged),
            other => other.blame_input(damaged)?,
        }
    }
    // Links come last, so that nothing is written through one. Reading checks where they lead.
    for (original, link, name) in links {
        let made = std::os::unix::fs::symlink(original, link);
        made.blame_input(format_args!("cannot unpack `{}`", excerpt(name)))?;
    }
    root_in(into)
}

/// The files to unpack, by their places in the zip. It is refused here, before anything is written.
fn names(zip: &ZipArchive<BufReader<File>>) -> Result<Vec<(usize, String)>> {
    if zip.len() > MAX_ENTRIES {
        return refuse!("it has more than the limit of {}", counted(MAX_ENTRIES, "file"));
    }
    if zip.has_duplicate_names() {
        return refuse!("it holds one name twice");
    }
    let (mut names, mut bytes) = (Vec::new(), 0_u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).blame_input("it is damaged")?;
        let name = entry.name().blame_input("it is damaged")?.replace('\\', "/");
        if name.starts_with('/') || name.split('/').any(|part| part == "..") {
            return refuse!("its entry `{}` leads outside the package", excerpt(name));
        }
        bytes = bytes.saturating_add(entry.size());
        if !name.ends_with('/') {
            names.push((index, name));
        }
    }
    if bytes > MAX_BYTES {
        return refuse!("unpacked, it is larger than the limit of {} GiB", MAX_BYTES >> 30);
    }
    Ok(names)
}

fn is_hosts_fault(cause: &io::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}

fn root_in(folder: &Path) -> Result<PathBuf> {
    if is_package(folder) {
        return Ok(folder.to_owned());
    }
    let entries = fs::read_dir(folder).blame_host("cannot unpack it")?.flatten();
    let folders = entries.filter(|entry| {
        entry.file_type().is_ok_and(|kind| kind.is_dir())
            && !is_ignored(&entry.file_name().to_string_lossy())
    });
    match &Vec::from_iter(folders.map(|entry| entry.path()).filter(|path| is_package(path)))[..] {
        [only] => Ok(only.clone()),
        [] => refuse!("it has no problem.yaml"),
        all => refuse!("it holds {}: unpack it, and name one", counted(all.len(), "package")),
    }
}
