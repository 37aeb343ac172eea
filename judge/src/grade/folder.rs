//! The folder of results. It remembers what the judge wrote, and replaces nothing else.

use crate::error::{Blame, Result};
use crate::file::{folder_of, write_whole};
use crate::text::{self, path_name};
use parking_lot::Mutex;
use std::collections::BTreeSet;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

/// Each command's own corner of the folder.
pub const GRADE_STATE: &str = ".judge-grade";
pub const SIMILAR_STATE: &str = ".judge-similar";
/// After this first line, each has the hash of a file that was written, a space and its path.
const LEDGER_HEADING: &str = "judge grade ledger 1";
const MAX_LEDGER_BYTES: u64 = 256 << 20;

pub struct Folder {
    root: PathBuf,
    pub state: PathBuf,
    /// Locked for as long as this run lasts.
    _lock: File,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    file: File,
    earlier: BTreeSet<String>,
    current: BTreeSet<String>,
}

impl Folder {
    /// A new folder is the teacher's alone, since it will hold everyone's grades.
    pub fn open(root: &Path, state: &str) -> Result<Folder> {
        let (name, state) = (path_name(root), root.join(state));
        let cannot = format!("cannot use {name} for the results");
        DirBuilder::new().recursive(true).mode(0o700).create(&state).blame_input(&cannot)?;
        let append = |file| File::options().create(true).append(true).open(state.join(file));
        let lock = append("lock").blame_input(&cannot)?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return refuse!("another `judge grade` is writing to {name}");
        }
        let mut file = append("ledger").blame_input(&cannot)?;
        let known = text::read(&state.join("ledger"), MAX_LEDGER_BYTES)?;
        let mut lines = known.lines();
        match lines.next() {
            None => writeln!(file, "{LEDGER_HEADING}").blame_host(&cannot)?,
            // Ends a line that an interruption may have cut short.
            Some(LEDGER_HEADING) => writeln!(file).blame_host(&cannot)?,
            Some(_) => return refuse!("{cannot}: a later judge wrote it"),
        }
        let earlier = lines.map(str::to_owned).collect();
        let ledger = Mutex::new(Ledger { file, earlier, current: BTreeSet::new() });
        Ok(Folder { root: root.to_owned(), state, _lock: lock, ledger })
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.join(name)
    }

    /// Refuses a path that holds anything but what the judge wrote there.
    pub fn check(&self, name: &str) -> Result<()> {
        self.replaceable(name).map(drop)
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        let (path, new) = (self.root.join(name), format!("{} {name}", blake3::hash(content)));
        let cannot = format!("cannot write {}", path_name(&path));
        if self.replaceable(name)?.as_ref() != Some(&new) {
            // The ledger comes first, so that an interruption leaves no file unaccounted for.
            self.ledger.lock().file.write_all(format!("{new}\n").as_bytes()).blame_host(&cannot)?;
            fs::create_dir_all(folder_of(&path)).blame_host(&cannot)?;
            write_whole(&path, |out| out.write_all(content))?;
        }
        self.ledger.lock().current.insert(new);
        Ok(())
    }

    /// Removes what an earlier run wrote and this one did not, and gives its names.
    pub fn finish(self) -> Result<Vec<String>> {
        let ledger = self.ledger.into_inner();
        let mut removed = Vec::new();
        for line in ledger.earlier.difference(&ledger.current) {
            let Some((_, name)) = line.split_once(' ') else { continue };
            let is_inside = name.split('/').all(|part| !matches!(part, "" | ".."));
            if is_inside && line_for(&self.root, name).is_ok_and(|found| found == *line) {
                let path = self.root.join(name);
                fs::remove_file(&path).blame_host(format!("cannot remove {}", path_name(&path)))?;
                removed.push(name.to_owned());
            }
        }
        write_whole(&self.state.join("ledger"), |out| {
            writeln!(out, "{LEDGER_HEADING}")?;
            ledger.current.iter().try_for_each(|line| writeln!(out, "{line}"))
        })?;
        Ok(removed)
    }

    /// The ledger's line for what is there now, if anything is.
    fn replaceable(&self, name: &str) -> Result<Option<String>> {
        match line_for(&self.root, name) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Ok(line) if self.ledger.lock().earlier.contains(&line) => Ok(Some(line)),
            _ => refuse!(
                "{} was not written by the judge, or has been changed since, so it is not \
                 overwritten: move it away, or choose another --out",
                path_name(&self.root.join(name))
            ),
        }
    }
}

fn line_for(root: &Path, name: &str) -> io::Result<String> {
    let path = root.join(name);
    if !fs::symlink_metadata(&path)?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    Ok(format!("{} {name}", blake3::Hasher::new().update_reader(File::open(path)?)?.finalize()))
}
