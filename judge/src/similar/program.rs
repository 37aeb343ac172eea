//! What is compared.

use super::fingerprint::Fingerprint;
use super::tokens::{Token, tokens};
use crate::catalog::Task;
use crate::compile::{Builder, Family, Source, Submission};
use crate::text::one_line;

/// What is compared of one program.
const MAX_BYTES: usize = 256 << 10;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Author {
    pub origin: Origin,
    pub id: String,
    pub name: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Class,
    /// Compared only with the class.
    Earlier,
    Starter,
    Sample,
}

pub struct Program {
    pub author: Author,
    /// Where that is known, as in a contest.
    pub task: Option<String>,
    pub name: String,
    pub(super) family: Family,
    /// Names and texts.
    pub(super) files: Vec<(String, String)>,
    pub(super) digest: blake3::Hash,
    pub(super) fingerprint: Fingerprint,
}

impl Author {
    pub fn in_class(id: &str, name: &str) -> Author {
        Author { origin: Origin::Class, id: one_line(id), name: one_line(name) }
    }

    /// As a member of the earlier class that is called `title`.
    pub fn move_to(&mut self, title: &str) {
        let [id, name] = [&self.id, &self.name].map(|own| format!("{title}/{own}"));
        *self = Author { origin: Origin::Earlier, id, name };
    }

    pub fn is_a_person(&self) -> bool {
        self.origin <= Origin::Earlier
    }
}

impl Program {
    /// `None` if there is no source.
    pub fn new(author: Author, task: Option<String>, submission: &Submission) -> Option<Program> {
        let (code, mut room) = (submission.code()?, MAX_BYTES);
        let start = |source: &Source| {
            let text = &source.text[..source.text.floor_char_boundary(room)];
            room -= text.len();
            (source.name.clone(), text.to_owned())
        };
        let files = Vec::from_iter(code.sources.iter().map(start));
        // Much that is written in one builds as the other.
        let family = if code.family == Family::C { Family::Cpp } else { code.family };
        let fingerprint = Fingerprint::of(&tokens_in(&files, family));
        let (name, digest) = (submission.name().to_owned(), submission.digest());
        Some(Program { author, task, name, family, files, digest, fingerprint })
    }

    /// The starters and the sample solutions of these tasks.
    pub fn shipped_with(tasks: &[Task], builder: &Builder) -> Vec<Program> {
        let (mut all, languages) = (Vec::new(), builder.languages());
        for task in tasks {
            let starters = languages.iter().filter_map(|(language, _)| {
                let starter = task.starter(language)?;
                let files = vec![(starter.file_name.clone(), starter.source.into())];
                Submission::from_files(&starter.file_name, files, languages).ok()
            });
            let samples = task.shipped_solutions(builder).into_iter();
            let starters = starters.map(|it| (Origin::Starter, "starter", it));
            for (origin, kind, it) in
                starters.chain(samples.map(|it| (Origin::Sample, "sample", it)))
            {
                let id = format!("{kind}:{}", it.name());
                let author = Author { origin, name: id.clone(), id };
                all.extend(Program::new(author, Some(task.to_string()), &it));
            }
        }
        all
    }

    pub(super) fn tokens(&self) -> Vec<Token> {
        tokens_in(&self.files, self.family)
    }
}

fn tokens_in(files: &[(String, String)], family: Family) -> Vec<Token> {
    let source = |(name, text): &(String, String)| Source::new(name, text.as_bytes(), family);
    tokens(&Vec::from_iter(files.iter().map(source)))
}
