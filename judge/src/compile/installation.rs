//! Which files belong to an installed program.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

/// The parts of a toolchain's home that are granted. The home itself may be a person's.
const PARTS: &[&str] =
    &["bin", "lib", "lib64", "libexec", "include", "conf", "pkg", "share/zoneinfo"];

/// A virtual environment of Python's, or one of conda's.
#[derive(Debug)]
pub struct Environment {
    pub root: PathBuf,
    /// The folder of the interpreter that a virtual environment was made from.
    pub base: Option<PathBuf>,
}

impl Environment {
    pub fn of(program: &Path) -> Option<Environment> {
        let root = program.ancestors().nth(2)?;
        if let Ok(settings) = fs::read_to_string(root.join("pyvenv.cfg")) {
            let mut values = settings.lines().filter_map(|line| line.split_once('='));
            let (_, base) = values.find(|(name, _)| name.trim() == "home")?;
            return Some(Environment { root: root.to_owned(), base: Some(base.trim().into()) });
        }
        let root = program.ancestors().find(|folder| folder.join("conda-meta").is_dir())?;
        Some(Environment { root: root.to_owned(), base: None })
    }
}

impl fmt::Display for Environment {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.base.is_some() { "virtual" } else { "conda" };
        write!(out, "the {kind} environment {}", self.root.display())
    }
}

/// A program, the toolchain folders beside its `bin`, and those of the environments that it is in.
pub fn needs_of(program: &Path) -> Vec<PathBuf> {
    let real = program.canonicalize().unwrap_or_else(|_| program.to_owned());
    let home_of = |bin: &Path| bin.parent().filter(|_| bin.ends_with("bin")).map(Path::to_owned);
    let mut homes = Vec::from_iter(real.parent().and_then(home_of));
    let mut needs = Vec::new();
    for Environment { root, base } in [program, &real].into_iter().filter_map(Environment::of) {
        needs.push(root.join("pyvenv.cfg"));
        homes.extend(base.as_deref().and_then(home_of).into_iter().chain([root]));
    }
    homes.sort();
    homes.dedup();
    for home in homes {
        needs.extend(PARTS.iter().map(|part| home.join(part)));
        // A compiler may bring its own C library.
        needs.extend(matches_in(&home, &format!("{}-*linux*", std::env::consts::ARCH)));
    }
    needs.retain(|path| path.exists());
    needs.push(real);
    needs
}

pub fn matches_in(folder: &Path, pattern: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = glob::Pattern::escape(&folder.to_string_lossy());
    glob::glob(&format!("{folder}/{pattern}")).into_iter().flatten().flatten()
}
