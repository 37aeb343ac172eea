//! The private folder that a program runs in.

use super::Protection;
use super::claim::Claim;
use crate::error::{Blame, Result};
use std::fs::{self, File, Permissions};
use std::io;
use std::ops::Range;
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

/// Distributions keep these out of `/etc/passwd`, and containers that map 65,536 ids have them.
const SPARE_UIDS: Range<usize> = 60_600..61_184;
/// A folder is locked just after it is made, so a new one may be in use without a lock.
const LOCK_GRACE: Duration = Duration::from_secs(10);

/// Removed when dropped, or by a later [`Folder::sweep`] if the judge was killed.
#[derive(Debug)]
pub struct Folder {
    directory: TempDir,
    protection: Protection,
    owner: Option<(u32, Claim)>,
    files: Vec<PathBuf>,
    _in_use: File,
}

impl Folder {
    pub fn new(parent: &Path, protection: Protection) -> io::Result<Folder> {
        let directory = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(parent)?;
        let in_use = File::open(directory.path())?;
        in_use.lock_shared()?;
        let owner = match protection {
            Protection::UnusedUid => {
                let free = SPARE_UIDS
                    .into_iter()
                    .find_map(|uid| Some((uid as u32, Claim::take("uid", uid)?)));
                let (uid, claim) =
                    free.ok_or_else(|| io::Error::other("every spare uid is in use"))?;
                chown(directory.path(), Some(uid), Some(uid))?;
                Some((uid, claim))
            }
            Protection::Landlock { .. } | Protection::Off => None,
        };
        Ok(Folder { directory, protection, owner, files: Vec::new(), _in_use: in_use })
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    /// Adds a file that the program can read and execute.
    pub fn add(&mut self, name: impl AsRef<Path>, content: &[u8]) -> io::Result<()> {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.path()))?;
        fs::write(&path, content)?;
        for made in path.ancestors().take_while(|made| *made != self.path()) {
            fs::set_permissions(made, Permissions::from_mode(0o755))?;
        }
        self.files.push(path);
        Ok(())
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
            let _ = fs::remove_dir_all(path);
        }
    }

    pub(super) fn protection(&self) -> Protection {
        self.protection
    }

    pub(super) fn uid(&self) -> Option<u32> {
        self.owner.as_ref().map(|(uid, _)| *uid)
    }
}
