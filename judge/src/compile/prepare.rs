//! Work that is done once for a toolchain, such as a precompiled header. No submission has a
//! part in it, and afterwards every sandbox may only read it.

use super::cache::{self, Cache};
use super::compiler::{Compiler, products};
use super::language::Prepare;
use super::toolchain::Toolchain;
use crate::error::{Blame, Error, Result};
use crate::text;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

const MANIFEST: &str = "manifest";
const CPU: Duration = Duration::from_secs(300);
/// How long an optional step that failed is left alone.
const RETRY_AFTER: Duration = Duration::from_secs(3600);

pub struct Preparation<'a> {
    cache: &'a Cache,
    toolchain: &'a Toolchain,
    recipe: &'a Prepare,
    extra: &'a [String],
    path: PathBuf,
}

impl<'a> Preparation<'a> {
    /// `extra` are more arguments for the last step.
    pub fn of(toolchain: &'a Toolchain, cache: &'a Cache, extra: &'a [String]) -> Option<Self> {
        // What is prepared may hold its own path, so it is of no use in a cache that has moved.
        let description = format!("{} {:?} {extra:?}", toolchain.identity, cache.prepared());
        let path = cache.prepared().join(&cache::key([description.as_bytes()]).to_hex()[..32]);
        let recipe = toolchain.language.prepare.as_ref()?;
        Some(Preparation { cache, toolchain, recipe, extra, path })
    }

    fn existing(&self) -> Option<PathBuf> {
        cache::mark_used(&self.path);
        let is_whole = fs::read_to_string(self.path.join(MANIFEST)).ok()? == manifest(&self.path);
        is_whole.then(|| self.path.clone())
    }

    /// Makes it if it is required or will pay: when many builds are coming, or at the second call.
    pub fn obtain(&self, expect_many: bool) -> Result<Option<PathBuf>> {
        if let Some(path) = self.existing() {
            return Ok(Some(path));
        }
        let (lock, failed) = (self.path.with_extension("lock"), self.path.with_extension("failed"));
        let was_wanted_before = lock.exists();
        let lock =
            File::create(&lock).blame_host(format_args!("cannot write {}", lock.display()))?;
        if self.recipe.required {
            lock.lock().blame_host("cannot lock the cache")?;
            return self.make().map(|()| self.existing());
        }
        let has_failed = cache::unused_for(&failed).is_some_and(|age| age < RETRY_AFTER);
        // While another build makes it, this one does better to go on without.
        let is_due = (expect_many || was_wanted_before) && !has_failed && lock.try_lock().is_ok();
        if is_due && let Err(cause) = self.make() {
            let _ = fs::write(failed, cause.to_string());
        }
        Ok(self.existing())
    }

    fn make(&self) -> Result<()> {
        if self.existing().is_some() {
            return Ok(());
        }
        let cannot = format!("cannot prepare the {} toolchain", self.toolchain.language.name);
        let files =
            self.recipe.files.iter().map(|(name, text)| (name.clone(), text.clone().into()));
        let folder = self.cache.folder(&files.collect::<Vec<_>>())?;
        let toolchain = self.toolchain;
        let placeholders = toolchain.placeholders.clone().with("prepared", self.path.display());
        let compiler = Compiler { toolchain, placeholders, prepared: None, cpu: CPU, cancel: None };
        let mut steps = self.recipe.steps.clone();
        steps.last_mut().into_iter().for_each(|last| last.extend_from_slice(self.extra));
        if let Err(failure) = compiler.run(&steps, &folder)? {
            let cause = failure.limit.unwrap_or_else(|| text::printable(failure.output));
            return Err(Error::Host(format!("{cannot}: {cause}")));
        }
        // Copies belong to the judge, while the originals may belong to a uid that is used again.
        let partial = self.path.with_extension("partial");
        for stale in [&partial, &self.path] {
            let _ = fs::remove_dir_all(stale).or_else(|_| fs::remove_file(stale));
        }
        let products = products(&folder, &self.recipe.keep)?;
        let copied = (products.iter())
            .try_for_each(|product| publish(&product.path, &partial, &product.name))
            .and_then(|()| fs::write(partial.join(MANIFEST), manifest(&partial)))
            .and_then(|()| fs::rename(&partial, &self.path));
        let _ = self.cache.make_room(products.iter().map(|product| product.bytes).sum());
        let _ = fs::remove_dir_all(&partial);
        copied.blame_host(cannot)
    }
}

/// Changes when a file under `root` is changed, added or removed. Reading them all would be slow.
fn manifest(root: &Path) -> String {
    let entries = WalkDir::new(root).sort_by_file_name().into_iter().flatten();
    let files =
        entries.filter(|entry| !entry.file_type().is_dir() && entry.file_name() != MANIFEST);
    let describe = |file: walkdir::DirEntry| {
        let facts =
            file.metadata().ok().map(|found| (found.len(), found.mode(), found.modified().ok()));
        format!("{:?} {facts:?}\n", file.path().strip_prefix(root))
    };
    files.map(describe).collect()
}

fn publish(original: &Path, root: &Path, name: &str) -> io::Result<()> {
    let copy = root.join(name);
    fs::create_dir_all(copy.parent().unwrap_or(root))?;
    fs::copy(original, &copy)?;
    // Nothing reads these files to check them, so they must be whole even after a power cut.
    File::open(&copy)?.sync_data()?;
    let mut made = copy.ancestors().take_while(|path| path.starts_with(root));
    made.try_for_each(|path| fs::set_permissions(path, Permissions::from_mode(0o755)))
}
