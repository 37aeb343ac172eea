//! What lies beside a solution's sources.

/// The extensions of files that C and C++ include.
pub const HEADERS: &[&str] = &["h", "hh", "hpp", "hxx", "inc", "inl", "tpp"];

/// A hidden or temporary file, or a folder whose name only a tool would choose.
pub fn is_litter(name: &str) -> bool {
    (name.starts_with('.') && !matches!(name, "." | ".."))
        || name.starts_with("~$")
        || matches!(name, "__MACOSX" | "__pycache__" | "node_modules" | "site-packages")
}

/// Whether a path inside a solution leads through litter, or through what a build has made.
pub fn is_clutter(path: &str) -> bool {
    let is_built = |name: &str| {
        matches!(name, "target" | "venv" | "CMakeFiles") || name.starts_with("cmake-build")
    };
    path.split('/').any(|name| is_litter(name) || is_built(name))
}
