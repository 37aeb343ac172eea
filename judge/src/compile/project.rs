//! Cargo and CMake projects. The judge runs neither tool, so it says how to judge what they build.

use super::Family;
use crate::file::folder_of;
use crate::text::{self, path_name, shell_word};
use std::path::{Path, PathBuf};

const CARGO: &str = "Cargo.toml";
const CMAKE: &str = "CMakeLists.txt";
const MAX_MANIFEST_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct Project {
    manifest: PathBuf,
    /// The user named the project, and not just one of its sources.
    pub is_named: bool,
}

impl Project {
    /// The project that `path` is, or whose manifest or source it is.
    pub fn around(path: &Path) -> Option<Project> {
        let is_named = path.is_dir() || path.ends_with(CARGO) || path.ends_with(CMAKE);
        let folder = if path.is_dir() { path } else { folder_of(path) };
        let above = folder.ends_with("src").then(|| folder_of(folder));
        let folders = [folder].into_iter().chain(above);
        let mut manifests = folders.flat_map(|folder| [CARGO, CMAKE].map(|name| folder.join(name)));
        manifests.find(|manifest| manifest.is_file()).map(|manifest| Project { manifest, is_named })
    }

    pub fn builds(&self, family: Family) -> bool {
        match self.manifest.ends_with(CARGO) {
            true => family == Family::Rust,
            false => matches!(family, Family::C | Family::Cpp),
        }
    }

    /// Whole sentences.
    pub fn advice(&self) -> String {
        let folder = folder_of(&self.manifest);
        let word = |path: &Path| shell_word(&path_name(path.strip_prefix(".").unwrap_or(path)));
        let manifest = text::read(&self.manifest, MAX_MANIFEST_BYTES).unwrap_or_default();
        let (tool, build, made, name) = if self.manifest.ends_with(CARGO) {
            let build = format!("cargo build --release --manifest-path {}", word(&self.manifest));
            ("Cargo", build, folder.join("target/release"), binary_of_cargo(&manifest))
        } else {
            let made = folder.join("build");
            let (source, out) = (shell_word(&path_name(folder)), word(&made));
            let build = format!(
                "cmake -S {source} -B {out} -DCMAKE_BUILD_TYPE=Release && cmake --build {out}"
            );
            ("CMake", build, made, binary_of_cmake(&manifest))
        };
        let binary = word(&made.join(name.as_deref().unwrap_or("NAME")));
        format!(
            "This is a {tool} project, and the judge uses none of its dependencies or settings. \
             Build it with `{build}`, and judge the binary: `judge run {binary}`"
        )
    }
}

fn binary_of_cargo(manifest: &str) -> Option<String> {
    let table: toml::Table = manifest.parse().ok()?;
    let target = table.get("bin").and_then(|all| all.get(0)).or(table.get("package"))?;
    Some(text::excerpt(target.get("name")?.as_str()?))
}

fn binary_of_cmake(manifest: &str) -> Option<String> {
    let target =
        regex!(r#"(?im)^\s*add_executable\s*\(\s*"?([\w.+-]+|\$\{(?:CMAKE_)?PROJECT_NAME\})"#);
    let mut name = target.captures(manifest)?.get(1)?;
    if name.as_str().starts_with('$') {
        name = regex!(r#"(?im)^\s*project\s*\(\s*"?([\w.+-]+)"#).captures(manifest)?.get(1)?;
    }
    Some(text::excerpt(name.as_str()))
}
