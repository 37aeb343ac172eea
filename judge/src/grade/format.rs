//! What a file's name says that it holds.

use super::path::{file_name, has_extension, stem};
use crate::compile::Languages;
use crate::compile::clutter::HEADERS;

const ARCHIVES: &[&str] = &["zip", "tar", "gz", "tgz"];
const OTHER_ARCHIVES: &[&str] =
    &["7z", "rar", "bz2", "tbz", "tbz2", "xz", "txz", "zst", "lz", "lzma", "zipx", "cab", "dmg"];
const OTHER_PROGRAMS: &[&str] = &[
    "cs", "dart", "hs", "jl", "kt", "lua", "m", "ml", "pas", "php", "pl", "pyw", "r", "rb",
    "scala", "swift", "ts",
];
const DATA: &[&str] = &["txt", "json", "csv", "tsv", "dat", "mod"];
const DOCUMENTS: &[&str] = &[
    "doc", "docx", "gif", "htm", "html", "ini", "jpeg", "jpg", "log", "md", "odt", "pdf", "png",
    "pptx", "rtf", "svg", "tex", "toml", "xlsx", "xml", "yaml", "yml",
];

pub enum Format {
    Archive,
    /// Of a kind that is not opened.
    OtherArchive,
    Notebook,
    Source,
    /// In a language that the judge does not have.
    OtherProgram,
    /// What a solution may need beside its source.
    Data,
    /// A report, a picture or a project's settings.
    Document,
    Unknown,
}

impl Format {
    pub fn of(path: &str, languages: &Languages) -> Format {
        let meant = without_txt(path);
        match path {
            _ if has_extension(path, ARCHIVES) => Format::Archive,
            _ if has_extension(path, OTHER_ARCHIVES) => Format::OtherArchive,
            _ if has_extension(meant, &["ipynb"]) => Format::Notebook,
            _ if languages.of_file(meant).is_some() => Format::Source,
            _ if has_extension(meant, HEADERS) => Format::Source,
            _ if has_extension(meant, OTHER_PROGRAMS) => Format::OtherProgram,
            _ if has_extension(path, DATA) || is_plain_text(path) => Format::Data,
            // `bot.py.rtf` is a program that a word processor has saved.
            _ if languages.of_file(stem(path)).is_some() => Format::Unknown,
            _ if has_extension(path, DOCUMENTS) => Format::Document,
            _ => Format::Unknown,
        }
    }
}

/// Editors and mail programs put `.txt` after a name.
pub fn without_txt(path: &str) -> &str {
    if has_extension(path, &["txt"]) { &path[..path.len() - ".txt".len()] } else { path }
}

pub fn is_plain_text(path: &str) -> bool {
    has_extension(path, &["txt"]) || !file_name(path).contains('.')
}
