//! The separate programs among one student's files.

use super::path::{file_name, has_extension, shared_folder, stem};
use super::unpack::MAX_TOTAL_FILE_BYTES;
use super::work::{File, Matters, Work};
use crate::catalog;
use crate::compile::clutter::HEADERS;
use crate::compile::{Family, Languages, Source, Submission};
use crate::error::Result;
use crate::file::Files;
use crate::problem::Form;
use crate::text::{self, one_line};
use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

/// Languages whose files are built together. In the others, a file brings in those it imports.
const LINKED: &[&str] = &["cpp", "java", "go", "rust"];
/// Beyond this many files in one language, the rest are not looked at.
const MAX_SOURCES: usize = 200;

/// A file that a program starts in, with the files that it needs.
pub struct Candidate {
    /// Named after the file that it starts in.
    pub submission: Submission,
    /// The same for each upload of one file to Canvas.
    pub own_path: String,
    pub is_test: bool,
    pub is_guessed: bool,
}

type Sources<'a> = &'a [&'a SourceFile<'a>];

struct SourceFile<'a> {
    file: &'a File,
    path: String,
    text: Cow<'a, str>,
    family: Family,
    parsed: OnceCell<Source>,
}

/// Why a program cannot be judged is added to the omissions.
pub fn candidates(work: &mut Work, languages: &Languages) -> Vec<Candidate> {
    let mut by_language: BTreeMap<&str, Vec<SourceFile>> = BTreeMap::new();
    let mut extras = Vec::new();
    for file in &work.files {
        match languages.of_file(file.source_path()).and_then(|id| languages.find(id)) {
            Some((id, row)) => {
                let language = if id == "c" { "cpp" } else { id };
                by_language.entry(language).or_default().push(SourceFile::new(file, row.family));
            }
            None => extras.push(file),
        }
    }
    let (mut found, mut untried, mut bytes) = (Vec::new(), Vec::new(), 0);
    for (language, mut sources) in by_language {
        // If a limit is reached, it is the unrelated files that go.
        sources.sort_by_cached_key(|one| {
            !languages.keywords.iter().any(|word| one.text.contains(word))
        });
        if sources.len() > MAX_SOURCES {
            untried.push(format!("only {MAX_SOURCES} {language} files were looked at"));
            sources.truncate(MAX_SOURCES);
        }
        let project = Project { sources: &sources, extras: &extras, language, languages };
        let (starts, helpers) = project.split();
        for start in &starts {
            if bytes > MAX_TOTAL_FILE_BYTES {
                untried.push(format!("too much {language} code to look at all of it"));
                break;
            }
            let files = project.files_of(start, &starts, &helpers);
            bytes += files.iter().map(|(_, content)| content.len() as u64).sum::<u64>();
            match start.candidate(files, languages) {
                Ok(candidate) => found.push(candidate),
                Err(error) => untried.push(one_line(error.to_string())),
            }
        }
    }
    untried.into_iter().for_each(|note| work.omit(note, Matters::BelowFullMarks));
    found
}

impl<'a> SourceFile<'a> {
    fn new(file: &'a File, family: Family) -> SourceFile<'a> {
        let (path, text) = (file.source_path(), text::decode(&file.bytes));
        SourceFile { file, path, text, family, parsed: OnceCell::new() }
    }

    fn parsed(&self) -> &Source {
        self.parsed.get_or_init(|| Source::new(&self.path, &self.file.bytes, self.family))
    }

    fn candidate(&self, files: Files, languages: &Languages) -> Result<Candidate> {
        let submission = Submission::from_files(&self.file.path, files, languages)?;
        let (own_path, is_guessed) = (self.file.own_path(), self.file.is_guessed);
        Ok(Candidate { submission, own_path, is_guessed, is_test: self.is_test() })
    }

    /// A test of the student's own, or a sample grader.
    fn is_test(&self) -> bool {
        let test = regex!(r"(?:^|[/_.-])(?:[Tt]est(?:s|er)?|grader)[/_.A-Z-]|[a-z]Test(?:s|er)?\.");
        test.is_match(&self.path)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
}

/// One student's files in one language.
struct Project<'a> {
    sources: &'a [SourceFile<'a>],
    extras: &'a [&'a File],
    language: &'a str,
    languages: &'a Languages,
}

