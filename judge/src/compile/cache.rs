//! Finished builds on disk. Only the judge writes here, and each entry is checked when read.
//! A failure is never kept, since its cause may have been the host's.

use crate::error::{Blame, Error, Result};
use crate::file::Files;
use crate::sandbox::{Folder, Protection};
use rustix::fs::{StatVfsMountFlags, statvfs};
use std::cmp::Reverse;
use std::env;
use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;

const MAX_BYTES: u64 = 1 << 30;
/// The size is checked whenever this much has been added.
const CHECK_AFTER_BYTES: u64 = 64 << 20;
/// For what is added until the next check, and for the folders of running programs.
const HEADROOM_BYTES: u64 = 5 * CHECK_AFTER_BYTES;
/// What a byte in the tally file stands for.
const TALLY_BYTES: u64 = 64 << 10;
const HOUR: Duration = Duration::from_secs(3600);
const MAX_UNUSED: Duration = HOUR.saturating_mul(30 * 24);

pub fn key<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
    }
    hasher.finalize()
}

/// An empty folder that only the judge's own user can enter.
pub fn private_folder() -> Result<Folder> {
    Cache::open(Protection::Off)?.folder(&[])
}

#[derive(Debug)]
pub struct Cache {
    root: PathBuf,
    protection: Protection,
}

impl Cache {
    /// The user's cache, or one in the temporary folder if programs could not run from there.
    pub fn open(protection: Protection) -> Result<Cache> {
        let folder = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let usual = folder("XDG_CACHE_HOME").or_else(|| Some(folder("HOME")?.join(".cache")));
        let spare = env::temp_dir().join(format!("judge-{}", rustix::process::geteuid().as_raw()));
        let mut problems = Vec::new();
        for root in usual.map(|usual| usual.join("judge")).into_iter().chain([spare]) {
            match Cache::at(&root, protection) {
                Ok(cache) => return Ok(cache),
                Err(cause) => problems.push(format!("{}: {cause}", root.display())),
            }
        }
        let problems = problems.join("; ");
        Err(Error::Host(format!("no folder to build in ({problems}). Set XDG_CACHE_HOME")))
    }

    fn at(root: &Path, protection: Protection) -> io::Result<Cache> {
        fs::create_dir_all(root.parent().unwrap_or(root))?;
        // Other users may pass through, as a program under an unused uid must, but not look around.
        for (name, mode) in [("", 0o711), ("builds", 0o700), ("prepared", 0o755), ("work", 0o711)] {
            let path: PathBuf = root.join(name).components().collect();
            DirBuilder::new().recursive(true).mode(mode).create(&path)?;
            if path.symlink_metadata()?.uid() != rustix::process::geteuid().as_raw() {
                return Err(io::Error::other("it belongs to another user"));
            }
            fs::set_permissions(path, Permissions::from_mode(mode))?;
        }
        let cache = Cache { root: root.canonicalize()?, protection };
        if statvfs(root)?.f_flag.contains(StatVfsMountFlags::NOEXEC) {
            return Err(io::Error::other("it is mounted noexec"));
        }
        if !protection.can_grant(&cache.prepared()) {
            return Err(io::Error::other("an unused uid cannot reach it"));
        }
        Folder::sweep(&cache.root.join("work"));
        if unused_for(&cache.root.join("pruned")).is_none_or(|age| age > HOUR) {
            cache.prune();
        }
        Ok(cache)
    }

    pub fn prepared(&self) -> PathBuf {
        self.root.join("prepared")
    }

    /// A fresh private folder that holds `files`.
    pub fn folder(&self, files: &[(String, Vec<u8>)]) -> Result<Folder> {
        let work = self.root.join("work");
        let fill = |mut folder: Folder| {
            files.iter().try_for_each(|(name, bytes)| folder.add(name, bytes)).map(|()| folder)
        };
        let folder = Folder::new(&work, self.protection).and_then(fill);
        folder.blame_host(format_args!("cannot write in {}", work.display()))
    }

    pub fn get(&self, key: blake3::Hash) -> Option<Files> {
        let path = self.path(key);
        let stored = fs::read(&path).ok()?;
        let (checksum, body) = stored.split_first_chunk()?;
        if blake3::keyed_hash(key.as_bytes(), body) != *checksum {
            return None;
        }
        mark_used(&path);
        let files: Vec<(String, &[u8])> = postcard::from_bytes(body).ok()?;
        Some(files.into_iter().map(|(name, bytes)| (name, bytes.into())).collect())
    }

    /// The build is good whether or not it can be kept, so a failure here is no error.
    pub fn put(&self, key: blake3::Hash, files: &Files) {
        let write = || -> io::Result<()> {
            let whole: Vec<_> = files.iter().map(|(name, bytes)| (name, Bytes(bytes))).collect();
            let body = postcard::to_vec(&whole).map_err(io::Error::other)?;
            self.make_room(body.len() as u64)?;
            let mut file = tempfile::NamedTempFile::new_in(self.root.join("builds"))?;
            file.write_all(blake3::keyed_hash(key.as_bytes(), &body).as_bytes())?;
            file.write_all(&body)?;
            file.persist(self.path(key))?;
            Ok(())
        };
        let _ = write();
    }

    /// The tally is a file, so that all judges that share the cache count together.
    pub fn make_room(&self, bytes: u64) -> io::Result<()> {
        let mut tally = File::options().create(true).append(true).open(self.root.join("added"))?;
        tally.write_all(&vec![b'.'; bytes.div_ceil(TALLY_BYTES) as usize])?;
        if tally.metadata()?.len() * TALLY_BYTES > CHECK_AFTER_BYTES {
            tally.set_len(0)?;
            self.prune();
        }
        Ok(())
    }

    fn path(&self, key: blake3::Hash) -> PathBuf {
        self.root.join("builds").join(key.to_hex().as_str())
    }

    /// Removes what has long been unused, and the oldest builds until there is headroom.
    fn prune(&self) {
        let _ = fs::write(self.root.join("pruned"), "\n");
        let listed = [self.root.join("builds"), self.prepared()].map(fs::read_dir);
        let paths = listed.into_iter().flatten().flatten().flatten().map(|entry| entry.path());
        let mut entries: Vec<_> =
            paths.filter_map(|path| Some((unused_for(&path)?, size_of(&path), path))).collect();
        entries.sort_by_key(|(age, ..)| Reverse(*age));
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        for (age, size, path) in entries {
            let is_full = total > MAX_BYTES - HEADROOM_BYTES;
            if age > MAX_UNUSED || (is_full && path.starts_with(self.root.join("builds"))) {
                total -= size;
                let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
            }
        }
    }
}

fn size_of(path: &Path) -> u64 {
    let entries = WalkDir::new(path).into_iter().flatten();
    entries.flat_map(|entry| entry.metadata()).map(|found| found.len()).sum()
}

/// Serialises in one piece, where a `Vec<u8>` would go byte by byte.
struct Bytes<'a>(&'a [u8]);

impl serde::Serialize for Bytes<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

pub fn mark_used(path: &Path) {
    let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
}

pub fn unused_for(path: &Path) -> Option<Duration> {
    path.metadata().ok()?.modified().ok()?.elapsed().ok()
}
