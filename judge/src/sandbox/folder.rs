//! The private folder that a program runs in.

use super::Protection;
use super::claim::Claim;
use crate::error::{Blame, Result};
use crate::file::folder_of;
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::ops::Range;
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;
use walkdir::WalkDir;

/// Distributions keep these out of `/etc/passwd`, and containers that map 65,536 ids have them.
const SPARE_UIDS: Range<usize> = 60_600..61_184;
/// A folder is locked just after it is made, so a new one may be in use without a lock.
const LOCK_GRACE: Duration = Duration::from_secs(10);
/// More than this in a folder that a program writes in is a flood.
const MAX_ENTRIES: usize = 10_000;
const MAX_DEPTH: usize = 64;

type Owner = Arc<(u32, Claim)>;

/// Removed when dropped, or by a later [`Folder::sweep`] if the judge was killed.
#[derive(Debug)]
pub struct Folder {
    directory: TempDir,
    protection: Protection,
    owner: Option<Owner>,
    files: Vec<PathBuf>,
    _in_use: File,
}

impl Folder {
    pub fn new(parent: &Path, protection: Protection) -> io::Result<Folder> {
        let claim = || {
            let mut spare = SPARE_UIDS;
            let free = spare.find_map(|uid| Some((uid as u32, Claim::take("uid", uid)?)));
            free.map(Arc::new).ok_or_else(|| io::Error::other("every spare uid is in use"))
        };
        let owner = (protection == Protection::UnusedUid).then(claim).transpose()?;
        Folder::owned_by(owner, parent, protection)
    }

    /// An empty folder that the same program can use.
    pub fn sibling(&self) -> Result<Folder> {
        let parent = folder_of(self.path());
        let made = Folder::owned_by(self.owner.clone(), parent, self.protection);
        made.blame_host(format_args!("cannot write in {}", parent.display()))
    }

    fn owned_by(owner: Option<Owner>, parent: &Path, protection: Protection) -> io::Result<Folder> {
        let directory = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(parent)?;
        let in_use = File::open(directory.path())?;
        in_use.lock_shared()?;
        let folder = Folder { directory, protection, owner, files: Vec::new(), _in_use: in_use };
        folder.uid().map(|uid| chown(folder.path(), Some(uid), Some(uid))).transpose()?;
        Ok(folder)
    }

    /// A sibling with the same files.
    pub fn duplicate(&self) -> Result<Folder> {
        let mut copy = self.sibling()?;
        for path in &self.files {
            let name = path.strip_prefix(self.path()).unwrap_or(path);
            copy.add_copy(name, path).blame_host(format_args!("cannot copy {}", path.display()))?;
        }
        Ok(copy)
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    /// Adds a file that the program can read and execute.
    pub fn add(&mut self, name: impl AsRef<Path>, content: &[u8]) -> io::Result<()> {
        self.add_from(name.as_ref(), content)
    }

    pub fn add_copy(&mut self, name: impl AsRef<Path>, original: &Path) -> io::Result<()> {
        self.add_from(name.as_ref(), File::open(original)?)
    }

    pub fn add_from(&mut self, name: &Path, mut content: impl Read) -> io::Result<()> {
        let path = self.path().join(name);
        fs::create_dir_all(folder_of(&path))?;
        io::copy(&mut content, &mut File::create(&path)?)?;
        for made in path.ancestors().take_while(|made| *made != self.path()) {
            fs::set_permissions(made, Permissions::from_mode(0o755))?;
        }
        self.files.push(path);
        Ok(())
    }

    /// Removes all that it holds.
    pub fn clear(&mut self) -> Result<()> {
        self.files.clear();
        empty(self.path()).blame_host(format_args!("cannot empty {}", self.path().display()))
    }

    /// Fails if something has taken the folder or its files away.
    pub fn check_whole(&self) -> Result<()> {
        let mut paths = self.files.iter().map(PathBuf::as_path).chain([self.path()]);
        let gone = format!("{} was removed while it was in use", self.path().display());
        paths.try_for_each(|path| path.symlink_metadata().map(drop)).blame_host(gone)
    }

    /// Removes the folders under `parent` that no living judge holds.
    pub fn sweep(parent: &Path) {
        let abandoned = |path: &PathBuf| -> Option<bool> {
            let folder = File::open(path).ok()?;
            let age = folder.metadata().ok()?.modified().ok()?.elapsed().ok()?;
            Some(age > LOCK_GRACE && folder.try_lock().is_ok())
        };
        let folders =
            fs::read_dir(parent).into_iter().flatten().flatten().map(|entry| entry.path());
        for path in folders.filter(|path| abandoned(path) == Some(true)) {
            let _ = empty(&path).and_then(|()| fs::remove_dir(path));
        }
    }

    pub fn protection(&self) -> Protection {
        self.protection
    }

    pub(super) fn uid(&self) -> Option<u32> {
        self.owner.as_ref().map(|owner| owner.0)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = empty(self.path());
    }
}

/// A program can make a folder that even its owner may not list.
fn empty(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if !entry.file_type()?.is_dir() {
            fs::remove_file(path)?;
        } else if fs::remove_dir_all(&path).is_err() {
            fs::set_permissions(&path, Permissions::from_mode(0o700))?;
            empty(&path).and_then(|()| fs::remove_dir(&path))?;
        }
    }
    Ok(())
}

/// The size of the files under `folder`. `None` if they are too many, too deep or hidden.
pub fn bytes_in(folder: &Path) -> Option<u64> {
    let mut bytes = 0_u64;
    for (count, entry) in WalkDir::new(folder).min_depth(1).into_iter().enumerate() {
        match entry.and_then(|entry| Ok((entry.depth(), entry.metadata()?))) {
            Ok((depth, _)) if count >= MAX_ENTRIES || depth > MAX_DEPTH => return None,
            Ok((_, found)) if found.is_file() => bytes = bytes.saturating_add(found.len()),
            Err(error) if error.io_error()?.kind() != io::ErrorKind::NotFound => return None,
            _ => {}
        }
    }
    Some(bytes)
}