impl<'a> Project<'a> {
    /// The files that programs start in, and the others.
    fn split(&self) -> (Vec<&'a SourceFile<'a>>, Vec<&'a SourceFile<'a>>) {
        let users: Vec<&SourceFile> = self.sources.iter().filter(|one| !one.is_test()).collect();
        let mut named_by_a_main = BTreeSet::new();
        let is_linked = LINKED.contains(&self.language);
        if is_linked && self.sources.len() > 1 {
            let mains = users.iter().filter(|user| user.parsed().has_main());
            named_by_a_main.extend(mains.flat_map(|user| words(&user.text)));
        }
        let is_start = |source: &&SourceFile| match is_linked {
            _ if self.sources.len() == 1 => true,
            true if source.parsed().has_main() => true,
            true => {
                !named_by_a_main.contains(stem(&source.path)) && self.is_called_by_judge(source)
            }
            false => !users.iter().any(|user| user.parsed().imports(source.parsed())),
        };
        let (mut starts, mut helpers): (Vec<_>, Vec<_>) = self.sources.iter().partition(is_start);
        if starts.is_empty() {
            starts.push(helpers.remove(0));
        }
        (starts, helpers)
    }

    fn is_called_by_judge(&self, source: &SourceFile) -> bool {
        let file = vec![(file_name(&source.path).to_owned(), source.file.bytes.clone())];
        Submission::from_files("", file, self.languages)
            .is_ok_and(|alone| catalog::all().any(|task| task.forms(&alone) != [Form::Protocol]))
    }

    /// What the program that begins in `start` is built from, below their shared folder.
    fn files_of(
        &self,
        start: &'a SourceFile<'a>,
        starts: Sources<'a>,
        helpers: Sources<'a>,
    ) -> Files {
        // A file belongs to the programs that are nearest to it.
        let is_near = |path: &str| {
            let depth = |one: &SourceFile| shared_folder(&one.path, path).len();
            starts.iter().all(|other| other.is_test() || depth(other) <= depth(start))
        };
        let mut used = vec![start];
        if LINKED.contains(&self.language) {
            used.extend(helpers.iter().filter(|one| !one.is_test() && is_near(&one.path)));
        } else {
            let mut unused: Vec<&SourceFile> = helpers.to_vec();
            unused.retain(|helper| is_near(&helper.path));
            let mut next = 0;
            while let Some(&user) = used.get(next) {
                used.extend(unused.extract_if(.., |helper| user.parsed().imports(helper.parsed())));
                next += 1;
            }
        }
        let is_needed = |path: &str| match file_name(path) {
            "package.json" => self.language == "javascript",
            "go.mod" => self.language == "go",
            _ if has_extension(path, HEADERS) => self.language == "cpp",
            name => used.iter().any(|source| source.text.contains(name)),
        };
        let extras = self.extras.iter().filter(|extra| {
            let path = extra.source_path();
            is_needed(&path) && is_near(&path)
        });
        let mut files: Vec<&File> = used.iter().map(|source| source.file).collect();
        files.extend(extras);
        // Of two files with one name, the start or else the later upload comes last, and stays.
        files.sort_by_key(|file| {
            (std::ptr::eq(*file, start.file), file.attachment, file.built_as.is_none())
        });
        let files: BTreeMap<_, _> =
            files.iter().map(|one| (one.source_path(), &one.bytes)).collect();
        let root = files.keys().map(|path| shared_folder(path, &start.path).len()).min();
        files
            .iter()
            .map(|(path, bytes)| (path[root.unwrap_or(0)..].into(), bytes.to_vec()))
            .collect()
    }
}
