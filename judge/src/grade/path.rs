//! The parts of a relative path that has `/` between them.

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// With its last slash, or empty.
pub fn folder(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// The file's name without its extension, of which `.tar.gz` and `.py.txt` are each one.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    let extension = regex!(r"(?i)(?:\.tar)?\.[^.]*$|\.(?:c|cc|cpp|go|h|ipynb|java|js|py|rs)\.txt$");
    extension.find(name).map_or(name, |found| &name[..found.start()])
}

/// Whatever its letter case.
pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let own = file_name(path).rsplit_once('.').map(|(_, extension)| extension);
    own.is_some_and(|own| extensions.iter().any(|one| one.eq_ignore_ascii_case(own)))
}

/// The deepest folder that holds both, with its last slash.
pub fn shared_folder<'a>(one: &'a str, other: &str) -> &'a str {
    let pairs = folder(one).split_inclusive('/').zip(folder(other).split_inclusive('/'));
    &one[..pairs.take_while(|(own, others)| own == others).map(|(own, _)| own.len()).sum()]
}
