//! The Landlock rules: built once, then applied to each child as its own domain.

use crate::sandbox::policy::SYSTEM_PATHS;
use crate::sandbox::protection::Guard;
use crate::sandbox::wire::Setup;
use crate::sandbox::{Protection, Role};
use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd,
    Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
};
use rustix::fs::{Mode, OFlags};
use std::io;
use std::os::fd::{AsRawFd, IntoRawFd, OwnedFd};
use std::path::{Path, PathBuf};

type Rights = BitFlags<AccessFs>;

/// `None` where Landlock is not in force.
pub fn build(setup: &Setup) -> io::Result<Option<OwnedFd>> {
    let Protection::Landlock { abi } = setup.protection else { return Ok(None) };
    if !setup.guards.has(Guard::Landlock) {
        return Ok(None);
    }
    let ruleset = rules(setup, ABI::from(i32::from(abi))).map_err(io::Error::other)?;
    ruleset.ok_or_else(|| io::Error::other("the kernel made no Landlock ruleset")).map(Some)
}

/// Lets the calling child read its own options and memory map. It allocates nothing.
pub fn grant_own_facts(ruleset: &OwnedFd) {
    #[repr(C, packed)]
    struct Rule {
        rights: u64,
        file: i32,
    }
    const PATH_BENEATH: libc::c_int = 1;
    for path in [c"/proc/self/maps", c"/proc/self/environ", c"/proc/self/cmdline"] {
        // It stays open: a file of `/proc` that nothing holds may come back as another.
        let Ok(file) = rustix::fs::open(path, OFlags::PATH, Mode::empty()) else { continue };
        let rule = Rule { rights: AccessFs::ReadFile as u64, file: file.into_raw_fd() };
        let (call, ruleset) = (libc::SYS_landlock_add_rule, ruleset.as_raw_fd());
        // SAFETY: the rule has the kernel's layout, and outlives the call.
        unsafe { libc::syscall(call, ruleset, PATH_BENEATH, &raw const rule, 0) };
    }
}

fn rules(setup: &Setup, abi: ABI) -> Result<Option<OwnedFd>, RulesetError> {
    // By default the crate quietly leaves out what the kernel lacks.
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let mut handled = strict.handle_access(AccessFs::from_all(abi))?;
    if abi >= ABI::V4 {
        handled = handled.handle_access(AccessNet::from_all(abi))?;
    }
    if abi >= ABI::V6 {
        handled = handled.scope(Scope::from_all(abi))?;
    }
    let read = AccessFs::from_read(abi);
    let special_files =
        AccessFs::MakeBlock | AccessFs::MakeChar | AccessFs::MakeFifo | AccessFs::MakeSock;
    let write = AccessFs::from_all(abi) & !special_files;
    let own_access = if setup.policy.role == Role::Compiler { write } else { read };
    let readable = SYSTEM_PATHS
        .iter()
        .map(Path::new)
        .chain(setup.policy.readable.iter().map(PathBuf::as_path));
    let grants = readable.map(|path| (path, read)).chain([
        (Path::new("/dev/null"), AccessFs::ReadFile | AccessFs::WriteFile),
        (setup.folder.as_path(), own_access),
    ]);
    let grants = grants.chain(setup.policy.writable.iter().map(|quota| (&*quota.folder, write)));
    let mut ruleset = handled.create()?;
    for (path, access) in grants.flat_map(|(path, access)| around(&setup.hidden, path, access)) {
        let Ok(handle) = PathFd::new(&path) else { continue };
        let access = if path.is_dir() { access } else { access & AccessFs::from_file(abi) };
        ruleset = ruleset.add_rule(PathBeneath::new(handle, access))?;
    }
    Ok(ruleset.into())
}

/// Landlock cannot take a file out of a grant, so a folder with a hidden one is granted in parts.
fn around(hidden: &[PathBuf], path: &Path, access: Rights) -> Vec<(PathBuf, Rights)> {
    let Ok(path) = path.canonicalize() else { return Vec::new() };
    if !hidden.iter().any(|file| file.starts_with(&path)) {
        return vec![(path, access)];
    }
    let Ok(entries) = path.read_dir() else { return Vec::new() };
    // A link leads to something that is granted in its own place, or not at all.
    let parts =
        entries.flatten().filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
    let parts = parts.flat_map(|entry| around(hidden, &entry.path(), access));
    parts.chain([(path.clone(), AccessFs::ReadDir.into())]).collect()
}
